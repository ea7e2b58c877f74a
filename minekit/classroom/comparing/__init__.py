"""Holding one program against another, or against the port."""

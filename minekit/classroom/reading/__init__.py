"""Boards and prompts, from text alone."""

"""Marks as people and course sites read them. A student's text stays text in each."""

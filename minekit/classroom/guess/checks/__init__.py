"""The checks. Each returns what it saw, or raises Failed or Undetermined."""

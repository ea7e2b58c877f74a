"""A course site's gradebook: who is in it, and writing marks into it."""

"""Playing and checking a guess game."""

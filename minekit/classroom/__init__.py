"""Playing someone else's guess game from outside, to check it or compare it with the port."""

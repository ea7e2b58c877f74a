"""Playing and checking a flag game, in any dialect and any human language."""

"""What the options add to a game: given and fair boards, hints, undo and saving."""

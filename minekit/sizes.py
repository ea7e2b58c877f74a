"""The sizes of board that the commands accept."""

LONGEST_SIDE = 500

# rows, columns, mines
LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}

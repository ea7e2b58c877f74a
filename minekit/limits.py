"""The games, sizes and seeds that the commands accept."""

RULES = ("guess", "flag")
HINTS = ("mines", "explain")
LONGEST_SIDE = 500
LONG_MIN, LONG_MAX = -(2**63), 2**63 - 1
SEED, TIMEOUT = 1, 10  # of the marker, unless it is given others

Size = tuple[int, int, int]  # rows, columns, mines

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}

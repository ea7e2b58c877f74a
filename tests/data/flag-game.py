"""A small and sound flag game, which tests edit into other dialects and into faults."""

import random

SIZE, MINES = 6, 5
SQUARES = [(r, c) for r in range(SIZE) for c in range(SIZE)]
STEPS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def around(square, steps=STEPS):
    return [s for r, c in steps if (s := (square[0] + r, square[1] + c)) in SQUARES]


def digit(square):
    return sum(other in mines for other in around(square))


def draw():
    for r in range(SIZE):
        row = [(r, c) for c in range(SIZE)]
        print(" ".join(str(digit(s)) if s in opened else "F" if s in flags else "#" for s in row))


def dig(square):
    if square not in opened:
        opened.append(square)
        for other in around(square) if digit(square) == 0 else []:
            dig(other)


def ask():
    words = input("Row and column (add ! to flag): ")
    try:
        row, column = map(int, words.rstrip("!").split())
    except ValueError:
        return None, False
    return (row, column), words.endswith("!")


def play():
    while len(opened) < len(SQUARES) - len(mines):
        draw()
        square, is_flag = ask()
        if square not in SQUARES:
            print("That is no move.")
        elif is_flag:
            flags.symmetric_difference_update({square} - set(opened))
        elif square in mines:
            return "Bang."
        else:
            dig(square)
    return "Well played."


while True:
    print(f"There are {MINES} mines.")
    mines = random.sample(SQUARES, MINES)
    opened, flags = [], set()
    print(play())
    if input("Once more? (y/n) ") != "y":
        break

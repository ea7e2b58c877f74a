import contextlib
import random

MINE_TOTAL = 10
YES_NO = {"y": True, "n": False, "Y": True, "N": False}
INDEX = {str(n + 1): n for n in range(8)}


def lookup(text, table):
    key = input(text)
    while key not in table:
        print("Please try again")
        key = input(text)
    return table[key]


def bury():
    ground = [[0 for _ in range(8)] for _ in range(8)]
    for _ in range(MINE_TOTAL):
        ground[random.randrange(8)][random.randrange(8)] = 1
    return ground


def neighbours(ground, r, c):
    n = 0
    for dr in (-1, 0, 1):
        for dc in (-1, 0, 1):
            # squares outside the grid raise an error, so just skip them
            with contextlib.suppress(IndexError):
                n += ground[r + dr][c + dc]
    return n


def render(top, ground=None):
    text = ""
    for r in range(8):
        for c in range(8):
            text += "B " if ground and ground[r][c] else top[r][c] + " "
        text += "\n"
    print(text)


def one_game():
    ground = bury()
    top = [list("--------") for _ in range(8)]
    render(top)
    while sum(line.count("B") for line in top) < MINE_TOTAL:
        if lookup("Would you like a hint? (y/n): ", YES_NO):
            render(top, ground)
        r = lookup("Enter a row number: ", INDEX)
        c = lookup("Enter a column number: ", INDEX)
        question = f"Does row {r + 1} and column {c + 1} have a mine? (y/n): "
        if lookup(question, YES_NO) != ground[r][c]:
            print("You lost")
            break
        top[r][c] = "B" if ground[r][c] else str(neighbours(ground, r, c))
        render(top)
    else:
        print("You won")
    print("Thanks for playing.")


with contextlib.suppress(EOFError):
    print("Minesweeper Game!")
    if lookup("Will you be playing today? (y/n) : ", YES_NO):
        one_game()
        while lookup("Would you like to play again? (y/n): ", YES_NO):
            one_game()
    print("Thank you!")

"""Minesweeper guessing game."""

import random

SIZE = 8
MINES = 10
NUMBERS = [str(n + 1) for n in range(SIZE)]


def ask(prompt, allowed):
    while True:
        answer = input(prompt).strip().lower()
        if answer in allowed:
            return answer
        print("Please try again")


def confirm(prompt):
    return ask(prompt, ["y", "n"]) == "y"


def show(guessed, extra=()):
    for row in range(1, SIZE + 1):
        cells = []
        for col in range(1, SIZE + 1):
            cells.append("B" if (row, col) in extra else guessed.get((row, col), "-"))
        print(" ".join(cells))


def play():
    squares = [(r + 1, c + 1) for r in range(SIZE) for c in range(SIZE)]
    mines = set(random.sample(squares, MINES))
    guessed = {}
    show(guessed)
    while mines - set(guessed):
        if confirm("Would you like a hint? (y/n): "):
            show(guessed, mines)
        row = int(ask("Enter a row number: ", NUMBERS))
        col = int(ask("Enter a column number: ", NUMBERS))
        guess = confirm(f"Does row {row} and column {col} have a mine? (y/n): ")
        if guess != ((row, col) in mines):
            return "You lost"
        near = sum(abs(r - row) < 2 and abs(c - col) < 2 for r, c in mines)
        guessed[row, col] = "B" if guess else str(near)
        show(guessed)
    return "You won"


def main():
    print("Minesweeper Game!")
    playing = confirm("Will you be playing today? (y/n) : ")
    while playing:
        print(play())
        print("Thanks for playing.")
        playing = confirm("Would you like to play again? (y/n): ")
    print("Thank you!")


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        print()

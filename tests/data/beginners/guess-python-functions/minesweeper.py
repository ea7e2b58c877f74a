"""Minesweeper. The mines are a set of (row, column) and the guesses are a dictionary."""

import sys
from random import sample

GRID_SIZE = 8
MINE_COUNT = 10


def get_input(message):
    try:
        return input(message).strip().lower()
    except EOFError:
        print("\nThank you!")
        sys.exit()


def confirm(message):
    reply = get_input(message)
    while reply not in ("y", "yes", "n", "no"):
        print("Please try again")
        reply = get_input(message)
    return reply[0] == "y"


def get_position(name):
    while True:
        reply = get_input("Enter a " + name + " number: ")
        if reply.isdecimal() and len(reply) < 5:
            value = int(reply)
            if value >= 1 and value <= GRID_SIZE:
                return value
        print("Please try again")


def get_square(guesses):
    while True:
        row = get_position("row")
        column = get_position("column")
        if (row, column) not in guesses:
            return row, column
        print("Please try again")


def hide_mines():
    squares = []
    for row in range(1, GRID_SIZE + 1):
        for column in range(1, GRID_SIZE + 1):
            squares.append((row, column))
    return set(sample(squares, MINE_COUNT))


def count_neighbours(mines, row, column):
    touching = 0
    for mine_row, mine_column in mines:
        if abs(mine_row - row) <= 1 and abs(mine_column - column) <= 1:
            touching += 1
    return touching


def show_grid(guesses, visible_mines):
    print()
    for row in range(1, GRID_SIZE + 1):
        text = ""
        for column in range(1, GRID_SIZE + 1):
            if (row, column) in visible_mines:
                text += "B "
            else:
                text += guesses.get((row, column), "-") + " "
        print(text)
    print()


def all_found(mines, guesses):
    return all(mine in guesses for mine in mines)


def play_round():
    mines = hide_mines()
    guesses = {}
    show_grid(guesses, [])
    while not all_found(mines, guesses):
        if confirm("Would you like a hint? (y/n): "):
            show_grid(guesses, mines)
        row, column = get_square(guesses)
        where = "row " + str(row) + " and column " + str(column)
        said_mine = confirm("Does " + where + " have a mine? (y/n): ")
        is_mine = (row, column) in mines
        if said_mine and is_mine:
            guesses[row, column] = "B"
        elif not said_mine and not is_mine:
            guesses[row, column] = str(count_neighbours(mines, row, column))
        else:
            show_grid(guesses, mines)
            return False
        show_grid(guesses, [])
    return True


def main():
    print("Minesweeper Game!")
    keep_going = confirm("Will you be playing today? (y/n) : ")
    while keep_going:
        if play_round():
            print("You won")
        else:
            print("You lost")
        print("Thanks for playing.")
        keep_going = confirm("Would you like to play again? (y/n): ")
    print("Thank you!")


main()

# minesweeper homework
from random import randint

MINES = 10


def yes_no(question):
    print(question + " [y/n]")
    a = input()
    while a.lower() != "y" and a.lower() != "n":
        print("Oops, that is not an option")
        print(question + " [y/n]")
        a = input()
    return a.lower() == "y"


def position(name):
    print("Pick a " + name + " from 1 to 8")
    a = input()
    while not a.isdecimal() or int(a) < 1 or int(a) > 8:
        print("Oops, that is not an option")
        print("Pick a " + name + " from 1 to 8")
        a = input()
    return int(a)


keep_going = yes_no("Shall we play minesweeper?")
while keep_going:
    board = [["-"] * 8 for i in range(8)]
    bombs = []
    while len(bombs) < MINES:
        new = [randint(0, 7), randint(0, 7)]
        if new not in bombs:
            bombs.append(new)

    points = 0
    while True:
        for line in board:
            print("  ".join(line))
        if points == MINES:
            print("You win :)")
            break
        if yes_no("Cheat?"):
            for i in range(8):
                print("  ".join("*" if [i, j] in bombs else "-" for j in range(8)))
        row = position("row")
        col = position("column")
        there = [row - 1, col - 1] in bombs
        if yes_no("Is there a mine there?") != there:
            print("You lose :(")
            break
        if board[row - 1][col - 1] == "-":
            points = points + 1
        if there:
            board[row - 1][col - 1] = "*"
        else:
            touching = 0
            for i in [-1, 0, 1]:
                for j in [-1, 0, 1]:
                    if [row + i, col + j] in bombs:
                        touching = touching + 1
            board[row - 1][col - 1] = str(touching)
    keep_going = yes_no("One more game?")
print("bye")

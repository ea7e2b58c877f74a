# minesweeper homework
# ruff: noqa: SIM102
import random

MINES = 10
NUMBERS = ["1", "2", "3", "4", "5", "6", "7", "8"]

print("Minesweeper Game!")
try:
    play = input("Will you be playing today? (y/n) : ").lower()
    while play != "y" and play != "n":
        print("Please try again")
        play = input("Will you be playing today? (y/n) : ").lower()

    while play == "y":
        # make the two boards
        shown = []
        bombs = []
        for _ in range(8):
            shown.append(["-"] * 8)
            bombs.append([0] * 8)
        n = 0
        while n < MINES:
            x = random.randrange(8)
            y = random.randrange(8)
            if bombs[y][x] == 0:
                bombs[y][x] = 1
                n = n + 1

        found = 0
        gameover = False
        while not gameover:
            for i in range(8):
                for j in range(8):
                    print(shown[i][j], end=" ")
                print()

            hint = input("Would you like a hint? (y/n): ").lower()
            while hint != "y" and hint != "n":
                print("Please try again")
                hint = input("Would you like a hint? (y/n): ").lower()
            if hint == "y":
                for i in range(8):
                    for j in range(8):
                        if bombs[i][j] == 1:
                            print("B", end=" ")
                        else:
                            print(shown[i][j], end=" ")
                    print()

            row = input("Enter a row number: ")
            while row not in NUMBERS:
                print("Please try again")
                row = input("Enter a row number: ")
            col = input("Enter a column number: ")
            while col not in NUMBERS:
                print("Please try again")
                col = input("Enter a column number: ")
            question = "Does row " + row + " and column " + col + " have a mine? (y/n): "
            guess = input(question).lower()
            while guess != "y" and guess != "n":
                print("Please try again")
                guess = input(question).lower()
            y = int(row) - 1
            x = int(col) - 1

            if guess == "y" and bombs[y][x] == 1:
                if shown[y][x] != "B":
                    found = found + 1
                shown[y][x] = "B"
            elif guess == "n" and bombs[y][x] == 0:
                # count the bombs around it
                around = 0
                for i in [y - 1, y, y + 1]:
                    for j in [x - 1, x, x + 1]:
                        if i >= 0 and i <= 7:
                            if j >= 0 and j <= 7:
                                around += bombs[i][j]
                shown[y][x] = str(around)
            else:
                print("You lost")
                gameover = True

            if found == MINES:
                for line in shown:
                    print(" ".join(line))
                print("You won")
                gameover = True

        print("Thanks for playing.")
        play = input("Would you like to play again? (y/n): ").lower()
        while play != "y" and play != "n":
            print("Please try again")
            play = input("Would you like to play again? (y/n): ").lower()
except EOFError:
    print()
print("Thank you!")

import random
import sys

NUMBER_OF_MINES = 10


class Mine:
    def __init__(self):
        self.char = "-"
        self.live = False
        self.found = False


class Boardgame:
    def reset(self):
        self.cells = [Mine() for _ in range(64)]
        for cell in self.cells[:NUMBER_OF_MINES]:
            cell.live = True
        random.shuffle(self.cells)

    def draw(self):
        for start in range(0, 64, 8):
            print(*[cell.char for cell in self.cells[start : start + 8]])

    def get(self, message, choices):
        try:
            reply = input(message).lower()
        except EOFError:
            sys.exit()
        if reply in list(choices):
            return reply
        print("Please try again")
        return self.get(message, choices)

    def turn(self):
        if self.get("Would you like a hint? (y/n): ", "yn") == "y":
            for cell in self.cells:
                if cell.live:
                    cell.char = "B"
            self.draw()
        r = int(self.get("Enter a row number: ", "12345678"))
        c = int(self.get("Enter a column number: ", "12345678"))
        cell = self.cells[(r - 1) * 8 + c - 1]
        said = self.get(f"Does row {r} and column {c} have a mine? (y/n): ", "yn")
        if (said == "y") != cell.live:
            print("You lost")
            return False
        if cell.live:
            cell.char = "B"
            cell.found = True
        else:
            total = 0
            for i in range(max(r - 2, 0), min(r + 1, 8)):
                for j in range(max(c - 2, 0), min(c + 1, 8)):
                    total += self.cells[i * 8 + j].live
            cell.char = str(total)
        self.draw()
        if sum(other.found for other in self.cells) == NUMBER_OF_MINES:
            print("You won")
            return False
        return True

    def run(self):
        print("Minesweeper Game!")
        if self.get("Will you be playing today? (y/n) : ", "yn") == "n":
            return
        while True:
            self.reset()
            self.draw()
            while self.turn():
                pass
            print("Thanks for playing.")
            if self.get("Would you like to play again? (y/n): ", "yn") == "n":
                print("Thank you!")


Boardgame().run()

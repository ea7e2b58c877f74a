import itertools
import random
import sys


def ask(prompt, allowed):
    while True:
        try:
            answer = input(prompt).strip().lower()
        except EOFError:
            sys.exit()
        if answer in allowed:
            return answer
        print("Sorry, that is not one of the options.")


class Minefield:
    def __init__(self, size, count):
        self.size = size
        self.squares = list(itertools.product(range(size), repeat=2))
        self.mines = set(random.sample(self.squares, count))
        self.flags = set()
        self.known = {}

    def step(self, x, y):
        if (x, y) in self.known or (x, y) not in self.squares:
            return
        near = list(itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)))
        self.known[x, y] = sum(p in self.mines for p in near)
        self.flags.discard((x, y))
        if not self.known[x, y]:
            for p in near:
                self.step(*p)

    def show(self, reveal=False):
        print("y")
        for y in reversed(range(self.size)):
            line = f"{y} "
            for x in range(self.size):
                if reveal and (x, y) in self.mines:
                    line += " M "
                elif (x, y) in self.known:
                    line += f" {self.known[x, y] or ' '} "
                else:
                    line += " ^ " if (x, y) in self.flags else " o "
            print(line.rstrip())
        print("   " + "  ".join(map(str, range(self.size))) + "  x")


def main():
    if ask("Would you like to see the instructions? (yes/no) ", ("yes", "no", "y", "n"))[0] == "y":
        print("Numbers tell you how many mines touch a square. Flag a square twice to unflag it.")
    level = ask("Difficulty - easy or hard? ", ("easy", "hard"))
    field = Minefield(6, 5) if level == "easy" else Minefield(9, 15)
    print(f"Flag all {len(field.mines)} mines (and nothing else) to win.")
    numbers = [str(i) for i in range(field.size)]
    while field.flags != field.mines:
        field.show()
        action = ask("Do you want to [s]tep or [f]lag? ", ("s", "f", "step", "flag"))
        spot = int(ask("x coordinate: ", numbers)), int(ask("y coordinate: ", numbers))
        if action[0] == "f":
            if spot not in field.known:
                field.flags ^= {spot}
        elif spot in field.mines:
            field.show(True)
            print("That was a mine. You lost.")
            return
        else:
            field.step(*spot)
    field.show()
    print("Every mine is flagged. You won!")


main()

# Minesweeper with flags
import random

MINE = -1
START_PROMPT = "Enter the coordinates of a cell (x,y) to start: "
MOVE_PROMPT = (
    "Enter the coordinates of a cell (x,y) and 'F' to place a flag on a mine, "
    "or the coordinates and 'C' to clear up / check the adjacent cells: "
)


def ask_setting(prompt):
    while True:
        try:
            value = int(input(prompt))
            if value >= 10 and value <= 30:
                return value
            print("It has to be between 10 and 30.")
        except ValueError:
            print("That is not a number.")


def neighbours(x, y, size):
    cells = []
    for dy in [-1, 0, 1]:
        for dx in [-1, 0, 1]:
            if 0 <= x + dx < size and 0 <= y + dy < size:
                cells.append((x + dx, y + dy))
    cells.remove((x, y))
    return cells


def make_field(size, mines):
    field = [[0] * size for _ in range(size)]
    for spot in random.sample(range(size * size), mines):
        x = spot % size
        y = spot // size
        field[y][x] = MINE
        for nx, ny in neighbours(x, y, size):
            if field[ny][nx] != MINE:
                field[ny][nx] += 1
    return field


def draw(view):
    top = "  "
    for x in range(len(view)):
        top += str(x + 1).rjust(3)
    print(top)
    for y in range(len(view)):
        print(str(y + 1).rjust(2) + "  " + "  ".join(view[y]))


def how_many(view, symbol):
    total = 0
    for line in view:
        total += line.count(symbol)
    return total


def ask_move(prompt, size, letters):
    while True:
        words = input(prompt).upper().replace(",", " ").split()
        try:
            x = int(words[0]) - 1
            y = int(words[1]) - 1
        except (ValueError, IndexError):
            print("I did not understand that.")
            continue
        letter = "".join(words[2:])
        if x < 0 or x >= size or y < 0 or y >= size:
            print("That is outside the grid.")
        elif letter not in letters:
            print("I did not understand that.")
        else:
            return x, y, letter


def clear(field, view, x, y):
    todo = [(x, y)]
    while len(todo) > 0:
        x, y = todo.pop()
        if view[y][x] != "?":
            continue
        if field[y][x] == 0:
            view[y][x] = "."
            todo += neighbours(x, y, len(field))
        else:
            view[y][x] = str(field[y][x])


def start(field, view):
    for chance in range(3):
        x, y, _ = ask_move(START_PROMPT, len(field), [""])
        if field[y][x] != MINE:
            clear(field, view, x, y)
            return True
        print("Boom! That was chance", chance + 1, "of 3.")
    return False


def play(field, view, mines):
    draw(view)
    print(f"There are a total of {mines} mines. You have 3 chances to open the grid.")
    if not start(field, view):
        return False
    flags = 0
    while how_many(view, "?") + flags > mines:
        draw(view)
        if flags == 0:
            print(f"There are {mines} mines left.")
        else:
            word = "mine" if flags == 1 else "mines"
            print(f"You have uncovered {flags} {word}, and there are {mines - flags} mines left.")
        x, y, letter = ask_move(MOVE_PROMPT, len(field), ["F", "C"])
        if letter == "F" and view[y][x] == "F":
            view[y][x] = "?"
            flags -= 1
        elif view[y][x] != "?":
            print("You cannot do that there.")
        elif letter == "F" and flags == mines:
            print("You are out of flags.")
        elif letter == "F":
            view[y][x] = "F"
            flags += 1
        elif field[y][x] == MINE:
            return False
        else:
            clear(field, view, x, y)
    return True


def main():
    again = True
    while again:
        size = ask_setting("Grid size (10-30): ")
        mines = ask_setting("Number of mines (10-30): ")
        print("x is the column and y is the row.")
        field = make_field(size, mines)
        view = [["?"] * size for _ in range(size)]
        won = play(field, view, mines)
        for y in range(size):
            for x in range(size):
                if field[y][x] == MINE:
                    view[y][x] = "*"
        draw(view)
        if won:
            answer = input("Congratulations! You win! Do you want to replay (Y/N)? ")
        else:
            answer = input("Sorry, you lose! Do you want to replay (Y/N)? ")
        again = answer.strip().upper() == "Y"


try:
    main()
except EOFError:
    print()
print("See you next time!")

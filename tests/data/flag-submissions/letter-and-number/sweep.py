import random
import time

letters = "ABCDEF"
names = [l + str(n) for n in range(1, 7) for l in letters]
mines = random.sample(names, 5)
board = {name: name for name in names}
cleared = []

def around(name):
    out = []
    for other in names:
        if abs(ord(other[0]) - ord(name[0])) <= 1 and abs(int(other[1]) - int(name[1])) <= 1:
            out.append(other)
    return out

def clear(name):
    if name in cleared:
        return
    cleared.append(name)
    count = len([x for x in around(name) if x in mines])
    board[name] = " " + str(count) if count else "  "
    if count == 0:
        for x in around(name):
            clear(x)

def display():
    print("=" * 31)
    for i in range(0, 36, 6):
        print("| " + " | ".join(board[n] for n in names[i:i + 6]) + " |")
    print("=" * 31)

print("Burying 5 mines...")
time.sleep(0.5)
while len(cleared) < 31:
    display()
    move = input("Choose a square (put F and a space in front to flag or unflag it): ").upper().split()
    if len(move) == 2 and move[0] == "F" and move[1] in names:
        if board[move[1]] == "|>":
            board[move[1]] = move[1]
        else:
            board[move[1]] = "|>"
    elif len(move) == 1 and move[0] in names:
        if move[0] in mines:
            for m in mines:
                board[m] = "**"
            display()
            print("Bang! You're dead.")
            break
        clear(move[0])
    else:
        print("No such square")
else:
    display()
    print("All clear, you're a winner!")

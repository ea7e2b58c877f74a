"""Well-known slips that no one-line rule makes."""

from .rules import BEGINNERS, Slip, sources_of


def classic(rule, path, *changes):
    """The slip that makes each (old, new) change wherever `old` stands in one file."""
    program, file = path.split("/")
    sound = faulty = sources_of(BEGINNERS / program)[file]
    for old, new in changes:
        assert old in faulty, (path, old)
        faulty = faulty.replace(old, new)
    line, old, new = differing_lines(sound.split("\n"), faulty.split("\n"))
    return Slip(f"{path}/{rule}", program, file, line, old, new, rule, BEGINNERS / program)


def differing_lines(old, new):
    line = 1
    while old[0] == new[0]:
        old, new, line = old[1:], new[1:], line + 1
    while old[-1] == new[-1] and min(len(old), len(new)) > 1:
        old, new = old[:-1], new[:-1]
    return line, "\n".join(old), "\n".join(new)


JAVA_CLASSES = "guess-java-classes/Boardgame.java"
JAVA_MINE = "guess-java-classes/Mine.java"
JAVA_LINES = "guess-java-lines/Minesweeper.java"
CLASSES = "guess-python-classes/boardgame.py"
SCRIPT = "guess-python-script/minesweeper.py"
FUNCTIONS = "guess-python-functions/minesweeper.py"
FLAG_JAVA = "flag-java/Minesweeper.java"
FLAG_GRID = "flag-java/Grid.java"
FLAG_PYTHON = "flag-python/minesweeper.py"

BOARD = "[[Mine() for _ in range(SIZE)] for _ in range(SIZE)]"
GUESS = 'getLetter("Does row " + row + " and column " + col + " have a mine? (y/n): ");'

SHARED = [
    classic("shared-rows", CLASSES, (BOARD, "[[Mine() for _ in range(SIZE)]] * SIZE")),
    classic("shared-squares", CLASSES, (BOARD, "[[Mine()] * SIZE for _ in range(SIZE)]")),
    classic("shared-rows-and-squares", CLASSES, (BOARD, "[[Mine()] * SIZE] * SIZE")),
    classic("shared-rows", SCRIPT, ('shown.append(["-"] * 8)', 'shown = [["-"] * 8] * 8')),
    classic("shared-rows", FLAG_PYTHON, ('"] * size for _ in range(size)]', '"] * size] * size')),
    classic(
        "shared-rows-of-mines",
        FLAG_PYTHON,
        ("[[0] * size for _ in range(size)]", "[[0] * size] * size"),
    ),
    classic(
        "shared-squares",
        JAVA_LINES,
        ("b[k / N][k % N] = new", "Arrays.fill(b[k / N], new"),
        ("new Mine();", "new Mine());"),
    ),
    classic("static-character", JAVA_MINE, ("private char", "private static char")),
    classic("static-mine", JAVA_MINE, ("private boolean", "private static boolean")),
    classic("static-character", JAVA_LINES, ("char ch =", "static char ch =")),
    classic("static-mine", JAVA_LINES, ("boolean mine =", "static boolean mine =")),
    classic("static-count", JAVA_LINES, ("int near =", "static int near =")),
    classic("static-count", FLAG_GRID, ("int opened =", "static int opened =")),
]
READING = [
    classic(
        "closed-scanner",
        JAVA_CLASSES,
        ("playOneGame();", "playOneGame();\n                keyboard.close();"),
    ),
    classic(
        "closed-scanner",
        JAVA_LINES,
        (
            "String read(String msg) {",
            "String read(String msg) {\n    sc = new Scanner(System.in);",
        ),
        (
            "return sc.nextLine().trim();",
            "String s = sc.nextLine().trim();\n    sc.close();\n    return s;",
        ),
    ),
    classic(
        "closed-scanner",
        FLAG_JAVA,
        ("grid.print(true);", "grid.print(true);\n            input.close();"),
    ),
    classic("text-against-number", CLASSES, ("int(input(prompt))", "input(prompt).strip()")),
    classic(
        "text-against-number", SCRIPT, ('["1", "2", "3", "4", "5", "6", "7", "8"]', "range(1, 9)")
    ),
    classic(
        "text-against-number", FUNCTIONS, ("value >= 1 and value <=", "reply >= 1 and reply <=")
    ),
    classic("text-against-number", FLAG_PYTHON, ("field[y][x] == 0", 'field[y][x] == "0"')),
    classic(
        "bad-token-never-consumed",
        JAVA_CLASSES,
        ("keyboard.nextLine(); // throw the bad input away", "valid = false;"),
    ),
    classic(
        "next-line-after-next-int",
        JAVA_CLASSES,
        ("keyboard.next()", "keyboard.nextLine()"),
        ("            keyboard.nextLine();\n", ""),
    ),
    classic(
        "next-line-after-next-int-taken-as-no",
        JAVA_CLASSES,
        (
            "char guess = " + GUESS,
            GUESS.replace("getLetter", "System.out.print")
            + "\n        char guess = keyboard.nextLine().equals(\"y\") ? 'y' : 'n';",
        ),
    ),
    classic(
        "next-line-after-next-int",
        JAVA_LINES,
        ("v = Integer.parseInt(read(msg));", "System.out.print(msg);\n        v = sc.nextInt();"),
        ("(NumberFormatException ex) {", "(InputMismatchException ex) {\n        sc.nextLine();"),
    ),
]
COORDINATES = [
    classic(
        "minus-one-forgotten",
        JAVA_CLASSES,
        ("grid[row - 1][col - 1]", "grid[row][col]"),
        ("countAround(row - 1, col - 1)", "countAround(row, col)"),
    ),
    classic(
        "minus-one-forgotten",
        JAVA_LINES,
        ("return v - 1", "return v"),
        ("(r + 1)", "r"),
        ("(c + 1)", "c"),
    ),
    classic(
        "minus-one-forgotten",
        CLASSES,
        ("[row - 1][col - 1]", "[row][col]"),
        ("(row - 1, col - 1)", "(row, col)"),
    ),
    classic("minus-one-forgotten", SCRIPT, ("(row) - 1", "(row)"), ("(col) - 1", "(col)")),
    classic("minus-one-forgotten", FLAG_JAVA, ("]) - 1", "])")),
    classic("minus-one-forgotten", FLAG_PYTHON, ("]) - 1", "])")),
    classic(
        "row-and-column-swapped",
        JAVA_CLASSES,
        ("grid[row - 1][col - 1]", "grid[col - 1][row - 1]"),
        ("countAround(row - 1, col - 1)", "countAround(col - 1, row - 1)"),
    ),
    classic("row-and-column-swapped", JAVA_LINES, ("b[r][c]", "b[c][r]"), ("b[i][j]", "b[j][i]")),
    classic(
        "row-and-column-swapped",
        CLASSES,
        ("[row - 1][col - 1]", "[col - 1][row - 1]"),
        ("(row - 1, col - 1)", "(col - 1, row - 1)"),
    ),
    classic(
        "row-and-column-swapped",
        SCRIPT,
        ("y = int(row)", "x = int(row)"),
        ("x = int(col)", "y = int(col)"),
    ),
    classic(
        "row-and-column-swapped",
        FUNCTIONS,
        ("(row, column) in visible", "(column, row) in visible"),
        ("get((row, column)", "get((column, row)"),
    ),
]
PLACEMENT = [
    classic(
        "mines-on-each-other",
        JAVA_CLASSES,
        ("!grid[row][col].getHasMine()", "grid[row][col] != null"),
    ),
    classic("mines-on-each-other", JAVA_LINES, ("hat.remove(", "hat.get(")),
    classic(
        "mines-on-each-other",
        CLASSES,
        ("            if not self.board[row][col].is_mine:\n    ", ""),
        ("    placed += 1", "placed += 1"),
    ),
    classic("mines-on-each-other", SCRIPT, ("    n = n + 1", "n = n + 1")),
    classic(
        "mines-on-each-other",
        FUNCTIONS,
        ("import sample", "import choices"),
        ("sample(squares, ", "choices(squares, k="),
    ),
    classic(
        "mines-on-each-other",
        FLAG_GRID,
        (
            "            while (mine[row][col]) {\n"
            "                row = random.nextInt(size);\n"
            "                col = random.nextInt(size);\n"
            "            }\n",
            "",
        ),
    ),
    classic(
        "mines-on-each-other",
        FLAG_PYTHON,
        ("sample(range(size * size), ", "choices(range(size * size), k="),
    ),
]
CLASSICS = SHARED + READING + COORDINATES + PLACEMENT

"""A referee who plays the flag game by its assignment, on boards whose mines are known.

The mines come from `survey`, which loses each game of a run and reads the last board.
"""

import re

from .referee import around, boards_of, require, require_random, squares, squeezed, typist, where

TOTAL = "There are a total of {} mines. You have 3 chances to open the grid."
START = "Enter the coordinates of a cell (x,y) to start:"
MOVE = (
    "Enter the coordinates of a cell (x,y) and 'F' to place a flag on a mine, "
    "or the coordinates and 'C' to clear up / check the adjacent cells:"
)
WON = "Congratulations! You win! Do you want to replay (Y/N)?"
LOST = "Sorry, you lose! Do you want to replay (Y/N)?"
PROMPT = re.compile("|".join(re.escape(squeezed(m)) for m in (START, MOVE, WON, LOST)))
BAD_SETTINGS = ["9", "31", "0", "-1", "abc", ""]
BAD_SQUARES = ["0,1", "1,0", "11,1", "1,11", "-1,2", "a,b", "2,b", "a,2", "3", ""]


def boards_in(text, size):
    """The boards on a screen. Labels may be missing, but may not mislead."""
    rows = []
    for cells in map(str.split, text.splitlines()):
        if len(cells) > 8 and all(map(str.isdigit, cells)) and "9" in cells[1:]:
            require(cells == [str(n + 1) for n in range(len(cells))], "wrong column numbers")
        elif len(cells) > 5 and all(re.fullmatch(r"[?F.*]|-?\d+", cell) for cell in cells):
            if len(cells) > size:
                require(cells.pop(0) == str(len(rows) % size + 1), "wrong row numbers or width")
            rows.append("".join(cells).replace(".", "0"))
    return boards_of(rows, size)


def typed(square, letter=""):
    return f"{square[1]},{square[0]} {letter}".strip()


class Referee:
    def type(self, line):
        require(self.screen.state == "read", "it ends too early")
        self.screen = yield line

    def says(self, message):
        return squeezed(message) in squeezed(self.screen.text)

    def expect(self, *prompts):
        found = PROMPT.findall(squeezed(self.screen.text))
        require(found == [squeezed(p) for p in prompts], f"{found} in place of {prompts}")

    def expect_board(self, needed=True):
        boards = boards_in(self.screen.text, self.size)
        require(boards or not needed, "no board is shown")
        require(all(board == self.board for board in boards), "the board is wrong")

    def expect_count(self):
        """Checked only while every flag is on a mine: the assignment shows no other case."""
        flags = where(self.board, "F")
        left = len(self.mines) - len(flags)
        found = f"uncovered {len(flags)} mines?, and there" if flags else "[Tt]here"
        said = re.search(f"{found} are {left} mines left", self.screen.text)
        if flags <= self.mines and left > 1:
            require(said, "the mines left are wrong")

    def setting(self, value, mistakes):
        for line in [*mistakes, str(value)]:
            self.expect()
            require(self.screen.text.strip(), "a setting has no prompt")
            yield from self.type(line)

    def begin(self, size, count, mines, mistakes=()):
        self.size, self.mines = size, mines
        self.board = dict.fromkeys(squares(size), "?")
        self.prompt = START
        yield from self.setting(size, mistakes)
        yield from self.setting(count, mistakes)
        self.expect(START)
        self.expect_board()
        require(self.says(TOTAL.format(count)), "the total is not given")
        require(len(mines) == count, f"{len(mines)} mines in place of {count}")

    def covered(self):
        return [s for s, shown in self.board.items() if shown == "?" and s not in self.mines]

    def digit(self, square):
        return len(around(square, self.size) & self.mines)

    def flood(self, square):
        waiting = [square]
        while waiting:
            square = waiting.pop()
            if self.board[square] == "?":
                self.board[square] = str(self.digit(square))
                waiting += [] if self.digit(square) else around(square, self.size)

    def move(self, square):
        yield from self.type(typed(square, "C" if self.prompt == MOVE else ""))

    def open(self, square):
        yield from self.move(square)
        self.flood(square)
        self.prompt = MOVE
        if where(self.board, "?") | where(self.board, "F") == self.mines:
            self.expect(WON)
        else:
            self.expect_turn()

    def expect_turn(self):
        self.expect(MOVE)
        self.expect_board()
        self.expect_count()

    def flag(self, square):
        yield from self.type(typed(square, "F"))
        self.board[square] = "F" if self.board[square] == "?" else "?"
        self.expect_turn()

    def idle(self, line):
        """Type a line that must change nothing."""
        yield from self.type(line)
        self.expect(self.prompt)
        self.expect_board(needed=False)

    def open_a_number(self):
        yield from self.open(next(s for s in self.covered() if self.digit(s) and s[0] != s[1]))

    def finish(self):
        while self.covered():
            yield from self.open(self.covered()[0])

    def lose(self):
        yield from self.move(max(self.mines))
        self.expect(LOST)


def win(game):
    yield from game.finish()


def win_by_numbers(game):
    """Open the numbers one by one before any flood, so that each counts."""
    for square in [square for square in game.covered() if game.digit(square)]:
        yield from game.open(square)
    yield from game.finish()


def lose(game):
    yield from game.open_a_number()
    yield from game.lose()


def win_with_flags(game):
    yield from game.open_a_number()
    mines, safe = sorted(game.mines), game.covered()
    for square in [safe[0], safe[-1], safe[0], safe[-1], mines[0], mines[0], *mines[:-1]]:
        yield from game.flag(square)
    for square in mines[:3]:
        yield from game.flag(square)
    yield from game.finish()


def win_with_every_flag(game):
    yield from game.open_a_number()
    for square in [*sorted(game.mines), min(game.mines), min(game.mines)]:
        yield from game.flag(square)
    yield from game.finish()


def open_beside_flags(game):
    """Flags on the diagonal must not protect the other squares of their rows and columns."""
    yield from game.open_a_number()
    diagonal = [square for square in game.covered() if square[0] == square[1]]
    for square in diagonal:
        yield from game.flag(square)
    for square in [square for square in game.covered() if game.digit(square)]:
        yield from game.open(square)
    for square in diagonal:
        yield from game.flag(square)
    yield from game.finish()


def use_two_chances(game):
    for square in sorted(game.mines)[:2]:
        yield from game.idle(typed(square))
    yield from lose(game)


def use_three_chances(game):
    for square in sorted(game.mines)[:2]:
        yield from game.idle(typed(square))
    yield from game.lose()


def fumble(game):
    for line in BAD_SQUARES:
        yield from game.idle(line)
    yield from game.open_a_number()
    opened = next(square for square, shown in game.board.items() if shown != "?")
    for line in [f"{square} {letter}" for square in BAD_SQUARES for letter in "CF"]:
        yield from game.idle(line)
    for line in [typed(game.covered()[0], "X"), typed(opened, "F"), *[typed(opened, "C")] * 3]:
        yield from game.idle(line)
    yield from game.finish()


def try_open_cases(game):
    """What the assignment leaves open. Nothing is required, and the run ends here."""
    yield from game.open_a_number()
    mines, safe = sorted(game.mines), game.covered()
    empty = [square for square in safe if not game.digit(square)]
    lines = [typed(mines[0], "F"), typed(safe[0], "f"), typed(safe[0], "c"), typed(safe[1])]
    lines += [typed(square, "F") for square in empty[::4]] + [typed(s, "C") for s in empty]
    lines += [typed(square, "F") for square in mines] + [typed(mines[0], "C")]
    for line in [*lines, None]:
        if game.screen.state == "read":
            yield from game.type(line)


def replay_in_lower_case(game):
    yield from lose(game)
    yield from game.type("y")


def end_input_at_replay(game):
    yield from lose(game)
    yield from game.type(None)


# Each run is its last answer, and the (size, mines, way to play) of its games.
RUNS = [
    ("N", [(10, 10, win), (10, 10, lose), (10, 10, win_with_flags), (10, 10, fumble)]),
    ("N", [(10, 10, use_two_chances), (10, 10, use_three_chances), (10, 10, win_by_numbers)]),
    ("maybe", [(12, 30, win), (11, 11, win_with_every_flag), (30, 10, win), (10, 29, lose)]),
    ("N", [(10, 30, win), (10, 30, win), (10, 20, open_beside_flags)]),
    ("N", [(10, 30, lose)] * 20),
    (None, [(10, 10, try_open_cases)]),
    (None, [(10, 10, replay_in_lower_case)]),
    (None, [(10, 10, end_input_at_replay)]),
]


def play(last, games, layouts):
    game = Referee()
    game.screen = yield
    for number, ((size, count, way), mines) in enumerate(zip(games, layouts, strict=True)):
        if number:
            yield from game.type("Y")
        yield from game.begin(size, count, mines, BAD_SETTINGS if way is fumble else ())
        yield from way(game)
    if last:
        yield from game.type(last)
        require(game.screen.state == "exit", "it goes on after the last answer")
    if len(games) >= 20:
        require_random(layouts, 10)


def survey(games, layouts):
    """Open square after square until each game is lost, and add its mines to `layouts`."""
    game = Referee()
    game.screen = yield
    for size, count, _ in games:
        yield from game.type(str(size))
        yield from game.type(str(count))
        for square in squares(size):
            yield from game.type(typed(square, "C" if game.says(MOVE) else ""))
            if game.says(LOST) or game.says(WON):
                break
        boards = boards_in(game.screen.text, size)
        require(boards, "no last board")
        layouts.append(where(boards[-1], "*"))
        yield from game.type("Y")


def typists():
    lines = ["10", "10", "1,1", "5,5", "5,5 F", "5,5 F"]
    return [(0, typist(lines[:length])) for length in range(len(lines) + 1)]

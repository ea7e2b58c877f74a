"""A referee who plays the guess game by its assignment, and finds the mines from the hint."""

import re

from .referee import around, boards_of, require, require_random, squares, squeezed, typist, where

SIZE = 8
MINES = 10
TITLE = "Minesweeper Game!"
START = "Will you be playing today? (y/n) :"
HINT = "Would you like a hint? (y/n):"
ROW = "Enter a row number:"
COLUMN = "Enter a column number:"
QUESTION = "Does row {} and column {} have a mine? (y/n):"
RETRY = "Please try again"
WON = "You won"
LOST = "You lost"
THANKS = "Thanks for playing."
AGAIN = "Would you like to play again? (y/n):"
BYE = "Thank you!"
FIXED = [TITLE, START, HINT, ROW, COLUMN, RETRY, WON, LOST, THANKS, AGAIN, BYE]
MESSAGE = re.compile("|".join([*(re.escape(squeezed(m)) for m in FIXED), r"Doesrow.*?\(y/n\):"]))
BAD_NUMBERS = ["0", "9", "-1", "abc", "2.5", "y", "", "100"]
BAD_ANSWERS = ["x", "maybe", "1", "", "q"]


class Referee:
    def __init__(self, mistakes=slice(0)):
        self.mistakes = mistakes  # which bad inputs to type before each answer
        self.mines = set()

    def type(self, line):
        require(self.screen.state == "read", "it ends too early")
        self.screen = yield line

    def messages(self):
        return MESSAGE.findall(squeezed(self.screen.text))

    def expect(self, *messages):
        found = self.messages()
        require(found == [squeezed(m) for m in messages], f"{found} in place of {messages}")

    def boards(self):
        lines = map(squeezed, self.screen.text.splitlines())
        return boards_of([line for line in lines if re.fullmatch(r"[-0-9B]+", line)], SIZE)

    def expect_board(self, needed=True):
        boards = self.boards()
        require(boards or not needed, "no board is shown")
        require(all(board == self.board for board in boards), "the board is wrong")

    def answer(self, prompt, line):
        bad = BAD_NUMBERS if prompt in (ROW, COLUMN) else BAD_ANSWERS
        for mistake in bad[self.mistakes]:
            yield from self.type(mistake)
            if mistake or self.screen.text:  # Scanner.next waits through an empty line
                self.expect(RETRY, prompt)
        yield from self.type(line)

    def greet(self):
        self.screen = yield
        self.expect(TITLE, START)

    def begin(self, prompt):
        yield from self.answer(prompt, "y")
        self.board = dict.fromkeys(squares(SIZE), "-")
        self.mines = set()
        self.expect(HINT)
        self.expect_board()
        self.hint_answered = False

    def digit(self, square):
        return str(len(around(square, SIZE) & self.mines))

    def safe(self):
        return [square for square in squares(SIZE) if square not in self.mines]

    def hint(self):
        yield from self.answer(HINT, "y")
        self.expect(ROW)
        require(self.boards(), "the hint shows no board")
        board = self.boards()[0]
        self.mines = self.mines or where(board, "B")
        require(len(self.mines) == MINES, f"the hint shows {len(self.mines)} mines")
        require(where(board, "B") == self.mines, "the hint changes")
        require(all(board[s] in ("-", self.digit(s)) for s in self.safe()), "the hint is wrong")
        self.hint_answered = True

    def pick(self, square):
        if not self.hint_answered:
            yield from self.answer(HINT, "n")
            self.expect(ROW)
            self.expect_board(needed=False)
        self.hint_answered = False
        yield from self.answer(ROW, str(square[0]))
        self.expect(COLUMN)
        yield from self.answer(COLUMN, str(square[1]))

    def say(self, square, mine):
        self.expect(QUESTION.format(*square))
        yield from self.answer(QUESTION.format(*square), "y" if mine else "n")

    def right(self, square):
        """Guess rightly. A square that was guessed already may be refused, or asked about."""
        yield from self.pick(square)
        last = "".join(self.messages()[-1:])
        if self.board[square] != "-" and last in (squeezed(ROW), squeezed(HINT)):
            self.hint_answered = last == squeezed(ROW)
            return
        yield from self.say(square, square in self.mines)
        self.board[square] = "B" if square in self.mines else self.digit(square)
        if where(self.board, "B") == self.mines:
            self.expect(WON, THANKS, AGAIN)
        else:
            self.expect(HINT)
            self.expect_board()

    def rights(self, squares):
        for square in squares:
            yield from self.right(square)

    def wrong(self, square):
        yield from self.pick(square)
        yield from self.say(square, square not in self.mines)
        self.expect(LOST, THANKS, AGAIN)

    def leave(self):
        yield from self.answer(AGAIN, "n")
        self.expect(BYE)
        require(self.screen.state == "exit", "it goes on after n")


def whole_boards(games):
    """Guess every square, with a second hint on the way, and win."""
    game = Referee()
    yield from game.greet()
    for prompt in [START] + [AGAIN] * (games - 1):
        yield from game.begin(prompt)
        yield from game.hint()
        mines = sorted(game.mines)
        yield from game.rights(mines[:3] + game.safe())
        yield from game.hint()
        yield from game.rights(mines[3:])
    yield from game.leave()


def losses(layouts):
    """Lose in each way, at once and later, on many boards."""
    game = Referee()
    yield from game.greet()
    for number in range(40):
        yield from game.begin(AGAIN if number else START)
        yield from game.hint()
        layouts.append(game.mines)
        mines, safe = sorted(game.mines), game.safe()
        yield from game.rights([safe[0], *mines[:9]] if number in (2, 3) else [])
        yield from game.wrong(mines[-1] if number % 2 else safe[-1])
    yield from game.leave()
    require_random(layouts, SIZE)


def without_hints(layouts):
    """Win on the first board of `losses`, which must have been played with the same seed."""
    game = Referee()
    yield from game.greet()
    yield from game.begin(START)
    game.mines = layouts[0]
    yield from game.rights(sorted(game.mines))
    yield from game.leave()


def repeats():
    game = Referee()
    yield from game.greet()
    yield from game.begin(START)
    yield from game.hint()
    mines, safe = sorted(game.mines), game.safe()
    yield from game.rights([mines[0]] * 11 + [safe[9]] * 3)
    yield from game.rights(square for mine in mines[1:-1] for square in (mine, mine, safe[9]))
    yield from game.right(mines[-1])
    yield from game.leave()


def bad_input(mistakes):
    game = Referee(mistakes)
    yield from game.greet()
    for prompt in (START, AGAIN):
        yield from game.begin(prompt)
        yield from game.hint()
        yield from game.rights([game.safe()[1], min(game.mines)])
        yield from game.wrong(max(game.mines))
    yield from game.leave()


def declining():
    game = Referee()
    yield from game.greet()
    yield from game.type("n")
    require(game.screen.state == "exit" and not game.boards(), "it plays after n")


def players():
    """Each (seed, player). The typists try what the assignment leaves open, and end of input."""
    layouts = []
    yield 1, declining()
    yield 2, whole_boards(1)
    yield 3, bad_input(slice(None))
    for index in range(len(BAD_NUMBERS)):
        yield 3, bad_input(slice(index, index + 1))
    yield 4, repeats()
    yield 5, losses(layouts)
    yield 5, without_hints(layouts)
    yield 6, whole_boards(6)
    lines = ["y", "y", "1", "1", "y", "n", "1", "2", "y", "n"]
    for length in range(len(lines)):
        yield 7, typist(lines[:length])
    for yes, no in [("Y", "N"), ("yes", "no"), (" y ", " n "), ("x y", "x n")]:
        for length in (0, 1, 4, 5):
            for word in (yes, no):
                yield 7, typist([*lines[:length], word, "y"])
                yield 7, typist([*lines[:length], "x", word, "y"])
    for number in [" 2 ", "02", "2 3", "00002", "9" * 20]:
        yield 7, typist(["y", "n", number, number, "n"])

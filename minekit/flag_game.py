"""The flag game: open every safe square, and flag the mines if that helps.

Play it with `python minesweeper.py --rules flag`. Its Java twin is design/java/FlagBoardgame.java.
As in boardgame.py, the rules come first and the dialogue second.
"""

import re
from collections.abc import Callable, Iterable
from random import randrange

from boardgame import NUMBER_OF_MINES, TRY_AGAIN, Boardgame, Square, ask, is_number
from mine import COVERED

FLAG = "F"
CHANCES = 3
LOWEST, HIGHEST = 10, 30  # what the prompts allow, for a side and for the mines
A_MOVE = "type a move such as 3,2 or 3,2 F"
NO_HINTS = "For hints, start minesweeper.py with --hints explain"
TALLEST_ON_A_SCREEN = 20
WIDEST_ROOMY_GRID = 25  # at three characters a square, 26 columns overflow 80

SIZE_PROMPT = f"Enter the size of the grid ({LOWEST}x{LOWEST} to {HIGHEST}x{HIGHEST}): "
START_PROMPT = "Enter the coordinates of a cell (x,y) to start: "
MOVE_PROMPT = (
    "Enter the coordinates of a cell (x,y) and 'F' to place a flag on a mine, "
    "or the coordinates and 'C' to clear up / check the adjacent cells: "
)
SIZE_PATTERN = r"([0-9]+)(?: ?x ?([0-9]+))?"
MOVE_PATTERN = r"(?:([fc]) ?,? ?)?\(? ?([0-9]+)(?: ?, ?| )([0-9]+) ?\)?(?: ?,? ?([fc]))?"


class FlagBoardgame(Boardgame):
    """The same grid of Mine objects, under the rules that most people know."""

    offers_hints = False  # the assignment has none

    def __init__(
        self,
        rows: int | None = LOWEST,
        columns: int | None = LOWEST,
        mines: int | None = NUMBER_OF_MINES,
        next_int: Callable[[int], int] = randrange,
    ) -> None:
        """A size or number of mines that is None is asked for by run()."""
        self.asks_size = rows is None or columns is None
        self.asks_mines = mines is None
        if rows is not None and columns is not None and mines is not None:
            super().__init__(rows, columns, mines, next_int)
        else:
            # Until then it holds a stand-in, which must not use up the seed's numbers.
            super().__init__(rows or LOWEST, columns or LOWEST, 1)
            self.mines, self.next_int, self.dealt = mines or 1, next_int, False

    # ---- The rules ----

    def lay_mines(self, squares: Iterable[Square]) -> None:
        super().lay_mines(squares)
        self.dealt = True
        self.chances = CHANCES
        self.opened = 0
        self.flags: list[Square] = []

    def guess(self, row: int, column: int, is_mine: bool) -> None:
        """Make the move F (is_mine) or C. A move that would do nothing raises ValueError."""
        self.check_move(row, column)
        display = self.board[row][column].display
        if is_mine:
            self.toggle_flag(row, column)
        elif display == FLAG:
            raise ValueError("that cell has a flag; F removes it")
        elif display != COVERED:
            self.chord(row, column)
        elif self.opened == 0:
            self.first_pick(row, column)
        else:
            self.flood(row, column)
        self.after_move(row, column, is_mine)

    def is_won(self) -> bool:
        return self.opened == self.rows * self.columns - self.mines

    def view(self, show_mines: bool = False) -> list[str]:
        return [line.replace(COVERED, "?").replace("0", ".") for line in super().view(show_mines)]

    def toggle_flag(self, row: int, column: int) -> None:
        square = self.board[row][column]
        if square.display == FLAG:
            square.display = COVERED
            self.flags.remove((row, column))
        elif not square.is_covered():
            raise ValueError("that cell is open already")
        elif len(self.flags) == self.mines:
            raise ValueError("every flag is in use; remove one first")
        else:
            square.display = FLAG
            self.flags.append((row, column))

    def first_pick(self, row: int, column: int) -> None:
        """Until the grid is open, a mine only costs a chance."""
        if not self.board[row][column].has_mine:
            self.flood(row, column)
            return
        self.chances -= 1
        self.lost = self.chances == 0
        if len(self.flags) == self.mines:
            self.toggle_flag(*self.flags[-1])  # the player's newest flag makes way
        self.board[row][column].display = FLAG
        self.flags.insert(0, (row, column))

    def chord(self, row: int, column: int) -> None:
        """On a number with as many flags around it, open its other neighbours."""
        around = self.neighbours(row, column)
        covered = [(r, c) for r, c in around if self.board[r][c].is_covered()]
        flags = sum(self.board[r][c].display == FLAG for r, c in around)
        if not covered:
            raise ValueError("there is nothing left to open around that cell")
        if flags != self.adjacent_mines(row, column):
            raise ValueError("the flags around that cell do not match its number")
        for r, c in covered:
            self.flood(r, c)

    def flood(self, row: int, column: int) -> None:
        """Open a square and, if no mine touches it, its neighbours in turn."""
        if self.board[row][column].has_mine:
            self.lost = True
            return
        waiting = [(row, column)]  # recursion would overflow the stack on a large board
        while waiting:
            row, column = waiting.pop()
            square = self.board[row][column]
            if square.is_covered():
                around = self.neighbours(row, column)
                square.uncover(sum([self.board[r][c].has_mine for r, c in around]))
                self.opened += 1
                if square.display == "0":
                    waiting += [(r, c) for r, c in around if self.board[r][c].display == COVERED]

    # ---- The dialogue ----

    def play_games(self) -> None:
        if not self.dealt:
            self.set_up()
        self.play_game()
        while self.ask_replay():
            self.set_up()
            self.play_game()

    def set_up(self) -> None:
        if self.asks_size:
            ask_until_valid(SIZE_PROMPT, self.read_size)
        if self.asks_mines:
            lowest, highest = self.fewest_mines(), self.most_mines()
            ask_until_valid(f"Enter the number of mines ({lowest} to {highest}): ", self.read_mines)
        self.new_game()

    def play_game(self) -> None:
        print("x is the column and y is the row.")
        news = self.counter() if self.opened else self.introduction()
        while not self.is_over():
            print(self.draw(self.view()))
            print(news)
            chances = self.chances
            self.play_turn()
            if self.chances < chances:
                news = f"That was a mine. {self.chances_left()}"
            else:
                news = self.counter()
        print(self.draw_mines())

    def play_turn(self) -> None:
        ask_until_valid(MOVE_PROMPT if self.opened else START_PROMPT, self.read_move)

    def ask_replay(self) -> bool:
        verdict = "Congratulations! You win!" if self.is_won() else "Sorry, you lose!"
        return ask(f"{verdict} Do you want to replay (Y/N)? ") in ("y", "yes")

    def read_size(self, answer: str) -> bool:
        match = re.fullmatch(SIZE_PATTERN, answer or str(LOWEST))
        if not match:
            raise ValueError("type a size such as 12 or 12x20")
        columns, rows = int(match[1]), int(match[2] or match[1])
        if min(rows, columns) < LOWEST or max(rows, columns) > HIGHEST:
            raise ValueError(f"each side must be from {LOWEST} to {HIGHEST}")
        if not self.asks_mines and self.mines >= rows * columns:
            raise ValueError(f"{self.mines} mines need a larger grid")
        self.rows, self.columns = rows, columns
        return True

    def fewest_mines(self) -> int:
        """It is 10, unless the options chose a grid that is too small for that."""
        return LOWEST if self.most_mines() >= LOWEST else 1

    def most_mines(self) -> int:
        return min(HIGHEST, self.rows * self.columns - 1)

    def read_mines(self, answer: str) -> bool:
        lowest, highest = self.fewest_mines(), self.most_mines()
        answer = answer or str(lowest)
        if not (is_number(answer) and lowest <= int(answer) <= highest):
            raise ValueError(f"type a number from {lowest} to {highest}")
        self.mines = int(answer)
        return True

    def read_move(self, answer: str) -> bool:
        if answer == "hint" and self.offers_hints:
            print(self.hint())
            return False
        if answer in ("hint", "help", "?"):
            raise ValueError(f"{A_MOVE}, or hint" if self.offers_hints else f"{A_MOVE}. {NO_HINTS}")
        match = re.fullmatch(MOVE_PATTERN, answer)
        if not match or (match[1] and match[4]):
            raise ValueError(A_MOVE)
        x, y = int(match[2]), int(match[3])
        if not (1 <= x <= self.columns and 1 <= y <= self.rows):
            raise ValueError(f"x must be from 1 to {self.columns} and y from 1 to {self.rows}")
        self.guess(y - 1, x - 1, "f" in answer)
        return True

    def introduction(self) -> str:
        total = f"{is_or_are(self.mines)} a total of {count(self.mines, 'mine')}"
        return f"There {total}. {self.chances_left()}"

    def chances_left(self) -> str:
        return f"You have {count(self.chances, 'chance')} to open the grid."

    def counter(self) -> str:
        """It counts flags, right or wrong, so that it gives nothing away."""
        left = self.mines - len(self.flags)
        rest = f"{is_or_are(left)} {count(left, 'mine')} left."
        if not self.flags:
            return f"There {rest}"
        return f"You have uncovered {count(len(self.flags), 'mine')}, and there {rest}"

    def draw(self, view: list[str]) -> str:
        width = 3 if self.columns <= WIDEST_ROOMY_GRID else 2
        heading = ["   " + labels for labels in self.column_labels(width)]
        lines = list(heading)
        for y, line in enumerate(view, 1):
            lines.append(f"{y:3}" + "".join(display.rjust(width) for display in line))
        if self.rows > TALLEST_ON_A_SCREEN:  # the heading has scrolled out of sight
            lines += heading
        return "\n".join(lines)

    def column_labels(self, width: int) -> list[str]:
        """Give one line of numbers or, where squares are narrow, a line for each digit."""
        numbers = range(1, self.columns + 1)
        if width == 3:
            return ["".join(f"{x:3}" for x in numbers)]
        digits = len(str(self.columns))
        return ["".join(" " + str(x).rjust(digits)[i] for x in numbers) for i in range(digits)]


def ask_until_valid(prompt: str, read: Callable[[str], bool]) -> None:
    """Ask until `read` returns True. It refuses an answer by raising ValueError."""
    while True:
        answer = re.sub("[ \t]+", " ", ask(prompt))
        try:
            if read(answer):
                return
        except ValueError as cause:
            print(f"{TRY_AGAIN}: {cause}")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def is_or_are(number: int) -> str:
    return "is" if number == 1 else "are"

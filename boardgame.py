"""The guess game: say of each square whether it has a mine, and find them all.

Play it with `python minesweeper.py`. Its Java twin is design/java/Boardgame.java.
The rules come first, and neither read nor print. The dialogue comes second.
Rows and columns count from 0 in the code and from 1 on the screen.
"""

import sys
from collections.abc import Callable, Iterable
from random import randrange

from mine import MINE, Mine

NUMBER_OF_MINES = 10
SIZE = 8
LONGEST_ANSWER = 1000
TRY_AGAIN = "Please try again"

Square = tuple[int, int]  # (row, column)


class ImpossibleBoard(ValueError):
    """A board with no mine, or with no safe square."""


class Boardgame:
    """A grid of Mine objects, and the game that is played on it."""

    def __init__(
        self,
        rows: int = SIZE,
        columns: int = SIZE,
        mines: int = NUMBER_OF_MINES,
        next_int: Callable[[int], int] = randrange,
    ) -> None:
        self.rows = rows
        self.columns = columns
        self.mines = mines
        self.next_int = next_int  # next_int(8) is a random number from 0 to 7
        self.new_game()

    def __repr__(self) -> str:
        state = "won" if self.is_won() else "lost" if self.is_lost() else "in play"
        return f"<{type(self).__name__} {state}: {self.view()}, mines at {self.mined_squares()}>"

    # ---- The rules ----

    def new_game(self) -> None:
        """Start again on a new board."""
        self.deal()

    def deal(self) -> None:
        """Choose the board. A subclass may choose it in another way."""
        self.place_mines()

    def place_mines(self) -> None:
        """Lay the mines at random. A square that comes up twice counts once."""
        self.check_mines(self.mines)
        squares: set[Square] = set()
        while len(squares) < self.mines:
            row = self.next_int(self.rows)
            column = self.next_int(self.columns)
            squares.add((row, column))
        self.lay_mines(squares)

    def lay_mines(self, squares: Iterable[Square]) -> None:
        """Start again on a covered board with mines on these squares."""
        mined = set(squares)
        self.check_mines(len(mined))
        board = [[Mine() for _ in range(self.columns)] for _ in range(self.rows)]
        for row, column in mined:
            self.check_square(row, column)
            board[row][column].has_mine = True
        self.board = board
        self.mines = len(mined)
        self.mines_found = 0
        self.lost = False

    def guess(self, row: int, column: int, is_mine: bool) -> None:
        """Say whether a square has a mine. An illegal move raises ValueError."""
        self.check_move(row, column)
        square = self.board[row][column]
        if not square.is_covered():
            raise ValueError("that square was guessed already")
        if is_mine != square.has_mine:
            self.lost = True
        else:
            square.uncover(self.adjacent_mines(row, column))
            if is_mine:
                self.mines_found += 1
        self.after_move(row, column, is_mine)

    def after_move(self, row: int, column: int, is_mine: bool) -> None:
        """Nothing, unless a subclass wants to hear of each move."""

    def is_won(self) -> bool:
        return self.mines_found == self.mines

    def is_lost(self) -> bool:
        return self.lost

    def is_over(self) -> bool:
        return self.is_won() or self.is_lost()

    def neighbours(self, row: int, column: int) -> list[Square]:
        """The squares that touch this one: eight, or fewer at an edge."""
        squares = []
        for r in (row - 1, row, row + 1):
            for c in (column - 1, column, column + 1):
                if 0 <= r < self.rows and 0 <= c < self.columns:
                    squares.append((r, c))
        squares.remove((row, column))
        return squares

    def adjacent_mines(self, row: int, column: int) -> int:
        count = 0
        for r, c in self.neighbours(row, column):
            if self.board[r][c].has_mine:
                count += 1
        return count

    def mined_squares(self) -> list[Square]:
        squares = []
        for row in range(self.rows):
            for column in range(self.columns):
                if self.board[row][column].has_mine:
                    squares.append((row, column))
        return squares

    def view(self, show_mines: bool = False) -> list[str]:
        """The board as the player sees it: a string for each row."""
        lines = []
        for row in self.board:
            line = ""
            for square in row:
                line += MINE if show_mines and square.has_mine else square.display
            lines.append(line)
        return lines

    def check_mines(self, mines: int) -> None:
        if self.rows < 1 or not 0 < mines < self.rows * self.columns:
            size = f"{mines} mines on {self.rows} by {self.columns}"
            raise ImpossibleBoard(f"a board needs a mine and a safe square, not {size}")

    def check_square(self, row: int, column: int) -> None:
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            raise ValueError("that square is off the board")

    def check_move(self, row: int, column: int) -> None:
        if self.is_over():
            raise ValueError("the game is over")
        self.check_square(row, column)

    # ---- The dialogue ----

    def run(self) -> None:
        """Play at the console until the player has had enough."""
        try:
            self.play_games()
        except EOFError:  # the input ended in the middle of a prompt
            print()
        print("Thank you!", flush=True)

    def play_games(self) -> None:
        print("Minesweeper Game!")
        if not ask_yes_no("Will you be playing today? (y/n) : "):
            return
        self.play_game()
        while ask_yes_no("Would you like to play again? (y/n): "):
            self.new_game()
            self.play_game()

    def play_game(self) -> None:
        while not self.is_over():
            print(self.draw(self.view()))
            self.play_turn()
        print(self.draw_mines())
        print("You won" if self.is_won() else "You lost")
        print("Thanks for playing.")

    def play_turn(self) -> None:
        if ask_yes_no("Would you like a hint? (y/n): "):
            print(self.hint())
        row, column = self.ask_square()
        question = f"Does row {row + 1} and column {column + 1} have a mine? (y/n): "
        self.guess(row, column, ask_yes_no(question))

    def hint(self) -> str:
        """The text of a hint. A subclass may give another."""
        return self.draw_mines()

    def ask_square(self) -> Square:
        while True:
            row = ask_number("Enter a row number: ", self.rows) - 1
            column = ask_number("Enter a column number: ", self.columns) - 1
            if self.board[row][column].is_covered():
                return row, column
            print(TRY_AGAIN)

    def draw(self, view: list[str]) -> str:
        return "\n".join(" ".join(line) for line in view)

    def draw_mines(self) -> str:
        return self.draw(self.view(show_mines=True))


def ask_yes_no(prompt: str) -> bool:
    while True:
        answer = ask(prompt)
        if answer in ("y", "yes"):
            return True
        if answer in ("n", "no"):
            return False
        print(TRY_AGAIN)


def ask_number(prompt: str, highest: int) -> int:
    while True:
        answer = ask(prompt)
        if is_number(answer) and 1 <= int(answer) <= highest:
            return int(answer)
        print(TRY_AGAIN)


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()  # isdigit() alone accepts a raised 2


def ask(prompt: str) -> str:
    """Read one answer, trimmed and in lower case. Raise EOFError if there is none."""
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(LONGEST_ANSWER + 1)  # input() would store any length
    if line == "":
        raise EOFError
    if len(line) <= LONGEST_ANSWER or line.endswith("\n"):
        return line.strip().lower()
    while line != "" and not line.endswith("\n"):
        line = sys.stdin.readline(LONGEST_ANSWER)
    return "too long"  # which no prompt accepts

"""Playing one run of another program, a line for each prompt."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum

from boardgame import Square
from minekit.classroom.reading import boards
from minekit.classroom.reading.boards import Board
from minekit.classroom.reading.prompts import (
    COMPLAINT,
    FLAG_GAME,
    Kind,
    Prompt,
    has_trace,
    read_prompt,
    says,
    verdicts_in,
)
from minekit.classroom.running.process import Process, State
from minekit.classroom.verdicts import Undetermined, WrongGame
from minekit.messages import quoted

COORDINATES = (Kind.ROW, Kind.COLUMN, Kind.SQUARE)
MOVE = (*COORDINATES, Kind.MINE)
MOST_PROMPTS = 12  # between two moves


class Outcome(Enum):
    GOES_ON = "the game goes on"
    WON = "the game is won"
    LOST = "the game is lost"
    ENDED = "the game ends without a verdict that can be read"
    BOTH = "it says both won and lost"
    REFUSED = "it refuses the move"
    CRASHED = "it crashes"
    HUNG = "it hangs"
    FLOODED = "it prints without end"


BROKEN = (Outcome.CRASHED, Outcome.HUNG, Outcome.FLOODED)


@dataclass(frozen=True)
class Axes:
    """How the program numbers its squares."""

    origin: int = 1
    swapped: bool = False  # what it calls the row runs across the screen

    def numbers(self, square: Square) -> Square:
        row, column = square[::-1] if self.swapped else square
        return row + self.origin, column + self.origin

    def square(self, numbers: Square) -> Square:
        row, column = numbers[::-1] if self.swapped else numbers
        return row - self.origin, column - self.origin


@dataclass
class Exchange:
    """A line typed (None for the start or the end of input), and what was printed in answer."""

    asked: Prompt | None
    typed: str | None
    text: str
    boards: list[Board] = field(default_factory=list)


class Game:
    """A running program, and what has been read off its output so far."""

    def __init__(
        self,
        process: Process,
        patience: Callable[[], float],
        axes: Axes,
        usual_prompts: dict[str, Prompt],
    ) -> None:
        self.process, self.axes, self._patience = process, axes, patience
        self._usual_prompts = usual_prompts  # shared by all runs of the program
        self.seed: int | None = None
        self.exchanges: list[Exchange] = []
        self.prompt: Prompt | None = None  # None once it no longer waits for input
        self.state = State.WAITING
        self.first_board: Board | None = None
        self._stencil: boards.Stencil | None = None
        self.view: dict[Square, str] = {}  # the last board that was no hint
        self.hint: list[Exchange] = []  # from the last yes to a hint until the next move
        self.mines: frozenset[Square] = frozenset()
        self.mine_symbol = ""
        self.covered = ""
        self.playing = False  # past the opening question

    # ---- Typing ----

    def begin(self) -> None:
        self._listen(None, may_complain=False)

    def type(self, line: str | None, may_complain: bool = False) -> None:
        self.process.send(line)
        self._listen(line, may_complain)

    def answer(self, yes: bool) -> None:
        """Answer as the prompt announces and, if that is refused, in other usual ways."""
        asked = self.prompt
        assert asked
        announced = asked.yes if yes else asked.no
        usual = ("y", "yes", "Y") if announced[0] in "yY" else ("n", "no", "N")
        for spelling in dict.fromkeys(
            [announced, *usual] if announced[0] in "yYnN" else [announced]
        ):
            self.type(spelling)
            last = self.exchanges[-1]
            again = self.prompt is not None and self.prompt.kind is asked.kind and not last.boards
            if not (again and (says(COMPLAINT, last.text) or self.prompt is asked)):
                return
        raise Undetermined(f"it takes no usual answer to {quoted(asked.text)}")

    def advance(self, hint: bool = False) -> Outcome:
        """Answer the questions on the way to the next move, or to the end of the game."""
        return self._advance(len(self.exchanges) - 1, hint)

    def move(
        self, square: Square, is_mine: bool, hint: bool = False, spelling: str = ""
    ) -> Outcome:
        """Make a guess, and go on to the next move, taking a hint on the way if asked to."""
        answered: set[Kind] = set()
        while not (Kind.MINE in answered and (Kind.SQUARE in answered or len(answered) == 3)):
            if self.prompt is None or self.prompt.kind not in MOVE:
                outcome = self.advance()
                if outcome is not Outcome.GOES_ON:
                    return outcome
            assert self.prompt
            if self.prompt.kind in answered:
                return Outcome.REFUSED
            answered.add(self.prompt.kind)
            if self.prompt.kind is not Kind.MINE:
                self.type(self.coordinates(*self.axes.numbers(square)))
            elif spelling:
                self.type(spelling, may_complain=True)
            else:
                self.answer(is_mine)
        return self.advance(hint)

    def replay(self) -> Outcome:
        """Say yes to another game, and go on to its first move with a hint."""
        self.playing, self.view, self.hint, self.mines = False, {}, [], frozenset()
        self.answer(True)
        return self.advance(hint=True)

    def coordinates(self, row: int | str, column: int | str) -> str:
        """What to type at the present prompt for this row and column."""
        assert self.prompt
        text = self.prompt.text
        if self.prompt.kind is not Kind.SQUARE:
            value = row if self.prompt.kind is Kind.ROW else column
            letters = re.search(r"\b([aA]) ?(-|to) ?[hH]\b", text)
            if letters and isinstance(value, int):
                return chr(ord(letters[1]) + value - self.axes.origin)
            return str(value)
        comma = says(r"comma|\d,\d|(row|x|r), ?(col|y|c)", text) and not says(r"space|\d \d", text)
        return f"{row},{column}" if comma else f"{row} {column}"

    # ---- What was seen ----

    def at(self, *kinds: Kind) -> bool:
        return self.prompt is not None and self.prompt.kind in kinds

    def text_since(self, start: int) -> str:
        return "\n".join(exchange.text for exchange in self.exchanges[start:])

    def drew_since(self, start: int) -> bool:
        return any(exchange.boards for exchange in self.exchanges[start:])

    def shown(self) -> set[Square]:
        return {square for square, cell in self.view.items() if cell != self.covered}

    def squares(self) -> list[Square]:
        assert self.first_board
        return list(boards.cells_of(self.first_board))

    def count(self, square: Square) -> int:
        return sum(max(abs(square[0] - r), abs(square[1] - c)) == 1 for r, c in self.mines)

    def safe_squares(self) -> list[Square]:
        """The covered safe squares, plainest first: inside the edge, and with no flood fill."""
        squares = self.squares()
        last_row, last_column = squares[-1]
        covered = [
            s for s in squares if s not in self.mines and self.view.get(s) in (self.covered, None)
        ]
        return sorted(
            covered,
            key=lambda s: (not (0 < s[0] < last_row and 0 < s[1] < last_column), not self.count(s)),
        )

    def breakdown(self) -> Outcome | None:
        if self.state is State.EXITED:
            return Outcome.CRASHED if has_trace(self.exchanges[-1].text) else None
        return {State.HUNG: Outcome.HUNG, State.FLOODED: Outcome.FLOODED}.get(self.state)

    # ---- Reading ----

    def _advance(self, start: int, hint: bool) -> Outcome:
        hint_start = None
        for _ in range(MOST_PROMPTS):
            self.playing = self.playing or self.at(Kind.HINT, *MOVE)
            if self.prompt is None or self.at(*MOVE) or self._is_at_end(start):
                if hint_start is not None:
                    self._read_hint(self.exchanges[hint_start:])
                return self._outcome(start)
            view = self.view
            if hint and self.at(Kind.HINT) and hint_start is None:
                hint_start = len(self.exchanges)
                self.answer(True)
            elif self.at(Kind.PAUSE, Kind.NAME):
                self.type("" if self.at(Kind.PAUSE) else "Player")
            else:
                self.answer(self.at(Kind.PLAY, Kind.GO_ON))
            if hint_start is not None:
                self.view = view
        raise Undetermined(f"it never gets past {quoted(self.prompt.text if self.prompt else '')}")

    def _is_at_end(self, start: int) -> bool:
        if self.at(Kind.GO_ON):
            return self.playing and any(verdicts_in(self.text_since(start)))
        return self.playing and self.at(Kind.PLAY)

    def _outcome(self, start: int) -> Outcome:
        text = self.text_since(start)
        said = {(True, False): Outcome.WON, (False, True): Outcome.LOST, (True, True): Outcome.BOTH}
        if self.at(*MOVE):
            return Outcome.GOES_ON
        plain = said.get(verdicts_in(text, plainly=True))
        if broken := self.breakdown():
            return plain or broken  # a crash after the verdict belongs to the replay
        vague = said.get(verdicts_in(text), Outcome.ENDED)
        return plain or (Outcome.ENDED if vague is Outcome.BOTH else vague)

    def _read_hint(self, exchanges: list[Exchange]) -> None:
        self.hint = exchanges
        for board in (board for exchange in exchanges for board in exchange.boards):
            symbol = self.mine_symbol or boards.mine_symbol(board, self.covered)
            mines = frozenset(s for s, cell in boards.cells_of(board).items() if cell == symbol)
            if symbol and mines and not self.mines:
                self.mines, self.mine_symbol = mines, symbol

    def _listen(self, typed: str | None, may_complain: bool) -> None:
        text, self.state = self.process.read(self._patience())
        text = boards.plain(text[:4000] if self.state is State.FLOODED else text)
        exchange = Exchange(self.prompt, typed, text, self._boards_in(text))
        self.exchanges.append(exchange)
        if exchange.boards:
            self.view = boards.cells_of(exchange.boards[-1])
        self.prompt = self._prompt_in(text, may_complain) if self.state is State.WAITING else None

    def _boards_in(self, text: str) -> list[Board]:
        found = boards.find_boards(text)
        if found and not self.first_board:
            self.first_board, self.covered = found[-1], boards.commonest(found[-1])
            self._stencil = boards.Stencil(text, found[-1])
        if not self.first_board or not self._stencil:
            return []
        size = boards.size_of(self.first_board)
        return [b for b in found if boards.size_of(b) == size] or self._stencil.find_boards(text)

    def _prompt_in(self, text: str, may_complain: bool) -> Prompt:
        prompt, asked = read_prompt(text), self.prompt
        last_line = text.strip().rpartition("\n")[2]
        if not self.playing and says(FLAG_GAME, last_line):
            raise WrongGame
        line = re.sub(r"\d+", "", prompt.text.rpartition("\n")[2] if prompt else last_line)
        understood = prompt if prompt and prompt.kind is not Kind.QUESTION else None
        if asked and may_complain and not (prompt and prompt.kind is Kind.PAUSE):
            # An error message may name rows, hints or anything, and need not repeat its prompt.
            # So only a prompt that has followed a good answer shows that the program moved on.
            usual = [seen for text, seen in self._usual_prompts.items() if line.endswith(text)]
            return (understood or usual[0]) if usual else asked
        if asked and not understood and (not text.strip() or says(COMPLAINT, text)):
            return asked
        if not understood and (kind := self._kind_by_place(text, is_question=bool(prompt))):
            understood = replace(prompt, kind=kind) if prompt else Prompt(kind, last_line)
        if not understood:
            raise Undetermined(f"its prompt {quoted(last_line)} was not understood")
        self._usual_prompts[line] = understood
        return understood

    def _kind_by_place(self, text: str, is_question: bool) -> Kind | None:
        """A prompt in unknown words may be known by where it comes."""
        after_verdict = self.at(Kind.MINE) and any(verdicts_in(text, plainly=True))
        if is_question and (after_verdict or not self.first_board):
            return Kind.PLAY
        if is_question:
            return Kind.MINE if self.at(*COORDINATES) else None
        return Kind.COLUMN if self.at(Kind.ROW) and not self.exchanges[-1].boards else None

"""What a program's answer to one line looks like, in terms that hold on any board."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import groupby

from minekit.classroom.comparing.stands import Stand
from minekit.classroom.dialect.failures import breakdown, visible
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import ANY, asks
from minekit.classroom.reading.drawing import View
from minekit.classroom.reading.last_words import before_any_trace, crash_in, verdicts_in
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import is_message, messages_in
from minekit.classroom.rules.position import Position
from minekit.classroom.running.steps import Step
from minekit.model import Square

COVERED, A_DIGIT, A_SIGN = "nothing", "a digit", "a mark"
ANOTHER_GAME = -1
VERDICTS = {(True, False): "won", (False, True): "lost", (True, True): "won and lost"}
_flood = lru_cache(maxsize=16)(Position.flood)


class Sight:
    """If `is_exact`, both programs have one board. If not, squares are known by their kind."""

    def __init__(self, stand: Stand, step: Step, is_exact: bool) -> None:
        self.stand, self.step, self.is_exact = stand, step, is_exact
        self.dialect = learn(stand.subject)
        self.said = messages_in(step.text)
        self.verdict = VERDICTS.get(verdicts_in("\n".join(self.said), plainly=True))
        # A board that is drawn twice over counts once.
        self.views = [view for view, _ in groupby(self.dialect.drawing.views_in(step.text))]
        self.open_squares = len(stand.position.opened) if stand.position else 0
        self.crash = crash_in(step.text).place if breakdown(step) else ""
        self._end = (breakdown(step) or step.state.value).removeprefix("it ")

    def stop(self) -> str | int:
        """Say how it has stopped or, by its place in the dialect, the line that it waits for."""
        if not self.step.waits:
            return self._end.partition(":")[0]
        for index, line in enumerate(self.dialect.open + self.dialect.first + self.dialect.set_up):
            if line.prompt not in ("", ANY) and asks(self.step, line.prompt):
                return index
        offers_a_game = yes_and_no_in(self.step.text) and (self.views or self.verdict)
        if offers_a_game or not self.step.before:
            return ANOTHER_GAME
        return Sight(self.stand, self.step.before, self.is_exact).stop()  # it has only complained

    def stop_in_words(self) -> str:
        if not self.step.waits:
            return f"{self._end}, at {self.crash}" if self.crash else self._end
        return f'asks "{self.said[-1]}"' if self.said else "waits for more"

    def squares(self, view: View, in_symbols: bool) -> dict[Square | str, set[str]]:
        """Give what each square shows, or each kind of square."""
        shown: dict[Square | str, set[str]] = defaultdict(set)
        for square in self.dialect.drawing.squares:
            look = self._square(view.get(square), square, in_symbols)
            if self.is_exact:
                shown[square].add(look)
            elif self.stand.was:
                shown[_kind_of(square, self.stand.was, self.stand.square)].add(look)
        return shown

    def _square(self, cell: str | None, square: Square, in_symbols: bool) -> str:
        count = self.dialect.count_in(cell)
        if in_symbols:
            return A_DIGIT if count else visible(cell or self.dialect.drawing.covering(square))
        if cell is None:
            return COVERED
        if count is None:
            return A_SIGN
        if not self.is_exact:
            return A_DIGIT
        return str(count) if cell.isprintable() else visible(cell)

    def lines(self) -> list[str]:
        """A trace is in the words of its language, and a space at the end of a line is not seen."""
        *lines, last = before_any_trace(self.step.text).split("\n")
        return [line.rstrip() for line in lines] + ([last] if last else [])

    def masked(self) -> list[str]:
        """Give its lines, with # for whatever a square shows."""
        symbols = {self.dialect.drawing.covered, *self.dialect.zeros}
        for view in self.views:
            symbols.update(view.values())
        return [self._masked(line, "".join(symbols)) for line in self.lines()]

    def _masked(self, line: str, symbols: str) -> str:
        if is_message(line):
            return self._without_the_square(line)
        if not any(self.views):
            return line
        line = re.sub(rf"[{re.escape(symbols)}\d]", "#", line)
        return line.rstrip("#") if " " in symbols else line

    def _without_the_square(self, line: str) -> str:
        """If the line has both of its numbers, they stand for it."""
        if self.is_exact or not self.stand.square:
            return line
        a, b = self.dialect.numbering.pair(self.stand.square)
        for first, second, names in ((a, b, r"{a}\1{b}"), (b, a, r"{b}\1{a}")):
            both = rf"(?<!\d){first}(\D{{1,20}}){second}(?!\d)"
            if re.search(both, line):
                return re.sub(both, names, line)
        return line


def _kind_of(square: Square, was: Position, chosen: Square | None) -> str:
    layout = was.layout
    kind = "mine" if square in layout.mines else "number" if layout.count(square) else "zero"
    if square == chosen:
        return f"the {kind} that was chosen"
    if square in was.opened:
        return f"a {kind} that was open"
    if square in was.flags:
        return f"a {kind} that was marked"
    if chosen and chosen not in layout.mines | was.opened and square in _flood(was, chosen):
        return f"a {kind} that zeros lead to"
    return f"a {kind} that was covered"

"""What a program's answer to one line looks like, in terms that hold on any board."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import groupby

from minekit.classroom.comparing.acts import Stand
from minekit.classroom.dialect.failures import breakdown, visible
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import asks
from minekit.classroom.reading.drawing import View
from minekit.classroom.reading.last_words import before_any_trace, crash_in, has_trace, verdicts_in
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import is_message, messages_in
from minekit.classroom.rules.position import Position
from minekit.classroom.running.steps import Step
from minekit.model import Square

Looks = dict[str, set[str]]  # for each square or kind of square, what it shows
COVERED, A_DIGIT, A_SIGN = "nothing", "a digit", "a mark"
ANOTHER_GAME = -1


def stop_of(stand: Stand, step: Step) -> str | int:
    """Say how it has stopped or, by its place in the dialect, the line that it waits for."""
    if not step.waits:
        return (breakdown(step) or step.state.value).partition(":")[0]
    dialect = learn(stand.subject)
    for index, line in enumerate(dialect.open + dialect.first + dialect.set_up):
        if line.prompt and asks(step, line.prompt):
            return index
    if yes_and_no_in(step.text) and (views_at(stand, step) or any(verdict_of(step))):
        return ANOTHER_GAME
    return stop_of(stand, step.before) if step.before else ANOTHER_GAME  # it has only complained


def stop_in_words(step: Step) -> str:
    if not step.waits:
        stop = (breakdown(step) or step.state.value).removeprefix("it ")
        place = crash_in(step.text).place if has_trace(step.text) else ""
        return f"{stop}, at {place}" if place else stop
    said = messages_in(step.text)
    return f'asks "{said[-1]}"' if said else "waits for more"


def verdict_of(step: Step) -> tuple[bool, bool]:
    return verdicts_in("\n".join(messages_in(step.text)), plainly=True)


def views_at(stand: Stand, step: Step) -> list[View]:
    """A board that is drawn twice over counts once."""
    return [view for view, _ in groupby(learn(stand.subject).drawing.views_in(step.text))]


def looks_of(stand: Stand, view: View, is_exact: bool, in_symbols: bool) -> Looks:
    """Unless both programs have one board, squares are known by their kind."""
    dialect, looks = learn(stand.subject), defaultdict(set)
    for square in dialect.drawing.squares if is_exact or stand.was else []:
        count = dialect.count_in(cell := view.get(square))
        if count is not None and is_exact and not in_symbols:
            look = str(count) if str(cell).isprintable() else visible(str(cell))
        elif count:
            look = A_DIGIT
        elif in_symbols:
            look = visible(cell or dialect.drawing.covering(square))
        else:
            look = COVERED if cell is None else A_SIGN if count is None else A_DIGIT
        looks[dialect.name(square) if is_exact else _kind_of(stand, square)].add(look)
    return looks


def _kind_of(stand: Stand, square: Square) -> str:
    was, chosen = stand.was, stand.square
    assert was
    layout = was.layout
    kind = "mine" if square in layout.mines else "number" if layout.count(square) else "zero"
    if square == chosen:
        return f"the {kind} that was chosen"
    if square in was.opened or square in was.flags:
        return f"a {kind} that was {'open' if square in was.opened else 'marked'}"
    if chosen and chosen not in layout.mines | was.opened and square in _flood(was, chosen):
        return f"a {kind} that zeros lead to"
    return f"a {kind} that was covered"


@lru_cache(maxsize=16)
def _flood(position: Position, square: Square) -> frozenset[Square]:
    return position.flood(square)


def lines_of(step: Step) -> list[str]:
    """A trace is in the words of its language, and a space at the end of a line is not seen."""
    *lines, last = before_any_trace(step.text).split("\n")
    return [line.rstrip() for line in lines] + ([last] if last else [])


def masked(stand: Stand, step: Step, is_exact: bool) -> list[str]:
    """Give its lines, with # for whatever a square shows."""
    dialect, views = learn(stand.subject), views_at(stand, step)
    symbols = {dialect.drawing.covered, *dialect.zeros, *(c for v in views for c in v.values())}
    square = "[" + re.escape("".join(symbols)) + r"\d]"
    lines = []
    for line in lines_of(step):
        if is_message(line):
            lines.append(line if is_exact else _without_the_square(stand, line))
        elif any(views):
            line = re.sub(square, "#", line)
            lines.append(line.rstrip("#") if " " in symbols else line)
        else:
            lines.append(line)
    return lines


def _without_the_square(stand: Stand, line: str) -> str:
    """If the line has both of its numbers, they stand for it."""
    pair = learn(stand.subject).numbering.pair(stand.square) if stand.square else None
    if not pair:
        return line
    for first, second, names in ((*pair, "ab"), (*pair[::-1], "ba")):
        both = rf"(?<!\d){first}(\D{{1,20}}){second}(?!\d)"
        if re.search(both, line):
            return re.sub(both, rf"{{{names[0]}}}\1{{{names[1]}}}", line)
    return line

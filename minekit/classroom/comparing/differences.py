"""Where two programs differ in what one act brought."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import filterfalse, zip_longest
from typing import NamedTuple

from minekit.classroom.comparing.looks import Sight
from minekit.classroom.comparing.stands import Stands
from minekit.classroom.dialect.failures import breakdown, visible
from minekit.classroom.reading.text import is_message, without_figures
from minekit.classroom.running.steps import Step

BEHAVIOUR, WORDS = "!", "~"
# Kinds of difference
BOARD, DIALECT, CRASH = "how the board is drawn", "other words and moves", "a crash at"
Steps = tuple[Step, Step]


class Difference(NamedTuple):
    sign: str
    kind: str  # which differences with one cause share
    does: tuple[str, str]  # what each program does, such as 'prints "You won"'
    steps: Steps
    is_final: bool = False  # they are no longer at the same point of a game


def is_final(found: list[Difference]) -> bool:
    return any(difference.is_final for difference in found)


def has_one_board(pair: Stands) -> bool:
    left, right = pair
    return left.was is not None and (left.was, left.square) == (right.was, right.square)


def differences(before: Stands | None, after: Stands) -> list[Difference]:
    """With one board, every line of the act is compared. With two, those of its last move."""
    left, right = after
    is_exact, starts = has_one_board(after), (left.since, right.since)
    found: list[Difference] = []
    if before and has_one_board(before) and before[0].position == before[1].position:
        is_exact, starts = is_exact or bool(left.square), (before[0].step, before[1].step)
    for a, b in zip(left.step.since(starts[0]), right.step.since(starts[1]), strict=False):
        if is_exact and (a.text, a.state) == (b.text, b.state):
            continue
        one, other = Sight(left, a, is_exact), Sight(right, b, is_exact)
        if final := _in_their_course(one, other):
            return [*found, final]
        if not breakdown(a):
            found += _in_what_they_print(one, other)
    return found


def _in_their_course(one: Sight, other: Sight) -> Difference | None:
    steps, stops = (one.step, other.step), (one.stop(), other.stop())
    if stops[0] != stops[1]:
        crash = one.crash or other.crash
        does = one.stop_in_words(), other.stop_in_words()
        return Difference(BEHAVIOUR, f"{CRASH} {crash}" if crash else str(stops), does, steps, True)
    if len({one.verdict, other.verdict} - {None}) == 2 and not breakdown(one.step):
        does = f"says that it is {one.verdict}", f"says that it is {other.verdict}"
        return Difference(BEHAVIOUR, "verdict", does, steps, is_final=True)
    return None


def _on_the_boards(left: Sight, right: Sight, in_symbols: bool) -> tuple[str, str] | None:
    if len(left.views) != len(right.views):
        return _draws(len(left.views)), _draws(len(right.views))
    for views in zip(left.views, right.views, strict=True):
        one, other = left.squares(views[0], in_symbols), right.squares(views[1], in_symbols)
        for place, shown in one.items():
            if shown != other.get(place, shown):
                name = place if isinstance(place, str) else left.dialect.name(place)
                ours, theirs = " or ".join(sorted(shown)), " or ".join(sorted(other[place]))
                return f"shows {ours} for {name}", f"shows {theirs}"
    return None


def _draws(boards: int) -> str:
    return {0: "draws no board", 1: "draws a board"}.get(boards, f"draws {boards} boards")


def _in_what_they_print(left: Sight, right: Sight) -> Iterator[Difference]:
    steps = left.step, right.step
    if does := _on_the_boards(left, right, in_symbols=False):
        is_a_digit = all(each.split()[1].isdecimal() for each in does)  # on any board, one cause
        yield Difference(BEHAVIOUR, "digit" if is_a_digit else f"board {left.stop()}", does, steps)
    elif shows := _on_the_boards(left, right, in_symbols=True):
        yield Difference(WORDS, shows[1] + shows[0].partition(" for ")[0], shows, steps)
    for ours, theirs in _unlike_lines(left, right):
        for one, other in zip_longest(filter(is_message, ours), filter(is_message, theirs)):
            yield Difference(WORDS, without_figures(f"{one}|{other}"), _prints(one, other), steps)
        rows = filterfalse(is_message, ours), filterfalse(is_message, theirs)
        for one, other in zip_longest(*rows):
            if not does and one != other:
                yield Difference(WORDS, BOARD if one or other else "", _prints(one, other), steps)


def _unlike_lines(left: Sight, right: Sight) -> Iterator[tuple[list[str], list[str]]]:
    ours, theirs = left.masked(), right.masked()
    if not left.is_exact and left.open_squares != right.open_squares:  # which they may count
        ours, theirs = ([without_figures(line) for line in lines] for lines in (ours, theirs))
    for tag, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        if tag != "equal":
            yield left.lines()[a:b], right.lines()[c:d]


def _prints(one: str | None, other: str | None) -> tuple[str, str]:
    """Spaces are drawn as dots if they are all that differs."""
    if one and other and one.split() == other.split():
        return f"prints {visible(one)}", f"prints {visible(other)}"
    return _printed(one), _printed(other)


def _printed(line: str | None) -> str:
    if line is None:
        return "prints no such line"
    return f'prints "{line.strip()}"' if line else "prints an empty line"

"""Where two programs differ in what one act brought."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import filterfalse, zip_longest
from typing import NamedTuple

from minekit.classroom.comparing import looks
from minekit.classroom.comparing.acts import Stand
from minekit.classroom.dialect.failures import breakdown, visible
from minekit.classroom.reading.last_words import crash_in
from minekit.classroom.reading.text import is_message, without_figures
from minekit.classroom.running.steps import Step

BEHAVIOUR, WORDS = "!", "~"
# Kinds of difference
BOARD, DIALECT, CRASH = "how the board is drawn", "other words and moves", "a crash at"
Pair = tuple[Stand, Stand]
Steps = tuple[Step, Step]


class Difference(NamedTuple):
    sign: str
    kind: str  # which differences with one cause share
    does: tuple[str, str]  # what each program does, such as 'prints "You won"'
    steps: Steps
    is_final: bool = False  # they are no longer at the same point of a game


def has_one_board(pair: Pair) -> bool:
    positions = [stand.position for stand in pair]
    return all(positions) and pair[0].was == pair[1].was and pair[0].square == pair[1].square


def differences(before: Pair | None, after: Pair) -> list[Difference]:
    """With one board, every line of the act is compared. With two, those of its last move."""
    is_exact, found = has_one_board(after), []
    starts = [stand.since for stand in after]
    if before and has_one_board(before) and before[0].position == before[1].position:
        is_exact, starts = bool(after[0].square) or is_exact, [stand.step for stand in before]
    ways = [stand.step.since(start) for stand, start in zip(after, starts, strict=True)]
    for steps in zip(*ways, strict=False):
        if is_exact and steps[0].text == steps[1].text and steps[0].state is steps[1].state:
            continue
        if behaviour := _in_behaviour(after, steps, is_exact):
            found.append(behaviour)
        if behaviour and behaviour.is_final:
            break
        found += _in_words(after, steps, is_exact, with_boards=not behaviour)
    return found


def _in_behaviour(pair: Pair, steps: Steps, is_exact: bool) -> Difference | None:
    stops = [looks.stop_of(stand, step) for stand, step in zip(pair, steps, strict=True)]
    if stops[0] != stops[1]:
        does = looks.stop_in_words(steps[0]), looks.stop_in_words(steps[1])
        places = [crash_in(step.text).place for step in steps if breakdown(step)]
        kind = f"{CRASH} {places[0]}" if places and places[0] else str(stops)
        return Difference(BEHAVIOUR, kind, does, steps, is_final=True)
    if breakdown(steps[0]):
        return None
    verdicts = [looks.verdict_of(step) for step in steps]
    if verdicts[0] != verdicts[1] and all(map(any, verdicts)):
        said = ["says that it is " + ("won" if won else "lost") for won, _ in verdicts]
        said = [
            each + " and lost" if all(both) else each
            for each, both in zip(said, verdicts, strict=True)
        ]
        return Difference(BEHAVIOUR, "verdict", (said[0], said[1]), steps, is_final=True)
    if shows := _on_the_boards(pair, steps, is_exact, in_symbols=False):
        is_a_digit = all(each.split()[1].isdecimal() for each in shows)  # on any board, one cause
        return Difference(BEHAVIOUR, "digit" if is_a_digit else f"board {stops[0]}", shows, steps)
    return None


def _on_the_boards(
    pair: Pair, steps: Steps, is_exact: bool, in_symbols: bool
) -> tuple[str, str] | None:
    left, right = (looks.views_at(stand, step) for stand, step in zip(pair, steps, strict=True))
    if len(left) != len(right):
        return _draws(len(left)), _draws(len(right))
    for views in zip(left, right, strict=True):
        one, other = (
            looks.looks_of(stand, view, is_exact, in_symbols)
            for stand, view in zip(pair, views, strict=True)
        )
        for name in one:
            if name in other and one[name] != other[name]:
                shown = [" or ".join(sorted(each[name])) for each in (one, other)]
                return f"shows {shown[0]} for {name}", f"shows {shown[1]}"
    return None


def _draws(boards: int) -> str:
    return {0: "draws no board", 1: "draws a board"}.get(boards, f"draws {boards} boards")


def _in_words(pair: Pair, steps: Steps, is_exact: bool, with_boards: bool) -> Iterator[Difference]:
    if breakdown(steps[0]):
        return
    if with_boards and (shows := _on_the_boards(pair, steps, is_exact, in_symbols=True)):
        yield Difference(WORDS, shows[1] + shows[0].partition(" for ")[0], shows, steps)
    own = [looks.lines_of(step) for step in steps]
    left, right = (
        looks.masked(stand, step, is_exact) for stand, step in zip(pair, steps, strict=True)
    )
    if not is_exact and _open_squares(pair[0]) != _open_squares(pair[1]):  # which they may count
        left, right = ([without_figures(line) for line in lines] for lines in (left, right))
    for tag, a, b, c, d in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        lines = own[0][a:b], own[1][c:d]
        for one, other in zip_longest(*(filter(is_message, each) for each in lines)):
            yield Difference(WORDS, without_figures(f"{one}|{other}"), _prints(one, other), steps)
        for one, other in zip_longest(*(filterfalse(is_message, each) for each in lines)):
            if with_boards and one != other:
                yield Difference(WORDS, BOARD if one or other else "", _prints(one, other), steps)


def _open_squares(stand: Stand) -> int:
    return len(stand.position.opened) if stand.position else 0


def _prints(one: str | None, other: str | None) -> tuple[str, str]:
    """Spaces are drawn as dots if they are all that differs."""
    is_spacing = one is not None and other is not None and one.split() == other.split()

    def said(line: str | None) -> str:
        if not line:
            return "prints no such line" if line is None else "prints an empty line"
        return f"prints {visible(line)}" if is_spacing else f'prints "{line.strip()}"'

    return said(one), said(other)

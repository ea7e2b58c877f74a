"""Searching for a move that changes the board, with what the program itself shows."""

import heapq
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count, product
from math import log2
from typing import NamedTuple

from minekit.classroom.dialect.moves import (
    Answer,
    Move,
    asked,
    asks,
    asks_for,
    axes_of,
    is_like_nonsense,
    spellings,
)
from minekit.classroom.dialect.setting_up import MOST_HANGS, set_up_of
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.reading import offers
from minekit.classroom.reading.drawing import Drawing
from minekit.classroom.reading.last_words import before_any_trace
from minekit.classroom.reading.numbering import Pair
from minekit.classroom.reading.text import SMALLEST, messages_in, picture_in
from minekit.classroom.reading.words import NONSENSE, OPEN_WORDS
from minekit.classroom.results.verdicts import Unrepeatable
from minekit.classroom.running.steps import Step

# Each has a cost: the dearer, the later it is tried.
WITH_LETTERS = {"{A} {b}": 0, "{x} {b}": 0.3, "{a} {B}": 0.5, "{a} {y}": 1}
WITH_LETTERS |= {"{A} {B}": 2, "{x} {y}": 2}
BETWEEN_NUMBERS = {" ": 0.1, ",": 0.3, "": 2, ", ": 2, "-": 5, ";": 5}
BETWEEN_OTHERS = {"": 0.1, " ": 0.5, ",": 1, ", ": 3}
OTHER_PAIRS = {"{n}": 3, "({a},{b})": 4}
UNLABELLED = 4  # for letters, if the board shows none
DEAREST = 10
ALPHABET = list("abcdefghijklmnopqrstuvwxyz")
MOST_WORDS, MOST_CHOICES = 3, 6
MOST_TRIES = 10_000  # in all the searches of one program
AS_PRINTED = {"a": r"\d\d?", "b": r"\d\d?", "A": "[A-Z]", "B": "[A-Z]", "x": "[a-z]", "y": "[a-z]"}


def vocabulary(subject: Subject, step: Step, usual: list[str]) -> list[str]:
    """Give the words of its output and its source, and the usual ones, the likeliest first."""
    text = "\n".join([_complaints(step), step.text_since()])
    highlighted, printed = offers.highlighted_in(text), offers.all_words_in(text)
    literals = offers.literals_in(subject.build.source)
    said = [word for word in usual if len(word) > 1 and word in printed]
    held = [word for word in usual if word in literals]
    found = offers.menu_in(step.text) + said + highlighted[:8] + held
    found += highlighted[8:20] + literals[:30]
    rest = [*usual, "", *literals[30:80]] if literals else [*usual, "", *ALPHABET, *printed[:60]]
    return [word for word in dict.fromkeys(found + rest) if word != NONSENSE]


def _complaints(step: Step) -> str:
    return "\n".join(before_any_trace(step.type(line).text) for line in (NONSENSE, "help"))


def joints(form: str) -> dict[tuple[str, str], float]:
    """Give what may stand before and after this form to put a word on its line, and the cost."""
    own = ", " if ", " in form else "," if "," in form else " "
    ways: dict[tuple[str, str], float] = {}
    for between, cost in ((own, 1), (" ", 1), ("", 3)):
        ways |= {("{w}" + between, ""): cost, ("", between + "{w}"): cost}
    return ways


class _Partial(NamedTuple):
    step: Step
    move: Move
    lines: list[tuple[float, Answer]]  # that might come next, the cheapest first
    cost: float


@fact
def _tries(subject: Subject) -> Iterator[int]:
    return count()


def search(
    subject: Subject, start: Step, pair: Pair, drawing: Drawing | None
) -> Iterator[Move | None]:
    """Make one try at a time, the cheapest first. Each gives a whole move, or None."""
    order, hangs = count(), 0
    waiting: list[tuple[float, int, _Partial, int]] = []

    def offer(partial: _Partial, index: int) -> None:
        if index < len(partial.lines):
            cost = partial.cost + partial.lines[index][0]
            heapq.heappush(waiting, (cost, -next(order), partial, index))

    offer(_Partial(start, (), _next_lines(subject, start, (), drawing), 0), 0)
    while waiting and hangs < MOST_HANGS and next(_tries(subject)) < MOST_TRIES:
        cost, _, partial, index = heapq.heappop(waiting)
        offer(partial, index + 1)
        line = partial.lines[index][1]
        step, move = partial.step.type(line.fill(pair)), (*partial.move, line)
        hangs += step.hangs
        if len(axes_of(move)) == 2 and shows_a_change(drawing, start, step):
            with suppress(Unrepeatable):  # a board that no seed fixes cannot be gone back to
                yield from _finished(subject, start, step, move)
            yield move
            continue
        yield None
        if step.waits and (doubt := _doubt(step, move)) is not None:
            lines = _next_lines(subject, step, move, drawing)
            offer(_Partial(step, move, lines, 0.8 * cost + doubt), 0)


def shows_a_change(drawing: Drawing | None, start: Step, step: Step) -> bool:
    """Tell whether the board is drawn with a line that has not been seen before."""
    drawn = set(picture_in(step.text))
    if drawing:
        drawn.update(filter(drawing.is_a_row, step.text.split("\n")))
    new = drawn.difference(start.text_since().split("\n"))
    return any(len(line.strip()) >= SMALLEST for line in new)


def _finished(subject: Subject, start: Step, step: Step, move: Move) -> Iterator[Move]:
    """A board may be drawn in mid-move. The move goes on until the turn's prompt comes back."""
    if asks_for(step, set_up_of(step)):
        return
    choices = [*offers.menu_in(step.text), *offers.yes_and_no_in(step.text)]
    for word in dict.fromkeys(choices + vocabulary(subject, step, OPEN_WORDS)[:MOST_CHOICES]):
        after = step.type(word)
        # A question that changes nothing on the board is a pause, and no part of the move.
        is_redrawn = picture_in(after.text) not in (picture_in(step.text), picture_in(start.text))
        if asks(after, move[0].prompt) and is_redrawn:
            yield (*move, Answer(asked(step), word=word))


def _doubt(step: Step, move: Move) -> float | None:
    """Give the cost of going on from here. None if the line was plainly refused."""
    is_half = len(axes_of(move)) == 1 and bool(move[-1].axes)
    if not step.text.strip():  # it may read a word at a time
        return 0.3 if is_half else 1.5 if move[-1].fill((1, 1)) else None
    if asks_for(step, move):  # it may ask the same for each coordinate
        return 1 if is_half and not is_like_nonsense(step) else None
    return 2 if is_like_nonsense(step) else 0


def _next_lines(
    subject: Subject, step: Step, move: Move, drawing: Drawing | None
) -> list[tuple[float, Answer]]:
    prompt, given = asked(step), len(axes_of(move))
    no_then_yes = offers.yes_and_no_in(step.text)[::-1]
    answers = spellings(no_then_yes) + vocabulary(subject, step, OPEN_WORDS)
    words = {word: log2(rank + 1) for rank, word in enumerate(dict.fromkeys(answers))}
    lines = []
    if sum(not line.axes for line in move) < MOST_WORDS:
        lines += [(0.2 + cost, Answer(prompt, word=word)) for word, cost in words.items()]
    extra = 3 if no_then_yes or offers.menu_in(step.text) else 0  # it does not ask for a square
    shown = "\n".join(messages_in(_complaints(step) + "\n" + step.text_since()))
    letters = 0 if not drawing or drawing.has_letters else UNLABELLED
    assigned = [cue.form for cue in subject.cues if "{b}" in cue.form and "{w}" not in cue.form]
    for form, cost in _forms(given, letters, shown).items():
        line = Answer(prompt, form, columns=drawing.size[1] if drawing else 0)
        if "{w}" not in form:
            lines.append(((-0.1 if form in assigned else cost) + extra, line))
            continue
        for word, more in words.items():
            if word and cost + more < DEAREST:
                lines.append((cost + extra + more, line._replace(word=word)))
    return sorted(lines, key=lambda each: each[0])


@lru_cache(maxsize=64)
def _forms(given: int, letters: float, shown: str) -> dict[str, float]:
    """Give each form with its cost. A form is cheap if the program prints an example of it."""
    if given == 2:
        return {}
    number, capital, small = ("{b}", "{B}", "{y}") if given else ("{a}", "{A}", "{x}")
    forms = {number: 0, capital: 0.4 + letters, small: 0.6 + letters}
    if given:
        return forms
    pairs: dict[str, float] = dict(OTHER_PAIRS)
    pairs |= {f"{{a}}{between}{{b}}": cost for between, cost in BETWEEN_NUMBERS.items()}
    for (form, cost), (between, more) in product(WITH_LETTERS.items(), BETWEEN_OTHERS.items()):
        pairs[form.replace(" ", between)] = cost + more + letters
    for pair, cost in pairs.items():
        forms[pair] = cost / 5 if _is_shown(pair, shown) else cost
        for (before, after), more in joints(pair).items():
            form = before + pair + after
            forms[form] = 0.5 if _is_shown(form, shown) else forms[pair] + more
    return forms


def _is_shown(form: str, text: str) -> bool:
    if "{a}" not in form and "{b}" not in form:
        return False  # any short word would pass for it
    parts = re.split(r"{(\w)}", form)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = [AS_PRINTED.get(name, r"[^\W\d]") for name in parts[1::2]]
    return re.search(rf"(?<!\w){''.join(parts)}(?!\w)", text) is not None

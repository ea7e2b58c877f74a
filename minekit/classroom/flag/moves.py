"""A move in some program's dialect, and the search for the one that opens a square."""

import heapq
import re
from collections.abc import Callable, Iterator
from itertools import count
from math import log2
from typing import NamedTuple

from minekit.classroom.common import LETTERS
from minekit.classroom.flag.setting_up import MOST_HANGS, is_like_nonsense
from minekit.classroom.reading.numbering import Pair
from minekit.classroom.reading.offers import all_words_in, marked_in
from minekit.classroom.reading.text import messages_in, prompt_of
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

# In a form, {a} and {b} are the coordinates as numbers, {A} and {B} as capitals, {x} and {y} as
# small letters, and {n} is one number for both. Each has a cost: the dearer, the later it is tried.
NUMBER_PAIRS = {"{a} {b}": 0.1, "{a},{b}": 0.3, "{a}{b}": 2, "{a}, {b}": 2, "({a},{b})": 4}
NUMBER_PAIRS |= {"{n}": 3, "{a}-{b}": 5, "{a};{b}": 5}
LETTER_PAIRS = {
    "{A}{b}": 0.1,
    "{x}{b}": 0.3,
    "{A} {b}": 0.5,
    "{a} {B}": 1,
    "{a},{B}": 1,
    "{a}{B}": 1,
}
LETTER_PAIRS |= {"{x} {b}": 1.5, "{A},{b}": 1.5, "{a}{y}": 2, "{a} {y}": 2, "{x},{b}": 3}
LETTER_PAIRS |= {"{A}{B}": 3, "{A} {B}": 3, "{x}{y}": 3, "{x} {y}": 3}
WITH_A_WORD = {"{w} {p}": 1, "{p} {w}": 1, "{p},{w}": 2, "{w},{p}": 3, "{p}{w}": 3, "{w}{p}": 3}
OPEN_WORDS = [
    "o",
    "r",
    "open",
    "reveal",
    "d",
    "dig",
    "c",
    "1",
    "free",
    "clear",
    "n",
    "0",
    "2",
    "s",
    "u",
    "O",
    "R",
    "C",
    "D",
    "no",
    "uncover",
    "i",
    "l",
    "y",
    "3",
]
ALPHABET = list("abcdefghijklmnopqrstuvwxyz")
MOST_LINES = 5


class Line(NamedTuple):
    prompt: str  # at which it is typed
    form: str  # with {w} where its word goes
    word: str = ""

    @property
    def axes(self) -> set[int]:
        return {
            axis
            for axis, names in enumerate(("aAxn", "bByn"))
            if re.search(f"{{[{names}]}}", self.form)
        }

    def is_letter(self, axis: int) -> bool:
        return bool(re.search(f"{{[{('Ax', 'By')[axis]}]}}", self.form))

    def fill(self, pair: tuple[int | str, int | str], columns: int) -> str:
        a, b = pair
        first, second = (chr(ord("a") + n - 1) if isinstance(n, int) else n for n in pair)
        one = a * columns + b if isinstance(a, int) and isinstance(b, int) else LETTERS
        letters = {"x": first, "y": second, "A": first.upper(), "B": second.upper()}
        return self.form.format(a=a, b=b, n=one, w=self.word, **letters)


Move = tuple[Line, ...]


def make(move: Move, step: Step, pair: Pair, columns: int) -> Step:
    """Type its lines, for as long as the program asks for them."""
    given: set[int] = set()
    for index, line in enumerate(move):
        asked = prompt_of(step.text)
        if index and line.prompt and not is_same_prompt(asked, line.prompt):
            has_moved_on = len(given) == 2 or is_same_prompt(asked, move[0].prompt)
            if has_moved_on:
                break
        if not step.waits:
            break
        step, given = step.type(line.fill(pair, columns)), given | line.axes
    return step


def is_same_prompt(asked: str, known: str) -> bool:
    """A complaint may stand before it on its line."""
    return asked == known or (len(known) > 3 and asked.endswith(known))


def vocabulary(step: Step, stock: list[str]) -> list[str]:
    """The program's own words and the usual ones, the likeliest first."""
    replies = [
        step.type(line).text for line in (LETTERS, "help", f"{LETTERS} 2 3", f"2 3 {LETTERS}")
    ]
    text = "\n".join([*replies, step.text_since()])
    marked, own = [word for word in marked_in(text) if word != LETTERS], all_words_in(text)
    said = [word for word in stock if len(word) > 1 and word in own]
    return list(
        dict.fromkeys([*said, *marked[:14], *stock, "", *marked[14:30], *ALPHABET, *own[:60]])
    )


class _Partial(NamedTuple):
    step: Step
    move: Move
    lines: list[tuple[float, Line]]  # that might come next, with their costs
    cost: float


def search(
    start: Step,
    pair: Pair,
    columns: int,
    has_letters: bool,
    shows_a_change: Callable[[Step], bool],
    most_tries: int,
) -> Iterator[Move]:
    """Cheapest first, the moves after which the board has changed or the program has ended."""
    order, hangs = count(), 0
    waiting: list[tuple[float, int, _Partial, int]] = []

    def offer(partial: _Partial, index: int) -> None:
        if index < len(partial.lines):
            cost = partial.cost + partial.lines[index][0]
            heapq.heappush(waiting, (cost, -next(order), partial, index))

    offer(_Partial(start, (), _next_lines(start, (), has_letters), 0), 0)
    for _ in range(most_tries):
        if not waiting or hangs >= MOST_HANGS:
            return
        cost, _, partial, index = heapq.heappop(waiting)
        offer(partial, index + 1)
        line = partial.lines[index][1]
        step, move = partial.step.type(line.fill(pair, columns)), (*partial.move, line)
        hangs += step.state is State.HUNG
        if len(_axes(move)) == 2 and shows_a_change(step):
            yield move
        elif _asks_something_new(step, move) and len(move) < MOST_LINES:
            cost = 0.8 * cost + (2 if is_like_nonsense(step) else 0)
            offer(_Partial(step, move, _next_lines(step, move, has_letters), cost), 0)


def _axes(move: Move) -> set[int]:
    return {axis for line in move for axis in line.axes}


def _asks_something_new(step: Step, move: Move) -> bool:
    asked = prompt_of(step.text)
    is_old = any(is_same_prompt(asked, line.prompt) for line in move)
    return step.waits and bool(asked) and not is_old


def _next_lines(step: Step, move: Move, has_letters: bool) -> list[tuple[float, Line]]:
    prompt, given, dearer = prompt_of(step.text), _axes(move), 0 if has_letters else 4
    words = [(log2(rank + 1), word) for rank, word in enumerate(vocabulary(step, OPEN_WORDS))]
    lines = [(0.2 + cost, Line(prompt, "{w}", word)) for cost, word in words]
    if sum(not line.axes for line in move) >= 2:
        lines = []
    is_a_menu = sum(map(str.isdecimal, marked_in("".join(messages_in(step.text)[-1:])))) > 1
    if len(given) < 2:
        number, capital, small = ("{b}", "{B}", "{y}") if given else ("{a}", "{A}", "{x}")
        singles = {number: 0, capital: 0.05 + dearer, small: 0.5 + dearer}
        lines += [(cost + 3 * is_a_menu, Line(prompt, form)) for form, cost in singles.items()]
    if not given:
        pairs = NUMBER_PAIRS | {form: cost + dearer for form, cost in LETTER_PAIRS.items()}
        lines += [(cost + 3 * is_a_menu, Line(prompt, form)) for form, cost in pairs.items()]
        lines += [
            (cost + more + word_cost, Line(prompt, joined.replace("{p}", form), word))
            for form, cost in pairs.items()
            for joined, more in WITH_A_WORD.items()
            for word_cost, word in words
            if word and cost + more + word_cost < 9
        ]
    return sorted(lines)


def with_word(move: Move, word: str) -> Iterator[Move]:
    """The ways in which another action might be given: as this move, but for a word."""
    has_a_word = False
    for index, line in enumerate(move):
        if "{w}" in line.form and line.word != word:
            has_a_word |= bool(line.word)
            yield (*move[:index], line._replace(word=word), *_unasked(move[index + 1 :]))
    if not has_a_word and word:
        placed = [index for index, line in enumerate(move) if line.axes]
        for joined in WITH_A_WORD:
            index = placed[0] if joined.startswith("{w}") else placed[-1]
            if "," not in joined or "," in move[index].form:
                line = move[index]._replace(form=joined.replace("{p}", move[index].form), word=word)
                yield (*move[:index], line, *move[index + 1 :])
        yield (Line(move[0].prompt, "{w}", word), *_unasked(move))


def _unasked(lines: Move) -> Move:
    """Another action may word its prompts differently."""
    return tuple(line._replace(prompt="") if line.axes else line for line in lines)

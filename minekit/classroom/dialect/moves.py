"""A move as some program wants it typed: its lines, each with the prompt that asks for it."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import WORD, prompt_of
from minekit.classroom.reading.words import NONSENSE
from minekit.classroom.running.steps import Step

Typed = tuple[int | str, int | str]  # two coordinates, or nonsense in the place of one


ANY = "\0"  # in the place of a prompt, it stands for whatever is asked


class Answer(NamedTuple):
    """In a form, {a} and {b} are the two coordinates as numbers, {A} and {B} as capitals, and {x}
    and {y} as small letters. {n} is one number for both, and {w} is the word.
    """

    prompt: str
    form: str = "{w}"
    word: str = ""
    columns: int = 0  # for {n}

    @property
    def axes(self) -> frozenset[int]:
        return _axes_of(self.form)

    def is_letter(self, axis: int) -> bool:
        return bool(re.search(("{[Ax]}", "{[By]}")[axis], self.form))

    def fill(self, pair: Typed) -> str:
        a, b = pair
        x, y = (chr(ord("a") + n - 1) if isinstance(n, int) else n for n in pair)
        one = a * self.columns + b if isinstance(a, int) and isinstance(b, int) else NONSENSE
        return self.form.format(a=a, b=b, n=one, w=self.word, x=x, y=y, A=x.upper(), B=y.upper())


Move = tuple[Answer, ...]


@lru_cache(maxsize=4096)
def _axes_of(form: str) -> frozenset[int]:
    names = ("{[aAxn][:}]", "{[bByn][:}]")
    return frozenset(axis for axis in (0, 1) if re.search(names[axis], form))


def axes_of(move: Move) -> frozenset[int]:
    return frozenset(axis for line in move for axis in line.axes)


def asked(step: Step) -> str:
    """Give the prompt at which a step waits. After a silence, it is still the one before."""
    while step.before and not step.text.strip():
        step = step.before
    return prompt_of(step.text)


def asks(step: Step, prompt: str) -> bool:
    """A complaint may stand before the prompt on its line."""
    if not step.waits or prompt == ANY:
        return step.waits
    now = asked(step)
    return now == prompt or (len(prompt) > 3 and now.endswith(prompt))


def asks_for(step: Step, lines: Iterable[Answer]) -> bool:
    """Tell whether it waits for one of these lines."""
    return any(asks(step, line.prompt) for line in lines)


def asks_again(step: Step) -> bool:
    """Tell whether the line that led here brought the same prompt back."""
    return step.before is not None and asks(step, asked(step.before))


def can_begin(move: Move, step: Step) -> bool:
    return way_into(move, step) is not None


def is_like_nonsense(step: Step) -> bool:
    """Tell whether the line that led here got the answer that nonsense gets."""
    assert step.before
    nonsense = step.before.type(NONSENSE)
    said = nonsense.text.replace(NONSENSE, str(step.typed))
    return nonsense.state is step.state and set(WORD.findall(said)) == set(WORD.findall(step.text))


def way_into(move: Move, step: Step) -> int | None:
    """Say which line the step asks for, if the move can begin here. It may skip the first ones."""
    for index, line in enumerate(move):
        if asks(step, line.prompt):
            return index
        if line.axes:
            break
    return None


def rest_at(move: Move, step: Step) -> Move:
    """Give the move from the line that the step asks for, or all of it if that is none."""
    return move[way_into(move, step) or 0 :]


def typing(move: Move, step: Step, pair: Typed) -> Iterator[tuple[Answer, Step]]:
    """Give each line that is typed, for as long as the program asks for them, and its answer."""
    left = rest_at(move, step)
    while left and step.waits:
        step = step.type(left[0].fill(pair))
        yield left[0], step
        left = _still_asked_for(move, left[1:], step)


def _still_asked_for(move: Move, left: Move, step: Step) -> Move:
    """`left` is the end of the move, which has not been typed."""
    if not left or can_begin(left, step):
        return rest_at(left, step)
    typed = move[: -len(left)]
    if asks_for(step, (line for line in typed if line.prompt not in ("", ANY))):
        return ()  # the move was refused
    if len(axes_of(typed)) < 2:
        return left
    # It may repeat the square in its question. Anything else is the end of the game.
    return left if SequenceMatcher(None, asked(step), left[0].prompt).ratio() > 0.9 else ()


def make(move: Move, step: Step, pair: Typed) -> Step:
    for _, after in typing(move, step, pair):
        step = after
    return step


def as_asked(move: Move, step: Step, pair: Typed) -> Move:
    """Give the lines that get typed from this step, with the prompts that ask for them."""
    lines = []
    for line, after in typing(move, step, pair):
        lines.append(line._replace(prompt=asked(step)))
        step = after
    return tuple(lines)


def with_line(move: Move, index: int, line: Answer) -> Move:
    return (*move[:index], line, *move[index + 1 :])


def answers_in(move: Move) -> list[str]:
    """Give what the prompts of this move announce for yes and no."""
    return [form for line in move for form in spellings(yes_and_no_in(line.prompt))]


def spellings(words: Iterable[str]) -> list[str]:
    """Give each word in small letters, and then as it stands."""
    return [form for word in words for form in (word.lower(), word)]


def action_words(move: Move) -> list[str]:
    return [line.word for line in move if line.word]


def numbers_typed(move: Move) -> list[int]:
    return [int(line.word) for line in move if line.word.isdecimal()]

"""Finding the answers that lead from the start of a program to its first move."""

from collections.abc import Iterator
from itertools import islice

from minekit.classroom.common import LETTERS
from minekit.classroom.reading.finding import learn_drawing
from minekit.classroom.reading.offers import (
    all_words_in,
    marked_in,
    menu_in,
    range_in,
    yes_and_no_in,
)
from minekit.classroom.reading.text import prompt_of, says, words_in
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

# Each will do for a side or for the mines, and they differ, so the board shows which was which.
NUMBERS = [9, 8, 10, 11, 12]
STOCK = [
    "y",
    "",
    "1",
    "yes",
    "Player",
    "9 9",
    "9x9",
    "9,9",
    "9 9 10",
    "10",
    "12",
    "15",
    "5",
    "easy",
]
MOST_PROMPTS, MOST_TRIES, MOST_HANGS = 8, 300, 2


class Search:
    """Depth first, since most programs take the first answer that is tried."""

    def __init__(self) -> None:
        self.tries, self.hangs = 0, 0
        self.deepest: Step | None = None  # the end of the likeliest way

    def boards(self, step: Step, until: int = MOST_TRIES) -> Iterator[Step]:
        """Each step at which a board is first drawn. No one answer may use up all the tries."""
        self.deepest = step if self.deepest in (None, step.before) else self.deepest
        if learn_drawing(step.text):
            yield step
        elif step.waits and len(step.since()) <= MOST_PROMPTS:
            for after in islice(self._ways_on(step, until), 4):
                yield from self.boards(after, (until + self.tries) // 2)

    def _ways_on(self, step: Step, until: int) -> Iterator[Step]:
        """An answer that gets what nonsense gets is tried last, as is one that breaks it."""
        asked, last = {prompt_of(earlier.text) for earlier in step.since()}, []
        for index, answer in enumerate(_answers(step)):
            if (
                (self.tries >= until and index > 3)
                or self.tries >= MOST_TRIES
                or self.hangs >= MOST_HANGS
            ):
                break
            after = step.type(answer)
            self.tries, self.hangs = self.tries + 1, self.hangs + (after.state is State.HUNG)
            is_new = after.waits and after.text.strip() and prompt_of(after.text) not in asked
            if not (is_new or learn_drawing(after.text)):
                last += [] if after.waits else [after]
            elif is_like_nonsense(after):
                last.insert(sum(each.waits for each in last), after)
            else:
                yield after
        yield from last[:2]


def is_like_nonsense(step: Step) -> bool:
    assert step.before
    nonsense = step.before.type(LETTERS)
    return nonsense.state is step.state and (
        words_in(nonsense.text.replace(LETTERS, step.typed or "")) == words_in(step.text)
    )


def _answers(step: Step) -> list[str]:
    used = [earlier.typed for earlier in step.since()]
    numbers = [number for number in NUMBERS if str(number) not in used]
    if allowed := range_in(step.text):
        low, high = allowed
        is_a_level = says("diffic|level|niv", prompt_of(step.text))
        inside = [
            n for n in [*numbers, *range(low, low + 4)] if low <= n <= high and not is_a_level
        ]
        numbers = [n for n in inside if str(n) not in used] or [max(low, 1)]
    announced = yes_and_no_in(step.text) or ()
    likeliest = [
        *announced,
        *map(str, numbers[:1]),
        *menu_in(step.text)[:6],
        *marked_in(step.text)[:10],
    ]
    return list(dict.fromkeys([*likeliest, *STOCK, *all_words_in(step.text)[:12]]))

"""Making the acts of one play on both programs, and seeing how they differ after each."""

from collections.abc import Iterator
from typing import NamedTuple

from minekit.classroom.comparing.acts import START, Act
from minekit.classroom.comparing.comparison import Comparison
from minekit.classroom.comparing.differences import (
    DIALECT,
    WORDS,
    Difference,
    differences,
    is_final,
)
from minekit.classroom.comparing.plays import Play
from minekit.classroom.comparing.stands import Stand, Stands, at_the_start
from minekit.classroom.results.verdicts import (
    Failed,
    OutOfTime,
    Undetermined,
)


class Scene(NamedTuple):
    play: Play  # as far as its act
    before: Stands
    pair: Stands
    differences: list[Difference]


def scenes_of(comparison: Comparison, play: Play, board: int) -> Iterator[Scene]:
    """An act that either program cannot make there is made on neither."""
    pair = (
        at_the_start(comparison.left.subject, board),
        at_the_start(comparison.right.subject, board),
    )
    for index, act in enumerate(play):
        left = _made(comparison, act, pair[0])
        right = left and _made(comparison, act, pair[1])
        if not left or not right:
            if act is START:
                comparison.has_other_boards = True  # for all that is known
            continue
        before, pair = pair, (left, right)
        if left.position and right.position and left.position.layout != right.position.layout:
            comparison.has_other_boards = True
        found = differences(before, pair) if pair != before else []
        if not comparison.has_one_dialect:
            found = _other_words(act, pair)
        yield Scene(play[: index + 1], before, pair, found)
        if is_final(found):
            return


def _other_words(act: Act, pair: Stands) -> list[Difference]:
    steps = pair[0].step, pair[1].step
    does = "has its own words and moves", "has others"
    return [Difference(WORDS, DIALECT, does, steps)] if act is START else []


def _made(comparison: Comparison, act: Act, stand: Stand) -> Stand | None:
    try:
        return act.make(stand)
    except OutOfTime:
        raise
    except (Failed, Undetermined):
        comparison.unplayed[act.title] = None
        return None


def differences_in(comparison: Comparison, play: Play, board: int) -> list[Difference]:
    return [each for scene in scenes_of(comparison, play, board) for each in scene.differences]

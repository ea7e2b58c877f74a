"""Saying in a line how a program was understood."""

from contextlib import suppress

from minekit.classroom.flag.flags import flag
from minekit.classroom.flag.learning import dialect
from minekit.classroom.flag.moves import Move
from minekit.classroom.lab import Lab
from minekit.classroom.results.verdicts import Undetermined


def summary(lab: Lab) -> str:
    learnt = dialect(lab)
    rows, columns = learnt.drawing.size
    first, second = (any(line.is_letter(axis) for line in learnt.later) for axis in (0, 1))
    answers = ", ".join(step.typed or "Enter" for step in learnt.set_up[1:])
    parts = [
        f"{rows} rows of {columns}" + f", set up with {answers}" * bool(answers),
        learnt.numbering.describe((first, second)),
        f"{_example(learnt.later, columns)} opens",
    ]
    with suppress(Undetermined):
        parts += [f"{_example(found.move, columns)} flags"] if (found := flag(lab)) else []
    return "; ".join(parts)


def _example(move: Move, columns: int) -> str:
    return " then ".join(
        f"`{text}`" if (text := line.fill((2, 3), columns)) else "Enter" for line in move
    )

"""Checks of the board: that there is one, and its mines."""

import re
from collections import Counter
from math import ceil
from statistics import mean, variance

from boardgame import Square
from minekit.classroom.common import boards_to_miss_a_square
from minekit.classroom.flag.endings import is_a_mine
from minekit.classroom.flag.learning import dialect, first_move, set_ups
from minekit.classroom.flag.survey import Survey, look_at, opened, surveys, whole_surveys
from minekit.classroom.lab import Lab, check
from minekit.classroom.reading.text import messages_in, prompt_of, says
from minekit.classroom.results.verdicts import Undetermined

MINES = r"(?:mines?|bombs?|minas?|bombas?|bombes?|bomben|minen|mijnen|may\u0131n\w*)"
STATED = re.compile(
    rf"(?i)(?<![\d-])(\d+) (?:hidden )?{MINES}\b|\b{MINES}(?: \w+)? ?[:=] ?(\d+)\b(?! ?[-%])"
)
MOST_COUNTED = 24
FIRST_EXTRA_BOARD = 100  # past those that are read whole


@check("starts", "It compiles, starts and reaches a board.", needs=())
def starts(lab: Lab) -> str:
    last, found = set_ups(lab)
    if not (found and last.waits):
        dialect(lab)
    return "it reaches a board"


@check("mine-count", "There are as many mines as were typed or stated, or as many each time.")
def mine_count(lab: Lab) -> str:
    boards = whole_surveys(lab)
    if len({len(survey.mined) for survey in boards}) == 1 and not is_one_board(boards):
        boards = whole_surveys(lab, max(len(boards), _boards_to_see_a_clash(boards[0])))
    counts = [len(survey.mined) for survey in boards]
    promised = [_promised(lab, survey, counts) for survey in boards]
    for survey, promise in zip(boards, promised, strict=True):
        if promise and promise[0] != len(survey.mined):
            raise _wrong_count(survey, f"{promise[0]} mines, as {promise[1]}")
    if len(set(counts)) == 1:
        how = f", as {promised[0][1]}" if promised[0] else ""
        return f"{counts[0]} mines on each of {len(boards)} boards{how}"
    if all(promised) or variance(counts) > 0.3 * mean(counts):
        return f"it varies the mines on purpose, from {min(counts)} to {max(counts)}"
    # Mines that fall on each other leave a board a few short, and never over.
    lost = max(counts) ** 2 / (2 * len(boards[0].start.drawing.squares))
    if max(counts) - mean(counts) <= 1.5 * lost + 0.3:
        short = min(boards, key=lambda survey: len(survey.mined))
        raise _wrong_count(short, f"{max(counts)} mines, as on other boards")
    raise Undetermined(
        f"its boards have {min(counts)} to {max(counts)} mines; stating the number would settle "
        "whether that is on purpose"
    )


def _boards_to_see_a_clash(survey: Survey) -> int:
    """If mines could fall on each other, so many boards would show it 999 times in 1,000."""
    mines, squares = len(survey.mined), len(survey.start.drawing.squares)
    return min(MOST_COUNTED, ceil(7 * 2 * squares / (mines * max(1, mines - 1))))


def _wrong_count(survey: Survey, expected: str) -> Exception:
    loss = next(look for look in survey.looks if look.square in survey.mined)
    return survey.start.open(loss.square).failure(
        expected, str(len(survey.mined)), None, survey.mined
    )


def _promised(lab: Lab, survey: Survey, counts: list[int]) -> tuple[int, str] | None:
    """Other figures stand beside the word too, so one that is near no count is passed over."""
    typed, most = [], max(counts)
    for step in dialect(lab).set_up[1:]:
        asked = prompt_of(step.before.text) if step.before else ""
        if step.typed and step.typed.isdecimal() and not says(r"%|percent|dens|chance|prob", asked):
            is_for_mines = says(rf"\b{MINES}\b", asked) and step.before and "\n" not in asked
            is_no_side = int(step.typed) not in survey.start.drawing.size
            if (is_for_mines and int(step.typed) > 4) or (int(step.typed) == most and is_no_side):
                typed.append(int(step.typed))
    if typed:
        return min(typed, key=lambda number: abs(number - most)), "was typed"
    steps = survey.start.step.since()[len(dialect(lab).set_up) - 1 :]
    text = "\n".join(line for step in steps for line in messages_in(step.text))
    stated = [int(a or b) for a, b in STATED.findall(text)]
    near = [
        n for n in stated if n == len(survey.mined) or (n > 4 and most / 1.5 <= n <= most * 1.5)
    ]
    return (min(near, key=lambda n: abs(n - len(survey.mined))), "it states") if near else None


@check("random-placement", "Boards differ, and no square is left out.")
def random_placement(lab: Lab) -> str:
    boards = surveys(lab)
    if is_one_board(boards):
        if not lab.stage.program.is_hosted or lab.build.arguments:
            raise Undetermined("it deals the same board each time, which its arguments may ask for")
        loss = boards[0].start.open(min(boards[0].mined))
        raise loss.failure(
            "other mines on each run", f"the same on {len(boards)} runs", None, boards[0].mined
        )
    if first_move(lab, 0).view:
        return "boards differ"  # it opens a square itself, and that one is never a mine
    return f"boards differ, and each square was a mine within {_cover(lab, boards)} boards"


def is_one_board(boards: list[Survey]) -> bool:
    """A protected first move may shift a few mines."""
    first = boards[0].mined
    return len(boards) > 3 and all(
        len(survey.mined & first) > 0.6 * len(first) for survey in boards
    )


def _cover(lab: Lab, boards: list[Survey]) -> int:
    squares = dialect(lab).drawing.squares
    never = set(squares).difference(*(survey.mined | survey.unsure for survey in boards))
    enough = boards_to_miss_a_square(len(squares), min(len(survey.mined) for survey in boards))
    missed: Counter[Square] = Counter()
    for extra in range(3 * enough):
        if not never:
            return len(boards) + extra
        if lab.stage.is_short_of_time:
            break
        board = FIRST_EXTRA_BOARD + extra
        if found := opened(first_move(lab, board), board):
            free = sorted(square for square in never if not _is_protected(square, found[1]))
            looks = look_at(found[0], free, verify=False)
            never -= {look.square for look in looks if is_a_mine(lab, look)}
            missed.update(set(free) - {look.square for look in looks if look.after.is_over})
        if gaps := [square for square in never if missed[square] >= enough]:
            others = f", nor on {len(never) - 1} other squares" * (len(never) > 1)
            actual = f"no mine here on any of {enough} boards{others}"
            raise boards[0].start.failure(
                "any square can be a mine", actual, max(gaps), boards[0].mined
            )
    raise Undetermined(
        f"{len(never)} squares had no mine before time ran out; a larger --timeout gives more"
    )


def _is_protected(square: Square, first: Square) -> bool:
    """Some programs keep the first move's neighbours clear, or its whole row and column."""
    down, across = abs(square[0] - first[0]), abs(square[1] - first[1])
    return not (down and across) or max(down, across) <= 2

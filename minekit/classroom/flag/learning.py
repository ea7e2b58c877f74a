"""Learning a program's set-up, drawing, move and numbering, by trying them."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from minekit.classroom.common import FEWEST_LINES, no_board
from minekit.classroom.flag.game import Dialect, Game, view_in
from minekit.classroom.flag.moves import Move, is_same_prompt, make, search
from minekit.classroom.flag.setting_up import Search
from minekit.classroom.lab import Lab, fact
from minekit.classroom.reading.drawing import Drawing, View, digit_of
from minekit.classroom.reading.finding import learn_drawing
from minekit.classroom.reading.numbering import (
    Numbering,
    Pair,
    every_numbering,
    fitting,
    trial_pair,
)
from minekit.classroom.reading.text import is_message, prompt_of
from minekit.classroom.results.verdicts import Undetermined, Unrepeatable
from minekit.classroom.running.steps import Step

MOST_SET_UPS, MOST_CANDIDATES = 3, 100
MOST_TRIALS, AGREEING = 40, 8  # moves that are made, and that must fit a numbering
UNSEEN_SIZE = (5, 5)  # what is assumed until a board has been drawn
# The square that a search tries may be a mine, so short searches on several boards come first.
SHORT_SEARCHES = [(0, 150), (1, 150), (2, 60)]  # each a board, and a number of tries
SEARCHES = [*SHORT_SEARCHES, (0, 1200), (1, 500)]


Searches = list[tuple[int, int]]


class Trial(NamedTuple):
    pair: Pair
    step: Step
    changed: View


@fact
def set_ups(lab: Lab) -> tuple[Step, list[Step]]:
    """Where the likeliest answers lead; and the first way to a board, if there is one."""
    looking = Search()
    found = list(islice(looking.boards(lab.start()), 1))
    assert looking.deepest
    return found[0] if found else looking.deepest, found


def set_up(lab: Lab, like: Step, board: int) -> Step:
    """Give another board the same answers."""
    step = lab.start(board)
    for earlier in like.since()[1:]:
        step = step.type(earlier.typed) if step.waits else step
    return step


@fact
def dialect(lab: Lab) -> Dialect:
    if not lab.stage.program.is_hosted:
        _expect_the_same_game_twice(lab)
    for searches, most_turns in ((SHORT_SEARCHES, None), (SEARCHES, 1)):
        for start, drawing in islice(_first_turns(lab), most_turns):
            if learnt := _learn_moves(lab, start, drawing, searches):
                return learnt
    last, boards = set_ups(lab)
    if not boards:
        raise no_board(last, bool(lab.build.arguments))
    raise Undetermined(
        "no way to open a square was found; if it needs a word or a form that it does not "
        "announce, printing that in its prompt would settle it"
    )


def first_move(lab: Lab, board: int) -> Game:
    learnt = dialect(lab)
    step = set_up(lab, learnt.set_up[-1], board)
    return Game(learnt, step, learnt.view_in(step.since()) or {}, is_over=not step.waits)


def _expect_the_same_game_twice(lab: Lab) -> None:
    """A command gets no seed from us, but may have been given one."""
    lab.stage.repeats = True
    if not lab.stage.comes_again(lab.start()):
        raise Unrepeatable


def _first_turns(lab: Lab) -> Iterator[tuple[Step, Drawing | None]]:
    """The steps at which the first move may be due."""
    last, found = set_ups(lab)
    drawing = learn_drawing(last.text)
    if not drawing or view_in(drawing, [last]):  # what looked like the set-up may have been a move
        earlier = [step for step in last.since() if step.waits and step is not last]
        yield from (
            (step, None) for step in reversed([*earlier, *[last] * (not found)][-5:]) if step.waits
        )
    for step in islice(Search().boards(lab.start()), MOST_SET_UPS if found else 0):
        if step.waits:
            yield step, learn_drawing(step.text)


def _learn_moves(
    lab: Lab, start: Step, drawing: Drawing | None, searches: Searches
) -> Dialect | None:
    size = drawing.size if drawing else UNSEEN_SIZE
    starts = partial(set_up, lab, start)
    for move in _candidates(lambda n: (starts(n), trial_pair(size, n)), drawing, searches):
        drawn = drawing or _drawing_after(starts, move)
        if drawn and (found := _numbering(lab, starts, move, drawn)):
            numbering, trials = found
            later = _later_move(move, drawn, numbering, trials)
            if later:
                return Dialect(
                    tuple(start.since()), drawn, numbering, *_with_their_ends(move, later)
                )
    return None


def _candidates(
    place: Callable[[int], tuple[Step, Pair]],
    drawing: Drawing | None,
    searches: Searches = SEARCHES,
) -> Iterator[Move]:
    seen: set[Move] = set()
    for board, most_tries in searches:
        start, pair = place(board)
        columns, has_letters = (drawing.size[1], drawing.has_letters) if drawing else (0, True)
        changes = partial(_shows_a_change, drawing, start)
        for move in (
            search(start, pair, columns, has_letters, changes, most_tries) if start.waits else ()
        ):
            if move not in seen and len(seen) < MOST_CANDIDATES:
                seen.add(move)
                yield move


def _shows_a_change(drawing: Drawing | None, start: Step, step: Step) -> bool:
    if drawing:
        return bool(_changed(drawing, start, step))
    return (
        sum(bool(line.strip()) and not is_message(line) for line in step.text.split("\n"))
        >= FEWEST_LINES
    )


def _changed(drawing: Drawing, start: Step, step: Step) -> View:
    before, after = view_in(drawing, start.since()) or {}, view_in(drawing, step.since(start)) or {}
    return {square: cell for square, cell in after.items() if before.get(square) != cell}


def _drawing_after(starts: Callable[[int], Step], move: Move) -> Drawing | None:
    """For a program that draws nothing before the first move: one that opens a single square."""
    for board in range(12):
        start = starts(board)
        step = make(move, start, trial_pair(UNSEEN_SIZE, board), 0)
        drawing = learn_drawing(step.text) if step.waits else None
        if drawing and len(view_in(drawing, [step]) or {}) == 1:
            return drawing
    return None


def _numbering(
    lab: Lab, starts: Callable[[int], Step], move: Move, drawing: Drawing
) -> tuple[Numbering, list[Trial]] | None:
    """None unless the move opens squares, and always the one that a single numbering names."""
    ways, trials, misfits = every_numbering(drawing.size[0]), list[Trial](), 0
    for board in range(MOST_TRIALS):
        start, pair = starts(board), trial_pair(drawing.size, board)
        if is_at_the_edge := board >= 2 * AGREEING and board % 3 > 0 and len(ways) > 1:
            pair = (0, pair[1]) if board % 3 == 1 else (pair[0], 0)  # floods may hide an offset
        step = make(move, start, pair, drawing.size[1])
        changed = _changed(drawing, start, step)
        if step.waits and (fits := fitting(ways, pair, changed)):
            ways = fits
            trials.append(Trial(pair, step, changed))
        else:
            misfits += step.waits and bool(changed) and not is_at_the_edge
        opened = [trial for trial in trials if any(map(digit_of, trial.changed.values()))]
        if misfits > 1 or (board >= 7 and not opened):
            return None
        if len(ways) == 1 and len(trials) >= AGREEING * (1 + misfits) and len(opened) >= 3:
            if not all(lab.stage.comes_again(trial.step) for trial in opened):
                raise Unrepeatable
            return ways[0], opened
    return None


def _later_move(
    first: Move, drawing: Drawing, numbering: Numbering, trials: list[Trial]
) -> Move | None:
    usual = Counter(prompt_of(trial.step.text) for trial in trials).most_common(1)[0][0]
    places = []
    for index in range(12):
        trial = trials[index % len(trials)]
        covered = [square for square in drawing.squares if square not in trial.changed]
        if covered and prompt_of(trial.step.text) == usual:
            places.append((trial.step, numbering.pair(covered[7 * index % len(covered)])))

    def opens(move: Move) -> bool:
        steps = ((start, pair, make(move, start, pair, drawing.size[1])) for start, pair in places)
        return any(
            step.waits and digit_of(_changed(drawing, start, step).get(numbering.square(pair), ""))
            for start, pair, step in steps
        )

    same = (first[0]._replace(prompt=usual), *first[1:])
    if is_same_prompt(usual, first[0].prompt) and opens(first):
        return first
    if not places or opens(same):
        return same if places else None
    return next(filter(opens, _candidates(lambda n: places[n % len(places)], drawing)), None)


def _with_their_ends(first: Move, later: Move) -> tuple[Move, Move]:
    """A pause before the next turn belongs to the move before, or it would hide that move's end."""
    for index, line in enumerate(later):
        if index and is_same_prompt(line.prompt, first[0].prompt):
            return (*first, *later[:index]), (*later[index:], *later[:index])
        if line.axes:
            break
    return first, later

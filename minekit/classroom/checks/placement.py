"""The trial of where the mines fall."""

from collections import Counter
from math import ceil, log
from statistics import mean

from minekit.classroom.checks.counting import counted, counted_deal, is_one_board, showing
from minekit.classroom.player.deals import read, trusted_picture
from minekit.classroom.player.game import Game
from minekit.classroom.player.learning import learn
from minekit.classroom.player.record import Record
from minekit.classroom.player.setting_up import took_a_later_choice
from minekit.classroom.player.subject import Subject
from minekit.classroom.player.sweeping import begun, first_turn, sweep
from minekit.classroom.results.verdicts import NotReached, Undetermined
from minekit.classroom.rules.position import Squares
from minekit.classroom.rules.terms import Rule, Verb
from minekit.model import Square

FALSE_ALARM = 1e-6
LINES = ("row", "column")
Place = Square | str  # or the row or the column of the first move


def random_placement(subject: Subject, record: Record) -> None:
    deals = counted(subject)
    if not all(dealt.mines for dealt in deals):
        raise NotReached("some boards have no mine")
    if is_one_board(subject):
        if not subject.runner.program.is_seeded or subject.build.arguments:
            raise Undetermined("it deals the same board each time, which its arguments may ask for")
        if took_a_later_choice(deals[0].turn.step):
            raise Undetermined("it deals one board, but --start can make another choice for it")
        actual = f"the same on {len(deals)} runs"
        raise showing(deals[0]).failure("other mines on each run", actual, None, deals[0].mines)
    said = "boards differ"
    if not deals[0].turn.opened or not deals[0].turn.dialect.is_fixed:  # what it opens is no mine
        said += f", and each square was a mine within {_cover(subject)} boards"
    record.said[Rule.RANDOM_PLACEMENT] = said


def boards_to_miss_a_square(squares: int, mines: float) -> int:
    """After so many boards with no mine on some square, chance is no explanation.

    It allows for a square that gets only half its share, as beside a protected first move.
    """
    return ceil(log(FALSE_ALARM / squares) / log(1 - min(mines / squares, 1) / 2))


def _cover(subject: Subject) -> int:
    """How many boards it takes until every place has had a mine."""
    deals, squares = counted(subject), learn(subject).drawing.squares
    never: set[Place] = {*squares, *LINES}
    enough = boards_to_miss_a_square(len(squares), mean(len(dealt.mines) for dealt in deals))
    missed: Counter[Place] = Counter()
    for board in range(4 * enough):
        if not never:
            return board
        # The longer a place stays clear, the less a picture is trusted to show it.
        by_play = max(missed[place] for place in never) > enough / 2
        for place, (tried, has_a_mine) in _look(subject, board, never, by_play).items():
            missed[place] += tried
            if has_a_mine:
                never.remove(place)
        if gaps := [place for place in never if missed[place] >= enough]:
            raise _never_a_mine(showing(deals[0]), gaps, never, board + 1)
    raise NotReached(f"{len(never)} squares were never seen with a mine, or without one")


def _look(
    subject: Subject, board: int, places: set[Place], by_play: bool
) -> dict[Place, tuple[int, bool]]:
    """For each place: how many of its squares were tried, and whether one may be a mine."""
    if not learn(subject).is_fixed or (trusted_picture(subject) and not by_play):
        if not (dealt := counted_deal(subject, board)):
            return {}
        start, mines = dealt.start, dealt.mines
    elif first := begun(subject, first_turn(subject, board)):
        wanted = sorted({square for place in places for square in _squares_of(place, first)})
        start, played = first, read(subject, first, sweep(first, wanted))
        mines = played.mines | played.unsure
    else:
        return {}
    tried = {place: _squares_of(place, start) for place in places}
    return {place: (len(own), not own or bool(own & mines)) for place, own in tried.items()}


def _squares_of(place: Place, start: Game) -> Squares:
    """It is no fault to spare the first move and its neighbours."""
    if not isinstance(place, str):
        return frozenset([place])
    if not start.action or start.action.verb is not Verb.OPEN:
        return frozenset()
    axis, first = LINES.index(place), start.square
    line = [square for square in start.drawing.squares if square[axis] == first[axis]]
    return frozenset(square for square in line if abs(square[1 - axis] - first[1 - axis]) > 1)


def _never_a_mine(game: Game, gaps: list[Place], never: set[Place], boards: int) -> Exception:
    chance = f"on any of {boards} boards, which is too many to be luck"
    if lines := [place for place in gaps if isinstance(place, str)]:
        actual = f"no mine lay in the {' or the '.join(sorted(lines))} of the first move {chance}"
        return game.failure("any square can be a mine", actual)
    squares = [place for place in never if not isinstance(place, str)]
    actual = f"{len(squares)} squares had no mine {chance}"
    return game.failure(
        "any square can be a mine", actual, boards={"never": game.map_of(squares, "x")}
    )

"""The check of where the mines fall."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, log
from statistics import mean

from minekit.classroom.checks.check import check
from minekit.classroom.checks.counting import showing
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.setting_up import took_a_later_choice
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.deals import read, trusted_picture
from minekit.classroom.playing.player import Player, broke
from minekit.classroom.playing.sweeping import begun, first_turn, sweep
from minekit.classroom.playing.trust import counted, counted_deal, is_one_board, numbers_of_mines
from minekit.classroom.results.verdicts import Blocked, Undetermined
from minekit.classroom.rules.position import Squares
from minekit.classroom.rules.terms import Rule, Verb
from minekit.model import Square

FALSE_ALARM = 1e-6
LINES = ("row", "column")
Place = Square | str  # or the row or the column of the first move


@check("random-placement")
def random_placement(player: Player) -> Iterator[Observation]:
    """Boards differ, and any square can be a mine."""
    deals = counted(player.subject)
    if 0 in numbers_of_mines(player.subject):
        raise Blocked(Rule.MINE_COUNT, "some boards have no mine")
    if is_one_board(player.subject):
        if not player.subject.runner.program.is_seeded or player.build.arguments:
            raise Undetermined("it deals the same board each time, which its arguments may ask for")
        if took_a_later_choice(deals[0].turn.step):
            raise Undetermined("it deals one board, but --start can make another choice for it")
        wrong = "other mines on each run", f"the same on {len(deals)} runs"
        yield broke(showing(deals[0]).failure(*wrong, None, deals[0].mines))
    yield Held("boards differ", deals[-1].start.step)
    if not deals[0].turn.opened or not player.dialect.is_fixed:  # what it opens is no mine
        yield _every_square(player)


def boards_to_miss_a_square(squares: int, mines: float) -> int:
    """After so many boards with no mine on some square, chance is no explanation.

    It allows for a square that gets only half its share, as beside a protected first move.
    """
    return ceil(log(FALSE_ALARM / squares) / log(1 - min(mines / squares, 1) / 2))


def _every_square(player: Player) -> Observation:
    """Deal until every place has had a mine."""
    deals, squares = counted(player.subject), player.dialect.drawing.squares
    never: set[Place] = {*squares, *LINES}
    enough = boards_to_miss_a_square(len(squares), mean(numbers_of_mines(player.subject)))
    missed: Counter[Place] = Counter()
    for board in range(4 * enough):
        # The longer a place stays clear, the less a picture is trusted to show it.
        by_play = max(missed.values(), default=0) > enough * 0.9
        for place, (tried, has_a_mine) in _look(player, board, never, by_play).items():
            missed[place] += tried
            if has_a_mine:
                never.remove(place)
                del missed[place]
        if not never:
            return Held(f"each square was a mine within {board + 1} boards")
        if gaps := [place for place in never if missed[place] >= enough]:
            return _never_a_mine(showing(deals[0]), gaps, never, board + 1)
    raise Blocked(Rule.DIGITS, f"{len(never)} squares could never be opened")


def _look(
    player: Player, board: int, places: set[Place], by_play: bool
) -> dict[Place, tuple[int, bool]]:
    """Give for each place how many of its squares were tried, and whether one may be a mine."""
    subject = player.subject
    if not player.dialect.is_fixed or (trusted_picture(subject) and not by_play):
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
    line = frozenset(square for square in start.drawing.squares if square[axis] == first[axis])
    return line - {first, *start.drawing.around(first)}


def _never_a_mine(game: Game, gaps: list[Place], never: set[Place], boards: int) -> Observation:
    expected = "any square can be a mine"
    chance = f"on any of {boards} boards, which is too many to be luck"
    if lines := [place for place in gaps if isinstance(place, str)]:
        actual = f"no mine lay in the {' or the '.join(sorted(lines))} of the first move {chance}"
        return broke(game.failure(expected, actual))
    squares = [place for place in never if isinstance(place, tuple)]
    actual = f"{len(squares)} squares had no mine {chance}"
    return broke(game.failure(expected, actual, boards={"never": game.map_of(squares, "x")}))

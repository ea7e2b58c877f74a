"""The check of where the mines fall."""

from collections.abc import Iterable, Iterator
from math import ceil, log
from statistics import mean

from minekit.classroom.checks.check import check
from minekit.classroom.checks.counting import wrong_deal
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.setting_up import took_a_later_choice
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.deals import Deal, read, trusted_picture
from minekit.classroom.playing.player import Player
from minekit.classroom.playing.sweeping import begun, first_turn, sweep
from minekit.classroom.playing.trust import counted, counted_deal, is_one_board, numbers_of_mines
from minekit.classroom.results.verdicts import Blocked, Undetermined
from minekit.classroom.rules.position import Squares
from minekit.classroom.rules.terms import Rule, Verb
from minekit.flag_game import count
from minekit.model import Square

FALSE_ALARM = 1e-6
LINES = ("row", "column")
UNSEEN = "some square was never seen to be a mine, but on some boards no first move was safe"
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
        yield wrong_deal(deals[0], "other mines on each run", f"the same on {len(deals)} runs")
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
    squares = player.dialect.drawing.squares
    enough = boards_to_miss_a_square(len(squares), mean(numbers_of_mines(player.subject)))
    # The places that have had no mine yet, with how often a square of theirs was tried
    misses: dict[Place, int] = dict.fromkeys([*squares, *LINES], 0)
    for board in range(4 * enough):
        # The longer a place stays clear, the less a picture is trusted to show it.
        by_play = max(misses.values()) > enough * 0.9
        if not (seen := _look(player, board, misses, by_play)):
            continue
        start, mines = seen
        for place in list(misses):
            tried = _squares_of(place, start)
            misses[place] += len(tried)
            if not tried or tried & mines:
                del misses[place]
        if not misses:
            return Held(f"each square was a mine within {board + 1} boards")
        if max(misses.values()) >= enough:
            if any(_ends_at_any_move(player.subject, each) for each in range(board)):
                raise Undetermined(UNSEEN)
            return _never_a_mine(counted(player.subject)[0], misses, enough, board + 1)
    raise Blocked(Rule.DIGITS, f"{len(misses)} squares could never be opened")


def _look(
    player: Player, board: int, places: Iterable[Place], by_play: bool
) -> tuple[Game, Squares] | None:
    """Give the start of a game on this board, and the squares that may be mines in these places."""
    subject = player.subject
    if not player.dialect.is_fixed or (trusted_picture(subject) and not by_play):
        dealt = counted_deal(subject, board)
        return (dealt.start, dealt.mines) if dealt else None
    if not (start := begun(subject, first_turn(subject, board))):
        return None
    wanted: set[Square] = set()
    for place in places:
        wanted |= _squares_of(place, start)
    played = read(subject, start, sweep(start, sorted(wanted)))
    return start, played.mines | played.unsure


def _ends_at_any_move(subject: Subject, board: int) -> bool:
    """Such a board is never seen, and it may be just the one with a mine in the missing place."""
    if not learn(subject).is_fixed:
        return False
    turn = first_turn(subject, board)
    return not turn.is_over and not begun(subject, turn)


def _squares_of(place: Place, start: Game) -> Squares:
    """It is no fault to spare the first move and its neighbours."""
    if not isinstance(place, str):
        return frozenset([place])
    if not start.action or start.action.verb is not Verb.OPEN:
        return frozenset()
    axis, first = LINES.index(place), start.square
    line = frozenset(square for square in start.drawing.squares if square[axis] == first[axis])
    return line - {first, *start.drawing.around(first)}


def _never_a_mine(dealt: Deal, misses: dict[Place, int], enough: int, boards: int) -> Observation:
    expected = "any square can be a mine"
    chance = f"on any of {boards} boards, which is too many to be luck"
    if lines := [line for line in sorted(LINES) if misses.get(line, 0) >= enough]:
        actual = f"no mine lay in the {' or the '.join(lines)} of the first move {chance}"
        return wrong_deal(dealt, expected, actual, boards={})
    squares = [place for place in misses if isinstance(place, tuple)]
    actual = f"{count(len(squares), 'square')} had no mine {chance}"
    return wrong_deal(dealt, expected, actual, boards={"never": dealt.start.map_of(squares, "x")})

"""Playing all the games of a comparison, or the one that was asked for."""

from collections.abc import Iterator
from contextlib import ExitStack

from minekit.classroom.comparing import plays
from minekit.classroom.comparing.acts import START
from minekit.classroom.comparing.comparison import Comparison, Finding, Which
from minekit.classroom.comparing.differences import (
    differences,
    has_one_board,
    is_final,
)
from minekit.classroom.comparing.findings import is_known, keep_what_is_new
from minekit.classroom.comparing.own_game import own_game
from minekit.classroom.comparing.plays import Play
from minekit.classroom.comparing.scenes import Scene, scenes_of
from minekit.classroom.comparing.sides import (
    CannotCompare,
    on_equal_terms,
    share_a_dialect,
    side_of,
    the_port,
    with_short_names,
)
from minekit.classroom.comparing.stands import InGame, at_the_start
from minekit.classroom.dialect.learning import learn
from minekit.classroom.languages.building import Setting
from minekit.classroom.languages.submission import Submission
from minekit.classroom.results.verdicts import (
    Failed,
    Undetermined,
)

BOARDS = 24  # on which every square is opened, if both programs deal them alike
MOST_HANGS = 2


def compared(
    submissions: list[Submission], setting: Setting, stack: ExitStack, which: Which
) -> Comparison:
    """Hold one program against the port, or the second against the first. Raises CannotCompare."""
    left, *others = [side_of(each, setting, stack) for each in submissions]
    left, right = with_short_names(left, others[0] if others else the_port(setting, stack))
    has_one_dialect = False
    if left.dialect and right.dialect and share_a_dialect(left.dialect, right.dialect):
        has_one_dialect, (left, right) = True, on_equal_terms(left, right)
    comparison = Comparison(left, right, has_one_dialect, suspect=len(others))
    try:
        if which.lines is not None:
            _in_one_game(comparison, which.lines)
        elif left.dialect and right.dialect:
            play_all(comparison, only=which.game)
        if which == Which():
            _by_the_checks(comparison)
    except (Failed, Undetermined) as obstacle:
        raise CannotCompare(left.name, obstacle) from None
    return comparison


def _in_one_game(comparison: Comparison, lines: list[str]) -> None:
    learn(comparison.left.subject)  # so that a fault which keeps it from being played is told
    learn(comparison.right.subject)
    if not comparison.has_one_dialect:
        raise Undetermined("the two take other lines, so one game cannot be typed into both")
    for act, pair in own_game(comparison.left.subject, comparison.right.subject, lines):
        comparison.has_other_boards |= bool(pair[0].was) and not has_one_board(pair)
        comparison.games = [(pair[0].step, pair[1].step)]
        found = differences(None, pair)
        for difference in found:
            if not is_known(comparison, act, difference):
                comparison.findings.append(Finding([act], difference))
        if is_final(found):
            break


def _by_the_checks(comparison: Comparison) -> None:
    """On one board, each program is the other's judge. On two, only the rules can judge a game."""
    if comparison.has_other_boards or not comparison.has_one_dialect:
        comparison.marked = [side.marked(comparison.has_one_dialect) for side in comparison.sides]
    elif comparison.suspect == 0 and comparison.findings:
        comparison.marked[0] = comparison.left.marked(is_set=True)


def play_all(comparison: Comparison, only: int | None = None, keeps_findings: bool = True) -> None:
    """The games have the same numbers on every run."""
    for game, (play, board, needs_one_board) in enumerate(_plays(comparison), 1):
        if sum(len(side.subject.runner.hangs) for side in comparison.sides) >= MOST_HANGS:
            comparison.unplayed["the rest, after a hang"] = None
            return
        if only not in (None, game) or (needs_one_board and comparison.has_other_boards):
            continue
        if scenes := list(scenes_of(comparison, play, board)):
            _record(
                comparison, game, scenes, is_shown=bool(only) or play in (plays.WON, plays.LOST)
            )
        if keeps_findings:
            keep_what_is_new(comparison, game, board, scenes)
    if only and comparison.findings:
        comparison.games = [comparison.findings[0].difference.steps]


def _plays(comparison: Comparison) -> Iterator[tuple[Play, int, bool]]:
    """Give each with its board, and whether it needs both programs to deal that alike."""
    subject = comparison.sides[1 - comparison.suspect].subject
    if not comparison.has_one_dialect:
        yield from ((plays.WON, 0, False), (plays.LOST, 0, False))
        return
    for play in [*plays.plays_for(subject), *plays.limits_for(subject)]:
        yield play, 0, False
    for board in range(BOARDS):
        yield plays.EVERY_SQUARE, board, True
    if isinstance(stand := START.make(at_the_start(subject)), InGame):
        yield from ((play, 0, True) for play in plays.scripts_for(subject, stand.position))


def _record(comparison: Comparison, game: int, scenes: list[Scene], is_shown: bool) -> None:
    last = scenes[-1].pair
    comparison.kinds[game] = {each.kind for scene in scenes for each in scene.differences}
    if is_shown:
        comparison.games.append((last[0].step, last[1].step))
    if not is_final(scenes[-1].differences):
        comparison.played_out.add(game)
        comparison.last_steps.append(last[comparison.suspect].step)

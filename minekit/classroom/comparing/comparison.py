"""Playing two programs side by side, and keeping the shortest dialogue for each difference."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from minekit.classroom.comparing import plays
from minekit.classroom.comparing.acts import FIRST_MOVE, START, Act, Seat, as_single_moves
from minekit.classroom.comparing.differences import (
    BEHAVIOUR,
    CRASH,
    DIALECT,
    WORDS,
    Difference,
    Pair,
    Steps,
    differences,
    has_one_board,
)
from minekit.classroom.comparing.own_game import own_game
from minekit.classroom.comparing.plays import Play
from minekit.classroom.comparing.sides import (
    CannotCompare,
    Side,
    on_equal_terms,
    share_a_dialect,
    side_of,
    the_port,
    with_short_names,
)
from minekit.classroom.dialect.learning import learn
from minekit.classroom.languages.building import Setting
from minekit.classroom.languages.submission import Submission
from minekit.classroom.results.verdicts import Failed, OutOfTime, Undetermined, Verdict

BOARDS = 24  # on which every square is opened, if both programs deal them alike
WITNESSES = 3  # boards that must show a difference, if they do not
MOST_HANGS = 2


class Finding(NamedTuple):
    act: Act
    difference: Difference
    also: list[str]  # other sorts of odd answer that show it


@dataclass
class Comparison:
    left: Side
    right: Side
    has_one_dialect: bool
    has_other_boards: bool = False
    findings: list[Finding] = field(default_factory=list)
    verdicts: tuple[dict[str, Verdict], dict[str, Verdict]] = ({}, {})
    games: list[Steps] = field(default_factory=list)  # the last steps of some whole games
    played: int = 0
    unplayed: dict[str, None] = field(default_factory=dict)  # in order


def compared(
    submissions: list[Submission], setting: Setting, lines: list[str] | None
) -> Comparison:
    """One program against the port, or two against each other. With `lines`, in just that game.

    Raises CannotCompare.
    """
    with ExitStack() as stack:
        left, *others = [side_of(each, setting, stack) for each in submissions]
        right = others[0] if others else the_port(setting, stack)
        left, right = with_short_names(left, right)
        if has_one_dialect := share_a_dialect(left, right):
            left, right = on_equal_terms(left, right)
        comparison = Comparison(left, right, has_one_dialect)
        try:
            if lines is None:
                _in_every_way(comparison, is_against_the_port=not others)
            else:
                _in_one_game(comparison, lines)
        except (Failed, Undetermined) as obstacle:
            raise CannotCompare(left.name, obstacle) from None
        return comparison


def _in_one_game(comparison: Comparison, lines: list[str]) -> None:
    for side in (comparison.left, comparison.right):
        learn(side.subject)
    if not comparison.has_one_dialect:
        raise Undetermined("the two take other lines, so one game cannot be typed into both")
    comparison.played = 1
    for act, pair in own_game(comparison.left.subject, comparison.right.subject, lines):
        comparison.has_other_boards |= bool(pair[0].was) and not has_one_board(pair)
        comparison.games = [(pair[0].step, pair[1].step)]
        found = differences(None, pair)
        for difference in found:
            if not _is_known(comparison, act, difference):
                comparison.findings.append(Finding(act, difference, []))
        if any(difference.is_final for difference in found):
            break


def _in_every_way(comparison: Comparison, is_against_the_port: bool) -> None:
    left, right = comparison.left, comparison.right
    if left.dialect and right.dialect:
        for play, board in _plays(comparison):
            if len(left.subject.runner.hangs) + len(right.subject.runner.hangs) >= MOST_HANGS:
                comparison.unplayed["the rest, after a hang"] = None
                break
            _compare(comparison, play, board)
    # On one board, each program is the other's judge. On two, only the rules can judge a game.
    if comparison.has_other_boards or not comparison.has_one_dialect:
        is_set = comparison.has_one_dialect
        comparison.verdicts = left.verdicts(is_set), right.verdicts(is_set)
    elif is_against_the_port and comparison.findings:
        comparison.verdicts = left.verdicts(True), {}


def _plays(comparison: Comparison) -> Iterator[tuple[Play, int]]:
    subject = comparison.left.subject
    if not comparison.has_one_dialect:
        yield from ((plays.WON, 0), (plays.LOST, 0))
        return
    for play in [*plays.plays_for(subject), *plays.limits_for(subject)]:
        yield play, 0
    for board in range(BOARDS):
        if comparison.has_other_boards:
            return
        yield plays.EVERY_SQUARE, board
        if board == 1 and (seat := START.make(Seat(subject, 0, subject.start()))) and seat.position:
            yield from ((play, 0) for play in plays.scripts_for(subject, seat.position))


def _compare(comparison: Comparison, play: Play, board: int) -> None:
    scenes = list(_scenes(comparison, play, board))
    comparison.played += bool(scenes)
    if play in (plays.WON, plays.LOST) and scenes:
        comparison.games.append((scenes[-1].pair[0].step, scenes[-1].pair[1].step))
    for scene in scenes:
        act = play[scene.index_]
        for difference in scene.differences:
            if not _is_known(comparison, act, difference):
                _keep(comparison, play[: scene.index_ + 1], board, scene, difference)


class Scene(NamedTuple):
    index_: int  # of its act in the play
    before: Pair
    pair: Pair
    differences: list[Difference]


def _scenes(comparison: Comparison, play: Play, board: int) -> Iterator[Scene]:
    """An act that either program cannot make there is made on neither."""
    subjects = comparison.left.subject, comparison.right.subject
    pair: Pair = (
        Seat(subjects[0], board, subjects[0].start(board)),
        Seat(subjects[1], board, subjects[1].start(board)),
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
        yield Scene(index, before, pair, found)
        if any(difference.is_final for difference in found):
            return


def _other_words(act: Act, pair: Pair) -> list[Difference]:
    steps = pair[0].step, pair[1].step
    does = "has its own words and moves", "has others"
    return [Difference(WORDS, DIALECT, does, steps)] if act is START else []


def _made(comparison: Comparison, act: Act, seat: Seat) -> Seat | None:
    try:
        return act.make(seat)
    except OutOfTime:
        raise
    except (Failed, Undetermined):
        comparison.unplayed[act.title] = None
        return None


def _is_known(comparison: Comparison, act: Act, difference: Difference) -> bool:
    """One cause is told once, with the other sorts of answer that show it."""
    for known in comparison.findings:
        if _has_one_cause(known, act, difference):
            if (
                act.oddity
                and known.act.oddity
                and act.oddity not in (known.act.oddity, *known.also)
            ):
                known.also.append(act.oddity)
            return True
    return False


def _has_one_cause(known: Finding, act: Act, difference: Difference) -> bool:
    if act.oddity and act.oddity == known.act.oddity:
        return known.difference.sign == BEHAVIOUR or difference.sign == WORDS
    if difference.is_final and act.oddity and known.act.oddity:
        return known.difference.kind == difference.kind and difference.kind.startswith(CRASH)
    return known.difference.kind == difference.kind


def _keep(comparison: Comparison, play: Play, board: int, scene: Scene, found: Difference) -> None:
    def shown_by(acts: Play, on: int) -> Difference | None:
        last = [each for each in _scenes(comparison, acts, on) if each.index_ == len(acts) - 1]
        alike = [each for at in last for each in at.differences if each.kind == found.kind]
        return alike[0] if alike else None

    if not has_one_board(scene.pair):  # then chance may be the cause
        others = [shown_by(play, board + more) for more in range(1, 2 * WITNESSES)]
        if sum(map(bool, others)) < WITNESSES:
            return
    elif moves := as_single_moves(play[-1], scene.before[0], scene.pair[0], found.steps[0]):
        with_one_move = [*play[:-1], moves[-1]]
        if shorter := shown_by(with_one_move, board):
            play, found = with_one_move, shorter
    for index in reversed(range(len(play) - 1)):
        fewer = play[:index] + play[index + 1 :]
        with suppress(Undetermined):
            if play[index] not in (START, FIRST_MOVE) and (shorter := shown_by(fewer, board)):
                play, found = fewer, shorter
    comparison.findings.append(Finding(play[-1], found, []))

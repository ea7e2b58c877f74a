"""Playing two programs side by side, and keeping the shortest dialogue for each difference."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from minekit.classroom.comparing import plays
from minekit.classroom.comparing.acts import AGAIN, FIRST_MOVE, START, Act, last_move_of
from minekit.classroom.comparing.differences import (
    BEHAVIOUR,
    CRASH,
    DIALECT,
    WORDS,
    Difference,
    Steps,
    differences,
    has_one_board,
    is_final,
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
from minekit.classroom.comparing.stands import InGame, Stand, Stands, at_the_start
from minekit.classroom.dialect.learning import learn
from minekit.classroom.languages.building import Setting
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marker import Marked
from minekit.classroom.reading.text import says
from minekit.classroom.results.verdicts import (
    FAIL,
    Failed,
    OutOfTime,
    Pointer,
    Undetermined,
    Verdict,
)
from minekit.classroom.rules.game import pattern_of
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.steps import Step

BOARDS = 24  # on which every square is opened, if both programs deal them alike
WITNESSES = 3  # boards that must show a difference, if they do not
MOST_HANGS = 2


class Which(NamedTuple):
    """The one game to compare, if not all."""

    lines: list[str] | None = None
    game: int | None = None


@dataclass(eq=False)
class Finding:
    play: Play  # its last act shows the difference
    difference: Difference
    game: int = 0  # the number of the play that it was cut from; 0 if the lines were given
    board: int = 0
    also: list[str] = field(default_factory=list)  # other sorts of odd answer that show it
    mend: Pointer | None = None
    printers: list[Pointer | None] = field(default_factory=lambda: [None, None])

    @property
    def act(self) -> Act:
        return self.play[-1]

    @property
    def rules(self) -> set[Rule | None]:
        """Give the rules that say what must happen here."""
        rules = {self.act.rule}
        if Rule.MARKS_MINE in rules:
            rules.add(Rule.FLAG)
        if AGAIN in self.play:
            rules.add(Rule.REPLAY)
        return rules


@dataclass
class Comparison:
    left: Side
    right: Side
    has_one_dialect: bool
    suspect: int = 1  # the side that is held against the other
    has_other_boards: bool = False
    findings: list[Finding] = field(default_factory=list)
    marked: list[Marked | None] = field(default_factory=lambda: [None, None])
    games: list[Steps] = field(default_factory=list)  # the last steps of some whole games
    kinds: dict[int, set[str]] = field(default_factory=dict)  # of the differences in each game
    played_out: set[int] = field(default_factory=set)  # the games that no difference cut short
    last_steps: list[Step] = field(default_factory=list)  # of the suspect, in those games
    unplayed: dict[str, None] = field(default_factory=dict)  # in order

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.left, self.right

    @property
    def verdicts(self) -> list[dict[str, Verdict]]:
        return [marked.verdicts if marked else {} for marked in self.marked]

    @property
    def is_judged(self) -> bool:
        """Tell whether one program is held against the port, and was marked."""
        return self.suspect == 0 and self.marked[0] is not None

    def is_open(self, finding: Finding) -> bool:
        """Tell whether a program may differ so from the port, and still keep the assignment."""
        rule, difference = finding.act.rule, finding.difference
        is_a_crash = difference.kind.startswith(CRASH) and rule and not finding.act.oddity
        if is_a_crash or not self.is_judged:
            return False
        failed = {name for name, each in self.verdicts[0].items() if each.status == FAIL}
        if difference.sign == BEHAVIOUR:
            return failed.isdisjoint(finding.rules)
        messages = self.left.subject.assignment.messages.values()
        is_required = any(says(pattern_of(each), difference.does[1]) for each in messages)
        return "wording" not in failed or not (is_required or "shows" in difference.does[1])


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
            if not _is_known(comparison, act, difference):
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
        if scenes := list(_scenes(comparison, play, board)):
            _record(
                comparison, game, scenes, is_shown=bool(only) or play in (plays.WON, plays.LOST)
            )
        if keeps_findings:
            _keep_what_is_new(comparison, game, board, scenes)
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


def _record(comparison: Comparison, game: int, scenes: list["Scene"], is_shown: bool) -> None:
    last = scenes[-1].pair
    comparison.kinds[game] = {each.kind for scene in scenes for each in scene.differences}
    if is_shown:
        comparison.games.append((last[0].step, last[1].step))
    if not is_final(scenes[-1].differences):
        comparison.played_out.add(game)
        comparison.last_steps.append(last[comparison.suspect].step)


def differences_in(comparison: Comparison, play: Play, board: int) -> list[Difference]:
    return [each for scene in _scenes(comparison, play, board) for each in scene.differences]


class Scene(NamedTuple):
    play: Play  # as far as its act
    before: Stands
    pair: Stands
    differences: list[Difference]


def _scenes(comparison: Comparison, play: Play, board: int) -> Iterator[Scene]:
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


def _is_known(comparison: Comparison, act: Act, difference: Difference) -> bool:
    """One cause is told once, with the other sorts of answer that show it."""
    for known in comparison.findings:
        if _has_one_cause(known, act, difference):
            if known.act.oddity and act.oddity not in ("", known.act.oddity, *known.also):
                known.also.append(act.oddity)
            return True
    return False


def _has_one_cause(known: Finding, act: Act, difference: Difference) -> bool:
    if act.oddity and act.oddity == known.act.oddity:
        return known.difference.sign == BEHAVIOUR or difference.sign == WORDS
    if difference.is_final and act.oddity and known.act.oddity:
        return known.difference.kind == difference.kind and difference.kind.startswith(CRASH)
    return known.difference.kind == difference.kind


def _keep_what_is_new(comparison: Comparison, game: int, board: int, scenes: list[Scene]) -> None:
    for scene in scenes:
        for difference in scene.differences:
            if not _is_known(comparison, scene.play[-1], difference):
                _keep(comparison, Finding(scene.play, difference, game, board), scene)


def _keep(comparison: Comparison, finding: Finding, scene: Scene) -> None:
    """Cut its play down to the acts that are needed."""
    play, found, board = finding.play, finding.difference, finding.board

    def shown_by(acts: Play, on: int) -> Difference | None:
        for scene in _scenes(comparison, acts, on):
            for difference in scene.differences:
                if (scene.play, difference.kind) == (acts, found.kind):
                    return difference
        return None

    if not has_one_board(scene.pair):  # then chance may be the cause
        others = [shown_by(play, board + more) for more in range(1, 2 * WITNESSES)]
        if sum(map(bool, others)) < WITNESSES:
            return
    elif move := last_move_of(play[-1], scene.before[0], scene.pair[0], found.steps[0]):
        with_one_move = [*play[:-1], move]
        if shorter := shown_by(with_one_move, board):
            play, found = with_one_move, shorter
    for index in reversed(range(len(play) - 1)):
        fewer = play[:index] + play[index + 1 :]
        with suppress(Undetermined):
            if play[index] not in (START, FIRST_MOVE) and (shorter := shown_by(fewer, board)):
                play, found = fewer, shorter
    comparison.findings.append(Finding(play, found, finding.game, board))

"""Finding where two programs differ: in one game that is shown whole, and in all the checks."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import boardgame
from minekit.classroom.checks import checks_of
from minekit.classroom.checks.counting import mines_on
from minekit.classroom.checks.marker import Marker
from minekit.classroom.comparing import scenes
from minekit.classroom.comparing.scenes import INVALID, Scene, Turn, played, screen_of
from minekit.classroom.comparing.side_by_side import BEHAVIOUR, Comparison, Section, differences
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import Build, Submission, python_program
from minekit.classroom.player.deals import Deal, Mines, deal
from minekit.classroom.player.failures import Seen
from minekit.classroom.player.game import Action, Game, Misplayed, Verb, new_game
from minekit.classroom.player.learning import learn, no_flag_found
from minekit.classroom.player.starting import learnt_subject
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.text import words_in
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Failed, Undetermined
from minekit.classroom.running.sandbox import Sandbox
from minekit.classroom.running.workspace import Workspace, scratch_folder
from minekit.formats.layouts import layout_of
from minekit.model import find

PORT = Path(boardgame.__file__).with_name("minesweeper.py")
NO_BEHAVIOUR = ("wording", "end-of-input")

# Gives the other side at its first move, for this seed and these mines.
Opposite = Callable[[int, Mines], tuple[Subject, Game]]


class CannotCompare(Exception):
    def __init__(self, submission: Submission, obstacle: Failed | Undetermined) -> None:
        super().__init__(submission.name)
        self.submission, self.evidence = submission, obstacle.evidence


def compared(submissions: list[Submission], setting: Setting) -> Comparison:
    """One program against the port, or two against each other. Raises CannotCompare."""
    with ExitStack() as stack:
        sides = [_Side(submission, setting, stack) for submission in submissions]
        try:
            return _against_the_port(*sides) if len(sides) == 1 else _against_each_other(*sides)
        except (Failed, Undetermined) as obstacle:
            raise CannotCompare(submissions[0], obstacle) from None


class _Side:
    def __init__(self, submission: Submission, setting: Setting, stack: ExitStack) -> None:
        self.name, self._setting, self._stack = submission.name, setting, stack
        try:
            build = stack.enter_context(built(submission, setting, []))
            self.subject = learnt_subject(build, setting, submission.told)
            if self.subject.is_a_guess_game and not learn(self.subject).flag:
                raise no_flag_found(self.subject)
            _first_deal(self.subject)
        except (Failed, Undetermined) as obstacle:
            raise CannotCompare(submission, obstacle) from None
        self.marker = Marker(self.subject)
        ids = [check.id for check in checks_of(setting.assignment) if check.id not in NO_BEHAVIOUR]
        self.statuses = {verdict.id: verdict.status for verdict in self.marker.verdicts(ids)}
        self.subject = self.marker.subject

    def itself(self, seed: int, mines: Mines) -> tuple[Subject, Game]:
        return self.subject, new_game(replace(self.subject, seed=seed), learn(self.subject), 0)

    def port(self, seed: int, mines: Mines) -> tuple[Subject, Game]:
        """With this program's mines. The port is tested against the model, and can be shown."""
        folder = self._stack.enter_context(scratch_folder(self._setting.scratch))
        rows = layout_of(*learn(self.subject).drawing.size, sorted(mines))
        (folder / "board.txt").write_text("\n".join(rows))
        options = ["--rules", self._setting.assignment.game, "--board", str(folder / "board.txt")]
        program = python_program(PORT, Workspace(folder / "run", {}, Sandbox()), *options)
        self._stack.enter_context(closing(program))
        patient = replace(self._setting, timeout=max(self._setting.timeout, 10))
        port = learnt_subject(Build([program]), patient, Told())
        return port, new_game(port, learn(port), 0)


def _against_the_port(side: _Side) -> Comparison:
    sections = _first_games(side, side.port, "the port")
    sections += _faults(side, side.port, "the port", dict.fromkeys(side.statuses, PASS))
    return Comparison(sections, _undecided(side))


def _against_each_other(one: _Side, other: _Side) -> Comparison:
    notes = _undecided(one) + _undecided(other)
    for side in (one, other):
        if failed := [name for name, status in side.statuses.items() if status == FAIL]:
            notes.append(f"{side.name} fails {', '.join(failed)}.")
    if _deal_alike(one.subject, other.subject):
        sections = _first_games(one, other.itself, other.name)
        sections += _faults(one, other.itself, other.name, other.statuses)
        for section in _faults(other, one.itself, one.name, one.statuses):
            sections.append(section.turned_round())
        return Comparison(sections, notes)
    notes.insert(0, "One seed gives them other boards, so each is held against the rules.")
    sections, words = [], []
    for side, rival in ((one, other), (other, one)):
        games = _first_games(side, side.port, "the rules")
        words.append(words_in("\n".join(line for own, _ in games[0].pairs for line in own.screen)))
        expected = {name: PASS if s == FAIL else s for name, s in rival.statuses.items()}
        found = games + _faults(side, side.port, "the rules", expected)
        sections += [section._replace(counts_words=False) for section in found]
    return Comparison(sections, notes, has_other_words=words[0] != words[1])


def _deal_alike(one: Subject, other: Subject) -> bool:
    dialects = learn(one), learn(other)
    if dialects[0].drawing.size != dialects[1].drawing.size:
        return False
    is_fixed = dialects[0].is_fixed and dialects[1].is_fixed
    return is_fixed and all(mines_on(one, board) == mines_on(other, board) for board in range(3))


def _undecided(side: _Side) -> list[str]:
    unknown = [name for name, status in side.statuses.items() if status == UNKNOWN]
    return [f"Of {side.name}, these could not be judged: {', '.join(unknown)}."] if unknown else []


def _first_deal(subject: Subject) -> Deal:
    for board in range(20):
        if (dealt := deal(subject, board)) and dealt.mines and len(dealt.safe()) > 2:
            return dealt
    raise Undetermined("no square could be shown to be a mine")


def _first_games(side: _Side, opposite: Opposite, name: str) -> list[Section]:
    """A game that is won. Then a loss or, if an invalid answer broke it, the same game."""
    subject, sections = side.subject, []
    for is_first in (True, False):
        dealt = _first_deal(subject)
        seed, turns = dealt.start.step.seed, scenes.first_game(subject, dealt, is_first)
        if not is_first and not subject.is_a_guess_game:
            turns = [turns[0], Action(Verb.OPEN, min(dealt.mines))]
        start = side.itself(seed, dealt.mines)[1] if learn(subject).is_fixed else dealt.start
        own = played(subject, start, turns, dealt.mines)
        theirs = played(*opposite(seed, dealt.mines), turns, dealt.mines)
        pairs = list(zip(own, theirs, strict=False))
        is_a_loss = not is_first and not subject.is_a_guess_game
        sections.append(Section(side.name, name, "", pairs[-1:] if is_a_loss else pairs))
        if subject.is_a_guess_game and own[-1].title != INVALID:
            break
    return sections


def _faults(side: _Side, opposite: Opposite, name: str, rival: dict[str, str]) -> list[Section]:
    sections = []
    for check, status in side.statuses.items():
        failure, pairs = side.marker.failures.get(check), []
        if isinstance(failure, Misplayed):
            pairs = _shortest(side, failure, opposite)
        if not pairs and status in (FAIL, ABSENT) and rival[check] == PASS:
            pairs = [_as_it_is_judged(side, check)]
        if pairs:
            sections.append(Section(side.name, name, check, pairs, counts_words=False))
    return sections


def _shortest(side: _Side, failure: Misplayed, opposite: Opposite) -> list[tuple[Scene, Scene]]:
    """The fewest of its moves that show a difference. Empty if its moves show none."""
    mines, game = find(failure.evidence.boards.get("mines", []), "*"), failure.game
    is_a_first_game = game.action and len(game.step.since()) == _lines_in(game)
    if not mines or not is_a_first_game or not game.dialect.is_fixed:
        return []
    starts = side.itself(game.step.seed, mines), opposite(game.step.seed, mines)

    def differing(turns: list[Turn]) -> list[tuple[Scene, Scene]]:
        pairs = list(zip(*(played(*start, turns, mines) for start in starts), strict=False))
        kinds = [kind for kind, _ in differences(pairs, "")]
        return pairs[: kinds.index(BEHAVIOUR) + 1] if BEHAVIOUR in kinds else []

    turns: list[Turn] = list(game.actions())
    turns.reverse()
    del turns[len(differing(turns)) :]
    # The first move of a flag game may be what lays the mines.
    for index in reversed(range(0 if side.subject.is_a_guess_game else 1, len(turns))):
        if differing(fewer := turns[:index] + turns[index + 1 :]):
            turns = fewer
    return differing(turns)


def _lines_in(game: Game) -> int:
    """How many steps a dialogue has if this game is its first."""
    root = game
    while root.before:
        root = root.before
    return 1 + len(game.dialect.set_up) + len(game.step.since(root.step))


def _as_it_is_judged(side: _Side, check: str) -> tuple[Scene, Scene]:
    """For a difference that no moves show, such as too few mines or a crash at a prompt."""
    evidence, failure = side.marker.verdict(check).evidence, side.marker.failures.get(check)
    screen = screen_of(failure.step.since()[-3:], True) if isinstance(failure, Seen) else []
    expected = evidence.expected or f"{check} holds"
    own = Scene(check, screen, evidence.actual or evidence.text, None, {})
    return own, Scene(check, [], expected, None, {})

"""Students' programs, from the copies that marking kept: played live, or marked again."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import reduce
from pathlib import Path

from minekit.classroom.dialect.starting import dialogue
from minekit.classroom.languages.building import Setting, built, with_a_jdk
from minekit.classroom.languages.jdk import Jdk
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking.container import Container
from minekit.classroom.marking.hand_ins import from_the_copy, marker_version
from minekit.classroom.marking.pool import Job, mark_one
from minekit.classroom.marking.wire import QUESTION
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.result import HandIn, Told
from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined
from minekit.classroom.review.desk import Desk
from minekit.classroom.rules.assignment import Assignment
from minekit.classroom.running.hosts import Program, Reply
from minekit.classroom.running.sandbox import CONTAINER, Sandbox
from minekit.classroom.running.steps import Step
from minekit.messages import UsageError

FORGOTTEN = 90  # seconds without a word from its page; a hidden tab may speak only once a minute
MOST_GAMES = 8
LONGEST_LINE = 1000
ENDED = "that game has ended"
Lines = list[str | None]  # None ends the input


class LiveGame:
    """A program that the teacher is typing to."""

    def __init__(self) -> None:
        self.heard = time.monotonic()
        self.step: Step | None = None
        self._recorded: Lines = []  # the dialogue of the evidence
        self._stop: Callable[[], None] = lambda: None
        self._ending, self._lock = ExitStack(), threading.Lock()
        self._is_open = True

    def start(
        self, submission: Submission, setting: Setting, evidence: Evidence, is_a_replay: bool
    ) -> Step:
        """A replay stops before its last line, so that the teacher sees the fault come."""
        with self._lock, _explained():
            self._expect_it_open()
            seed = secrets.randbelow(10**6) if evidence.seed is None else evidence.seed
            self._recorded = [each.typed for each in evidence.dialogue]
            lines = self._recorded[:-1] if is_a_replay else []
            self.step = self._begin(submission, replace(setting, seed=seed), evidence.main, lines)
            return self.step

    def type(self, line: str | None) -> Step:
        if line and (len(line) > LONGEST_LINE or not line.isprintable()):
            raise UsageError(f"type one line of plain text, of {LONGEST_LINE} characters at most")
        with self._lock, _explained():
            if not (self._is_open and self.step and self.step.waits):
                raise UsageError(ENDED)
            self.step = self.step.type(line)
            return self.step

    @property
    def has_known_mines(self) -> bool:
        """The evidence's map is known to be true only at the end of its own dialogue."""
        typed = [step.typed for step in self.step.since()[1:]] if self.step else []
        return bool(typed) and typed in (self._recorded, self._recorded[:-1])

    def close(self) -> None:
        """It does not wait for a program that loops."""
        self._is_open = False
        self._stop()
        with self._lock:
            self._ending.close()

    def _begin(self, submission: Submission, setting: Setting, main: str, lines: Lines) -> Step:
        program = self._ending.enter_context(_program_of(submission, setting, main))
        self._stop = program.stop
        self._expect_it_open()
        return dialogue(program, setting, setting.seed, lines)

    def _expect_it_open(self) -> None:
        if not self._is_open:
            raise UsageError(ENDED)


class ContainedGame(LiveGame):
    """Its steps are copies of those that _play() takes in a container."""

    def _begin(self, submission: Submission, setting: Setting, main: str, lines: Lines) -> Step:
        container = self._ending.enter_context(closing(Container(setting.sandbox)))
        self._stop = container.stop
        self._expect_it_open()

        def follow(before: Step | None, line: str | None) -> Step:
            if before:
                container.say([*(step.typed for step in before.since()[1:]), line])
            return Step(follow, setting.seed, before, line, container.hear({QUESTION: Reply})[1])

        container.begin(_play, [submission], setting, main, lines, None)
        return reduce(Step.type, lines, follow(None, None))


def _play(
    submissions: list[Submission],
    setting: Setting,
    main: str,
    lines: Lines,
    show: Callable[[Reply], Lines],
) -> None:
    """`show` gets a step, and gives all the lines that lead to the next one that is wanted."""
    with _explained(), _program_of(submissions[0], setting, main) as program:
        step = first = dialogue(program, setting, setting.seed, lines).since()[0]
        while True:
            step = reduce(Step.type, show(Reply(step.text, step.state, step.place)), first)


@contextmanager
def _program_of(submission: Submission, setting: Setting, main: str) -> Iterator[Program]:
    with built(submission, setting, []) as build:
        yield next((each for each in build.programs if each.name == main), build.programs[0])


class Programs:
    def __init__(self, desk: Desk, scratch: Path, sandbox: Sandbox) -> None:
        self._desk, self._scratch, self._sandbox = desk, scratch, sandbox
        self._games: dict[str, LiveGame] = {}
        self.progress: dict[str, str] = {}  # of each student who is being marked
        self.errors: dict[str, str] = {}  # why a marking was not kept
        self._jdk: Jdk | None = None
        self._ending, self._lock, self._closed = ExitStack(), threading.Lock(), threading.Event()
        threading.Thread(target=self._end_forgotten_games, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for name in list(self._games):
            self.end(name)
        self._ending.close()

    # ---- Playing ----

    def start(self, name: str, hand_in: HandIn, evidence: Evidence, is_a_replay: bool) -> Step:
        """The page names the game, so it can stop one that never answers. Raises UsageError."""
        for old in [*list(self._games)[: 1 - MOST_GAMES], name]:
            self.end(old)
        game = ContainedGame() if self._sandbox.kind == CONTAINER else LiveGame()
        self._games[name] = game
        submission = self._submission(hand_in, hand_in.inputs.told)
        return game.start(submission, self._setting(hand_in, submission), evidence, is_a_replay)

    def game(self, name: str) -> LiveGame:
        if not (game := self._games.get(name)):
            raise UsageError(ENDED)
        game.heard = time.monotonic()
        return game

    def end(self, name: str) -> None:
        if game := self._games.pop(name, None):
            game.close()

    def _end_forgotten_games(self) -> None:
        """A page says when it is left, but not if its browser is killed."""
        while not self._closed.wait(FORGOTTEN / 10):
            for name, game in list(self._games.items()):
                if time.monotonic() - game.heard > FORGOTTEN:
                    self.end(name)

    # ---- Marking again ----

    def mark_again(self, key: str) -> None:
        """Do it in the background. What is decided meanwhile is marked afterwards."""
        with self._lock:
            if key not in self.progress:
                self.progress[key] = "Learning how to play it"
                threading.Thread(target=self._mark_until_current, args=[key], daemon=True).start()

    def _mark_until_current(self, key: str) -> None:
        try:
            self._mark(self._desk.overview().people[key])
            while (grade := self._desk.overview().people[key]).awaits_marking:
                self._mark(grade)
        except (UsageError, OSError) as error:
            self.errors[key] = str(error)
        finally:
            del self.progress[key]

    def _mark(self, grade: Grade) -> None:
        hand_in, standing = grade.hand_in, grade.standing
        inputs = replace(hand_in.inputs, mended=standing.mended_checksum)
        told = standing.told.over(inputs.told) if standing.mended else standing.told
        submission = self._submission(replace(hand_in, inputs=inputs), told)
        ids = tuple(item.id for item in grade.scheme.checks)

        def report(doing: str) -> None:
            self.progress[hand_in.key] = doing

        result = mark_one(self._setting(hand_in, submission), Job(submission, ids), report)
        if self._closed.is_set():
            raise UsageError("its program was stopped")
        inputs = replace(inputs, told=submission.told, version=marker_version())
        self._desk.keep(hand_in, replace(result, inputs=inputs))

    # ---- From the kept copy to a program ----

    def _submission(self, hand_in: HandIn, told: Told) -> Submission:
        if submission := from_the_copy(self._desk.folder, hand_in, told):
            return submission
        raise UsageError("no copy of their program is kept, or it has been changed")

    def _setting(self, hand_in: HandIn, submission: Submission) -> Setting:
        roster = self._desk.overview().roster
        assignment = Assignment.with_terms(roster.rules)
        seed = hand_in.inputs.seed
        setting = Setting(assignment, self._scratch, seed, roster.timeout, self._sandbox)
        with self._lock:
            if submission.needs_jdk and not self._jdk:
                self._jdk = self._ending.enter_context(with_a_jdk(setting, [submission])).jdk
        return replace(setting, jdk=self._jdk)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (Failed, Undetermined) as obstacle:
        raise UsageError(obstacle.evidence.text) from None

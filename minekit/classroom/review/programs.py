"""Students' programs, from the copies that marking kept: played live, or marked again."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from minekit.classroom.languages.building import Setting, built, with_a_jdk
from minekit.classroom.languages.submission import Submission
from minekit.classroom.marking.hand_ins import from_the_copy, marker_version
from minekit.classroom.marking.submission import mark
from minekit.classroom.player.starting import dialogue
from minekit.classroom.results.result import HandIn, Told
from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined
from minekit.classroom.review.desk import Desk
from minekit.classroom.rules.assignment import Assignment
from minekit.classroom.running.sandbox import Sandbox
from minekit.classroom.running.steps import Step
from minekit.messages import UsageError

FORGOTTEN = 90  # seconds without a word from its page; a hidden tab may speak only once a minute
MOST_GAMES = 8
LONGEST_LINE = 1000


class LiveGame:
    """A program that the teacher is typing to."""

    def __init__(self, step: Step, ending: ExitStack) -> None:
        self.step, self.heard = step, time.monotonic()
        self._ending, self._lock = ending, threading.Lock()
        self._is_open = True

    def type(self, line: str | None) -> Step:
        if line and (len(line) > LONGEST_LINE or not line.isprintable()):
            raise UsageError(f"type one line of plain text, of {LONGEST_LINE} characters at most")
        with self._lock:
            if not (self._is_open and self.step.waits):
                raise UsageError("that game has ended")
            self.step = self.step.type(line)
            return self.step

    def close(self) -> None:
        with self._lock:
            self._is_open = False
            self._ending.close()


class Programs:
    def __init__(self, desk: Desk, scratch: Path, sandbox: Sandbox) -> None:
        self._desk, self._scratch, self._sandbox = desk, scratch, sandbox
        self._games: dict[str, LiveGame] = {}
        self.progress: dict[str, str] = {}  # of each student who is being marked
        self.errors: dict[str, str] = {}  # why a marking was not kept
        self._with_a_jdk: Setting | None = None
        self._ending, self._lock, self._closed = ExitStack(), threading.Lock(), threading.Event()
        threading.Thread(target=self._end_forgotten_games, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for name in list(self._games):
            self.end(name)
        self._ending.close()

    # ---- Playing ----

    def start(self, hand_in: HandIn, evidence: Evidence, lines: list[str | None]) -> str:
        """The name of a new game, after these lines on that seed. Raises UsageError."""
        for oldest in list(self._games)[: 1 - MOST_GAMES]:
            self.end(oldest)
        submission = self._submission(hand_in, hand_in.inputs.told)
        setting, name = self._setting(hand_in, submission), secrets.token_hex(8)
        with _explained(), ExitStack() as stack:
            programs = stack.enter_context(built(submission, setting, [])).programs
            program = next((each for each in programs if each.name == evidence.main), programs[0])
            seed = setting.seed if evidence.seed is None else evidence.seed
            step = dialogue(program, setting, seed, lines)
            self._games[name] = LiveGame(step, stack.pop_all())
        return name

    def game(self, name: str) -> LiveGame:
        if not (game := self._games.get(name)):
            raise UsageError("that game has ended")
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

    def mark_again(self, hand_in: HandIn, told: Told) -> None:
        """In the background. Raises UsageError."""
        submission = self._submission(hand_in, told)
        if hand_in.key in self.progress:
            raise UsageError("this student is being marked already")
        self.progress[hand_in.key] = "Learning how to play it"
        self.errors.pop(hand_in.key, None)
        threading.Thread(target=self._mark, args=[hand_in, submission], daemon=True).start()

    def _mark(self, hand_in: HandIn, submission: Submission) -> None:
        ids = tuple(item.id for item in self._desk.overview().roster.scheme.checks)

        def report(check: str) -> None:
            self.progress[hand_in.key] = f"Check {ids.index(check) + 1} of {len(ids)}: {check}"

        try:
            result = mark(submission, self._setting(hand_in, submission), ids, report)
            inputs = replace(hand_in.inputs, told=submission.told, version=marker_version())
            if not self._closed.is_set():  # or else its program was killed under it
                self._desk.keep(hand_in, replace(result, inputs=inputs))
        except (UsageError, OSError) as error:
            self.errors[hand_in.key] = str(error)
        finally:
            del self.progress[hand_in.key]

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
            if submission.needs_jdk and not self._with_a_jdk:
                self._with_a_jdk = self._ending.enter_context(with_a_jdk(setting, [submission]))
        return replace(setting, jdk=self._with_a_jdk.jdk if self._with_a_jdk else None)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (Failed, Undetermined) as obstacle:
        raise UsageError(obstacle.evidence.text) from None

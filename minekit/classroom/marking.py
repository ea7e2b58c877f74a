"""Running every check on one submission, so that one fault fails only its own check."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from minekit.classroom.guess.checks import board, endings, hint, moves
from minekit.classroom.guess.checks.invalid_input import invalid_input
from minekit.classroom.guess.checks.wording import wording
from minekit.classroom.guess.examiner import Examiner, Limits
from minekit.classroom.guess.trials import Trials
from minekit.classroom.running import procfs
from minekit.classroom.running.java import SeedPatch
from minekit.classroom.running.submission import Submission
from minekit.classroom.verdicts import (
    FAIL,
    PASS,
    UNKNOWN,
    Failed,
    HintFailed,
    Marks,
    Undetermined,
    Verdict,
    WrongGame,
)

# In the order of running: the later ones draw on what the earlier ones saw.
CHECKS: dict[str, Callable[[Trials], str]] = {
    "board-size": board.board_size,
    "hint": hint.hint,
    "digits": moves.digits,
    "marks-mine": moves.marks_mine,
    "win": moves.win,
    "no-early-win": moves.no_early_win,
    "lose": moves.lose,
    "replay": endings.replay,
    "quit": endings.quit_,
    "invalid-input": invalid_input,
    "mine-count": board.mine_count,
    "random-placement": board.random_placement,
    "end-of-input": endings.end_of_input,
    "wording": wording,
}
IDS = [
    "starts", "board-size", "mine-count", "random-placement", "hint", "digits", "marks-mine", "win",
    "no-early-win", "lose", "invalid-input", "replay", "quit", "wording", "end-of-input",
]  # fmt: skip
RELY_ON_THE_HINT = ["digits", "marks-mine", "win", "no-early-win", "lose", "replay"]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="minekit-", ignore_cleanup_errors=True) as folder:
        try:
            yield Path(folder)
        finally:
            procfs.kill_strays(Path(folder))


@contextmanager
def started(submission: Submission, limits: Limits, patch: SeedPatch) -> Iterator[Trials]:
    """The submission's first main program that reaches a board. Raises if there is none."""
    with scratch_folder() as scratch:
        objections: list[Exception] = []
        for program in submission.programs(scratch, patch):
            trials = Trials(Examiner(program, limits))
            try:
                try:
                    board.starts(trials)
                except (Failed, Undetermined) as objection:
                    objections.append(objection)
                    continue
                yield trials
                return
            finally:
                trials.examiner.close()
        raise objections[0]


def mark(submission: Submission, limits: Limits, patch: SeedPatch) -> Marks:
    notes: list[str] = []
    try:
        with started(submission, limits, patch) as trials:
            found = {"starts": Verdict("starts", PASS, "it reaches a board")}
            found |= {name: _verdict(name, trials) for name in CHECKS}
            _discount_what_the_hint_spoilt(trials, found)
            if limits.seed is not None and not _is_repeatable(trials):
                notes.append("--seed could not fix its boards, so its marks may vary between runs")
    except Failed as failure:
        found = {name: Verdict(name, UNKNOWN, "it does not start") for name in IDS}
        found["starts"] = Verdict("starts", FAIL, str(failure))
    except (Undetermined, OSError) as doubt:
        found = {name: Verdict(name, UNKNOWN, str(doubt)) for name in IDS}
    return Marks(submission.name, [found[name] for name in IDS], notes)


def _verdict(name: str, trials: Trials) -> Verdict:
    try:
        return Verdict(name, PASS, CHECKS[name](trials))
    except WrongGame:
        raise
    except HintFailed as failure:
        if name == "hint":
            return Verdict(name, FAIL, str(failure))
        return Verdict(name, UNKNOWN, "its hint does not work, so its mines are not known")
    except Failed as failure:
        return Verdict(name, FAIL, str(failure))
    except Undetermined as doubt:
        return Verdict(name, UNKNOWN, str(doubt))
    except (LookupError, ValueError, AssertionError) as surprise:  # it must not stop the class
        return Verdict(name, UNKNOWN, f"the checker could not follow this program: {surprise!r}")


def _discount_what_the_hint_spoilt(trials: Trials, found: dict[str, Verdict]) -> None:
    """The mines are read off the hint, so a faulty hint puts other failures in doubt."""
    doubted = RELY_ON_THE_HINT if trials.hint_spoils else []
    if trials.swept.hidden_mine:
        found["hint"] = Verdict("hint", FAIL, str(trials.swept.hidden_mine))
        doubted = [*RELY_ON_THE_HINT, "mine-count", "invalid-input"]
    for name in doubted:
        if found[name].status == FAIL:
            found[name] = Verdict(
                name, UNKNOWN, "its faulty hint may be the cause of what was seen"
            )


def _is_repeatable(trials: Trials) -> bool:
    try:
        return trials.examiner.is_repeatable()
    except (Failed, Undetermined):
        return False

"""What a check can conclude, and its evidence."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

PASS, FAIL, UNKNOWN, ABSENT = "pass", "fail", "unknown", "absent"


class Exchange(NamedTuple):
    prompt: str
    typed: str | None  # None ends the input
    said: str = ""  # its other messages before the prompt, each with a line break


class Pointer(NamedTuple):
    """A line of the student's own source, and what there is to say of it."""

    place: str
    code: str
    sentence: str
    edit: tuple[str, ...] = ()  # that was proved to mend the fault, as lines with - and +
    others: tuple[str, ...] = ()  # places where an edit does so as well


@dataclass(frozen=True)
class Evidence:
    """Fields, of which only a report makes sentences. Most verdicts need only `text`."""

    text: str = ""  # what was seen, or what would settle it
    expected: str = ""
    actual: str = ""
    also: tuple[tuple[str, str], ...] = ()  # more pairs of expected and actual
    square: tuple[int, int] | None = None  # the one at fault: (row, column), from 0
    square_name: str = ""  # as this program's user types it
    boards: dict[str, list[str]] = field(default_factory=dict)  # each map, in rows
    dialogue: tuple[Exchange, ...] = ()
    printed: tuple[str, ...] = ()  # in answer to its last line
    printed_answers: int = 0  # how many of the last answers `printed` goes back over
    board_lines: tuple[int, ...] = ()  # those of `printed` that hold its last board, from the end
    place: str = ""  # of a crash or a hang, as in Boardgame.java:78
    code: str = ""  # that line of the source
    cause: str = ""  # the likely one, where the behaviour proves a pattern
    blocked_by: str = ""  # the check whose fault keeps this one from being decided
    is_cut_short: bool = False  # by the clock, so that another run may decide it
    seed: int | None = None  # with the dialogue, it brings the failure back
    main: str = ""  # which program was played, if there are several
    tell: tuple[str, ...] = ()  # options for the teacher to complete, if it could not be played
    line: Pointer | None = None
    mended: tuple[str, ...] = ()  # the places that were mended in the copy that was judged

    @property
    def mend(self) -> Pointer | None:
        """Give the line if it is the proved cause."""
        return self.line if self.line and self.line.edit else None


@dataclass(frozen=True)
class Verdict:
    id: str
    status: str
    evidence: Evidence


def blocked(by: str, fault: Evidence) -> Evidence:
    """Give the evidence of a check whose game was stopped by this fault of another check's."""
    return replace(fault, text="its game stopped before it could be checked", blocked_by=by)


class Failed(Exception):
    """The program was seen to break the check."""

    def __init__(self, evidence: Evidence) -> None:
        super().__init__(evidence)
        self.evidence = evidence


class Undetermined(Exception):
    """The check could not be decided. The message is the reason."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.evidence = Evidence(why)


class NotUnderstood(Undetermined):
    """The teacher may see how it is played, and can tell the marker."""

    def __init__(self, evidence: Evidence) -> None:
        super().__init__(evidence.text)
        self.evidence = evidence


class Blocked(Undetermined):
    """The program never came to what a check needs. That is the subject of the check `by`."""

    def __init__(self, by: str, why: str) -> None:
        super().__init__(why)
        self.evidence = Evidence(why, blocked_by=by)


class OutOfTime(Undetermined):
    def __init__(self) -> None:
        why = "time ran out first; mark it again, on a quieter machine or with a larger --timeout"
        super().__init__(why)
        self.evidence = Evidence(why, is_cut_short=True)


class Unrepeatable(Undetermined):
    def __init__(self) -> None:
        super().__init__(
            "its boards cannot be fixed by a seed, so its mines cannot be found by replaying; give "
            "its Java or Python source, drawing on the language's usual random numbers"
        )


class WrongGame(Undetermined):
    def __init__(self, rules: str) -> None:
        super().__init__(f"this looks like the {rules} game: give --rules {rules}")
        self.rules = rules

"""What is known of two programs: the games that were played, and each difference."""

from dataclasses import dataclass, field
from typing import NamedTuple

from minekit.classroom.comparing.acts import AGAIN, Act
from minekit.classroom.comparing.differences import (
    BEHAVIOUR,
    CRASH,
    Difference,
    Steps,
)
from minekit.classroom.comparing.plays import Play
from minekit.classroom.comparing.sides import (
    Side,
)
from minekit.classroom.marker import Marked
from minekit.classroom.reading.text import says
from minekit.classroom.results.verdicts import (
    FAIL,
    Pointer,
    Verdict,
)
from minekit.classroom.rules.game import pattern_of
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.steps import Step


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

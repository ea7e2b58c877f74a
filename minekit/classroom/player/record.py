"""What has been seen of one program: the situations that it got right, and the rules it broke."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from minekit.classroom.player.failures import Seen
from minekit.classroom.player.game import Game
from minekit.classroom.results.verdicts import Absent, Failed, OutOfTime, Undetermined, Unrepeatable
from minekit.classroom.rules.position import Script
from minekit.classroom.rules.terms import Rule, Situation
from minekit.classroom.running.steps import Step
from minekit.model import Square


@dataclass(eq=False)
class Habits:
    """How this program goes about what the rules leave open, or gets wrong elsewhere."""

    floods: bool = False
    misaims: bool = False  # a move lands on another square than the one that it names
    floods_too_far: bool = False
    keeps_flags: bool = False  # none can be lifted, which is a fault that causes no other
    was_misled: bool = False  # play has shown a picture of the mines to be wrong
    way: Script | None = None  # in which it is won
    flags_win: bool = True  # whether flagging every mine is enough, for all that is known
    wins: list[Game] = field(default_factory=list)
    full_count: int | None = None  # of mines, if some boards have it and others do not
    promised_count: int | None = None  # if some boards do not have it


@dataclass
class Record:
    seen: Counter[Situation] = field(default_factory=Counter)
    waived: set[Situation] = field(default_factory=set)  # that this program was shown not to have
    said: dict[Rule, str] = field(default_factory=dict)  # what was seen, beside any situation
    broken: dict[Rule, Failed] = field(default_factory=dict)  # the first failure of each
    doubts: dict[Rule, Undetermined] = field(default_factory=dict)
    lacks: dict[Rule, Absent] = field(default_factory=dict)
    blocked: dict[Rule, Rule] = field(default_factory=dict)  # it went wrong, through another fault
    hindered: dict[Rule, Rule] = field(default_factory=dict)  # another fault cut a trial short
    tainted: dict[Rule, Rule] = field(default_factory=dict)  # as `blocked`, but trials go on
    kinds: dict[str, Rule] = field(default_factory=dict)  # of failure, and the rule that has each
    spoiler: Rule | None = None  # a fault under which no other move can be judged
    wrong_squares: list[Square] = field(default_factory=list)  # that broke `digits`
    refusals: list[tuple[Step, Step]] = field(default_factory=list)  # a bad line, and the answer
    habits: Habits = field(default_factory=Habits)

    def is_news(self, rule: Rule) -> bool:
        return rule not in self.broken and rule not in self.blocked

    def may_cause_others(self, rule: Rule) -> bool:
        return rule in self.broken and not (rule is Rule.FLAG and self.habits.keeps_flags)

    def breach(self, rule: Rule, failure: Failed, spoils: bool = False) -> None:
        """One cause is reported once."""
        kind = failure.kind if isinstance(failure, Seen) else ""
        first = self.kinds.setdefault(kind, rule) if kind else rule
        if (first, rule) == (Rule.FLOOD, Rule.DIGITS):  # a flood counts mines as any opening does
            self.kinds[kind] = rule
            self.blame(first, rule)
        elif first is not rule and not spoils:
            self.blocked.setdefault(rule, first)
            return
        if spoils and not self.spoiler:
            self.spoiler, self.broken[rule] = rule, failure
        self.broken.setdefault(rule, failure)

    def blame(self, rule: Rule, cause: Rule) -> None:
        """What was held against one rule is only a symptom of a fault under another."""
        self.broken.pop(rule, None)
        self.blocked[rule] = cause
        if self.spoiler is rule:
            self.spoiler = cause

    @contextmanager
    def trying(self, rule: Rule) -> Iterator[None]:
        """One obstacle ends only the trial that met it: a later one may still decide the rule."""
        try:
            yield
        except (OutOfTime, Unrepeatable):
            raise
        except Failed as failure:
            own = failure.rule if isinstance(failure, Seen) and failure.rule else rule
            self.breach(own, failure, isinstance(failure, Seen) and failure.spoils)
            if own is not rule:
                self.blocked.setdefault(rule, own)
        except Absent as lack:
            self.lacks[rule] = lack
        except Undetermined as doubt:
            self.doubts.setdefault(rule, doubt)

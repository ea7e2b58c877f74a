"""What a teacher has set: the game, its size, its words and what each check is worth."""

from dataclasses import dataclass, field, replace
from typing import Any

from minekit.classroom.rules.flag import FlagRules
from minekit.classroom.rules.game import Rules, Span
from minekit.classroom.rules.guess import GuessRules

GAMES: dict[str, Rules] = {"guess": GuessRules(), "flag": FlagRules()}


@dataclass(frozen=True)
class Assignment:
    rules: Rules
    spans: dict[str, Span]  # of rows, columns and mines
    messages: dict[str, str]
    symbols: dict[str, str]
    classes: dict[str, str]
    leave_out: tuple[str, ...] = ()  # checks
    points: dict[str, float] = field(default_factory=dict)  # where they are not the check's own
    is_set: bool = False  # by a teacher, so that the whole of it is marked
    by_hand: dict[str, float] = field(default_factory=dict)  # points that only a person can give
    win: str = "any"  # what must win, as a key of WAYS
    late_penalty: float | str = 0  # points, or a share of the maximum such as "10%"
    mends: bool = True  # whether the line of each fault is looked for, and the marker plays on
    show_lines: bool = True  # to students

    @property
    def game(self) -> str:
        return self.rules.name

    @property
    def terms(self) -> dict[str, Any]:
        """Give all that a verdict depends on, as JSON has it."""
        spans = {name: list(span) for name, span in self.spans.items()}
        terms = {"game": self.game, "spans": spans, "messages": self.messages}
        for name in ("symbols", "classes", "leave_out", "win", "mends"):
            if getattr(self, name) != getattr(built_in(self.game, self.is_set), name):
                terms[name] = list(self.leave_out) if name == "leave_out" else getattr(self, name)
        return terms | {"is_set": self.is_set}

    @classmethod
    def with_terms(cls, terms: dict[str, Any]) -> "Assignment":
        own = {name: value for name, value in terms.items() if name != "game"}
        own["spans"] = {name: (low, high) for name, (low, high) in terms["spans"].items()}
        own["leave_out"] = tuple(terms.get("leave_out", ()))
        return replace(built_in(terms["game"], terms["is_set"]), **own)

    @property
    def size(self) -> tuple[int, int]:
        return self.spans["rows"][0], self.spans["columns"][0]

    @property
    def mines(self) -> int:
        return self.spans["mines"][0]

    def fixes(self, name: str) -> bool:
        """Tell whether it allows only one number of rows, columns or mines."""
        return self.spans[name][0] == self.spans[name][1]


def built_in(game: str, is_set: bool = False) -> Assignment:
    rules = GAMES[game]
    words = dict(rules.messages), dict(rules.symbols), dict(rules.classes)
    ours = Assignment(rules, dict(rules.spans), *words, is_set=is_set, win=rules.win)
    if is_set:
        return replace(ours, points=dict.fromkeys(rules.advice, 0))
    return ours if rules.flags_are_guesses else replace(ours, win="any")

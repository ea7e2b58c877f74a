"""What a teacher has set: the game, its size, its messages and what each check is worth."""

from dataclasses import dataclass, field
from typing import Any

from boardgame import NUMBER_OF_MINES, SIZE
from minekit.flag_game import HIGHEST, LOWEST

Span = tuple[int, int]  # lowest and highest; they differ if the program asks for the number

MESSAGES = {
    "guess": {
        "greeting": "Minesweeper Game!",
        "play": "Will you be playing today? (y/n) :",
        "hint": "Would you like a hint? (y/n):",
        "row": "Enter a row number:",
        "column": "Enter a column number:",
        "mine": "Does row {row} and column {column} have a mine? (y/n):",
        "invalid": "Please try again",
        "won": "You won",
        "lost": "You lost",
        "thanks": "Thanks for playing.",
        "again": "Would you like to play again? (y/n):",
        "goodbye": "Thank you!",
    },
    "flag": {
        "start": "",  # the assignment has its prompts only in a garbled example
        "move": "",
        "won": "Congratulations! You win! Do you want to replay (Y/N)?",
        "lost": "Sorry, you lose! Do you want to replay (Y/N)?",
    },
}


@dataclass(frozen=True)
class Assignment:
    game: str
    spans: dict[str, Span]  # of rows, columns and mines
    messages: dict[str, str]
    points: dict[str, float] = field(default_factory=dict)  # where they are not the check's own
    is_set: bool = False  # by a teacher, so that the whole of it is marked
    by_hand: dict[str, float] = field(default_factory=dict)  # points that only a person can give
    late_penalty: float | str = 0  # points, or a share of the maximum such as "10%"

    @property
    def rules(self) -> dict[str, Any]:
        """All that a verdict depends on, as JSON has it."""
        spans = {name: list(span) for name, span in self.spans.items()}
        return {"game": self.game, "spans": spans, "messages": self.messages, "is_set": self.is_set}

    @classmethod
    def with_rules(cls, rules: dict[str, Any]) -> "Assignment":
        spans = {name: (low, high) for name, (low, high) in rules["spans"].items()}
        return cls(rules["game"], spans, rules["messages"], is_set=rules["is_set"])

    @property
    def size(self) -> tuple[int, int]:
        return self.spans["rows"][0], self.spans["columns"][0]

    @property
    def mines(self) -> int:
        return self.spans["mines"][0]


def built_in(game: str, is_set: bool = False) -> Assignment:
    fixed = {"rows": SIZE, "columns": SIZE, "mines": NUMBER_OF_MINES}
    spans = {name: (n, n) if game == "guess" else (LOWEST, HIGHEST) for name, n in fixed.items()}
    return Assignment(game, spans, dict(MESSAGES[game]), is_set=is_set)

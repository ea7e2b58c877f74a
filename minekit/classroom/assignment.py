"""What a teacher has set: the game, its size, its messages and what each check is worth."""

from dataclasses import dataclass, field

from boardgame import NUMBER_OF_MINES, SIZE

GUESS_MESSAGES = {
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
}


@dataclass(frozen=True)
class Assignment:
    game: str = "guess"
    rows: int = SIZE
    columns: int = SIZE
    mines: int = NUMBER_OF_MINES
    messages: dict[str, str] = field(default_factory=GUESS_MESSAGES.copy)

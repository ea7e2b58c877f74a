"""What the options chose."""

from typing import NamedTuple


class Settings(NamedTuple):
    """Checked already. The flag game asks for a size or number of mines that is None."""

    rules: str = "guess"
    rows: int | None = None
    columns: int | None = None
    mines: int | None = None
    seed: int | None = None
    hints: str | None = None
    safe_start: bool = False
    no_guess: bool = False
    layout: list[str] | None = None  # of a given board, as rows of * and .
    save: str | None = None
    screen: bool = False

    @property
    def is_fair(self) -> bool:
        return self.safe_start or self.no_guess

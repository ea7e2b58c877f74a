"""The caller's functions that reach a board, and whose fault it is when one of them raises."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from traceback import extract_tb
from typing import Any

from minekit.model import Square
from minekit.testing.faults import foreign, raised

BOOLEANS = ("bool", "bool_")  # Python's and NumPy's


class AdapterError(TypeError):
    """A mistake in the caller's own function. It says nothing about the board."""

    def __init__(self, role: str, cause: str) -> None:
        super().__init__(f"The mistake is in your adapter, at {role}=, not in the board. {cause}")


@dataclass(frozen=True)
class Adapter:
    functions: dict[str, Callable[..., Any]]  # by their role, such as make or mines
    floods: bool
    file: str  # where the adapter was written; none if it is ours, and so cannot be at fault
    takes_a_size: bool = True  # whether `make` does
    # How a fault's story names the board, and the lines that make one
    title: str = "The board"
    making: tuple[str, ...] = ("{name} = make{size}",)

    @property
    def name(self) -> str:
        """Tell this board from others in Hypothesis's database."""
        return f"{self.file} {self.title} {getattr(self.functions['make'], '__qualname__', '')}"

    def call(self, role: str, *arguments: Any) -> Any:
        """An exception of the board's comes through as it is."""
        function = self.functions[role]
        try:
            answer = function(*arguments)
            if role in ("mines", "opened", "flagged") and isinstance(answer, Iterable):
                # A generator runs only now.
                return [list(each) if isinstance(each, Iterator) else each for each in answer]
            return answer
        except Exception as error:
            if not self.file or self._reached_the_board(function, error):
                raise
            raise AdapterError(role, raised(error)) from error

    def _reached_the_board(self, function: Callable[..., Any], error: Exception) -> bool:
        frames = foreign(extract_tb(error.__traceback__))
        if not self._is_glue(function):
            return bool(frames)  # with none, the arguments did not fit
        # A name in angle brackets is a lambda or a comprehension.
        return any(
            frame.filename != function.__code__.co_filename
            or not (frame.name == function.__name__ or frame.name.startswith("<"))
            for frame in frames
        )

    def _is_glue(self, function: Callable[..., Any]) -> bool:
        """Was it written for the test, or is it a class, method or function of the board's?"""
        if not inspect.isfunction(function):
            return False
        if function.__name__ == "<lambda>":
            return True
        is_method = "." in function.__qualname__.rpartition("<locals>.")[2]
        return not is_method and function.__code__.co_filename == self.file


def as_squares(role: str, answer: Any, rows: int, columns: int) -> list[Square]:
    """Read (row, column) pairs, or a grid of True and False."""
    try:
        if answer and all(type(cell).__name__ in BOOLEANS for row in answer for cell in row):
            if role == "opened" and (len(answer), len(answer[0])) != (rows, columns):
                raise AdapterError(role, f"Its grid should have {rows} rows of {columns}.")
            return [(r, c) for r, row in enumerate(answer) for c, cell in enumerate(row) if cell]
        return [(row.__index__(), column.__index__()) for row, column in answer or []]
    except (AttributeError, TypeError, ValueError):
        cause = "It should give (row, column) pairs of whole numbers, "
        cause += f"or a grid of True and False, not {answer!r:.80}"
        raise AdapterError(role, cause) from None

"""The caller's functions that reach a board, and whose fault it is when one of them raises."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from traceback import extract_tb
from typing import Any

from minekit.model import Square
from minekit.testing.faults import foreign, raised


class AdapterError(TypeError):
    """A mistake in the caller's own function. It says nothing about the board."""

    def __init__(self, role: str, cause: str) -> None:
        super().__init__(f"The mistake is in your adapter, at {role}=, not in the board. {cause}")


@dataclass(frozen=True)
class Adapter:
    functions: dict[str, Callable[..., Any]]  # by their role: make, mines, digit, open, opened
    floods: bool
    file: str  # where the adapter was written

    def call(self, role: str, *arguments: Any) -> Any:
        """An exception of the board's comes through as it is."""
        function = self.functions[role]
        try:
            answer = function(*arguments)
            if role in ("mines", "opened") and isinstance(answer, Iterable):
                return list(answer)  # a generator runs only now
            return answer
        except Exception as error:
            if self._reached_the_board(function, error):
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


def as_squares(role: str, answer: Any) -> list[Square]:
    try:
        squares = [(row, column) for row, column in answer or []]
        return [(row.__index__(), column.__index__()) for row, column in squares]
    except (AttributeError, TypeError, ValueError):
        cause = f"It should give (row, column) pairs of whole numbers, not {answer!r:.80}"
        raise AdapterError(role, cause) from None

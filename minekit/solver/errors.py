"""The two ways in which solving can end without an answer."""

WORK = 4_000_000  # steps of about a microsecond


class ImpossiblePosition(ValueError):
    """No layout of mines fits the position."""


class TooHard(Exception):
    """The solver has used up its budget of work."""


class Budget:
    """Work is counted in steps, not seconds, so that every machine gives the same answer."""

    def __init__(self, steps: int = WORK) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooHard("the position is too hard to count exactly within the budget of work")

"""Advice in words, and in the coordinates of the game that `rules` names."""

from minekit.solver.advice import Advice, Clue
from minekit.solver.grid import Square

MOST_NAMED = 12  # numbers in one sentence
TOO_HARD = "This position is too hard to count exactly, so only nearby numbers were used."


def explain(advice: Advice, rules: str) -> str:
    return " ".join([_Writer(advice, rules).sentence(), *_notes(advice)])


def percent(chance: float) -> str:
    """A whole percentage that is 0% or 100% only if that is certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def name_of(square: Square, rules: str) -> str:
    row, column = square[0] + 1, square[1] + 1
    return f"({column},{row})" if rules == "flag" else f"row {row}, column {column}"


class _Writer:
    def __init__(self, advice: Advice, rules: str) -> None:
        self.advice, self.rules = advice, rules

    def sentence(self) -> str:
        advice = self.advice
        claim = f"{name_of(advice.square, self.rules)} is {'a mine' if advice.is_mine else 'safe'}"
        if advice.is_certain:
            return f"{claim[0].upper()}{claim[1:]}: {self._reason()}."
        if advice.chance is None:
            return f"No certain move was found. A rough guess is that {claim}."
        chance = percent(advice.chance)
        return f"Nothing is certain. The best guess is that {claim}, with a chance of {chance}."

    def _reason(self) -> str:
        clues = self.advice.clues
        if self.advice.uses_total or len(clues) > 2:
            return self._by_many()
        return self._by_one(*clues) if len(clues) == 1 else self._by_two()

    def _by_one(self, clue: Clue) -> str:
        if clue.need:
            left = _count(clue.need, "covered square")
            return f"{self._name(clue)} needs {_need(clue)} and has just {left} left"
        if not clue.digit:
            return f"no mine touches {self._name(clue)}"
        return f"{self._name(clue)} already touches its {_count(clue.digit, 'mine')}"

    def _by_two(self) -> str:
        # The mine is in the squares that `more` has to itself, and a safe square in `fewer`'s.
        square, is_mine = self.advice.square, self.advice.is_mine
        more, fewer = sorted(self.advice.clues, key=lambda c: (square in c.covered) != is_mine)
        if is_mine:
            others = _count(len(more.covered - fewer.covered), "other square")
            return (
                f"{self._name(more)} needs {_need(more)}, and {self._name(fewer)} allows "
                f"at most {fewer.need} in the squares that they share. That leaves "
                f"{more.need - fewer.need} for the {others} of the {more.digit}"
            )
        return (
            f"{self._name(more)} must have at least {_need(fewer)} in the squares that it "
            f"shares with {self._name(fewer)}, which then needs no more"
        )

    def _by_many(self) -> str:
        advice = self.advice
        left = f"{_count(advice.mines_left, 'mine')} left"
        if not advice.clues:
            room = f"there are just {_count(advice.mines_left, 'covered square')} for the {left}"
            return room if advice.is_mine else "no mine is left"
        names = [self._name(clue) for clue in sorted(advice.clues)]
        if len(names) > MOST_NAMED:
            names = [f"{len(names)} of the numbers, from {names[0]} to {names[-1]},"]
        names += [f"the count of {left}"] if advice.uses_total else []
        comma = ", " if self.rules == "flag" else "; "
        listed = " and ".join(filter(None, [comma.join(names[:-1]), names[-1]]))
        opposite = "without a mine" if advice.is_mine else "with a mine"
        every = "both" if len(names) == 2 else "all"
        return f"{opposite} there, {listed} could not {every} be right"

    def _name(self, clue: Clue) -> str:
        digit = clue.digit or ("empty square" if self.rules == "flag" else 0)
        return f"the {digit} at {name_of(clue.square, self.rules)}"


def _notes(advice: Advice) -> list[str]:
    notes = [TOO_HARD] if advice.too_hard else []
    if advice.is_flagged:
        notes.append("Remove its flag first.")
    elif advice.is_mine and advice.is_out_of_flags:
        notes.append("One of your flags is wrong.")
    return notes


def _need(clue: Clue) -> str:
    return _count(clue.need, "mine" if clue.need == clue.digit else "more mine")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"

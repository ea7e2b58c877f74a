"""Advice in words, and in the coordinates of the game that `rules` names."""

from minekit.solver.advice import Advice, Clue
from minekit.solver.counts import counted, in_words
from minekit.solver.grid import Square

MOST_NAMED, MOST_NAMED_IF_MARKED = 12, 3  # numbers in one sentence
SHARED_SIGN = "~"
TOO_HARD = "This position is too hard to count exactly, so only nearby numbers were used."


def explain(advice: Advice, rules: str) -> str:
    return " ".join(steps(advice, rules))


def steps(advice: Advice, rules: str, is_marked: bool = False) -> list[str]:
    """Give a sentence for each step. What `is_marked` on a screen needs no coordinates."""
    return [*_Writer(advice, rules, is_marked).steps(), *_notes(advice)]


def percent(chance: float) -> str:
    """Give a whole percentage that is 0% or 100% only if that is certain."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def name_of(square: Square, rules: str) -> str:
    row, column = square[0] + 1, square[1] + 1
    return f"({column},{row})" if rules == "flag" else f"row {row}, column {column}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


class _Writer:
    def __init__(self, advice: Advice, rules: str, is_marked: bool) -> None:
        self.advice, self.rules, self.is_marked = advice, rules, is_marked

    def steps(self) -> list[str]:
        advice = self.advice
        claim = f"{name_of(advice.square, self.rules)} is {'a mine' if advice.is_mine else 'safe'}"
        if advice.is_certain:
            first, *rest = self._reason()
            return [sentence(step) for step in (f"{claim}: {first}", *rest)]
        if advice.chance is None:
            return [f"No certain move was found. A rough guess is that {claim}."]
        chance = percent(advice.chance)
        return [f"Nothing is certain. The best guess is that {claim}, with a chance of {chance}."]

    def _reason(self) -> list[str]:
        if self.advice.shared:
            return self._by_two()
        if self.advice.uses_total or len(self.advice.clues) > 1:
            return [self._by_many()]
        return [self._by_one(*self.advice.clues)]

    def _by_one(self, clue: Clue) -> str:
        if clue.need:
            left = counted(clue.need, "covered square")
            return f"{self._name(clue)} {_needs(clue)}, and has just {left} left"
        if not clue.digit:
            return f"no mine touches {self._name(clue)}"
        return f"{self._name(clue)} already touches its {counted(clue.digit, 'mine')}"

    def _by_two(self) -> list[str]:
        # The mine is in the squares that `more` has to itself, and a safe square in `fewer`'s.
        square, is_mine = self.advice.square, self.advice.is_mine
        more, fewer = sorted(self.advice.clues, key=lambda c: (square in c.covered) != is_mine)
        names = _short_name(more, fewer), _short_name(fewer, more)
        needs = [
            f"{name}{'' if self.is_marked else self._at(clue)} {_needs(clue)}"
            for name, clue in zip(names, (more, fewer), strict=True)
        ]
        shared = self._listed([name_of(s, self.rules) for s in sorted(self.advice.shared)])
        shared = f"the {SHARED_SIGN} squares" if self.is_marked else shared
        conclusion = _so_a_mine if is_mine else _so_safe
        own = len(more.covered - fewer.covered)
        return [*needs, f"they share {shared}", *conclusion(*names, fewer.need, own)]

    def _by_many(self) -> str:
        advice = self.advice
        left = f"{counted(advice.mines_left, 'mine')} left"
        if not advice.clues:
            room = f"the {left} must fill the {counted(advice.mines_left, 'covered square')}"
            return room if advice.is_mine else "no mine is left"
        names = [self._name(clue) for clue in sorted(advice.clues)]
        every = "both" if len(names) + advice.uses_total == 2 else "all"
        if self.is_marked and len(names) > MOST_NAMED_IF_MARKED:
            names = [f"the {in_words(len(names))} marked numbers"]
        elif len(names) > MOST_NAMED:
            names = [f"{in_words(len(names))} of the numbers, from {names[0]} to {names[-1]},"]
        names += [f"the count of {left}"] if advice.uses_total else []
        opposite = "without a mine" if advice.is_mine else "with a mine"
        return f"{opposite} there, {self._listed(names)} could not {every} be right"

    def _listed(self, names: list[str]) -> str:
        comma = ", " if self.rules == "flag" else "; "
        return " and ".join(filter(None, [comma.join(names[:-1]), names[-1]]))

    def _name(self, clue: Clue) -> str:
        digit = clue.digit or ("empty square" if self.rules == "flag" else 0)
        return f"the {digit}{self._at(clue)}"

    def _at(self, clue: Clue) -> str:
        return f" at {name_of(clue.square, self.rules)}"


def _short_name(clue: Clue, other: Clue) -> str:
    """Enough to tell it from the other."""
    if clue.digit != other.digit:
        return f"the {clue.digit}"
    sides = ("left", "right") if clue.square[0] == other.square[0] else ("upper", "lower")
    return f"the {sides[clue.square > other.square]} {clue.digit}"


def _needs(clue: Clue) -> str:
    if known := clue.digit - clue.need:
        return f"has {counted(known, 'known mine')} and needs {in_words(clue.need)} more"
    return f"needs {counted(clue.need, 'mine')}"


def _so_safe(more: str, fewer: str, in_shared: int, own: int) -> list[str]:
    room = counted(own, "other square")
    return [
        f"{more} has {room}, so those shared hold at least {counted(in_shared, 'mine')}",
        f"that is all {fewer} needs, so its other squares are safe",
    ]


def _so_a_mine(more: str, fewer: str, in_shared: int, own: int) -> list[str]:
    return [
        f"{fewer} allows at most {counted(in_shared, 'mine')} there",
        f"so {more} needs {in_words(own)} elsewhere, and has just {counted(own, 'other square')}",
    ]


def _notes(advice: Advice) -> list[str]:
    notes = [TOO_HARD] if advice.too_hard else []
    if advice.is_flagged:
        notes.append("Remove its flag first.")
    elif advice.is_mine and advice.is_out_of_flags:
        notes.append("One of your flags is wrong.")
    return notes

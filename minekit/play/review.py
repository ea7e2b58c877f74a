"""Whether a lost game was a mistake or bad luck."""

from typing import NamedTuple

from boardgame import Boardgame, Square
from minekit.play.round import Round, blunders, knowledge
from minekit.solver import TooHard, probabilities
from minekit.solver.advice import Advice, prove
from minekit.solver.english import name_of, percent, steps

Call = tuple[Square, bool]  # a square, and whether it is said to be a mine


class Review(NamedTuple):
    steps: list[str]
    proof: Advice | None = None  # of what the losing square was
    better: Call | None = None  # a move with less risk
    is_better_certain: bool = False


def review(lost: Round, game: Boardgame, rules: str, is_marked: bool = False) -> Review:
    """`game` is a spare one of the same size and rules, on which the round is played again."""
    *earlier, last = lost.moves
    lost.play_on(game, earlier)
    view = knowledge(game, earlier)
    try:
        risks = _risks(view, game.mines, may_call_mines=rules == "guess")
    except TooHard:
        return Review(["The position was too hard to tell a mistake from bad luck."])
    hit = max(blunders(game, last), key=lambda square: risks[square, last[2]])
    risk = risks[hit, last[2]]
    if risk == 1:
        proof = prove(view, game.mines, hit, not last[2])._replace(is_out_of_flags=False)
        return Review(["That was a mistake.", *steps(proof, rules, is_marked)], proof)
    best = min(risks, key=lambda c: (risks[c], abs(c[0][0] - hit[0]) + abs(c[0][1] - hit[1])))
    return _compared(hit, risk, best, risks[best], rules)


def _risks(view: list[str], mines: int, may_call_mines: bool) -> dict[Call, float]:
    """Give the chance that each move loses."""
    risks = {}
    for r, row in enumerate(probabilities(view, mines)):
        for c, chance in enumerate(row):
            if chance is not None and view[r][c] != "B":
                risks[(r, c), False] = chance
                if may_call_mines:
                    risks[(r, c), True] = 1 - chance
    return risks


def _compared(hit: Square, risk: float, best: Call, least: float, rules: str) -> Review:
    yours = f"Your move at {name_of(hit, rules)} had a risk of {percent(risk)}."
    name = name_of(best[0], rules)
    if least == 0:
        truth = "a mine" if best[1] else "safe"
        text = f"That was a needless risk. {yours} The square at {name} was surely {truth}."
        return Review([text], better=best, is_better_certain=True)
    if percent(least) == percent(risk):
        return Review([f"That was bad luck. {yours} No move was safer."])
    move = f"Calling {name} a mine" if best[1] else f"Opening {name}"
    text = f"No move was safe. {yours} {move} was safer, at {percent(least)}."
    return Review([f"That was partly bad luck. {text}"], better=best)

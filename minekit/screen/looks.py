"""How a square looks. Each state has a symbol of its own, so colour is never the only sign.

The squares bring their own background, so they read the same on light and dark terminals.
"""

from typing import NamedTuple

from mine import MINE, Mine
from minekit.flag_game import FLAG

COVERED_SIGN, FLAG_SIGN, MINE_SIGN, HIT_SIGN, WRONG_SIGN = "·", "⚑", "●", "*", "X"
SAFE_SIGN, SURE_SIGN, BARS = "✓", "!", "▁▂▃▄▅▆▇"

# All from the 256-colour palette, so that they survive on a terminal with no more than that.
INK, RED, WHITE = "#1c1c1c", "#af0000", "#ffffff"
# Two tones each, laid like a chessboard, so that the eye can count squares.
COVERED_TONES, OPEN_TONES = ("#afd7ff", "#87d7ff"), ("#eeeeee", "#e4e4e4")
CURSOR, TARGET, PROOF = "#ffd75f", "#87d787", "#d7ffd7"
DIGITS = [
    "#585858",
    "#0000d7",
    "#005f00",
    "#d70000",
    "#00005f",
    "#870000",
    "#005f5f",
    INK,
    "#585858",
]
HEAT = ["#d7ffd7", "#d7ffaf", "#ffffaf", "#ffd7af", "#ffd787", "#ffaf87", "#ffaf5f"]


class Look(NamedTuple):
    sign: str
    ink: str
    paper: str


def look_of(square: Mine, tone: int, zero_sign: str) -> Look:
    """A square as the player sees it during the game."""
    if square.is_covered():
        return Look(COVERED_SIGN, "#005f87", COVERED_TONES[tone])
    if square.display in (FLAG, MINE):
        return Look(FLAG_SIGN, RED, COVERED_TONES[tone])
    sign = zero_sign if square.display == "0" else square.display
    return Look(sign, DIGITS[int(square.display)], OPEN_TONES[tone])


def look_of_truth(square: Mine, tone: int, won: bool) -> Look | None:
    """A mine that was not found, or a wrong flag; None for any other square."""
    if square.has_mine and square.is_covered():
        return (
            Look(FLAG_SIGN, RED, COVERED_TONES[tone])
            if won
            else Look(MINE_SIGN, INK, COVERED_TONES[tone])
        )
    if square.display == FLAG and not square.has_mine:
        return Look(WRONG_SIGN, RED, "#ffd7d7")
    return None


def look_of_blunder(square: Mine) -> Look:
    return Look(HIT_SIGN if square.has_mine else WRONG_SIGN, WHITE, RED)


def look_of_chance(chance: float) -> Look:
    if chance in (0, 1):
        return Look(SURE_SIGN, INK, "#ff8787") if chance else Look(SAFE_SIGN, "#005f00", TARGET)
    step = min(int(chance * len(BARS)), len(BARS) - 1)
    return Look(BARS[step], "#767676", HEAT[step])

"""How a square looks. Each state has a symbol of its own, so colour is never the only sign.

The squares bring their own background, so they read the same on light and dark terminals.
"""

from typing import NamedTuple

from mine import MINE, Mine
from minekit.flag_game import FLAG
from minekit.solver.english import SHARED_SIGN

COVERED_SIGN, FLAG_SIGN, MINE_SIGN, HIT_SIGN, WRONG_SIGN = "·", "⚑", "●", "*", "X"
SAFE_SIGN, SURE_SIGN, GUESS_SIGN = "✓", "!", "?"
RAISED, LOWERED = (str.maketrans("0123456789", to) for to in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))

# All from the 256-colour palette, so that they survive on a terminal with no more than that.
INK, RED, WHITE = "#1c1c1c", "#af0000", "#ffffff"
# Two tones each, laid like a chessboard, so that the eye can count squares.
# On 16 colours the covered ones become cyan and the open ones white.
COVERED_TONES, OPEN_TONES = ("#87d7ff", "#5fd7ff"), ("#ffffff", "#eeeeee")
CURSOR, PROOF, SHARED = "#ffd75f", "#ffd7ff", "#d7afff"
GREY = "#585858"
DIGITS = [GREY, "#0000d7", "#005f00", "#d70000", "#00005f", "#870000", "#005f5f", INK, GREY]


class Look(NamedTuple):
    sign: str
    ink: str
    paper: str
    brackets: str = ""
    is_cursor: bool = False
    is_bold: bool = True
    is_shaded: bool = False  # in place of colour, on a large square
    keeps_colour: bool = False  # under the cursor too, since the colour says something


SAFE = Look(SAFE_SIGN, INK, "#5fff5f", keeps_colour=True)
SURE = Look(SURE_SIGN, INK, "#ff5f5f", keeps_colour=True)
GUESS = Look(GUESS_SIGN, INK, "#ffaf5f", keeps_colour=True)
IN_BOTH = Look(SHARED_SIGN, INK, SHARED, keeps_colour=True)
PRESSED = Look(" ", INK, "#bcbcbc", keeps_colour=True)


def look_of(square: Mine, tone: int, zero_sign: str) -> Look:
    """Give a square as the player sees it during the game."""
    if square.is_covered():
        return Look(COVERED_SIGN, "#005f87", COVERED_TONES[tone])
    if square.display in (FLAG, MINE):
        return Look(FLAG_SIGN, RED, COVERED_TONES[tone])
    sign = zero_sign if square.display == "0" else square.display
    return Look(sign, DIGITS[int(square.display)], OPEN_TONES[tone])


def look_of_truth(square: Mine, tone: int, won: bool) -> Look | None:
    """Give a mine that was not found, or a wrong flag; None for any other square."""
    if square.has_mine and square.is_covered():
        sign, ink = (FLAG_SIGN, RED) if won else (MINE_SIGN, INK)
        return Look(sign, ink, COVERED_TONES[tone])
    if square.display == FLAG and not square.has_mine:
        return Look(WRONG_SIGN, RED, "#ffd7d7")
    return None


def look_of_blunder(square: Mine) -> Look:
    return Look(HIT_SIGN if square.has_mine else WRONG_SIGN, WHITE, RED, keeps_colour=True)


def look_of_move(is_mine: bool, is_certain: bool) -> Look:
    return (SURE if is_mine else SAFE) if is_certain else GUESS


def look_of_chance(chance: float, tone: int, width: int) -> Look:
    if chance in (0, 1):
        return SURE if chance else SAFE
    figure = str(max(1, min(round(100 * chance), 99)))
    # Without room for a gap, figures go up and down by turns, and none looks like a number.
    sign = f"{figure}%" if width > len("99%") else figure.translate(LOWERED if tone else RAISED)
    return Look(sign, INK if chance < 0.5 else RED, COVERED_TONES[tone], is_bold=False)

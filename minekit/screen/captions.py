"""The words above and below the board."""

import re

from minekit.flag_game import count
from minekit.play.round import three_bv
from minekit.play.session import Session
from minekit.solver.advice import Advice
from minekit.solver.english import percent, steps

ODDS = "The chance of a mine, in percent."
WELCOME = "Move with the arrows, or use the mouse."
WAY_BACK = "Your first move replaces your unfinished game. Press u to go back to it."
MOVES = {
    "flag": "Flag game: Space opens, f sets a flag.",
    "guess": 'Guess game: Space says "no mine", f says "mine".',
}
COLUMN_FIRST = "Squares are (column,row)."


def status(game: Session, chance_here: float | None, width: int) -> str:
    """A line that is too long loses the least useful of its parts."""
    minutes, seconds = divmod(int(game.round.seconds), 60)
    parts = {
        "game": f"{game.settings.rules.capitalize()} game",
        "mines": f"{count(game.mines_left(), 'mine')} left",
        "clock": f"{minutes}:{seconds:02}",
        "title": _title(game) if chance_here is None else f"{percent(chance_here)} mine here",
        "source": _source(game),
        "rank": "" if game.round.ranked else f"Unranked: {game.round.unranked_by}",
    }
    shorter = [("game", game.settings.rules.capitalize()), ("rank", parts["rank"][:8])]
    for name, text in [*shorter, ("source", ""), ("rank", ""), ("title", "")]:
        if len(_joined(parts)) > width:
            parts[name] = text
    return _joined(parts)


def _joined(parts: dict[str, str]) -> str:
    return "  ".join(filter(None, parts.values()))


def explained(news: str) -> str:
    """The flag game names a square as its assignment does."""
    if re.search(r"\(\d+,\d+\)", news) and COLUMN_FIRST not in news:
        return f"{news} {COLUMN_FIRST}"
    return news


def hint(advice: Advice, rules: str) -> str:
    key = "f" if advice.is_mine else "f, then Space" if advice.is_flagged else "Space"
    # With no flag to spare, f would only be refused.
    press = [] if advice.is_mine and advice.is_out_of_flags else [f"Press {key}."]
    return " ".join([*steps(advice, rules, is_marked=True), *press])


def odds(elsewhere: float | None) -> str:
    away = "" if elsewhere is None else f" Away from the numbers it is {percent(elsewhere)}."
    return f"{ODDS}{away} A game with odds sets no best time."


def win(game: Session, place: int | None) -> str:
    seconds, clicks = game.round.seconds, three_bv(game)
    rate = f", {clicks / seconds:.2f} a second" if seconds >= 0.05 else ""
    best = ""
    if place == 1:
        best = " A new best time!"
    elif place:
        best = f" That is number {place} of your best times (t)."
    return f"You won in {seconds:.1f} seconds. 3BV {clicks}{rate}.{best} Press n for a new game."


def _title(game: Session) -> str:
    if game.is_over():
        return "WON" if game.is_won() else "LOST"
    name = (game.level() or f"{game.columns}x{game.rows}").capitalize()
    return name + (", no guess" if game.settings.no_guess else "")


def _source(game: Session) -> str:
    if game.settings.layout:
        return ""
    return f"Seed {game.random.seed}" + (f" #{game.boards}" if game.boards > 1 else "")

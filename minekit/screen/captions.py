"""The words above and below the board."""

from minekit.flag_game import count
from minekit.play.round import three_bv
from minekit.play.session import Session
from minekit.solver.advice import Advice
from minekit.solver.english import percent, steps

ODDS = "The chance of a mine, in percent."
WELCOMES = {
    "flag": "Arrows move, Space opens, f flags. The mouse works too.",
    "guess": 'Arrows move, Space says "no mine", f says "mine". The mouse works too.',
}


def status(game: Session, chance_here: float | None) -> str:
    minutes, seconds = divmod(int(game.round.seconds), 60)
    parts = [
        f"{count(game.mines_left(), 'mine')} left",
        f"{minutes}:{seconds:02}",
        _title(game) if chance_here is None else f"{percent(chance_here)} mine here",
        _source(game),
        "" if game.round.ranked else f"Unranked: {game.round.unranked_by}",
    ]
    return "  ".join(filter(None, parts))


def hint(advice: Advice, rules: str) -> str:
    key = "f" if advice.is_mine else "f, then Space" if advice.is_flagged else "Space"
    # With no flag to spare, f would only be refused.
    press = [] if advice.is_mine and advice.is_out_of_flags else [f"Press {key}."]
    return " ".join([*steps(advice, rules, is_marked=True), *press])


def odds(elsewhere: float | None) -> str:
    away = "" if elsewhere is None else f" Away from the numbers it is {percent(elsewhere)}."
    return f"{ODDS}{away} A game with odds sets no best time."


def win(game: Session, is_best: bool) -> str:
    seconds, clicks = game.round.seconds, three_bv(game)
    rate = f", {clicks / seconds:.2f} a second" if seconds >= 0.05 else ""
    best = " A new best time!" if is_best else ""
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

"""The check `wording`: the assignment's exact messages and symbols."""

import re
from difflib import get_close_matches

from minekit.classroom.guess.evidence import visible
from minekit.classroom.guess.trials import Trials
from minekit.classroom.reading.boards import is_drawing
from minekit.classroom.reading.prompts import Kind
from minekit.classroom.verdicts import Failed, Undetermined

# Each message, and the occasion or prompt on which it is due
MESSAGES: dict[str, str | Kind] = {
    "Minesweeper Game!": "start",
    "Will you be playing today? (y/n) :": "start",
    "Would you like a hint? (y/n):": Kind.HINT,
    "Enter a row number:": Kind.ROW,
    "Enter a column number:": Kind.COLUMN,
    "Does row R and column C have a mine? (y/n):": Kind.MINE,
    "Please try again": "invalid answer",
    "You won": "win",
    "You lost": "loss",
    "Thanks for playing.": "loss",
    "Would you like to play again? (y/n):": "loss",
    "Thank you!": "farewell",
}
ANY_MESSAGE = re.compile("|".join(map(re.escape, MESSAGES)))


def wording(trials: Trials) -> str:
    printed = {line for game in trials.examiner.games for line in _lines(game.text_since(0))}
    # Two messages may share a line, but nothing else may.
    exact = [line for line in printed if not ANY_MESSAGE.sub("", line).strip()]
    seen = {message for line in exact for message in ANY_MESSAGE.findall(line)}
    wrong, unseen = _wrong_symbols(trials), []
    for message, occasion in MESSAGES.items():
        if message in seen:
            continue
        lines = _printed_on(trials, occasion)
        if lines is None:
            unseen.append(message)
        else:
            wrong.append((message, next(iter(get_close_matches(message, lines, 1, 0.3)), "")))
    if wrong:
        pairs = [
            f"expected: {visible(a)}\nactual:   {visible(b) if b else '(nothing like it)'}"
            for a, b in wrong
        ]
        raise Failed("\n".join(pairs))
    if unseen:
        raise Undetermined(f"all that was seen is exact, but it never came to {visible(unseen[0])}")
    return "every message and symbol is the assignment's"


def _lines(text: str) -> list[str]:
    text = re.sub(r"Does row \d+ and column \d+", "Does row R and column C", text)
    return [line.strip()[:300] for line in set(text.split("\n")) if not is_drawing(line)]


def _printed_on(trials: Trials, occasion: str | Kind) -> list[str] | None:
    """The lines printed on an occasion, or None if it never arose."""
    games = trials.examiner.games
    if occasion == "start":
        return sorted(_lines(games[0].exchanges[0].text))
    if isinstance(occasion, str):
        return sorted(_lines(trials.occasions[occasion])) if occasion in trials.occasions else None
    kinds = (occasion, Kind.SQUARE) if occasion in (Kind.ROW, Kind.COLUMN) else (occasion,)
    asked = (e.asked for game in games for e in game.exchanges if e.asked and e.asked.kind in kinds)
    return next((sorted(_lines(prompt.text)) for prompt in asked), None)


def _wrong_symbols(trials: Trials) -> list[tuple[str, str]]:
    """The symbols for a covered square, a mine on the hint, a guessed mine and a zero."""
    pairs = set()
    for game in trials.examiner.games:
        if game.mines and game.hint:
            pairs |= {("-", game.covered), ("B", game.mine_symbol)}
    return sorted(pair for pair in pairs | trials.symbols if pair[0] != pair[1])

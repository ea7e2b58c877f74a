"""When each message of an assignment is due, and what a program says or shows in its place."""

from collections.abc import Iterator
from typing import NamedTuple

from minekit.classroom.dialect.aim import first_axis
from minekit.classroom.dialect.game import Game, new_game
from minekit.classroom.dialect.hints import hinted
from minekit.classroom.dialect.moves import Move, asks_for
from minekit.classroom.playing.after_a_game import endings
from minekit.classroom.playing.bad_lines import Try, spots
from minekit.classroom.playing.endings import words_of
from minekit.classroom.playing.player import Player
from minekit.classroom.playing.sweeping import first_turn
from minekit.classroom.playing.transcripts import going_on
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.text import messages_in, says, without_figures, words_in
from minekit.classroom.reading.words import THANKS
from minekit.classroom.rules.terms import Verb
from minekit.classroom.running.steps import Step

SQUARE = (1, 3)  # whose row and column differ, however they are counted


class Occasion(NamedTuple):
    name: str  # of the message, as the assignment's file has it
    step: Step  # by which it must have been said
    line: str  # that plays its part, if any does


def _in_a_first_move(player: Player) -> Iterator[Occasion]:
    dialect = player.dialect
    start = new_game(player.subject, dialect, 0)
    steps = start.open(SQUARE).step.since()
    yield Occasion("greeting", steps[-1], next(iter(messages_in(steps[0].text)[:-1]), ""))
    yield Occasion("start", start.step, last_line(start.step))
    is_cut_short = len(steps) <= len(dialect.set_up + dialect.first)
    for name, lines in _prompts(player).items():
        if asking := [step for step in steps if asks_for(step, lines[:1])]:
            yield Occasion(name, steps[-1], last_line(asking[0]))
        elif not is_cut_short:
            yield Occasion(name, steps[-1], "")


def _prompts(player: Player) -> dict[str, Move]:
    """Give the lines of its dialect that play the part of each of the assignment's prompts."""
    dialect = player.dialect
    coordinates = tuple(line for line in dialect.first if line.axes)
    row, column = coordinates[:1], coordinates[1:]
    if len(coordinates) == 2 and is_column_first(player):
        row, column = column, row
    prompts = {"play": dialect.set_up[-1:], "row": row, "column": column}
    own = [(line.prompt, line.word) for line in dialect.first + dialect.open]
    for name, verb in (("hint", Verb.HINT), ("mine", Verb.FLAG)):
        lines = dialect.move_for(verb)
        prompts[name] = tuple(line for line in lines if (line.prompt, line.word) not in own)
    return prompts


def is_column_first(player: Player) -> bool:
    """It goes by what the prompts say or, if they say nothing, by where the moves land."""
    first = first_axis(player.subject)
    return first == "column" if first else player.dialect.numbering.column_first


def typed_numbers(player: Player) -> dict[str, str]:
    """Give what was typed for the square of the first move."""
    numbers = list(map(str, player.dialect.numbering.pair(SQUARE)))
    row, column = reversed(numbers) if is_column_first(player) else numbers
    return {"{row}": row, "{column}": column}


def _in_a_later_move(player: Player) -> Iterator[Occasion]:
    step = player.deal().start.step
    yield Occasion("move", step, last_line(step))


def refusals(player: Player) -> Iterator[Try]:
    """Give the bad lines that it refused aloud. An empty line may be waited past in silence."""
    for spot in spots(player):
        for found in spot.tries:
            if not found or found.step.hangs:
                break
            if not (found.wrong or found.is_free) and (found.bad or found.step.text.strip()):
                yield found


def complaint_in(refusal: Try) -> str:
    """Give the first line after a bad one that had not been said before."""
    old = words_in(refusal.before.text_since())
    for line in messages_in(refusal.step.text_since(refusal.before)):
        if without_figures(line) not in old:
            return line.removesuffix(last_line(refusal.before)).strip()
    return ""


def _at_the_end(player: Player) -> Iterator[Occasion]:
    """What only a loss says is its message. What a win says too is the thanks."""
    games = {ending.name: ending.first.game for ending in endings(player)}
    said = {name: _last_words(game) for name, game in games.items()}
    of_a_win = words_of(said.get("a win", []))
    common = [line for line in said.get("a loss", []) if without_figures(line) in of_a_win]
    for name, game in games.items():
        own = [line for line in said[name] if line not in common and not says(THANKS, line)]
        line = max(own, key=lambda line: any(verdicts_in(line)), default="")
        if "again" not in player.assignment.messages:  # then the question is a part of it
            line = " ".join(messages_in(game.step.text)[-2:])
        yield Occasion({"a loss": "lost", "a win": "won"}[name], game.step, line)
    first = endings(player)[0]
    end = first.first.game
    if not end.is_broken:
        yield Occasion("again", end.step, last_line(end.step) if end.step.waits else "")
    if first.leads and (lead := first.way_out()).is_an_exit:
        thanks = common + [line for line in said[first.name] if says(THANKS, line)]
        yield Occasion("thanks", lead.step, next(iter(thanks), ""))
        yield Occasion("goodbye", lead.step, last_line(lead.step) if lead.lines else "")


def _last_words(game: Game) -> list[str]:
    """Give the messages after the last line of a game, without the question that follows them."""
    lines = [line for line in messages_in(game.step.text) if line in game.said]
    return lines[:-1] if game.step.waits else lines


def last_line(step: Step) -> str:
    return "".join(messages_in(step.text)[-1:])


def symbols(player: Player) -> Iterator[tuple[str, str, Game]]:
    """Give each by its name in the assignment, with a game that shows it.

    One that a fault may have garbled is left out.
    """
    dialect, first = player.dialect, first_turn(player.subject, 0)
    yield "covered", dialect.drawing.covered, first
    if dialect.mine_symbol:
        yield "mine", dialect.mine_symbol, hinted(player.subject, dialect, 0) or first
    for turn in going_on(player.right_games()):
        shown = turn.game.shows(turn.square)
        if turn.count and shown == str(turn.count):
            yield "zero", dialect.zeros[-1], turn.game
        if turn.square in turn.after.flags & (turn.game.changed.keys() - turn.game.opened):
            yield "mine" if player.rules.flags_are_guesses else "flag", shown, turn.game


FINDERS = [_in_a_first_move, _in_a_later_move, _at_the_end]  # in the order of a game

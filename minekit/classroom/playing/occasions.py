"""When each message of an assignment is due, and what a program says or shows in its place."""

from collections.abc import Iterator
from typing import NamedTuple

from minekit.classroom.dialect.aim import first_axis
from minekit.classroom.dialect.failures import breakdown
from minekit.classroom.dialect.game import Game, new_game
from minekit.classroom.dialect.moves import Move, asks
from minekit.classroom.playing.after_a_game import endings
from minekit.classroom.playing.bad_lines import Try, spots
from minekit.classroom.playing.player import Player
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.text import messages_in, says, without_figures, words_in
from minekit.classroom.reading.words import THANKS
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

SQUARE = (1, 3)  # whose row and column differ, however they are counted


class Occasion(NamedTuple):
    name: str  # of the message, as the assignment's file has it
    step: Step  # by which it must have been said
    line: str  # that plays its part, if any does


def in_a_first_move(player: Player) -> Iterator[Occasion]:
    dialect = player.dialect
    start = new_game(player.subject, dialect, 0)
    steps = start.open(SQUARE).step.since()
    yield Occasion("greeting", steps[-1], next(iter(messages_in(steps[0].text)[:-1]), ""))
    yield Occasion("start", start.step, last_line(start.step))
    is_cut_short = len(steps) <= len(dialect.set_up + dialect.first)
    for name, lines in _prompts(player).items():
        if asking := [step for step in steps for line in lines[:1] if asks(step, line.prompt)]:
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
    for name, found in (("hint", dialect.hint), ("mine", dialect.flag)):
        lines = found.move if found else ()
        prompts[name] = tuple(line for line in lines if (line.prompt, line.word) not in own)
    return prompts


def is_column_first(player: Player) -> bool:
    """It goes by what the prompts say or, if they say nothing, by where the moves land."""
    first = first_axis(player.subject)
    return first == "column" if first else player.dialect.numbering.column_first


def typed_numbers(player: Player) -> dict[str, str]:
    """Give what was typed for the square of `in_a_first_move`."""
    numbers = [str(number) for number in player.dialect.numbering.pair(SQUARE)]
    row, column = reversed(numbers) if is_column_first(player) else numbers
    return {"{row}": row, "{column}": column}


def in_a_later_move(player: Player) -> Iterator[Occasion]:
    step = player.deal().start.step
    yield Occasion("move", step, last_line(step))


def refusals(player: Player) -> Iterator[Try]:
    """Give the bad lines that it refused aloud. An empty line may be waited past in silence."""
    for spot in spots(player):
        for attempt in spot.tries:
            if not (found := attempt()) or found.step.state is State.HUNG:
                break
            if found.is_refused and (found.bad or found.step.text.strip()):
                yield found


def complaint_in(refusal: Try) -> str:
    """Give the first line after a bad one that had not been said before."""
    old = words_in(refusal.before.text_since())
    for line in messages_in(refusal.step.text_since(refusal.before)):
        if without_figures(line) not in old:
            return line.removesuffix(last_line(refusal.before)).strip()
    return ""


def at_the_end(player: Player) -> Iterator[Occasion]:
    """What only a loss says is its message. What a win says too is the thanks."""
    games = {ending.name: ending.first.game for ending in endings(player)}
    said = {name: _last_words(game) for name, game in games.items()}
    common = [line for line in said.get("a loss", []) if _says_too(said.get("a win", []), line)]
    for ending, name in (("a loss", "lost"), ("a win", "won")):
        if ending in games:
            own = [line for line in said[ending] if line not in common and not says(THANKS, line)]
            own.sort(key=lambda line: not any(verdicts_in(line)))
            if "again" not in player.assignment.messages:  # then the question is a part of it
                own = [" ".join(messages_in(games[ending].step.text)[-2:])]
            yield Occasion(name, games[ending].step, next(iter(own), ""))
    first = endings(player)[0]
    step, lead = first.first.game.step, first.way_out() if first.leads else None
    if not breakdown(step):
        yield Occasion("again", step, last_line(step) if step.waits else "")
    if lead and lead.is_an_exit:
        thanks = common + [line for line in said[first.name] if says(THANKS, line)]
        yield Occasion("thanks", lead.step, next(iter(thanks), ""))
        yield Occasion("goodbye", lead.step, last_line(lead.step) if lead.lines else "")


def _last_words(game: Game) -> list[str]:
    """Give the messages after the last line of a game, without the question that follows them."""
    lines = [line for line in messages_in(game.step.text) if line in game.said]
    return lines[:-1] if game.step.waits else lines


def _says_too(lines: list[str], line: str) -> bool:
    return without_figures(line) in map(without_figures, lines)


def last_line(step: Step) -> str:
    return (messages_in(step.text) or ("",))[-1]


def symbols(player: Player) -> Iterator[tuple[str, str]]:
    """Give each by its name in the assignment. One that a fault may have garbled is left out."""
    dialect = player.dialect
    turns = [turn for game in player.right_games() for turn in game.turns if turn.goes_on]
    yield "covered", dialect.drawing.covered
    numbers = [turn for turn in turns if turn.deal.layout.count(turn.square)]
    if any(t.game.shows(t.square) == str(t.deal.layout.count(t.square)) for t in numbers):
        yield "zero", dialect.zeros[-1]
    if dialect.hint and dialect.hint.symbol:
        yield "mine", dialect.hint.symbol
    for turn in turns:
        if turn.square in turn.after.flags & (turn.game.changed.keys() - turn.game.opened):
            yield "mine" if player.rules.flags_are_guesses else "flag", turn.game.shows(turn.square)

"""The check of the hint."""

import re
from collections.abc import Iterator

from minekit.classroom.checks.check import GUESS, check
from minekit.classroom.checks.squares import unasked_hint
from minekit.classroom.dialect.failures import Seen, visible
from minekit.classroom.dialect.game import Game, new_game
from minekit.classroom.dialect.hints import mines_shown, offers_a_hint, take_hint, views_of
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.controls import as_without
from minekit.classroom.playing.deals import Deal
from minekit.classroom.playing.player import Player, broke
from minekit.classroom.playing.trust import counted, shown_at_the_start
from minekit.classroom.playing.turns import Fault, Turn
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import HINT
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.position import Position, all_but_one, flag_the_mines, opening
from minekit.classroom.rules.terms import Action, Rule, Verb

SHOWS = "the hint shows the mines"
BOARDS = 16


@check("hint", games=GUESS, needs=[SHOWS])
def hint(player: Player) -> Iterator[Observation]:
    """The hint shows the mines, and leaves nothing behind. Without it, they stay hidden."""
    dialect = player.dialect
    yield from map(broke, shown_at_the_start(player.subject))
    if not dialect.hint:
        raise _none_found(player, new_game(player.subject, dialect, 0).open((1, 3)))
    if any(says(HINT, line.prompt) for line in set(dialect.open) & set(dialect.hint.move)):
        raise Undetermined("no way to make a move without its hint was found")
    if not dialect.is_fixed:  # each game has taken the hint, and has gone as it showed
        yield from player.watch(player.right_games(), unasked_hint)
        yield Held(SHOWS, player.cleared_games[0].game.step)
        return
    for dealt in counted(player.subject, BOARDS):
        yield _shows_the_mines(dealt)
    yield from player.watch(player.right_games(), unasked_hint)
    if sum(line.prompt == dialect.hint.move[-1].prompt for line in dialect.open) > 1:
        raise Undetermined("its prompts are all alike, so no game could be played on after a hint")
    yield from player.watch(player.games(_a_hint_last), _wrong_hint)
    for script in (_hints_between_moves, _a_hint_first):
        yield from player.watch(player.games(script), _wrong_hint)
        yield from as_without(player, "a hint", script, [Verb.HINT])


def _none_found(player: Player, game: Game) -> Seen | Undetermined:
    """Each word that its source compares an answer with has been tried at each prompt."""
    if says(HINT, game.step.text_since()):
        return Undetermined("it speaks of a hint, but none could be had")
    if not game.dialect.is_assigned and says(f"{HINT}|^$", player.build.source):
        return Undetermined("no way to a hint was found, but it may have one")
    return game.failure("it offers a hint", "none before or after a guess")


def _shows_the_mines(dealt: Deal) -> Observation:
    start = dealt.start if offers_a_hint(dealt.start) else dealt.turn
    game = take_hint(start, dealt.position.safe()[0])
    if game.is_broken and (usual := start.open(game.square)).is_broken and len(usual.steps) == 1:
        raise usual.failure(Effect.OPENS.value, rule=Rule.DIGITS)  # hint or no hint
    if game.is_over:
        return broke(game.failure(Effect.HINTS.value, "it ends"))
    shown = mines_shown(game)
    if shown == dealt.mines or (not shown and _lists_the_mines(dealt, game)):
        return Held(SHOWS if dealt.mines else "it shows none where there are none", game.step)
    if not shown:
        return broke(game.failure(SHOWS, _what_it_shows(game), None, dealt.mines))
    square = min(shown ^ dealt.mines)
    actual = "it hides this one" if square in dealt.mines else "it shows one here, wrongly"
    return broke(game.failure(SHOWS, actual, square, dealt.mines))


def _pairs_listed(game: Game) -> set[tuple[int, int]]:
    old = game.was.step.text_since().split("\n")  # such as labels
    lines = [line for line in game.step.text_since(game.was.step).split("\n") if line not in old]
    return {(int(a), int(b)) for a, b in re.findall(r"(\d+)[^\d\n]{1,12}(\d+)", "\n".join(lines))}


def _lists_the_mines(dealt: Deal, game: Game) -> bool:
    named, listed = set(map(game.dialect.numbering.pair, dealt.mines)), _pairs_listed(game)
    return named <= listed or {pair[::-1] for pair in named} <= listed


def _what_it_shows(game: Game) -> str:
    """Raises Undetermined if it may show them in a form that cannot be read."""
    views, lines = views_of(game), game.step.text.strip().split("\n")
    is_unchanged = all(view == game.view for view in views) and (views or len(lines) == 1)
    if len(_pairs_listed(game)) < 3 and (is_unchanged or game.dialect.is_assigned):
        return "it shows none" if is_unchanged else "it draws no board like the others"
    raise Undetermined("the mines could not be read off its hint")


def _wrong_hint(turn: Turn) -> Fault | None:
    """It need not show what has been opened, but may show no other digit there."""
    game, count_in = turn.game, turn.game.dialect.count_in
    if turn.due.effect is not Effect.HINTS or turn.stop or not game.dialect.is_assigned:
        return turn.stop_of(Rule.HINT)
    for view in game.drawing.views_in(game.step.text):
        for square in sorted(game.opened & view.keys()):
            if count_in(view[square]) not in (None, count_in(game.shows(square))):
                return Fault(visible(game.shows(square)), visible(view[square]), square)
    return None


def _hints_between_moves(position: Position) -> list[Action]:
    """A second hint must not wipe what has been guessed."""
    safe, mine = position.safe(), flag_the_mines(position)[-1:]
    hints = [Action(Verb.HINT, square) for square in safe[:2]]
    return [hints[0], *opening(safe[:3]), *mine, hints[1], *opening(safe[1:4])]


def _a_hint_first(position: Position) -> list[Action]:
    first = position.safe()[:1]
    return [Action(Verb.HINT, first[0]), *opening(first), *flag_the_mines(position)]


def _a_hint_last(position: Position) -> list[Action]:
    """The hint may be drawn by code of its own, which can get any digit wrong."""
    return [*all_but_one(position), Action(Verb.HINT, position.safe_order()[-1])]

"""The checks of what opening a square does to the board: its digit, and what opens with it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, product

from minekit.classroom.checks.check import FLAG, check
from minekit.classroom.dialect.aim import misaimed
from minekit.classroom.dialect.failures import visible
from minekit.classroom.observations import Broke, Held, Lacks, Observation
from minekit.classroom.playing.habits import (
    any_deals,
    is_an_inner_zero,
    opened_squares,
    opening_habits,
    shows_a_spread,
)
from minekit.classroom.playing.player import Player, broke, stopped, until_a_hang
from minekit.classroom.playing.sweeping import first_turn
from minekit.classroom.playing.transcripts import Transcript, going_on
from minekit.classroom.playing.trust import is_one_board, shown_at_the_start
from minekit.classroom.playing.turns import Fault, Turn
from minekit.classroom.reading.numbering import trial_pair
from minekit.classroom.rules import spreads
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.position import Position, opening, zeros
from minekit.classroom.rules.terms import Action, Rule
from minekit.model import Square

# By the number of its neighbours
PLACES = {8: "an inner square is right", 5: "a square on the edge is right", 3: "a corner is right"}
NUMBER, ZERO = "a number opens what it should", "a zero opens what it should"
TURN = "a flood reaches a square by its corner"
FIRST_MOVES, FLOODED_BOARDS = 6, 12
EDGE = (
    "it goes wrong only at the edge of the board, so look at the test that leaves out the "
    "neighbours which are off it"
)


@check("digits", needs=list(PLACES.values()))
def digits(player: Player) -> Iterator[Observation]:
    """The square that was named shows the right digit, at edges and corners too."""
    yield from map(broke, misaimed(player.subject))
    yield from _first_moves(player)
    for game in chain(player.cleared_games, until_a_hang(_corner_games(player))):
        for found in player.watch([game], wrong_digit):
            yield _explained(found, player.cleared_games)
        for turn in _shown([game]):
            yield Held(PLACES[len(game.deal.layout.around(turn.square))], turn.game.step)
        if game.stop and game in player.cleared_games:
            yield from (stopped(place, game) for place in PLACES.values())
    yield from player.watch(player.right_games(), wrong_digit)


def _shown(games: Iterable[Transcript]) -> list[Turn]:
    return [turn for turn in going_on(games) if turn.square in turn.game.opened]


def wrong_digit(turn: Turn) -> Fault | None:
    """Look at the square that was named, and then at each other safe square that has changed."""
    game, layout = turn.game, turn.deal.layout
    if turn.due.effect is not Effect.OPENS or not turn.goes_on:
        return turn.stop_of(Rule.DIGITS)
    if not game.drew:
        return turn.unseen(Rule.DIGITS)
    for square in [turn.square, *sorted(game.differing - layout.mines - turn.before.flags)]:
        cell, count = game.shows(square), layout.count(square)
        is_beside_a_doubt = not turn.deal.unsure.isdisjoint(layout.around(square))
        if game.dialect.count_in(cell) != count and (turn.deal.is_whole or not is_beside_a_doubt):
            is_readable = cell.isascii() or game.dialect.is_assigned or square in game.opened
            return Fault(visible(str(count)), visible(cell), square, is_sure=is_readable)
    if game.subject.rules.must_flood or len(game.differing) == 1 or unasked_hint(turn):
        return None
    # The guess game need not flood, and has no check for that. But it may not show just anything.
    return shown_mine(turn) or _too_far(turn, spreads.neighbours_and_flood)


def unasked_hint(turn: Turn) -> Fault | None:
    return shown_mine(turn, fewest=2)


def _explained(found: Observation, games: list[Transcript]) -> Observation:
    """Say the plain thing that many wrong moves have in common, if there is one."""
    if not isinstance(found, Broke):
        return found
    turns = [turn for game in games for turn in game.turns]
    if len(turns) > 10 and not any(turn.game.changed for turn in turns):
        return found._replace(evidence=replace(found.evidence, text="no move changes the board"))
    wrong = {fault.square for fault in map(wrong_digit, turns) if fault and fault.square}
    is_inner = any(len(games[0].deal.layout.around(square)) == 8 for square in wrong)
    if len(turns) > 20 and len(wrong) > 1 and not is_inner:
        return found._replace(evidence=replace(found.evidence, cause=EDGE))
    return found


def _first_moves(player: Player) -> Iterator[Observation]:
    """A program may read its first move in code of its own, and a deal hides a miss there."""
    dialect = player.dialect
    for board in range(FIRST_MOVES if dialect.is_assigned and dialect.first != dialect.open else 0):
        square = dialect.numbering.square(trial_pair(dialect.drawing.size, board))
        game = first_turn(player.subject, board).open(square)
        if not game.is_over and game.opened and square not in game.view:
            yield broke(game.failure(Effect.OPENS.value, "another square changes", square))


def _corner_games(player: Player) -> Iterator[Transcript]:
    """A fault in one corner shows on few boards.

    So it deals until each corner has been opened with a mine on each neighbour, and each neighbour
    with a mine on the corner.
    """
    drawing, (rows, columns) = player.dialect.drawing, player.dialect.drawing.size
    unread: set[tuple[Square, Square]] = set()  # a square to open, and a mine beside it
    for corner in product((0, rows - 1), (0, columns - 1)):
        for other in drawing.around(corner):
            unread |= {(corner, other), (other, corner)}
    most = 1 if is_one_board(player.subject) else None
    for dealt in islice(any_deals(player.subject), most):
        due = {(s, mine) for s, mine in unread if mine in dealt.mines and s not in dealt.mines}
        yield player.open_squares(dealt, opening(sorted(dict(due))))
        if not (unread := unread - due):
            return


# ---- What opens with a square ----


@check("flood", games=FLAG, needs=[NUMBER, ZERO])
def flood(player: Player) -> Iterator[Observation]:
    """A zero opens its eight neighbours in turn, and nothing else.

    The assignment's "clear up" may also mean that a move opens the neighbours of any square.
    """
    yield from map(broke, shown_at_the_start(player.subject))
    spread = opening_habits(player.subject).spread
    games = list(player.cleared_games)
    yield from player.watch(games, _stops_or_shows_mines)
    if spread is spreads.alone:
        yield _no_flood(player, games)
        return
    judge = partial(wrong_spread, spread if player.assignment.is_set else spreads.flood)
    yield from player.watch(games, judge)
    for dealt in islice(any_deals(player.subject), FLOODED_BOARDS):
        is_enough = sum(map(_turns_a_corner, _shown(games))) >= 3
        games.append(player.open_squares(dealt, (_island if is_enough else zeros)(dealt.position)))
        yield from player.watch(games[-1:], judge)
        if is_enough and _island(dealt.position):
            break
    for turn in _shown(games):
        yield Held(NUMBER if turn.count else ZERO, turn.game.step)
        if _turns_a_corner(turn):
            yield Held(TURN, turn.game.step)
    yield from (stopped(ZERO, game) for game in games if game.stop)


def _no_flood(player: Player, games: list[Transcript]) -> Observation:
    """To say that it has none takes several zeros, and one of them inside the edge."""
    turns = opened_squares(player.subject)
    lone = [turn for turn in turns if turn.square in turn.game.opened and not turn.count]
    if len(lone) >= 4 and any(map(is_an_inner_zero, lone)):
        return Lacks(f"each of {len(lone)} zeros opened only itself", lone[-1].game.step)
    return stopped(ZERO, max(games, key=lambda game: bool(game.stop)))


def _stops_or_shows_mines(turn: Turn) -> Fault | None:
    return turn.stop_of(Rule.FLOOD) or shown_mine(turn)


def shown_mine(turn: Turn, fewest: int = 1) -> Fault | None:
    """A move that goes right may not show mines that nobody has marked."""
    game = turn.game
    if not turn.goes_on:
        return None
    hidden = turn.deal.mines - turn.after.flags - game.was.view.keys()
    earlier = "\n".join(step.text for step in game.steps[:-1] if game.dialect.is_assigned)
    for view in [game.view, *game.drawing.views_in(earlier)]:
        if len(shown := sorted(hidden & view.keys())) >= fewest:
            return Fault("this mine stays hidden", visible(view[shown[0]]), shown[0])
    return None


def wrong_spread(spread: spreads.Spread, turn: Turn) -> Fault | None:
    """A first move may only flood, where later ones open more. It may also give a free start."""
    if turn.due.effect is not Effect.OPENS or not turn.goes_on:
        return turn.stop_of(Rule.FLOOD)
    is_free = turn.is_first and (
        turn.count or not turn.deal.turn.drew or spread is not spreads.flood
    )
    is_misled = turn.square in turn.game.view and wrong_digit(turn)  # it may follow a wrong digit
    if is_free or is_misled:
        return None
    if missed := sorted(spread(turn.before, turn.square) - turn.game.view.keys()):
        expected = f"it opens with {turn.game.name(turn.square)}"
        return Fault(expected, "it stays covered", missed[0])
    return None if turn.is_first and not turn.game.dialect.is_assigned else _too_far(turn, spread)


def _too_far(turn: Turn, spread: spreads.Spread) -> Fault | None:
    most = spread(Position(turn.deal.layout), turn.square)
    if extra := sorted(turn.opened - most):
        expected = f"it stays covered, since no zero leads here from {turn.game.name(turn.square)}"
        return Fault(expected, visible(turn.game.shows(extra[0])), extra[0])
    return None


def _turns_a_corner(turn: Turn) -> bool:
    """Tell whether the move opened a square that touches its zeros by a corner alone."""
    empty = [square for square in turn.opened if not turn.deal.layout.count(square)]
    sides = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))
    beside = {(row + down, column + across) for row, column in empty for down, across in sides}
    return shows_a_spread(turn) and bool(empty and turn.opened - beside)


def _island(position: Position) -> list[Action]:
    """A zero among numbers, opened after them, has nothing left to flood."""
    layout = position.layout
    for zero in position.zeros():
        if all(map(layout.count, layout.around(zero))):
            return opening([*layout.around(zero), zero])
    return []

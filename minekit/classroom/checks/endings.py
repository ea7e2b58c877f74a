"""The checks of winning and losing. Each looks only at how a game ends."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from minekit.classroom.checks.check import FLAG, check
from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.lacking import flag_of
from minekit.classroom.dialect.search import vocabulary
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing.after_a_game import lost_game
from minekit.classroom.playing.endings import Choice, outcome, outcome_of_a_risk, sayings, unusual
from minekit.classroom.playing.player import Player, broke
from minekit.classroom.playing.trust import counted, numbers_of_mines
from minekit.classroom.playing.turns import Fault, Turn
from minekit.classroom.results.verdicts import Blocked, Undetermined
from minekit.classroom.rules import spreads
from minekit.classroom.rules.flag import BY_A_FLOOD
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.position import Position, without_a_side
from minekit.classroom.rules.terms import Action, Outcome, Rule, Verb
from minekit.classroom.rules.ways import CLEARING, MARKING_LAST, WAYS, Way
from minekit.flag_game import CHANCES

MOST_CLAIMS = 30  # words that are tried on a cleared board that has not won


@check("win")
def win(player: Player) -> Iterator[Observation]:
    """A game that is played well to its end is won."""
    allowed, own = WAYS[player.assignment.win], player.habits.way
    if own is not CLEARING and allowed != [CLEARING] and not flag_of(player.subject):
        allowed = [CLEARING]
    way = own if own in allowed else allowed[0]
    if not own:
        _expect_no_claim(player, allowed)
    floods = player.habits.spread is not spreads.alone and way is not MARKING_LAST
    judge = partial(missed_win, way)
    for situation, script in player.rules.won_games(way.script):
        if (floods or situation != BY_A_FLOOD) and script(player.deal().position):
            yield from player.attempt(situation, script, judge, _is_won)


def missed_win(way: Way, turn: Turn) -> Fault | None:
    if not way.is_met(turn.after, turn.action.verb) or turn.stop_of(Rule.INVALID_INPUT, Rule.FLOOD):
        return None
    expected = f"{way.goal} wins"
    if turn.outcome is Outcome.UNCLEAR:
        return Fault(expected, "it ends as a loss does; a message would settle it", is_sure=False)
    if turn.outcome is not Outcome.WON:
        return Fault(expected, turn.outcome.value)
    if not turn.game.is_over and turn.game.dialect.is_assigned:
        return Fault("a win ends the game", Outcome.GOES_ON.value)
    return None


def _is_won(last: Turn) -> bool:
    return last.outcome is Outcome.WON


def _expect_no_claim(player: Player, ways: list[Way]) -> None:
    """A word such as "done" may win a finished game. Unlike "quit", it ends no other game."""
    if player.rules.flags_are_guesses or player.dialect.is_assigned:
        return  # its assignment says when the game must end
    dealt = player.deal()
    finished = player.play(dealt, ways[-1].script).game
    begun = dealt.start.open(dealt.position.safe_order()[-1])
    for word in vocabulary(player.subject, finished.step, [])[:MOST_CLAIMS]:
        wins = outcome(finished.after(finished.step.type(word))) is Outcome.WON
        if wins and outcome(begun.after(begun.step.type(word))) is Outcome.GOES_ON:
            raise Undetermined(f'a cleared board wins only when "{word}" is typed; is that a win?')


@check("no-early-win")
def no_early_win(player: Player) -> Iterator[Observation]:
    """Nothing less than a whole game wins: no repeated move, wrong flag or last square left."""
    flag, able = player.dialect.flag, {Verb.OPEN, Verb.REPEAT}
    if flag:
        able.add(Verb.FLAG)
        if flag.undo and not player.assignment.is_set:  # whose text has no way to unflag
            able.add(Verb.UNFLAG)
    yield from player.watch(player.games(player.rules.right_game, 2), early_win)
    for situation, script in player.rules.useless_games():
        if {action.verb for action in script(player.deal().position)} <= able:
            yield from player.attempt(situation, script, early_win)
    if not (player.habits.way and player.habits.wins):
        raise Blocked(Rule.WIN, "no game was won, so an early win could not be known")
    scripts = [without_a_side(player.habits.way.script, side) for side in range(4)]
    short = min(counted(player.subject), key=lambda dealt: len(dealt.mines))
    if player.dialect.is_fixed and len(short.mines) < len(player.deal().mines):
        yield from player.watch([player.play(short, player.habits.way.script)], early_win)
    for script in scripts + [each for _, each in player.rules.lost_games(player.deal().position)]:
        yield from player.watch(player.games(script), early_win)


def early_win(turn: Turn) -> Fault | None:
    if turn.due.effect is Effect.LOSES and turn.outcome is Outcome.WON:
        return turn.early_win()
    return turn.stop_of(Rule.NO_EARLY_WIN)


@check("lose")
def lose(player: Player) -> Iterator[Observation]:
    """A wrong guess or an opened mine loses, and no right move does."""
    deals = counted(player.subject)
    if not any(numbers_of_mines(player.subject)) and deals[0].misfits:
        game = deals[0].start.open(deals[0].position.safe()[0])
        yield broke(game.failure("a mine loses", "every square was opened, and none lost"))
    if player.rules.flags_are_guesses:
        flag_of(player.subject)
    yield from player.watch(player.right_games(), wrong_loss)
    for situation, script in player.rules.lost_games(player.deal().position):
        yield from player.attempt(situation, script, wrong_loss, _is_a_wrong_move)
    if player.rules.flags_are_guesses and lost_game(player):
        for verb, squares in product((Verb.FLAG, Verb.OPEN), (Position.safe, Position.mines)):
            yield from _in_capitals(player, verb, squares)


def wrong_loss(turn: Turn) -> Fault | None:
    return turn.stop_of(Rule.LOSE)


def _is_a_wrong_move(last: Turn) -> bool:
    return last.due.effect is Effect.LOSES or last.outcome is Outcome.WON


def _in_capitals(player: Player, verb: Verb, squares: Choice) -> Iterator[Observation]:
    """A capital may be refused. But if it is taken, it must count."""
    dealt, dialect = player.deal(), player.dialect
    assert dialect.flag
    move, other, square = dialect.open, dialect.flag.move, squares(dealt.position)[0]
    if verb is Verb.FLAG:
        move, other = other, move
    shared = {(index, line.word) for index, line in enumerate(other)}
    typed = tuple(
        line if (index, line.word) in shared else line._replace(word=line.word.upper())
        for index, line in enumerate(move)
    )
    game = dealt.start.play(typed, Action(verb, square))
    is_refused = game.is_mid_move and square not in game.changed and (game.is_over or unusual(game))
    found = outcome_of_a_risk(game, player.habits.wins)
    if (verb is Verb.FLAG) == (square in dealt.mines):
        is_lost = found is Outcome.LOST and sayings(player.subject).is_after_a_loss(game.step)
        expected, is_wrong = "a right guess does not lose", is_lost
    else:
        expected, is_wrong = "a wrong guess loses", found in (Outcome.GOES_ON, Outcome.WON)
    if is_wrong and not is_refused:
        fault = game.failure(f"{expected}, in capitals too", found.value, square)
        yield broke(fault, read_at=game.step.before)


@check("three-chances", games=FLAG, only_assigned=FLAG, points=0)
def three_chances(player: Player) -> Iterator[Observation]:
    """It gives three chances to open the grid: three mines to lose, or three opening picks."""
    dealt = player.deal()
    if len(dealt.start.history) - 1 == CHANCES:
        yield Held("it begins with three picks", dealt.start.step)
        return
    game = dealt.turn
    for count, mine in enumerate(dealt.position.mines()[:CHANCES], 1):
        game = game.play(game.dialect.first, Action(Verb.OPEN, mine))
        if mine in game.opened and not game.is_over:
            yield Held("its first move is never a mine", game.step)
            return
        found = _after_a_chance(player, game)
        if found is not (Outcome.LOST if count == CHANCES else Outcome.GOES_ON):
            expected = f"until a square is open, it takes {CHANCES} mines to lose"
            actual = f"after mine number {count}, {found.value}"
            yield broke(game.failure(expected, actual, mine, dealt.mines))
    yield Held("the third mine loses, and no earlier one", game.step)


def _after_a_chance(player: Player, game: Game) -> Outcome:
    """It is a loss only if the program then asks what it asks after any loss."""
    found = outcome_of_a_risk(game, player.habits.wins)
    is_as_usual = not game.step.waits or sayings(player.subject).is_after_a_loss(game.step)
    if found is not Outcome.LOST or not game.is_over or is_as_usual:
        return found
    if game.is_mid_move:
        return Outcome.GOES_ON
    raise Undetermined("after a mine it asks for something that may be another try")

"""Checks of how a game and the program end."""

from boardgame import NUMBER_OF_MINES
from minekit.classroom.guess.checks.hint import shows_mines_unasked
from minekit.classroom.guess.checks.moves import make_progress, told
from minekit.classroom.guess.evidence import failure, visible
from minekit.classroom.guess.game import COORDINATES, MOVE, Game, Outcome
from minekit.classroom.guess.trials import Trials
from minekit.classroom.reading.prompts import Kind, has_trace
from minekit.classroom.running.process import State
from minekit.classroom.verdicts import Undetermined


def finished_game(trials: Trials, won: bool = False) -> Game:
    """A game played to its end, with some squares shown: won if asked and possible, else lost."""
    if won and trials.story().is_sound:
        story = trials.find_every_mine(trials.deal())
        if story.is_sound:
            return story.game
    if not won and trials.examiner.finished:
        return trials.examiner.finished.pop(0)
    for is_mine in (True, False):
        game = trials.deal()
        outcome = None
        if make_progress(game):
            outcome = game.move(game.safe_squares()[0] if is_mine else min(game.mines), is_mine)
        if outcome in (Outcome.LOST, Outcome.WON, Outcome.BOTH) or game.at(Kind.PLAY):
            return game
    if trials.story().is_sound and not won:
        return finished_game(trials, won=True)
    raise Undetermined("no game could be brought to an end")


def replay(trials: Trials) -> str:
    for won in (False, True):
        game = finished_game(trials, won)
        if not game.at(Kind.PLAY, Kind.GO_ON):
            raise failure(
                game, "it asks whether to play again", game.breakdown() or game.state.value
            )
        _replay_cleanly(trials, game)
    if game.state is State.EXITED:
        return "yes gives a clean new board; but it exits after the second game, without asking"
    return "yes gives a clean new board, after a loss and after a win"


def _replay_cleanly(trials: Trials, game: Game) -> None:
    mines, start = game.mines, len(game.exchanges)
    outcome = game.replay()
    if outcome is not Outcome.GOES_ON:
        if game.hint and (trials.hint_spoils or trials.examiner.avoids_hint):
            return
        raise failure(
            game, "a new game", outcome if game.prompt or game.breakdown() else game.state.value
        )
    if not game.drew_since(start):
        raise Undetermined("no board could be read after the replay")
    if left := sorted(game.shown()):
        if shows_mines_unasked(trials):
            raise Undetermined("its first board is not covered either")
        raise failure(
            game, f"{visible(game.covered)} on a new board", visible(game.view[left[0]]), left[0]
        )
    if not game.mines:
        return
    if game.mines > mines and len(game.mines) > NUMBER_OF_MINES:
        raise failure(
            game, "ten mines on a new board", f"{len(game.mines)}, the old ones among them"
        )
    trials.replays.append(game.mines != mines)
    spoilt = trials.hint_spoils or trials.examiner.avoids_hint
    if trials.story().is_sound and len(game.mines) == NUMBER_OF_MINES and not spoilt:
        story = trials.find_every_mine(game)  # a count kept from the last game shows here
        if not story.is_sound and story.outcome is not trials.swept.stopped_by:
            raise failure(game, "the second game is won as the first is", told(story), story.square)


def quit_(trials: Trials) -> str:
    game = finished_game(trials)
    if not game.at(Kind.PLAY, Kind.GO_ON):
        raise Undetermined("it does not ask whether to play again")
    _decline(trials, game)
    game = finished_game(trials)  # a game that restarts by calling itself must be left twice
    again = game.at(Kind.PLAY) and game.replay() is Outcome.GOES_ON and game.mines
    if again and game.move(min(game.mines), False) is Outcome.LOST and game.at(Kind.PLAY):
        _decline(trials, game)
    return "no ends the program"


def _decline(trials: Trials, game: Game) -> None:
    start = len(game.exchanges)
    game.answer(False)
    if game.at(Kind.PAUSE):
        game.type("")
    if game.state is not State.EXITED or game.breakdown():
        raise failure(game, "no ends the program", game.breakdown() or game.state.value)
    trials.note("farewell", game, start)


def end_of_input(trials: Trials) -> str:
    for depth in range(3):
        game = trials.examiner.start()
        if depth and game.advance() is not Outcome.GOES_ON:
            break
        for _ in range(2 if depth == 2 else 0):
            if game.at(*COORDINATES):
                game.type(game.coordinates(2, 3))
        if game.prompt and (not depth or game.at(*MOVE)):
            where = game.prompt.kind.value
            game.type(None)
            if game.state is not State.EXITED or has_trace(game.exchanges[-1].text):
                expected = f"it stops when the input ends at {where}"
                raise failure(game, expected, game.breakdown() or game.state.value)
    return "it stops without a trace or a loop"

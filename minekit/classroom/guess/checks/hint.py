"""The check `hint`. The others read the mines off the hint, so it also warns them of a bad one."""

from minekit.classroom.guess.checks.moves import told
from minekit.classroom.guess.evidence import failure, visible
from minekit.classroom.guess.game import Outcome
from minekit.classroom.guess.trials import Trials
from minekit.classroom.reading.prompts import Kind
from minekit.classroom.verdicts import Failed, Undetermined


def hint(trials: Trials) -> str:
    examiner = trials.examiner
    game = examiner.peek()
    if game.prompt is None or game.at(Kind.PLAY):
        trials.hint_spoils = not examiner.is_repeatable()
        examiner.avoids_hint = not trials.hint_spoils
        raise failure(game, "the game goes on after a hint", game.breakdown() or "the game ends")
    if len(game.mines) < 3:
        raise Undetermined("its hint shows too few mines to play by")
    trials.ready()
    examiner.avoids_hint = False
    try:
        _hint_leaves_no_mark(trials)
        _hint_counts_for_nothing(trials)
    except Failed:
        examiner.avoids_hint = examiner.is_repeatable()
        trials.hint_spoils = not examiner.avoids_hint
        trials.results.pop("story", None)  # it was played with the hint
        raise
    return "it shows the mines and leaves nothing behind"


def _hint_leaves_no_mark(trials: Trials) -> None:
    game = trials.deal()
    if game.move(game.safe_squares()[0], False) is not Outcome.GOES_ON:
        return
    if left := sorted(s for s in game.mines & game.shown() if not game.view[s].isdigit()):
        if shows_mines_unasked(trials):
            raise Undetermined("it shows the mines whether or not a hint is taken")
        expected = f"{visible(game.covered)} again after the hint"
        raise failure(game, expected, visible(game.view[left[0]]), left[0])
    # A second hint must not wipe what has been guessed.
    mine = min(game.mines)
    if not game.safe_squares() or game.move(mine, True, hint=True) is not Outcome.GOES_ON:
        return
    before = {square: game.view[square] for square in game.shown()}
    if game.safe_squares() and game.move(game.safe_squares()[0], False) is Outcome.GOES_ON:
        for square, cell in before.items():
            if game.view[square] != cell:
                raise failure(
                    game, f"{visible(cell)}, as before the hint", visible(game.view[square]), square
                )


def shows_mines_unasked(trials: Trials) -> bool:
    game = trials.examiner.start()
    return game.advance() is Outcome.GOES_ON and len(game.shown()) > 2


def _hint_counts_for_nothing(trials: Trials) -> None:
    """If the right moves go wrong after a hint, play the same moves without it."""
    examiner, story = trials.examiner, trials.story()
    if story.is_sound:
        return
    if examiner.is_repeatable():
        peeked = examiner.peek(examiner.new_seed())
        story = trials.find_every_mine(peeked)
        control = trials.find_every_mine(examiner.without_hint(peeked))
        if (story.outcome, story.found) != (control.outcome, control.found):
            raise failure(
                story.game, f"as without a hint, {told(control)}", told(story), story.square
            )
    elif story.outcome is Outcome.WON and story.found <= 1:
        for _ in range(6):
            game = examiner.start()
            if game.advance() is Outcome.GOES_ON and game.move((1, 3), False) is Outcome.GOES_ON:
                if story.found == 0:
                    raise failure(story.game, "as without a hint, the game goes on", told(story))
                trials.hint_spoils = True
                raise Undetermined("one mine wins, which may be because the hint counts as found")

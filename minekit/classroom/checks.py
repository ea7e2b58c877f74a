"""The checks. Each returns what it saw, or raises Failed or Undetermined."""

from boardgame import NUMBER_OF_MINES, SIZE
from minekit.classroom.boards import size_of
from minekit.classroom.evidence import failure, last_words, name_of, visible
from minekit.classroom.game import BROKEN, COORDINATES, MOVE, Game, Outcome
from minekit.classroom.process import State
from minekit.classroom.prompts import COMPLAINT, Kind, declares_a_win, has_trace, says, verdicts_in
from minekit.classroom.trials import Story, Trials
from minekit.classroom.verdicts import Failed, Undetermined

# Faults of the machine or of running without a terminal, not of the program
NEEDS_MORE = (
    r"HeadlessException|System\.console|java\.io\.Console|No module named|TclError|termios|curses"
    r"|UnsupportedClassVersion|Could not (create the Java|reserve)|FileNotFound|NoSuchFile"
    r"|Could not find or load main|can't open file"
)


def starts(trials: Trials) -> str:
    game = trials.examiner.start()
    outcome = game.advance()
    if not game.first_board and outcome is Outcome.GOES_ON:  # it may draw only on request
        game = trials.examiner.start()
        outcome = game.advance(hint=True)
    text = game.text_since(0)
    if outcome in BROKEN and says(NEEDS_MORE, text):
        words = "\n".join(last_words(game, 3))
        raise Undetermined(
            f"it needs a terminal, window, file or library that it lacks here:\n{words}"
        )
    if game.first_board and outcome is not Outcome.FLOODED:
        return "it reaches a board"
    if outcome in BROKEN or (game.state is State.EXITED and text.count("\n") < SIZE):
        raise failure(game, "a board", outcome if outcome in BROKEN else game.state.value)
    raise Undetermined("no board could be read in its output")


def board_size(trials: Trials) -> str:
    game = next(game for game in trials.examiner.games if game.first_board)
    assert game.first_board
    rows, columns = size_of(game.first_board)
    if (rows, columns) == (SIZE, SIZE):
        return "8 rows of 8"
    if len({cell for row in game.first_board for cell in row}) > 1:
        raise Undetermined("its board could not be told from its labels and frame")
    raise failure(game, "8 rows of 8", f"{rows} rows of {columns}")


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
    if left := [
        mine for mine in sorted(game.mines & game.shown()) if not game.view[mine].isdigit()
    ]:
        if _shows_mines_unasked(trials):
            raise Undetermined("it shows the mines whether or not a hint is taken")
        raise failure(
            game,
            f"{visible(game.covered)} again after the hint",
            visible(game.view[left[0]]),
            left[0],
        )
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


def _shows_mines_unasked(trials: Trials) -> bool:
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
                story.game, f"as without a hint, {_told(control)}", _told(story), story.square
            )
    elif story.outcome is Outcome.WON and story.found <= 1:
        for _ in range(6):
            game = examiner.start()
            if game.advance() is Outcome.GOES_ON and game.move((1, 3), False) is Outcome.GOES_ON:
                if story.found == 0:
                    raise failure(story.game, "as without a hint, the game goes on", _told(story))
                trials.hint_spoils = True
                raise Undetermined("one mine wins, which may be because the hint counts as found")


def _told(story: Story) -> str:
    return f"after {story.found} of {len(story.game.mines)} mines, {story.outcome.value}"


def digits(trials: Trials) -> str:
    sweeps = trials.sweeps()
    if sweeps.wrong_digit:
        raise sweeps.wrong_digit
    if sweeps.doubt or sweeps.squares < 50:
        raise Undetermined(sweeps.doubt or "its games end before enough squares are seen")
    return f"{sweeps.squares} safe squares showed the right digit"


def marks_mine(trials: Trials) -> str:
    story = trials.story()
    if story.unmarked:
        raise story.unmarked
    if not story.marked:
        raise Undetermined(f"no board was seen after a guessed mine: {_told(story)}")
    return f"{story.marked} guessed mines were shown"


def win(trials: Trials) -> str:
    story = trials.story()
    if not story.is_sound:  # the safe guess may have been counted, which is another fault
        story = trials.find_every_mine(trials.deal(), warm_up=False)
        if story.is_sound and trials.story().outcome is Outcome.GOES_ON:
            story = trials.story()  # no: the safe guess spoilt the win
    if story.is_sound:
        return "guessing every mine wins"
    if story.outcome in (Outcome.WON, Outcome.ENDED):
        raise Undetermined(_told(story))
    if len(story.game.mines) != NUMBER_OF_MINES:
        raise Undetermined("no board with ten mines was dealt")
    if story.outcome is trials.sweeps().stopped_by:
        raise Undetermined(f"{story.outcome.value} at {name_of(story.square)}, as on a safe square")
    raise failure(story.game, "ten mines win", _told(story), story.square)


def no_early_win(trials: Trials) -> str:
    story = trials.story()
    if story.outcome is Outcome.WON and story.found < min(len(story.game.mines), NUMBER_OF_MINES):
        raise failure(story.game, "the game goes on", _told(story), story.square)
    _repeat_one_mine(trials.deal())
    if early_win := trials.sweeps().early_win:
        raise early_win
    if story.found < len(story.game.mines) - 1 or trials.sweeps().squares < NUMBER_OF_MINES:
        story = trials.find_every_mine(trials.deal())
        if story.found < len(story.game.mines) - 1:
            raise Undetermined(_told(story))
    return "nine mines, one mine repeated and safe guesses do not win"


def _repeat_one_mine(game: Game) -> None:
    mine = sorted(game.mines)[len(game.mines) // 2]
    for times in range(1, len(game.mines) + 2):
        start = len(game.exchanges)
        outcome = game.move(mine, True)
        if outcome is Outcome.WON or declares_a_win(game.text_since(start)):
            raise failure(game, f"no win from one mine guessed {times} times", Outcome.WON, mine)
        if outcome is Outcome.ENDED:
            raise Undetermined(f"after one mine was guessed {times} times, {outcome.value}")
        if outcome is not Outcome.GOES_ON:
            return


def lose(trials: Trials) -> str:
    for is_mine in (True, False):
        game = trials.deal()
        if is_mine and not _make_progress(game):
            game = trials.deal()  # the fault of another check
        _guess_wrongly(trials, game, is_mine)
    asked = [e.asked for e in game.exchanges if e.asked and e.asked.kind is Kind.MINE]
    for is_mine, spelling in ((True, asked[0].yes), (False, asked[0].no)) if asked else ():
        if spelling.islower():
            _guess_wrongly(trials, trials.deal(), is_mine, spelling.upper())
    return "both kinds of wrong guess lose"


def _make_progress(game: Game) -> bool:
    """Guess a safe square and a mine, so that a replay has something to clear."""
    moves = [(game.safe_squares()[0], False), (sorted(game.mines)[len(game.mines) // 2], True)]
    return all(game.move(*move) is Outcome.GOES_ON for move in moves)


def _guess_wrongly(trials: Trials, game: Game, is_mine: bool, spelling: str = "") -> None:
    square = game.safe_squares()[0] if is_mine else sorted(game.mines)[len(game.mines) // 2]
    start = len(game.exchanges)
    outcome = game.move(square, is_mine, spelling=spelling)
    text = game.text_since(start)
    if outcome is Outcome.LOST or (outcome is Outcome.ENDED and game.at(Kind.PLAY)):
        trials.note("loss", game, start)
        if game.at(Kind.PLAY):
            trials.examiner.finished.append(game)
    elif spelling and (says(COMPLAINT, text) or outcome in BROKEN or _asks_again(game, start)):
        return  # lower case only is no fault of this check
    elif outcome in (Outcome.ENDED, Outcome.REFUSED, trials.swept.stopped_by):
        raise Undetermined(f"on a wrong guess at {name_of(square)}, {outcome.value}")
    elif outcome is Outcome.GOES_ON and verdicts_in(text, plainly=True)[1]:
        raise Undetermined("it says that the game is lost, but asks for another guess")
    else:
        guess = "calling a safe square a mine" if is_mine else "calling a mine safe"
        raise failure(game, f"{guess}{spelling and f' with {spelling}'} loses", outcome, square)


def _asks_again(game: Game, start: int) -> bool:
    last = game.exchanges[-1].asked
    return (
        game.at(Kind.MINE)
        and last is not None
        and last.kind is Kind.MINE
        and not game.drew_since(start)
    )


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
        if _make_progress(game):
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
        if _shows_mines_unasked(trials):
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
            raise failure(
                game, "the second game is won as the first is", _told(story), story.square
            )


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


def mine_count(trials: Trials) -> str:
    if odd := trials.odd_board():
        raise odd
    return f"ten mines on each of {len(trials.examiner.layouts)} boards"


def random_placement(trials: Trials) -> str:
    examiner = trials.examiner
    while len(examiner.layouts) < 6:
        examiner.peek()
    if len(set(examiner.layouts)) == 1:
        raise failure(
            examiner.peek(), "other mines on each run", f"the same on {len(examiner.layouts)} runs"
        )
    if not trials.replays:
        raise Undetermined("boards differ between runs, but no clean replay showed its mines")
    if not any(trials.replays):
        game = finished_game(trials)
        game.replay()
        raise failure(game, "other mines on a replay", "the same as in the game before")
    return "boards differ between runs and between replays"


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

"""The check `invalid-input`: every prompt asks again after letters, nothing, or a bad number."""

from boardgame import Square
from minekit.classroom.guess.checks.endings import finished_game
from minekit.classroom.guess.evidence import failure, visible
from minekit.classroom.guess.game import COORDINATES, MOVE, Game, Outcome
from minekit.classroom.guess.trials import Trials
from minekit.classroom.reading.boards import is_drawing
from minekit.classroom.reading.prompts import COMPLAINT, HINT, QUIT, Kind, says
from minekit.classroom.verdicts import Failed, Undetermined

LETTERS = "zzz"  # which begins like no answer or command
NO_ANSWERS = [LETTERS, "", "9"]


def invalid_input(trials: Trials) -> str:
    _try_opening(trials, trials.examiner.start())
    game = trials.deal()
    first, last = game.axes.origin, max(game.squares()[-1]) + game.axes.origin
    for value in [LETTERS, "", str(last + 1), str(first - 1), "-1"]:
        for axis in (0, 1):
            if not _try_coordinate(trials, game, axis, value):
                game = trials.deal()
    for value in NO_ANSWERS:
        _try_mine_question(trials, game, value)
    game = finished_game(trials)
    if game.at(Kind.PLAY):
        _try_question(trials, game)
    return "every prompt asks again"


def _try_opening(trials: Trials, game: Game) -> None:
    """The questions before the first move."""
    for _ in range(6):
        if game.at(Kind.PLAY, Kind.HINT):
            _try_question(trials, game)
            game.answer(game.at(Kind.PLAY))
        elif game.at(Kind.PAUSE, Kind.NAME):
            game.type("" if game.at(Kind.PAUSE) else "Player")
        elif game.at(Kind.RULES):
            game.answer(False)


def _try_question(trials: Trials, game: Game) -> None:
    assert game.prompt
    kind = game.prompt.kind
    for value in NO_ANSWERS:
        start = len(game.exchanges)
        game.type(value, may_complain=True)
        if game.at(Kind.PAUSE):
            game.type("")
        if not game.at(kind):
            raise _accepted(game, kind, value)
        _note_complaint(trials, game, start, value)


def _try_coordinate(trials: Trials, game: Game, axis: int, value: str) -> bool:
    """Give one bad coordinate. Returns whether the game is ready for another try."""
    assert game.prompt
    before, start, opener = dict(game.view), len(game.exchanges), game.prompt.kind
    square = game.safe_squares()[0]
    numbers: list[int | str] = list(game.axes.numbers(square))
    numbers[axis] = value
    target = (Kind.ROW, Kind.COLUMN)[axis]
    answered: list[Kind] = []
    # A program may ask for the whole move before it objects.
    while game.prompt and game.at(*MOVE) and game.prompt.kind not in answered:
        if value and says(rf"{value}\b.*({QUIT}|{HINT})|{QUIT}.*{value}\b", game.prompt.text):
            return False  # the program has given this number a meaning
        answered.append(game.prompt.kind)
        if game.at(Kind.MINE):
            game.answer(True)  # wrong for a safe square, so a move that counts is seen to
        elif game.at(Kind.SQUARE) and value in (LETTERS, ""):
            game.type(game.coordinates(value, value) if value else "", may_complain=True)
        else:
            game.type(game.coordinates(*numbers), may_complain=True)
        if target in answered and game.at(*answered[:-1], target):
            break
    kind = Kind.SQUARE if Kind.SQUARE in answered else target
    if kind not in answered:
        raise Undetermined(f"{kind.value} could not be reached")
    if game.advance() is not Outcome.GOES_ON or _changed(game, before):
        raise _accepted(game, kind, value)
    _note_complaint(trials, game, start, value)
    return game.at(opener) or _finish_move(game, square)


def _finish_move(game: Game, square: Square) -> bool:
    """The program has kept the good half of the move, so give it the rest."""
    if game.at(*COORDINATES):
        game.type(game.coordinates(*game.axes.numbers(square)))
    if not game.at(Kind.MINE):
        return False
    game.answer(False)
    return game.advance() is Outcome.GOES_ON and bool(game.safe_squares())


def _try_mine_question(trials: Trials, game: Game, value: str) -> None:
    before, numbers = dict(game.view), game.axes.numbers(game.safe_squares()[0])
    for _ in range(2):
        if game.at(*COORDINATES):
            game.type(game.coordinates(*numbers))
    if not game.at(Kind.MINE):
        raise Undetermined("the mine question could not be reached")
    start = len(game.exchanges)
    game.type(value, may_complain=True)
    if not game.at(Kind.MINE):
        if game.advance() is not Outcome.GOES_ON or _changed(game, before):
            raise _accepted(game, Kind.MINE, value)
        if not says(COMPLAINT, game.text_since(start)):
            raise Undetermined(
                f"after {visible(value)} it begins a new turn, with no known complaint"
            )
    _note_complaint(trials, game, start, value)


def _changed(game: Game, before: dict[Square, str]) -> bool:
    """Whether a square has changed, other than by a hint that stayed."""
    return any(
        cell != before.get(s, game.covered) for s, cell in game.view.items() if s not in game.mines
    )


def _note_complaint(trials: Trials, game: Game, start: int, value: str) -> None:
    if value and not all(map(is_drawing, game.text_since(start).split("\n"))):
        trials.note("invalid answer", game, start)


def _accepted(game: Game, kind: Kind, value: str) -> Failed:
    actual = game.breakdown() or (
        f"it goes on to {game.prompt.kind.value}" if game.prompt else "it exits"
    )
    return failure(game, f"{visible(value)} at {kind.value} is asked again", actual)

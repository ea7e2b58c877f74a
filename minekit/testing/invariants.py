"""What must hold of any one board. Each function takes a board that was just dealt."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from minekit.model import FlagModel, GuessModel, Square
from minekit.testing.faults import draw_mines
from minekit.testing.trial import Trial

ONE_SIZE = " If the board has a size of its own, give sizes=[(rows, columns, mines)]."


class Snapshot(NamedTuple):
    mines: frozenset[Square]
    opened: frozenset[Square]
    digits: dict[Square, Any]


def mine_count(trial: Trial, moves: Sequence[Square]) -> None:
    expected, actual = trial.size[2], len(trial.layout.mines)
    if actual != expected:
        advice = ""
        if not actual and not trial.has("open"):
            advice = " If the first move places them, give open=."
        elif actual > expected + 1 or not trial.layout.mines <= set(trial.layout.squares):
            advice = ONE_SIZE
        raise trial.fault(f"It should have {expected} mines, but has {actual}.{advice}")


def mines_on_the_board(trial: Trial, moves: Sequence[Square]) -> None:
    outside = sorted(trial.layout.mines.difference(trial.layout.squares))
    if outside:
        size = f"{trial.layout.rows} by {trial.layout.columns}"
        raise trial.fault(f"The mine at {outside[0]} is off a board of {size}.{ONE_SIZE}")


def digits(trial: Trial, moves: Sequence[Square]) -> None:
    """A square is opened first where that can be done, since some boards count only then."""
    model = model_of(trial)
    for square in moves:
        if trial.has("open"):
            _open_if_covered(trial, model, square)
        for role in filter(trial.has, ("digit", "shown")):
            _compare_digit(trial, square, role)


def _compare_digit(trial: Trial, square: Square, role: str) -> None:
    expected, actual = trial.layout.count(square), trial.ask(role, *square)
    is_a_blank_zero = role == "shown" and not expected and str(actual) in " ."
    if str(actual) != str(expected) and not is_a_blank_zero:
        trial.note(role, *square)
        cause = f"The digit at {square} should be {expected}, but is {actual!r}."
        raise trial.fault(cause, expected=trial.layout.view([square]))


def flood(trial: Trial, moves: Sequence[Square]) -> None:
    model = model_of(trial)
    if trial.first_move:
        model.opened = set()
        _compare_opened(trial, model, trial.first_move)
    for square in moves:
        if square not in model.opened:
            trial.open(square)
            _compare_opened(trial, model, square)


def opening_twice(trial: Trial, moves: Sequence[Square]) -> None:
    model = model_of(trial)
    for square in moves[:8]:
        _open_if_covered(trial, model, square)
        if trial.has_ended or model.opened.issuperset(trial.layout.safe):
            return
        before = _state(trial)
        trial.move_or_be_refused(*trial.opening(square))
        _compare_state(trial, before, f"Opening {square} again should change nothing")


def boards_share_nothing(trial: Trial, moves: Sequence[Square]) -> None:
    before = _state(trial)
    other = Trial(trial.adapter, trial.size, trial.seed + 1)
    other.name, other.lines = "other", trial.lines
    other.deal()
    _compare_state(trial, before, "Making another board should not change the first")
    covered = sorted(set(other.layout.safe) - model_of(other).opened)
    if trial.has("open") and covered and not other.has_ended:
        unshared = [square for square in covered if square not in before.opened]
        other.open((unshared or covered)[0])
        _compare_state(trial, before, "A move on another board should not change the first")


def model_of(trial: Trial) -> GuessModel:
    """The flag game's model floods, and the guess game's does not."""
    model = FlagModel(trial.layout) if trial.adapter.floods else GuessModel(trial.layout)
    follow(trial, model, trial.first_move)
    return model


def follow(trial: Trial, model: GuessModel, square: Square | None) -> None:
    """The model copies the board where it can, so that a wrong flood fails only `flood`."""
    if trial.has("opened"):
        model.opened = set(trial.squares("opened"))
    elif square:
        _open_on_model(model, square)


def _open_on_model(model: GuessModel, square: Square) -> None:
    if not model.is_over():  # as it is on a board with no mine, which mine_count reports
        model.guess(*square, is_mine=False)


def _open_if_covered(trial: Trial, model: GuessModel, square: Square) -> None:
    if square not in model.opened and not trial.has_ended:
        trial.open(square)
        follow(trial, model, square)


def _compare_opened(trial: Trial, model: GuessModel, square: Square) -> None:
    """Open on the model what was just opened on the board, and compare the two."""
    _open_on_model(model, square)
    actual = trial.squares("opened")
    if model.opened.issuperset(trial.layout.safe):
        actual -= trial.layout.mines  # a board that is won may show them
    missing, extra = sorted(model.opened - actual), sorted(actual - model.opened)
    if not missing and not extra:
        return
    wrong = f"open {missing[0]}" if missing else f"not open {extra[0]}"
    cause = f"Opening {square} should {wrong}."
    if missing and actual == {square}:
        cause += " If its zeros are not meant to open their neighbours, give floods=False."
    raise trial.fault(
        cause, expected=trial.layout.view(model.opened), actual=trial.layout.view(actual)
    )


def _state(trial: Trial) -> Snapshot:
    opened = trial.squares("opened")
    readable = opened if trial.has("opened") else trial.layout.squares
    safe = [square for square in trial.layout.safe if square in readable]
    counts = {square: trial.ask("digit", *square) for square in safe} if trial.has("digit") else {}
    return Snapshot(trial.squares("mines"), opened, counts)


def _compare_state(trial: Trial, before: Snapshot, rule: str) -> None:
    mines, opened = trial.squares("mines"), trial.squares("opened")
    view = trial.layout.view
    if mines != before.mines:
        moved = draw_mines(trial.layout._replace(mines=mines))
        raise trial.fault(f"{rule}, but its mines change.", afterwards=moved)
    if opened != before.opened:
        pictures = {"before": view(before.opened), "afterwards": view(opened)}
        raise trial.fault(f"{rule}, but its open squares change.", **pictures)
    for square, was in before.digits.items():
        now = trial.ask("digit", *square)
        if now != was:
            raise trial.fault(f"{rule}, but the digit at {square} goes from {was!r} to {now!r}.")

"""One guess game on another program and on the port, with the same mines and moves."""

from collections.abc import Callable

from minekit.classroom.common import LETTERS
from minekit.classroom.evidence import breakdown
from minekit.classroom.guess.deals import Deal, Move, deal
from minekit.classroom.guess.game import Game
from minekit.classroom.guess.learning import first_move
from minekit.classroom.lab import Lab
from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.reading.prompts import Kind
from minekit.classroom.running.steps import Step
from minekit.classroom.side_by_side import Scene, screen_of
from minekit.formats.layouts import layout_of

INVALID = "an invalid answer"


def compare(lab: Lab, port_with: Callable[[list[str]], Lab]) -> list[tuple[Scene, Scene]]:
    """The program's scenes, each with the port's."""
    pairs = _play_both(lab, port_with, invalid=True)
    if pairs[-1][0].title == INVALID:  # it did not survive, so the rest is shown without
        pairs += _play_both(lab, port_with, invalid=False)
    return pairs


def _play_both(
    lab: Lab, port_with: Callable[[list[str]], Lab], invalid: bool
) -> list[tuple[Scene, Scene]]:
    dealt = deal(lab, 0)
    if lab.stage.repeats and (hinted := first_move(lab, 0, hint=True)).hint:
        dealt = Deal(hinted, dealt.mined)
    numbered = [square for square in dealt.safe() if dealt.digit(square)]
    safe = dict.fromkeys([numbered[0], min(numbered), max(numbered)])  # one inside, two at the edge
    moves = [(square, square in dealt.mined) for square in [*safe, *sorted(dealt.mined)]]
    theirs = _play(dealt, moves, invalid)
    port = port_with(layout_of(*dealt.game.drawing.size, sorted(dealt.mined)))
    ours = Deal(first_move(port, 0, hint=bool(dealt.game.hint)), dealt.mined)
    return list(zip(theirs, _play(ours, moves, invalid), strict=False))


def _play(dealt: Deal, moves: list[Move], invalid: bool) -> list[Scene]:
    game = dealt.game
    scenes = [_scene(game, None, "the start" + " and a hint" * bool(game.hint))]
    if invalid and game.goes_on and game.prompt:
        before, game = game, game.type(game.coordinates(LETTERS, LETTERS), in_doubt=True)
        if game.at(Kind.ROW, Kind.COLUMN) and before.prompt and not game.at(before.prompt.kind):
            game = game.type(game.coordinates(2, 2), in_doubt=True)  # it objects after both
        game = game.advance()
        scenes.append(_scene(game, before.step, INVALID))
    for square, is_mine in moves:
        if not game.goes_on:
            return scenes
        since, game = game.step, game.move(square, is_mine)
        title = f"{game.name(square)}: {'a mine' if is_mine else 'no mine'}"
        scenes.append(_scene(game, since, title, with_board=game.goes_on and game.drew))
    if game.prompt and game.at(Kind.PLAY, Kind.GO_ON):
        since, game = game.step, game.type(game.prompt.no, in_doubt=True)
        game = game.type("", in_doubt=True) if game.at(Kind.PAUSE) else game
        scenes.append(
            _scene(game, since, "no replay")._replace(result=_result(game, game.step.state.value))
        )
    return scenes


def _scene(game: Game, since: Step | None, title: str, with_board: bool = False) -> Scene:
    def symbol(cell: str) -> str:
        return "0" if cell in " ._" else "B" if digit_of(cell) is None else str(digit_of(cell))

    board = {square: symbol(cell) for square, cell in game.view.items()} if with_board else None
    names = {square: game.name(square) for square in game.drawing.squares}
    return Scene(
        title, screen_of(game.step.since(since)), _result(game, game.outcome.value), board, names
    )


def _result(game: Game, otherwise: str) -> str:
    return (breakdown(game.step) or otherwise).partition(":")[0]

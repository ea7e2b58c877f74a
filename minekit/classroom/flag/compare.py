"""One flag game on another program and on the port, with the same mines and moves."""

from collections.abc import Callable

from boardgame import Square
from minekit.classroom.evidence import breakdown
from minekit.classroom.flag.endings import Ending, safe_order, unlike_a_loss
from minekit.classroom.flag.flags import flag, unflagged
from minekit.classroom.flag.game import Game
from minekit.classroom.flag.learning import first_move
from minekit.classroom.flag.moves import Move
from minekit.classroom.flag.survey import signs, whole_surveys
from minekit.classroom.lab import Lab
from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.side_by_side import Scene, screen_of
from minekit.formats.layouts import layout_of

A_MINE = "instead, a mine"


def compare(lab: Lab, port_with: Callable[[list[str]], Lab]) -> list[tuple[Scene, Scene]]:
    """The program's scenes, each with the port's."""
    survey = whole_surveys(lab)[0]
    port = port_with(layout_of(*survey.start.drawing.size, sorted(survey.mined)))
    labs, games = (lab, port), [survey.start, first_move(port, 0).open(survey.first)]
    titled = [(f"the start, and {games[0].name(survey.first)}", games)]
    if (theirs := flag(lab)) and (ours := flag(port)):
        titled += _a_flag_comes_and_goes(labs, games, min(survey.mined), [theirs.move, ours.move])
    for square in safe_order(survey):
        if not any(game.is_over for game in games) and any(
            square not in game.view for game in games
        ):
            games = [game if square in game.view else game.open(square) for game in games]
            titled.append((games[0].name(square), games))
    titled += [(A_MINE, [start.open(min(survey.mined)) for start in titled[0][1]])]
    return [
        (_scene(lab, one, title, index), _scene(port, other, title, index))
        for index, (title, (one, other)) in enumerate(titled)
    ]


def _a_flag_comes_and_goes(
    labs: tuple[Lab, Lab], games: list[Game], mine: Square, moves: list[Move]
) -> list[tuple[str, list[Game]]]:
    flagged = [game.play(move, mine) for game, move in zip(games, moves, strict=True)]
    gone = [
        unflagged(lab, game, mine) or game.play(move, mine)
        for lab, game, move in zip(labs, flagged, moves, strict=True)
    ]
    return [(f"a flag on {games[0].name(mine)}", flagged), ("the flag is taken back", gone)]


def _scene(lab: Lab, game: Game, title: str, index: int) -> Scene:
    def symbol(cell: str) -> str:
        digit = 0 if cell == signs(lab).zero else digit_of(cell)
        return "F" if digit is None else str(digit)

    is_a_loss = title == A_MINE and game.is_over
    result = breakdown(game.step) or (Ending.LOST if is_a_loss else unlike_a_loss(lab, game)).value
    board = (
        None if game.is_over or title == A_MINE else {s: symbol(c) for s, c in game.view.items()}
    )
    names = {square: game.name(square) for square in game.drawing.squares}
    steps = game.step.since(game.since if index else None)
    return Scene(title, screen_of(steps, game.is_over), result.partition(":")[0], board, names)

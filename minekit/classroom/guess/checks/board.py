"""Checks of the board: that there is one, its size and its mines."""

from contextlib import suppress

from minekit.classroom.common import boards_to_miss_a_square
from minekit.classroom.guess.checks.hint import if_played_with_a_bad_hint
from minekit.classroom.guess.deals import deal_after, hint_on, mined_among, mines_of
from minekit.classroom.guess.game import Game
from minekit.classroom.guess.learning import dialect, first_move, opening
from minekit.classroom.guess.stories import finished_game
from minekit.classroom.lab import Lab, check
from minekit.classroom.reading.prompts import Kind
from minekit.classroom.results.verdicts import Undetermined

COUNTED_BOARDS, FEWEST_COUNTED = 40, 14
COMPARED_BOARDS = 6


@check("starts", "It compiles, starts and reaches a board.", needs=())
def starts(lab: Lab) -> str:
    opening(lab)
    return "it reaches a board"


@check("board-size", "The board has the assignment's rows and columns.")
def board_size(lab: Lab) -> str:
    game = opening(lab).advance()
    expected = "{} rows of {}".format(*lab.assignment.size)
    if (actual := "{} rows of {}".format(*game.drawing.size)) == expected:
        return actual
    if game.view:
        raise Undetermined("its board could not be told from its labels and frame")
    raise game.failure(expected, actual)


@check(
    "mine-count",
    "Every board has the assignment's number of mines.",
    excuse=if_played_with_a_bad_hint,
)
def mine_count(lab: Lab) -> str:
    expected, board = lab.assignment.mines, 0
    while board < (COUNTED_BOARDS if lab.stage.repeats else FEWEST_COUNTED):
        mined = mines_of(lab, board)
        if not mined and not any(mines_of(lab, other) for other in range(3)):
            raise Undetermined("no mine could be found on its boards")
        if len(mined) != expected:
            raise _showing(lab, board).failure(f"{expected} mines", f"{len(mined)}", None, mined)
        board += 1
        if board >= FEWEST_COUNTED and lab.stage.is_short_of_time:
            break
    return f"{expected} mines on each of {board} boards"


@check(
    "random-placement",
    "Boards differ between runs and replays, and any square can be a mine.",
    excuse=if_played_with_a_bad_hint,
)
def random_placement(lab: Lab) -> str:
    layouts = {mines_of(lab, board) for board in range(COMPARED_BOARDS)}
    if not any(layouts):
        raise Undetermined("no mine could be found on its boards")
    if len(layouts) == 1:
        actual = f"the same on {COMPARED_BOARDS} runs"
        raise _showing(lab, 0).failure("other mines on each run", actual, None, *layouts)
    replays = " and between replays" * _replays_differ(lab)
    return (
        f"boards differ between runs{replays}; each square was a mine within {_cover(lab)} boards"
    )


def _replays_differ(lab: Lab) -> bool:
    """False if no replay could be tried, which is for another check to judge."""
    with suppress(Undetermined):
        first = finished_game(lab)
        if first.game.at(Kind.PLAY, Kind.GO_ON) and (second := deal_after(lab, first.game)).mined:
            if second.mined == first.mined and not second.game.view:
                expected, actual = "other mines on a replay", "the same as in the game before"
                raise second.failure(second.game, expected, actual)
            return second.mined != first.mined
    return False


def _cover(lab: Lab) -> int:
    drawing = dialect(lab).drawing
    assert drawing
    never = set(drawing.squares)
    usual = max(len(mines_of(lab, board)) for board in range(COMPARED_BOARDS))
    enough = boards_to_miss_a_square(len(never), usual)
    for board in range(enough):
        if not (never := never - mined_among(lab, board, never)):
            return board + 1
        if lab.stage.is_short_of_time:
            raise Undetermined(
                f"{len(never)} squares had no mine on {board + 1} boards, and there was no time "
                f"for the {enough} that would settle it; a larger --timeout gives more"
            )
    others = f", nor on {len(never) - 1} other squares" * (len(never) > 1)
    actual = f"no mine here on any of {enough} boards{others}"
    raise _showing(lab, 0).failure("any square can be a mine", actual, max(never), mines_of(lab, 0))


def _showing(lab: Lab, board: int) -> Game:
    hint = hint_on(lab, board)
    return hint.game if hint else first_move(lab, board)

"""Checks of what a move does to the board: digits, flood fill and flags."""

from collections.abc import Iterator

from boardgame import Square
from minekit.classroom.evidence import visible
from minekit.classroom.flag.checks.board import FIRST_EXTRA_BOARD, is_one_board
from minekit.classroom.flag.flags import flag, may_have_flags, unflagged, with_targets
from minekit.classroom.flag.game import Game
from minekit.classroom.flag.learning import dialect, first_move
from minekit.classroom.flag.survey import Look, Survey, look_at, opened, signs, survey_of, surveys
from minekit.classroom.lab import Lab, check
from minekit.classroom.results.verdicts import Absent, Undetermined

CORNER_BOARDS = 16  # a fault in one corner shows on few boards, so the corners get more


@check("digits", "Every digit is right, at edges and corners too.")
def digits(lab: Lab) -> str:
    read, boards = 0, surveys(lab)
    crashes = _crashes(lab)
    if numbered := [
        (survey, look) for survey, look in crashes if _touches_a_mine(survey, look.square)
    ]:
        survey, look = numbered[0]
        raise look.after.failure("a digit", "", look.square, survey.mined)
    for survey in (*boards, *([] if is_one_board(boards) else _corners(lab))):
        for square in survey.digits:
            if survey.true_digit(square) not in (None, survey.digits[square]):
                _confirm_wrong(lab, survey, square)
            read += survey.true_digit(square) is not None
    if 2 * read < len(boards) * len(dialect(lab).drawing.squares):
        raise Undetermined("too few of its squares could be read")
    if is_one_board(boards):
        return "every digit was right, on the only board that it deals"
    return f"{read} digits were right: all on {len(boards)} boards, and the corners of more"


def _corners(lab: Lab) -> Iterator[Survey]:
    drawing = dialect(lab).drawing
    corners = [square for square in drawing.squares if len(drawing.around(square)) == 3]
    squares = [square for corner in corners for square in (*drawing.around(corner), corner)]
    for board in range(FIRST_EXTRA_BOARD, FIRST_EXTRA_BOARD + CORNER_BOARDS):
        if not lab.stage.is_short_of_time and (found := opened(first_move(lab, board), board)):
            yield survey_of(lab, *found, look_at(found[0], squares, verify=False))


def _confirm_wrong(lab: Lab, survey: Survey, square: Square) -> None:
    """A false win looks like a mine, so each square involved is first opened by itself."""
    start = survey.start
    block = [s for s in (square, *start.drawing.around(square)) if s not in start.view]
    alone = survey_of(lab, start, survey.first, [Look(s, start, start.open(s)) for s in block])
    count, game = alone.true_digit(square), start if square in start.view else start.open(square)
    is_last = len(alone.covered(start)) == 0 and not survey.is_whole  # its end may have been a win
    if square in alone.digits and count not in (None, alone.digits[square]) and not is_last:
        raise game.failure(visible(str(count)), visible(game.shows(square)), square, survey.mined)


def _crashes(lab: Lab) -> list[tuple[Survey, Look]]:
    """On squares that the digits around them show to be safe."""
    return [
        (survey, look)
        for survey in surveys(lab)
        for look in survey.looks
        if look.after.is_broken and look.square in survey.unsure and _is_safe(survey, look.square)
    ]


def _is_safe(survey: Survey, square: Square) -> bool:
    around = survey.start.drawing.around
    return any(
        survey.digits.get(other) == sum(s in survey.mined for s in around(other))
        for other in around(square)
    )


def _touches_a_mine(survey: Survey, square: Square) -> bool:
    return any(other in survey.mined for other in survey.start.drawing.around(square))


@check("flood", "A zero opens its eight neighbours in turn, and nothing else.")
def flood(lab: Lab) -> str:
    """It goes by the digits that are shown, so that wrong ones fail only their own check."""
    crashes = _crashes(lab)
    if crashes and not any(_touches_a_mine(survey, look.square) for survey, look in crashes):
        survey, look = crashes[0]
        raise look.after.failure("a zero opens its neighbours", "", look.square, survey.mined)
    moves = [(survey, look) for survey in surveys(lab) for look in _safe_looks(survey)]
    zeros = sum(survey.digits[look.square] == 0 for survey, look in moves)
    if not any(len(look.after.view) > len(look.before.view) + 1 for _, look in moves):
        if zeros and all(len(survey.start.view) == 1 for survey in surveys(lab)):
            raise Absent(f"each of {zeros} zeros opened only itself")
        if not zeros:
            raise Undetermined("no zero was found after a first move")
    for survey, look in sorted(moves, key=lambda move: len(move[1].after.step.since())):
        _expect_a_flood(survey, look, signs(lab).zero)
    return f"{zeros} zeros opened just what they should, and {len(moves) - zeros} numbers no more"


def _safe_looks(survey: Survey) -> Iterator[Look]:
    """The first move is among them, unless it opens more for a start than a later move would."""
    first = Look(survey.first, Game(survey.start.dialect, survey.start.step, {}), survey.start)
    is_plain = survey.digits.get(survey.first) == 0 or len(survey.start.view) == 1
    yield from [first] * (
        is_plain and not survey.start.dialect.view_in(list(survey.start.dialect.set_up))
    )
    yield from (
        look
        for look in survey.looks
        if look.square in survey.digits and look.after.drew and not look.after.is_over
    )


def _expect_a_flood(survey: Survey, look: Look, zero: str) -> None:
    game, reached = look.after, [look.square]
    for square in reached:
        if game.shows(square) == zero or survey.digits.get(square) == 0:
            for other in game.drawing.around(square):
                if other not in game.view:
                    expected = f"it opens, being beside the zero at {game.name(square)}"
                    if other not in survey.mined:
                        raise game.failure(expected, "it stays covered", other, survey.mined)
                elif other not in reached and other not in look.before.view:
                    reached.append(other)
    if extra := sorted(game.view.keys() - look.before.view.keys() - set(reached)):
        expected = f"it stays covered, since no zero leads to it from {game.name(look.square)}"
        raise game.failure(expected, "it opens", extra[0], survey.mined)


@check("flag", "A flag can be set and removed, and changes no open square.")
def flag_(lab: Lab) -> str:
    if not (found := flag(lab)):
        if may_have_flags(lab):
            raise Undetermined(
                "it may have flags, but no way to set one was found; its prompt could say how"
            )
        raise Absent("it speaks of no flags, and no usual way of setting one did so")
    survey, mine, safe = with_targets(lab)
    start = survey.start
    for square in (mine, safe):
        flagged = start.play(found.move, square)
        _expect_unchanged(survey, flagged, square)
        if not (game := unflagged(lab, flagged, square)):
            again = flagged.play(found.move, square)
            actual = f"{visible(again.shows(square))}, and no other word removes it"
            raise again.failure("the flag can be taken back", actual, square, survey.mined)
        _expect_unchanged(survey, game, square)
    _expect_unchanged(survey, start.play(found.move, survey.first), None)
    return f"{visible(found.symbol)} can be set and removed, and changes no open square"


def _expect_unchanged(survey: Survey, game: Game, but: Square | None) -> None:
    if game.is_broken:
        raise game.failure("a flag does no harm", "", but or survey.first, survey.mined)
    for square in sorted((game.view.keys() | survey.start.view.keys()) - {but}):
        if game.shows(square) != (before := survey.start.shows(square)):
            expected = f"{visible(before)}, as before the flag"
            raise game.failure(expected, visible(game.shows(square)), square, survey.mined)

"""Trials of the board: that there is one, its size, and that a move lands where it is aimed."""

import re
from dataclasses import replace

from minekit.classroom.checks import checks_of
from minekit.classroom.player.assigned import cue_at, is_at, sizes_due
from minekit.classroom.player.dialect import Dialect, axis_named_in
from minekit.classroom.player.endings import outcome
from minekit.classroom.player.failures import Seen, breakdown, failure, visible
from minekit.classroom.player.game import Game, new_game
from minekit.classroom.player.judging import ELSEWHERE, NO_BOARD
from minekit.classroom.player.learning import learn
from minekit.classroom.player.moves import asked, asks, way_into
from minekit.classroom.player.record import Record
from minekit.classroom.player.setting_up import likeliest_way
from minekit.classroom.player.subject import Subject
from minekit.classroom.player.sweeping import begun, first_turn
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.numbering import Numbering, trial_pair
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import messages_in
from minekit.classroom.reading.words import AXES, SAYS_X_IS
from minekit.classroom.results.verdicts import Failed, Undetermined
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.terms import Outcome, Rule

BOARDS = 12
SWAPPED = "row and column are swapped, in a move or in drawing the board"
MIRRORED = "the rows are drawn from the bottom up"
LABELS = "the numbers beside the board count from 0, but those in a move count from 1"
ONE_OFF = (
    "every square is one off. The player counts from 1 and an array from 0, so a - 1 may be missing"
)


def starts(subject: Subject, record: Record) -> None:
    try:
        learn(subject)
    except (Failed, Undetermined) as obstacle:
        if isinstance(obstacle, Seen) and obstacle.rule is Rule.STARTS:
            raise
        last = likeliest_way(subject)
        if not (last.waits and find_drawing(last.text)):
            raise
    else:
        _starts_on_any_board(subject, learn(subject))
    record.said[Rule.STARTS] = "it reaches a board"


def _starts_on_any_board(subject: Subject, dialect: Dialect) -> None:
    for board in range(BOARDS if dialect.is_assigned and dialect.is_fixed else 0):
        if breakdown(step := first_turn(subject, board).step):
            raise failure(step, "a board, wherever its mines fall")


def board_size(subject: Subject, record: Record) -> None:
    """If the assignment's dialect is only believed, the board may be drawn wrongly."""
    dialect, rule = learn(subject), subject.rules.size_rule
    game, size = new_game(subject, dialect, 0), dialect.drawing.size
    actual = record.said[Rule.BOARD_SIZE] = "{} rows of {}".format(*size)
    due = sizes_due(subject, dialect.set_up) if dialect.is_assigned else [subject.assignment.size]
    if size in due or not (dialect.is_assigned or rule is Rule.BOARD_SIZE):
        return
    if rule is not Rule.BOARD_SIZE and not has_choices(dialect):  # it asked for no size
        return
    if not dialect.is_assigned and has_choices(dialect):
        raise Undetermined(f"it drew {actual}, but --start can make other choices for it")
    if isinstance(found := game.failure("{} rows of {}".format(*due[-1]), actual), Seen):
        is_checked = rule in [check.rule for check in checks_of(subject.assignment)]
        has_its_prompts = dialect.is_assigned or cue_at(subject, game.step) is not None
        record.breach(rule if is_checked else Rule.STARTS, found, spoils=has_its_prompts)


def has_choices(dialect: Dialect) -> bool:
    """Whether we typed a number to set it up, so that what comes of that may be our own doing."""
    lines = [line for line in dialect.set_up if not yes_and_no_in(line.prompt or "")]
    return any(re.search(r"\d", line.word) for line in lines)


def covered_board(subject: Subject, record: Record) -> None:
    game = new_game(subject, learn(subject), 0)
    if game.dialect.is_assigned and game.view:
        square, rule = min(game.view), subject.rules.cover_rule
        expected = "every square is covered at the start"
        found = game.failure(expected, visible(game.view[square]), square, rule=rule)
        if isinstance(found, Seen):
            found.spoils = True  # a square that it covers again would count against any move
        raise found


# ---- What the prompts say is binding ----


def aim(subject: Subject, record: Record) -> None:
    """The dialect has the numbering that it goes by, so the other trials play around this fault."""
    dialect = learn(subject)
    own, said = dialect.numbering, _as_it_says(subject, dialect)
    if own == said:
        return
    cause = SWAPPED if own.column_first != said.column_first else MIRRORED
    if own.origins != said.origins:
        cause = ONE_OFF if sum(own.origins) <= sum(said.origins) else LABELS
    for board in range(BOARDS):
        square = (0, board % 3) if cause is ONE_OFF else (1 + board % 2, 3)
        game = new_game(subject, replace(dialect, numbering=said), board).open(square)
        if not game.is_over and game.changed and square not in game.changed:
            hit = game.name(own.square(said.pair(square)))
            found = _misaimed(game, f"{hit} changes instead", cause)
            record.breach(Rule.DIGITS, found, spoils=cause is ONE_OFF)
            record.habits.misaims = True
            return


def _misaimed(game: Game, actual: str, cause: str) -> Failed:
    """With the crash in the last row, if it has one."""
    rows, columns = game.drawing.size
    last, expected = game.open((rows - 1, columns - 1)), f"{game.name(game.square)} changes"
    if crash := breakdown(last.step):
        also = ((f"{game.name(last.square)} is taken", crash),)
        found = last.failure(expected, cause=cause, also=also, printed_answers=len(last.steps))
    else:
        found = game.failure(expected, cause=cause)
    if not isinstance(found, Seen):
        raise found
    found.evidence = replace(found.evidence, actual=actual)
    return found


def _as_it_says(subject: Subject, dialect: Dialect) -> Numbering:
    said, first = dialect.numbering, _first_axis(subject, dialect)
    if first:
        is_upside_down = said.from_the_bottom and dialect.drawing.is_labelled
        said = said._replace(column_first=first == "column", from_the_bottom=is_upside_down)
    labels = dialect.drawing.labels[::-1] if said.column_first else dialect.drawing.labels
    origins = list(said.origins)
    for axis in (0, 1):
        if dialect.is_assigned and labels[axis] in ("0", "1"):
            origins[axis] = int(labels[axis])
        elif origins[axis] == 0 and _counts_from_one(subject, dialect, axis):
            origins[axis] = 1
    return said._replace(origins=(origins[0], origins[1]))


def _first_axis(subject: Subject, dialect: Dialect) -> str:
    """Whether a move's prompts ask for the "row" or the "column" first, if they say."""
    game = new_game(subject, dialect, 0)
    prompts = [line.prompt or "" for line in dialect.open if line.axes]
    if dialect.is_assigned and len(prompts) == 2:
        index = way_into(dialect.first, game.step) or 0
        steps = [game.step, *game.open((2, 3)).steps][-index or None :]
        names = [n for step in steps for n in ("row", "column") if is_at(subject, step, n)]
        return names[0] if names else ""
    if {axis_named_in(prompt) for prompt in prompts} == {"row", "column"}:
        return axis_named_in(prompts[0])
    stated = re.search(SAYS_X_IS, "\n".join(messages_in(game.step.text_since())), re.IGNORECASE)
    if stated and dialect.is_assigned:
        return "row" if stated[1].lower() == "row" else "column"
    in_order = f"({AXES['row']})[ ,]+({AXES['column']})|({AXES['column']})[ ,]+({AXES['row']})"
    named = re.findall(in_order, prompts[0].lower()) if len(prompts) == 1 else []
    orders = {"row" if each[0] else "column" for each in named}
    return orders.pop() if len(orders) == 1 else ""


def _counts_from_one(subject: Subject, dialect: Dialect, axis: int) -> bool:
    """A program that opens its first row at 0, and yet refuses a 0, has forgotten its - 1."""
    if dialect.is_assigned and dialect.numbering.origins != (0, 0):
        return True
    for board in range(BOARDS // 2):
        pair = (2 + board % 2, 0) if axis else (0, 2 + board % 2)
        game = new_game(subject, dialect, board).open(dialect.numbering.square(pair))
        if game.changed or not game.is_mid_move or not dialect.is_assigned:
            return False
    return True


# ---- First moves, which a program may read with code of its own ----


def first_moves(subject: Subject, record: Record) -> None:
    dialect = learn(subject)
    if not dialect.is_assigned or not dialect.is_fixed or (dialect.hint and dialect.flag):
        return
    games = []
    for board in range(BOARDS):
        square = dialect.numbering.square(trial_pair(dialect.drawing.size, board))
        games.append(game := first_turn(subject, board).open(square))
        if not game.is_over and game.opened and square not in game.view:
            found = game.failure(Effect.OPENS.value, ELSEWHERE, square)
            if isinstance(found, Seen):
                record.breach(Rule.DIGITS, found, spoils=True)
            return
        if breakdown(game.step):
            break
    if not any(begun(subject, first_turn(subject, board)) for board in range(3)):
        if isinstance(found := _no_first_move(games[0]), Seen):
            found.spoils = True
        raise found


def _no_first_move(game: Game) -> Seen | Undetermined:
    expected, square = Effect.OPENS.value, game.square
    if not game.is_over:
        if game.drew:
            actual, rule = "nothing opens, on any square", Rule.DIGITS
        elif game.before and asks(game.step, asked(game.before.step)):
            actual, rule = "it asks again, on any square", Rule.INVALID_INPUT
        else:
            actual, rule = NO_BOARD, Rule.DIGITS
        return game.failure(expected, actual, square, rule=rule)
    if game.is_broken:
        return game.failure(expected, "", square, rule=Rule.DIGITS)
    symbols = set(game.view.values())  # with no digit, it has no mine or counts none
    if outcome(game) is Outcome.LOST:
        rule = Rule.LOSE
    elif len(game.view) == len(game.drawing.squares) and len(symbols) <= 2:
        rule = Rule.MINE_COUNT if len(symbols) == 1 else Rule.DIGITS
    else:
        rule = Rule.NO_EARLY_WIN
    return game.failure(expected, "every first move ends the game", square, rule=rule)

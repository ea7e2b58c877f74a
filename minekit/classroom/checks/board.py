"""Checks of the board: that there is one, its size and its mines."""

from collections import Counter
from contextlib import suppress
from functools import partial
from math import ceil, log
from statistics import mean, variance

from minekit.classroom.checks import counting
from minekit.classroom.checks.check import check, try_each
from minekit.classroom.checks.counting import FEWEST_COUNTED, MOST_COUNTED, Promise, counted
from minekit.classroom.checks.replay import second_deal
from minekit.classroom.checks.scripts import lost_game
from minekit.classroom.player.deals import Mines, carefully, deal, glimpse, read
from minekit.classroom.player.game import Game, new_game
from minekit.classroom.player.learning import learn
from minekit.classroom.player.setting_up import likeliest_way, took_a_later_choice
from minekit.classroom.player.subject import Subject
from minekit.classroom.player.sweeping import first_move
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.results.verdicts import Undetermined
from minekit.model import Square

FALSE_ALARM = 1e-6
# The variance of the count, as a share of its mean. A throw for each square gives 0.7 or more, and
# mines that fall on each other about 0.1.
STEADY, BY_CHANCE = 0.2, 0.35


@check("starts", "It compiles, starts and reaches a board.", plays=False)
def starts(subject: Subject) -> str:
    last = likeliest_way(subject)
    if not (last.waits and find_drawing(last.text)):
        learn(subject)
    return "it reaches a board"


@check("board-size", guess="The board has the assignment's rows and columns.")
def board_size(subject: Subject) -> str:
    expected = "{} rows of {}".format(*subject.assignment.size)
    actual = "{} rows of {}".format(*learn(subject).drawing.size)
    if actual != expected:
        raise new_game(subject, learn(subject), 0).failure(expected, actual)
    return actual


@check(
    "mine-count",
    guess="Every board has the assignment's number of mines.",
    flag="There are as many mines as were typed or stated, or as many each time.",
)
def mine_count(subject: Subject) -> str:
    boards = counted(subject, FEWEST_COUNTED)
    if not counting.is_one_board(subject):
        boards = counted(subject, counting.boards_to_see_a_clash(subject))
    promises = {board: counting.promise_on(subject, board) for board in boards}
    try_each(
        partial(_expect_so_many, subject, board, promise)
        for board, promise in promises.items()
        if promise and promise.mines != len(boards[board])
    )
    counts = {len(mines) for mines in boards.values()}
    if len(counts) == 1:
        promise = promises[min(boards)]
        how = promise.source if promise else ""
        return f"{min(counts)} mines on each of {len(boards)} boards{how}"
    if all(promises.values()):
        return f"each of {len(boards)} boards has the mines that it should"
    return _with_no_number_given(subject)


def _expect_so_many(subject: Subject, board: int, promise: Promise, chance: str = "") -> None:
    """The board is read square by square first, since a picture of it may hide a mine."""
    mines = counting.mines_on(subject, board) or frozenset()
    if learn(subject).is_fixed:
        dealt = carefully(subject, board)
        if not dealt or not dealt.is_whole or (dealt.wrong_digits and len(dealt.start.view) > 1):
            raise Undetermined("a board seems short of mines, but a flood or a crash may hide some")
        mines = dealt.mines
    if len(mines) != promise.mines:
        expected = f"{promise.mines} mines{promise.source}"
        raise _showing(subject, board).failure(expected, f"{len(mines)}{chance}", None, mines)


def _with_no_number_given(subject: Subject) -> str:
    """Mines that fall on each other leave a board a few short, and never over."""
    boards = counted(subject, MOST_COUNTED)
    counts = [len(mines) for mines in boards.values()]
    spread, most = variance(counts) / mean(counts), max(counts)
    if spread > BY_CHANCE:
        return f"it varies the mines on purpose, from {min(counts)} to {most}"
    lost = most**2 / (2 * len(learn(subject).drawing.squares))
    if spread < STEADY and len(boards) == MOST_COUNTED and most - mean(counts) <= 1.5 * lost + 0.3:
        chance = " (a throw for each square would be as steady about once in a million)"
        for board in sorted(boards, key=lambda board: len(boards[board])):
            _expect_so_many(subject, board, Promise(most, ", as on other boards"), chance)
        return f"{most} mines on each of {len(boards)} boards"
    raise Undetermined(
        f"its boards have {min(counts)} to {most} mines; stating the number would settle "
        "whether that is on purpose"
    )


def _showing(subject: Subject, board: int) -> Game:
    """A dialogue that shows where the mines are, as far as the program ever does."""
    dealt = deal(subject, board)
    if not dealt:
        return new_game(subject, learn(subject), board)
    is_hinted = not dealt.start.dialect.is_fixed
    return dealt.start if is_hinted or not dealt.mines else dealt.start.open(dealt.mine())


@check(
    "random-placement",
    guess="Boards differ between runs and replays, and any square can be a mine.",
    flag="Boards differ, and no square is left out.",
    timeouts=6,
)
def random_placement(subject: Subject) -> str:
    boards = counted(subject, FEWEST_COUNTED)
    if counting.is_one_board(subject):
        if not subject.runner.program.is_seeded or subject.build.arguments:
            raise Undetermined("it deals the same board each time, which its arguments may ask for")
        if took_a_later_choice(new_game(subject, learn(subject), 0).step):
            raise Undetermined(
                "it deals one board, but --start can make another choice in its menu"
            )
        board, actual = min(boards), f"the same on {len(boards)} runs"
        raise _showing(subject, board).failure(
            "other mines on each run", actual, None, boards[board]
        )
    replays = " and between replays" if subject.is_a_guess_game and _replays_differ(subject) else ""
    if new_game(subject, learn(subject), 0).opened:
        return "boards differ"  # it opens a square itself, and that one is never a mine
    within = _cover(subject, boards)
    return f"boards differ between runs{replays}; each square was a mine within {within} boards"


def _replays_differ(subject: Subject) -> bool:
    """False if no replay could be tried, which is for another check to judge."""
    with suppress(Undetermined):
        first, second = second_deal(subject, lost_game)
        if second.mines == first.mines and len(second.start.view) <= 1:
            expected, actual = "other mines on a replay", "the same as in the game before"
            raise second.failure(second.start, expected, actual)
        return second.mines != first.mines
    return False


def boards_to_miss_a_square(squares: int, mines: float) -> int:
    """After so many boards with no mine on some square, chance is no explanation.

    It allows for a square that gets only half its share, as beside a protected first move.
    """
    return ceil(log(FALSE_ALARM / squares) / log(1 - min(mines / squares, 1) / 2))


def _cover(subject: Subject, boards: dict[int, Mines]) -> int:
    """How many boards it takes until every square has been a mine."""
    squares = learn(subject).drawing.squares
    never = set(squares).difference(*boards.values())
    enough = boards_to_miss_a_square(len(squares), mean(map(len, boards.values())))
    missed: Counter[Square] = Counter()
    for board in range(max(boards) + 1, max(boards) + 4 * enough):
        if not never:
            return board
        if subject.runner.is_short_of_time:
            break
        # The longer a square stays clear, the less a picture is trusted to show it.
        tried, mines = _mines_among(subject, board, never, by_play=board > enough / 2)
        never -= mines
        missed.update(tried)
        if gaps := [square for square in never if missed[square] >= enough]:
            others = f", nor on {len(never) - 1} other squares" if len(never) > 1 else ""
            actual = f"no mine here on any of {enough} boards{others}"
            actual += " (chance would do that to less than one program in a million)"
            shown = _showing(subject, min(boards))
            raise shown.failure("any square can be a mine", actual, max(gaps))
    raise Undetermined(
        f"{len(never)} squares had no mine before time ran out; a larger --timeout gives more"
    )


def _mines_among(
    subject: Subject, board: int, squares: set[Square], by_play: bool
) -> tuple[set[Square], Mines]:
    """Which of the squares could be tried, and those that may be mines."""
    if not learn(subject).is_fixed:
        mines = counting.mines_on(subject, board)
        return (set(squares), mines) if mines else (set(), frozenset())
    if not by_play and (mines := glimpse(subject, board)):
        return set(), mines
    if not (start := first_move(subject, board)):
        return set(), frozenset()
    dealt = read(subject, start, sorted(squares))
    return set(squares), dealt.mines | dealt.unsure

"""Checks of what opening a square does to the board: digits and flood fill."""

from collections.abc import Iterator
from itertools import product

from minekit.classroom.checks.check import check
from minekit.classroom.checks.counting import is_one_board, is_whole
from minekit.classroom.checks.scripts import by_the_rules, floods, mixed_plays
from minekit.classroom.player.deals import Deal, carefully, deal, glimpse, read, read_deal
from minekit.classroom.player.endings import Outcome, outcome
from minekit.classroom.player.failures import visible
from minekit.classroom.player.game import Game, Verb
from minekit.classroom.player.learning import learn
from minekit.classroom.player.subject import Subject
from minekit.classroom.player.sweeping import counts_in, first_move, sweep
from minekit.classroom.results.verdicts import Absent, Undetermined
from minekit.model import Layout, Square

WHOLE_BOARDS, MOST_BOARDS = 5, 150
CORNERS = 3  # floods that must be seen to reach a square by its corner alone


@check(
    "digits",
    guess="Every safe square shows the right digit.",
    flag="Every digit is right, at edges and corners too.",
    timeouts=4,
)
def digits(subject: Subject) -> str:
    deals = _whole_deals(subject)
    for dealt in deals:
        _expect_right_digits(subject, dealt)
    read = sum(len(dealt.counts) for dealt in deals)
    if 2 * read < sum(len(dealt.layout.safe) for dealt in deals):
        raise Undetermined("too few of its squares could be read")
    _expect_them_to_stay_right(subject)
    if is_one_board(subject):
        return "every digit was right, on the only board that it deals"
    more = _read_the_corners(subject, deals)
    return (
        f"{read} digits were right on {len(deals)} boards, and so were the corners of {more} more"
    )


def _whole_deals(subject: Subject, wanted: int = WHOLE_BOARDS) -> list[Deal]:
    found: list[Deal] = []
    for board in range(3 * wanted):
        if len(found) < wanted and (dealt := read_deal(subject, board)) and dealt.mines:
            found.append(dealt)
    if not found:
        raise Undetermined("no square could be shown to be a mine")
    return found


def _expect_right_digits(subject: Subject, dealt: Deal) -> None:
    for game in dealt.moves:
        is_flood_at_fault = not subject.is_a_guess_game and not dealt.layout.count(game.square)
        if _went_wrong(subject, dealt, game) and not is_flood_at_fault:
            raise _wrong_digit(dealt, game, game.square)
    for square in dealt.wrong_digits:
        if is_whole(subject, dealt) or not dealt.unsure.intersection(dealt.layout.around(square)):
            shown = next(g for g in (dealt.start, *dealt.moves) if square in g.opened)
            raise _wrong_digit(dealt, shown, square)


def _went_wrong(subject: Subject, dealt: Deal, game: Game) -> bool:
    """Whether a safe square brought a crash, or no count."""
    square = game.square
    if square not in dealt.unsure - dealt.start.view.keys() or not _is_safe(subject, dealt, square):
        return False
    if game.is_over:
        return outcome(subject, game) is Outcome.BROKEN
    if not game.drew or (square in game.view and not game.view[square].isascii()):
        raise Undetermined(f"no digit could be read at {game.name(square)}")
    return True


def _is_safe(subject: Subject, dealt: Deal, square: Square) -> bool:
    """A mine would have lost; or else a right digit beside it shows that it is none."""
    around = dealt.layout.around(square)
    return is_whole(subject, dealt) or any(
        dealt.counts.get(other) == dealt.layout.count(other) for other in around
    )


def _wrong_digit(dealt: Deal, game: Game, square: Square) -> Exception:
    """With the shortest dialogue that shows the same."""
    if game.dialect.is_fixed and square not in dealt.start.view:
        before = dealt.start.before if game.dialect.flag and game.dialect.hint else None
        for start in filter(None, (dealt.start, before)):
            alone = start.open(square)
            if (alone.shows(square), alone.is_over) == (game.shows(square), game.is_over):
                game = alone
    expected = visible(str(dealt.layout.count(square)))
    return dealt.failure(game, expected, visible(game.shows(square)), square)


def _expect_them_to_stay_right(subject: Subject) -> None:
    """A program that counts by what it displays may overlook a mine once that is marked."""
    for each in mixed_plays(subject) if learn(subject).flag else ():
        game: Game | None = each.end
        while game and game is not each.deal.start:
            if not game.is_over and game.action and game.action.verb is Verb.OPEN:
                for square, cell in game.changed.items():
                    count = game.dialect.count_in(cell)
                    if count not in (None, each.deal.layout.count(square)):
                        raise _wrong_digit(each.deal, game, square)
            game = game.before


def _read_the_corners(subject: Subject, deals: list[Deal]) -> int:
    """A fault in one corner shows on few boards. So it deals until each corner has been read with
    a mine on each neighbour, and each neighbour with a mine on the corner.
    """
    layout = deals[0].layout
    corners = product((0, layout.rows - 1), (0, layout.columns - 1))
    unread = {(corner, other) for corner in corners for other in layout.around(corner)}
    unread |= {(other, corner) for corner, other in unread}  # each a square, and a mine
    for dealt in deals:
        unread -= set(product(dealt.counts, dealt.mines))
    for more in range(MOST_BOARDS):
        if not unread or subject.runner.is_short_of_time:
            return more
        if part := _partly_read(subject, 3 * WHOLE_BOARDS + more, unread):
            unread -= set(product(part.counts, part.mines))
    return MOST_BOARDS


def _partly_read(subject: Subject, board: int, unread: set[tuple[Square, Square]]) -> Deal | None:
    dialect, squares = learn(subject), sorted({square for square, _ in unread})
    if not dialect.is_fixed:
        if not (dealt := deal(subject, board)):
            return None
        moves = sweep(dealt.start, [square for square in squares if square not in dealt.mines])
        dealt = Deal(dealt.start, dealt.layout, moves, counts_in(dealt.start, moves))
        _expect_right_digits(subject, dealt)
        return dealt
    if not (start := first_move(subject, board)):
        return None
    seen = glimpse(subject, board)
    around = [] if seen else [other for s in squares for other in dialect.drawing.around(s)]
    dealt = read(subject, start, dict.fromkeys(squares + around), seen)
    counts = {square: dealt.counts[square] for square in squares if square in dealt.counts}
    is_doubted = any(count != dealt.layout.count(square) for square, count in counts.items())
    if (is_doubted or dealt.unsure) and (whole := carefully(subject, board)):
        _expect_right_digits(subject, whole)
    return Deal(start, dealt.layout, counts=counts)


class _AsShown(Layout):
    """A layout that counts as the program does, so that wrong digits fail only their own check."""

    shown: dict[Square, int]

    def count(self, square: Square) -> int:
        return self.shown.get(square, super().count(square))


@check("flood", flag="A zero opens its eight neighbours in turn, and nothing else.")
def flood(subject: Subject) -> str:
    deals, corners = _whole_deals(subject), 0
    for wanted in range(WHOLE_BOARDS, 8 * WHOLE_BOARDS) if floods(subject) else ():
        deals = _whole_deals(subject, wanted)
        corners = sum(_turns_a_corner(dealt, g) for dealt in deals for g in _floods_in(dealt))
        if corners >= CORNERS or subject.runner.is_short_of_time:
            break
    for dealt in deals:
        for game in dealt.moves:
            if not dealt.layout.count(game.square) and _went_wrong(subject, dealt, game):
                expected = "a zero opens, and so do its neighbours"
                raise dealt.failure(game, expected, "it stays covered", game.square)
    moves = [(dealt, game) for dealt in deals for game in _safe_moves(dealt)]
    zeros = sum(len(_floods_in(dealt)) for dealt in deals)
    if not floods(subject) and zeros:
        raise Absent(f"each of {zeros} zeros opened only itself")
    for dealt, game in sorted(moves, key=lambda move: len(move[1].step.since())):
        _expect_a_flood(dealt, game)
    if not zeros:
        raise Undetermined("no zero was found after a first move")
    if not corners:
        raise Undetermined("no flood had to turn a corner; --start can ask for more mines")
    return f"{zeros} zeros opened just what they should, and {len(moves) - zeros} numbers no more"


def _floods_in(dealt: Deal) -> list[Game]:
    """The moves that opened a zero, as it is shown or as it should be."""
    moves = _safe_moves(dealt)
    return [g for g in moves if 0 in (dealt.counts[g.square], dealt.layout.count(g.square))]


def _turns_a_corner(dealt: Deal, game: Game) -> bool:
    """Whether a flood that went only four ways would miss a square."""
    opened = by_the_rules(dealt.layout, game) - (game.before.opened if game.before else set())
    zeros = {square for square in opened if not dealt.layout.count(square)}
    sides = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))
    return bool(opened - {(r + down, c + across) for r, c in zeros for down, across in sides})


def _safe_moves(dealt: Deal) -> Iterator[Game]:
    """The first move is among them, unless it opens more for a start than a later move would."""
    start = dealt.start
    if dealt.counts.get(start.square) == 0 and start.before and start.before.drew:
        yield start
    for game in dealt.moves:
        if game.square in dealt.counts and game.drew and not game.is_over:
            yield game


def _expect_a_flood(dealt: Deal, game: Game) -> None:
    layout = _AsShown(*dealt.layout)
    # A false zero may touch a mine. The flood goes on from there only if that shows a zero too.
    stops = [mine for mine in dealt.mines if game.dialect.count_in(game.view.get(mine)) != 0]
    layout.shown = dealt.counts | dict.fromkeys(stops, 1)
    expected, name = by_the_rules(layout, game) - dealt.mines, game.name(game.square)
    if missed := sorted(expected - game.opened):
        wanted = f"it opens, since zeros lead to it from {name}"
        raise dealt.failure(game, wanted, "it stays covered", missed[0])
    if extra := sorted(game.changed.keys() - by_the_rules(layout, game)):
        wanted = f"it stays covered, since no zero leads to it from {name}"
        raise dealt.failure(game, wanted, "it opens", extra[0])

"""Learning how a program opens a square: the first move, the drawing, and the later moves."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.game import Game, new_game
from minekit.classroom.dialect.moves import Answer, Move, as_asked, asked, asks, make, way_into
from minekit.classroom.dialect.proving import proved
from minekit.classroom.dialect.search import search
from minekit.classroom.dialect.setting_up import begin, first_turns, set_up_of
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.dialect.telling import told_moves
from minekit.classroom.reading.drawing import Drawing, digit_of
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.locating import locate_drawings
from minekit.classroom.reading.numbering import Numbering, Pair, ranked, trial_pair
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import SMALLEST, picture_in, words_in
from minekit.classroom.results.verdicts import Unrepeatable
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step
from minekit.model import Square

Place = tuple[Step, Pair]  # where a move is due, and a covered square

# The square that a search tries may be a mine, so it takes turns on three boards.
SHORT_SEARCH, LONG_SEARCH = [60, 60, 30], [900, 300, 100]
MOST_MOVES = 25  # that a search may propose
TRIAL_BOARDS, MOST_TRIAL_BOARDS = 6, 24
UNSEEN_SIZE = (5, 5)  # what is assumed until a board has been drawn
LONGEST_SIDE = 40


def learn_opening(subject: Subject, is_thorough: bool) -> tuple[Dialect, list[Game]] | None:
    """Give a dialect that can open squares, with the moves that prove it."""
    tried = set()
    searches = [SHORT_SEARCH, LONG_SEARCH] if is_thorough else [SHORT_SEARCH]
    for tries, most_starts in zip(searches, (None, 2), strict=False):
        for start in islice(first_turns(subject), most_starts):
            set_up, drawing = set_up_of(start), find_drawing(start.text)
            size = drawing.size if drawing else UNSEEN_SIZE
            places = [(begin(subject, set_up, n), trial_pair(size, n)) for n in range(3)]
            for first in _first_moves(subject, places, drawing, tries):
                # Words before a first board may be the rest of the set-up, so they wait.
                must_wait = tries is SHORT_SEARCH and not first[0].axes and _is_bare(start)
                if (set_up, first) not in tried and (subject.told.open or not must_wait):
                    tried.add((set_up, first))
                    trial = _Trial(subject, set_up, first, drawing, searches, len(tried) == 1)
                    if found := trial.result():
                        return found
    return None


def _is_bare(start: Step) -> bool:
    return not picture_in(start.text) and not yes_and_no_in(start.text)


def learn_again(subject: Subject, dialect: Dialect) -> Dialect | None:
    """Say where the squares are drawn and how they are numbered, from this subject's own seeds."""
    drawing = find_drawing(begin(subject, dialect.set_up, 0).text)
    found = _Trial(subject, dialect.set_up, dialect.first, drawing, [], later=dialect.open).result()
    return found[0] if found else None


def _first_moves(
    subject: Subject, places: list[Place], drawing: Drawing | None, tries: list[int]
) -> Iterator[Move]:
    told = subject.told
    yield from _as_told(told.first or told.open, places)
    if not told.first:
        yield from _found(subject, places, drawing, tries)


def _as_told(text: str | None, places: list[Place]) -> Iterator[Move]:
    for move in told_moves(text) if text else ():
        for step, pair in places:
            if step.waits and len(typed := as_asked(move, step, pair)) == len(move):
                yield typed


def _found(
    subject: Subject, places: list[Place], drawing: Drawing | None, tries: list[int]
) -> Iterator[Move]:
    for (start, pair), most in zip(places, tries, strict=False):
        if start.waits:
            moves = search(subject, start, pair, drawing, partial(_shows_a_change, drawing, start))
            yield from islice(filter(None, islice(moves, most)), MOST_MOVES)


def _shows_a_change(drawing: Drawing | None, start: Step, step: Step) -> bool:
    """Tell whether the board is drawn with a line that has not been seen before."""
    seen = set(start.text_since().split("\n"))
    lines = step.text.split("\n") if drawing else []
    rows = [line for line in lines if drawing and drawing.is_a_row(line)]
    drawn = [*picture_in(step.text), *rows]
    return any(line not in seen and len(line.strip()) >= SMALLEST for line in drawn)


def comes_again(subject: Subject, set_up: Move, move: Move, size: tuple[int, int]) -> bool:
    """Tell whether a seed fixes the boards. A command gets none from us, but may have its own."""
    try:
        for board in range(TRIAL_BOARDS):
            step = begin(subject, set_up, board)
            for more in range(4):
                if not more or way_into(move, step) is not None:
                    step = make(move, step, trial_pair(size, board + more))
            if step.state is State.HUNG:
                return subject.runner.program.is_seeded
            if not subject.runner.comes_again(step):
                return False
    except Unrepeatable:
        return False
    return True


class _Trial:
    """What comes of taking one move for the first."""

    def __init__(
        self,
        subject: Subject,
        set_up: Move,
        first: Move,
        drawing: Drawing | None,
        searches: list[list[int]],
        is_likeliest: bool = True,
        later: Move = (),
    ) -> None:
        self.searches, self.is_likeliest, self.later = searches, is_likeliest, later
        self.subject, self.set_up, self.first, self.drawing = subject, set_up, first, drawing
        self.size = drawing.size if drawing else UNSEEN_SIZE
        self.is_fixed = True

    def result(self) -> tuple[Dialect, list[Game]] | None:
        self.is_fixed = comes_again(self.subject, self.set_up, self.first, self.size)
        steps = [self._first_move(board)[1] for board in range(TRIAL_BOARDS)]
        shapes = set()
        for drawing in self._drawings(steps):
            if drawing.shape not in shapes:
                shapes.add(drawing.shape)
                dialect = self._with(drawing)
                if dialect and (found := proved(self.subject, dialect)):
                    return found
        return None

    def _first_move(self, board: int, pair: Pair | None = None) -> tuple[Step, Step]:
        start = begin(self.subject, self.set_up, board, anew=not self.is_fixed)
        return start, make(self.first, start, pair or trial_pair(self.size, board))

    def _drawings(self, steps: list[Step]) -> Iterator[Drawing]:
        """Give those that one picture suggests, and then those that many do."""
        seen = [self.drawing, *(find_drawing(step.text) for step in steps if step.waits)]
        yield from filter(None, seen)
        # A flag looks the same on every board, but so does any move if there is only one board.
        boards = [[(board, (2, 3)) for board in range(TRIAL_BOARDS)]]
        squares = [[(board, pair) for pair in ((1, 2), (3, 1), (2, 4))] for board in range(3)]
        if self._differ(squares) and (self.is_likeliest or self._differ(boards)):
            usual = Counter(asked(step) for step in steps if step.waits).most_common(1)
            yield from locate_drawings(list(self._pictures(usual[0][0])) if usual else [])

    def _differ(self, groups: list[list[tuple[int, Pair]]]) -> bool:
        """Tell whether the first moves of some group bring different pictures."""
        for group in groups:
            if len({picture_in(self._first_move(*each)[1].text) for each in group}) > 1:
                return True
        return False

    def _pictures(self, usual: str) -> Iterator[tuple[str, ...]]:
        """Give the pictures after a first move in each row and each column."""
        for axis in (0, 1):
            misses = 0
            for number in range(LONGEST_SIDE):
                misses += 1
                for other in (1, 2, 3, 4):
                    pair = (other, number) if axis else (number, other)
                    start, step = self._first_move(2 * number + other, pair)
                    if step.state is State.HUNG:
                        break
                    if asked(step) == usual and step.waits and _shows_a_change(None, start, step):
                        misses = 0
                        yield picture_in(step.text)
                if misses == 2:
                    break

    def _with(self, drawing: Drawing) -> Dialect | None:
        """Give its likeliest numbering and later move. Nothing is proved yet."""
        plain = Numbering(drawing.size[0])
        dialect = Dialect(self.set_up, self.is_fixed, drawing, plain, self.first, self.first)
        begun = self._begun(dialect)
        games = dict(islice(begun, TRIAL_BOARDS))
        if len({asked(game.step) for game in games.values()}) > 1:
            games |= islice(begun, 2 * TRIAL_BOARDS)  # by chance, most may have hit a mine
        if len(games) < 3:
            return None
        usual = Counter(asked(game.step) for game in games.values()).most_common(1)[0][0]
        games = {board: game for board, game in games.items() if asked(game.step) == usual}
        seen = [(trial_pair(self.size, board), game.changed) for board, game in games.items()]
        misfits, numbering = ranked(drawing.size[0], seen)[0]
        if misfits > len(seen) / 4:
            return None
        return self._with_a_later_move(replace(dialect, numbering=numbering), list(games))

    def _begun(self, dialect: Dialect) -> Iterator[tuple[int, Game]]:
        """Give games that a first move has changed, and that may go on."""
        found = False
        for board in range(MOST_TRIAL_BOARDS):
            game = self._after_the_first(dialect, board)
            if game.step.waits and game.changed and len(game.view) < len(game.drawing.squares):
                found = True
                yield board, game
            elif board == TRIAL_BOARDS and not found:
                return

    def _after_the_first(self, dialect: Dialect, board: int) -> Game:
        start = new_game(self.subject, dialect, board)
        step = dialect.past_asides(make(self.first, start.step, trial_pair(self.size, board)))
        view = dialect.view_in(step.since(start.step)) or {}
        return Game(self.subject, dialect, step, view, before=start)

    def _with_a_later_move(self, dialect: Dialect, boards: list[int]) -> Dialect | None:
        step = self._after_the_first(dialect, boards[0]).step
        is_a_pause = self.is_fixed and way_into(self.first, step) is None
        if is_a_pause and asked(step.type("")) == self.first[0].prompt:
            dialect = replace(dialect, asides=(Answer(asked(step)),))

        def place(index: int) -> tuple[Game, Square]:
            game = self._after_the_first(dialect, boards[index % len(boards)])
            covered = [square for square in game.drawing.squares if square not in game.view]
            return game, covered[(11 * index + 5) % len(covered)] if covered else (0, 0)

        others = _later_moves(self.subject, dialect, place, self.searches)
        moves = [self.later] if self.later else others
        later = next((move for move in moves if _opens(dialect, move, place)), None)
        if not later:
            return None
        start = begin(self.subject, self.set_up, 0, anew=not self.is_fixed)
        menus = [each.text for each in start.since()[:-1] if asks(each, later[0].prompt)]
        words = words_in("\n".join(menus)) - words_in(start.text + step.text)
        return replace(dialect, open=later, menu_words=words)


def _later_moves(
    subject: Subject,
    dialect: Dialect,
    place: Callable[[int], tuple[Game, Square]],
    searches: list[list[int]],
) -> Iterator[Move]:
    def places() -> list[Place]:
        games = map(place, range(3))
        return [(game.step, dialect.numbering.pair(square)) for game, square in games]

    told, first = subject.told, dialect.first
    if told.open and dialect.is_fixed:
        yield from _as_told(told.open, places())
        return
    steps = [game.step for game, _ in map(place, range(1 if dialect.is_fixed else 4))]
    for index in (way_into(first, step) for step in steps):
        if index is not None:
            yield first[index:]
    yield (first[0]._replace(prompt=asked(steps[0])), *first[1:])
    if dialect.is_fixed:
        for tries in searches:
            yield from _found(subject, places(), dialect.drawing, tries)


def _opens(dialect: Dialect, move: Move, place: Callable[[int], tuple[Game, Square]]) -> bool:
    """Tell whether it adds to the board what a first move does: a count, and no flag."""
    for index in range(10):
        game, square = place(index)
        step = dialect.make(move, game.step, square)
        view = dialect.view_in(step.since(game.step)) or {}
        new = {cell for _, cell in view.items() - game.view.items()}
        is_a_count = any(map(digit_of, new)) or new == set(game.view.values())
        goes_on = step.waits and len(view) < len(dialect.drawing.squares)
        if goes_on and game.view.items() < view.items() and is_a_count:
            return True
    return False

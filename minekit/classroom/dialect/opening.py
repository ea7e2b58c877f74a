"""Learning how a program opens a square: the first move, the drawing, and the later moves."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, product

from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.game import Found, Game, new_game
from minekit.classroom.dialect.moves import (
    Answer,
    Move,
    as_asked,
    asked,
    asks,
    can_begin,
    make,
    rest_at,
    with_line,
)
from minekit.classroom.dialect.proving import proved
from minekit.classroom.dialect.search import search, shows_a_change
from minekit.classroom.dialect.setting_up import begin, first_turns, set_up_of
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.dialect.telling import told_moves
from minekit.classroom.reading.drawing import Drawing, digit_of
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.locating import locate_drawings
from minekit.classroom.reading.numbering import Numbering, Pair, ranked, trial_pair
from minekit.classroom.reading.text import picture_in, words_in
from minekit.classroom.results.verdicts import Unrepeatable
from minekit.classroom.running.steps import Step
from minekit.model import Square

Place = tuple[Step, Pair]  # where a move is due, and a covered square
Places = Callable[[int], tuple[Game, Square]]  # numbered games after a first move, with a square

# The square that a search tries may be a mine, so it takes turns on three boards.
SHORT_SEARCH, LONG_SEARCH = [60, 60, 30], [900, 300, 100]
MOST_MOVES = 25  # that a search may propose
FEWEST_BOARDS, TRIAL_BOARDS, MOST_TRIAL_BOARDS = 3, 6, 24
UNSEEN_SIZE = (5, 5)  # what is assumed until a board has been drawn
LONGEST_SIDE = 40


def learn_opening(subject: Subject, is_thorough: bool) -> Found | None:
    """Give a dialect that can open squares, with the moves that prove it."""
    tried, told = set(), subject.told
    searches = [SHORT_SEARCH, LONG_SEARCH] if is_thorough else [SHORT_SEARCH]
    for tries, most_starts in zip(searches, (None, 2), strict=False):
        for start in islice(first_turns(subject), most_starts):
            set_up, drawing = set_up_of(start), find_drawing(start.text)
            places = [(begin(subject, set_up, n), trial_pair(_size(drawing), n)) for n in range(3)]
            found = () if told.first else _found(subject, places, drawing, tries)
            for first in chain(_as_told(told.first or told.open, places), found):
                if (set_up, first) not in tried:
                    tried.add((set_up, first))
                    opener = _Opener(subject, set_up, first, drawing, searches, len(tried) == 1)
                    if result := opener.result():
                        return result
    return None


def learn_again(subject: Subject, dialect: Dialect) -> Found | None:
    """Say where the squares are drawn and how they are numbered, from this subject's own seeds."""
    drawing = find_drawing(begin(subject, dialect.set_up, 0).text)
    return _Opener(subject, dialect.set_up, dialect.first, drawing, [], later=dialect.open).result()


def _size(drawing: Drawing | None) -> tuple[int, int]:
    return drawing.size if drawing else UNSEEN_SIZE


def _as_told(text: str | None, places: list[Place]) -> Iterator[Move]:
    for move, (step, pair) in product(told_moves(text) if text else (), places):
        if len(typed := as_asked(move, step, pair)) == len(move):
            yield typed


def _found(
    subject: Subject, places: list[Place], drawing: Drawing | None, tries: list[int]
) -> Iterator[Move]:
    for (start, pair), most in zip(places, tries, strict=False):
        if start.waits:
            moves = search(subject, start, pair, drawing)
            yield from islice(filter(None, islice(moves, most)), MOST_MOVES)


def comes_again(subject: Subject, set_up: Move, move: Move, size: tuple[int, int]) -> bool:
    """Tell whether a seed fixes the boards. A command gets none from us, but may have its own."""
    try:
        for board in range(TRIAL_BOARDS):
            step = make(move, begin(subject, set_up, board), trial_pair(size, board))
            for more in (1, 2, 3):
                if can_begin(move, step):
                    step = make(move, step, trial_pair(size, board + more))
            if step.hangs:
                return subject.runner.program.is_seeded
            if not subject.runner.comes_again(step):
                return False
    except Unrepeatable:
        return False
    return True


@dataclass
class _Opener:
    """What comes of taking one move for the first."""

    subject: Subject
    set_up: Move
    first: Move
    drawn_at_the_start: Drawing | None
    searches: list[list[int]]
    is_likeliest: bool = True
    later: Move = ()  # if it is known

    @property
    def size(self) -> tuple[int, int]:
        return _size(self.drawn_at_the_start)

    @cached_property
    def is_fixed(self) -> bool:
        return comes_again(self.subject, self.set_up, self.first, self.size)

    def result(self) -> Found | None:
        shapes = set()
        for drawing in filter(None, self._drawings()):
            if drawing.shape not in shapes:
                shapes.add(drawing.shape)
                dialect = self._with(drawing)
                if dialect and (found := proved(self.subject, dialect)):
                    return found
        return None

    def _first_move(self, board: int, pair: Pair) -> tuple[Step, Step]:
        start = begin(self.subject, self.set_up, board, anew=not self.is_fixed)
        return start, make(self.first, start, pair)

    def _drawings(self) -> Iterator[Drawing | None]:
        """Give those that one picture suggests, and then those that many do."""
        yield self.drawn_at_the_start
        steps = [self._first_move(n, trial_pair(self.size, n))[1] for n in range(TRIAL_BOARDS)]
        steps = [step for step in steps if step.waits]
        yield from (find_drawing(step.text) for step in steps)
        # A flag looks the same on every board, but so does any move if there is only one board.
        pairs = (1, 2), (3, 1), (2, 4)
        squares_differ = any(self._differ([board], pairs) for board in range(3))
        if squares_differ and (self.is_likeliest or self._differ(range(TRIAL_BOARDS), [(2, 3)])):
            for usual, _ in Counter(map(asked, steps)).most_common(1):
                yield from locate_drawings(list(self._pictures(usual)))

    def _differ(self, boards: Iterable[int], pairs: Iterable[Pair]) -> bool:
        """Tell whether these first moves bring different pictures."""
        moves = [self._first_move(*each)[1] for each in product(boards, pairs)]
        return len({picture_in(step.text) for step in moves}) > 1

    def _pictures(self, usual: str) -> Iterator[tuple[str, ...]]:
        """Give the pictures after a first move in each row and each column."""
        for axis in (0, 1):
            misses = 0
            for number in range(LONGEST_SIDE):
                misses += 1
                for other in self.subject.until_it_hangs((1, 2, 3, 4)):
                    pair = (other, number) if axis else (number, other)
                    start, step = self._first_move(2 * number + other, pair)
                    if asked(step) == usual and step.waits and shows_a_change(None, start, step):
                        misses = 0
                        yield picture_in(step.text)
                if misses == 2:
                    break

    def _with(self, drawing: Drawing) -> Dialect | None:
        """Give its likeliest numbering and later move. Nothing is proved yet."""
        plain = Numbering(drawing.size[0])
        dialect = Dialect(self.set_up, self.is_fixed, drawing, plain, self.first, self.first)
        games = self._begun(dialect)
        if len(games) < FEWEST_BOARDS:
            return None
        seen = [(trial_pair(self.size, board), game.changed) for board, game in games.items()]
        misfits, numbering = ranked(drawing.size[0], seen)[0]
        if misfits > len(seen) / 4:
            return None
        return self._with_a_later_move(replace(dialect, numbering=numbering), list(games))

    def _begun(self, dialect: Dialect) -> dict[int, Game]:
        """Give the games that a first move has changed and left at the usual prompt, by board.

        By chance, most may hit a mine, so it plays until one prompt is well ahead of the rest.
        """
        by_prompt: dict[str, dict[int, Game]] = {}
        usual: dict[int, Game] = {}
        for board in range(MOST_TRIAL_BOARDS):
            game = self._after_the_first(dialect, board)
            if game.step.waits and game.changed and game.covered:
                by_prompt.setdefault(asked(game.step), {})[board] = game
                usual = max(by_prompt.values(), key=len)
            others = sum(map(len, by_prompt.values())) - len(usual)
            if len(usual) >= others + TRIAL_BOARDS or (board == TRIAL_BOARDS and not usual):
                break
        return usual

    def _after_the_first(self, dialect: Dialect, board: int) -> Game:
        start = new_game(self.subject, dialect, board)
        square = dialect.numbering.square(trial_pair(self.size, board))
        step, view = dialect.try_out(self.first, start.step, square)
        return Game(self.subject, dialect, step, view, before=start)

    def _with_a_later_move(self, dialect: Dialect, boards: list[int]) -> Dialect | None:
        step = self._after_the_first(dialect, boards[0]).step
        is_a_pause = self.is_fixed and not can_begin(self.first, step)
        if is_a_pause and asked(step.type("")) == self.first[0].prompt:
            dialect = replace(dialect, asides=(Answer(asked(step)),))

        def place(index: int) -> tuple[Game, Square]:
            game = self._after_the_first(dialect, boards[index % len(boards)])
            covered = game.covered or [(0, 0)]
            return game, covered[(11 * index + 5) % len(covered)]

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
    subject: Subject, dialect: Dialect, place: Places, searches: list[list[int]]
) -> Iterator[Move]:
    def places() -> list[Place]:
        games = map(place, range(3))
        return [(game.step, dialect.numbering.pair(square)) for game, square in games]

    told, first = subject.told, dialect.first
    if told.open and dialect.is_fixed:
        yield from _as_told(told.open, places())
        return
    steps = [place(index)[0].step for index in range(4)]
    for step in steps:
        if can_begin(first, step):
            yield rest_at(first, step)
    yield with_line(first, 0, first[0]._replace(prompt=asked(steps[0])))
    if dialect.is_fixed:
        for tries in searches:
            yield from _found(subject, places(), dialect.drawing, tries)


def _opens(dialect: Dialect, move: Move, place: Places) -> bool:
    """Tell whether it adds to the board what a first move does: a count, and no flag."""
    for game, square in map(place, range(10)):
        step, view = dialect.try_out(move, game.step, square)
        new = {cell for _, cell in view.items() - game.view.items()}
        is_a_count = any(map(digit_of, new)) or new == set(game.view.values())
        goes_on = step.waits and len(view) < len(dialect.drawing.squares)
        if goes_on and game.view.items() < view.items() and is_a_count:
            return True
    return False

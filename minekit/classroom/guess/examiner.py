"""Dealing games of one program whose mines are known, after learning how it numbers squares."""

import random
import time
from dataclasses import dataclass
from itertools import permutations

from boardgame import NUMBER_OF_MINES, Square
from minekit.classroom.guess.evidence import failure
from minekit.classroom.guess.game import Axes, Game, Outcome
from minekit.classroom.reading.prompts import HINT, Kind, Prompt, says
from minekit.classroom.running.process import Process
from minekit.classroom.running.submission import Program
from minekit.classroom.verdicts import HintFailed, Undetermined, WrongGame

ALL_AXES = [Axes(origin, swapped) for swapped in (False, True) for origin in (1, 0)]
PATIENCE_PER_PROGRAM = 12  # a program may take this many times the limit for one answer


@dataclass(frozen=True)
class Limits:
    timeout: float = 10  # seconds for one answer
    seed: int | None = None


class Examiner:
    """Starts runs of one program, one at a time, and keeps them all as evidence."""

    def __init__(self, program: Program, limits: Limits) -> None:
        self.program, self.limits = program, limits
        self.axes = Axes()
        self.games: list[Game] = []
        self.layouts: list[frozenset[Square]] = []  # the mines of each run's first board
        self.avoids_hint = False  # the hint spoils a game, so a second run is played without it
        self.finished: list[Game] = []  # runs kept waiting at the replay question, to spare starts
        self._usual_prompts: dict[str, Prompt] = {}
        self._spares: list[Process] = []
        self._seeds = random.Random(limits.seed)
        self._deadline = time.monotonic() + limits.timeout * PATIENCE_PER_PROGRAM

    def close(self) -> None:
        for process in [*self._spares, *(game.process for game in self.games)]:
            process.close()

    def new_seed(self) -> int:
        """The asked seed first. Neighbouring seeds start alike, so the rest are scattered."""
        if self.limits.seed is not None and not self.games:
            return self.limits.seed
        return self._seeds.getrandbits(47)

    def start(self, seed: int | None = None) -> Game:
        """A new run, at its first prompt."""
        if self.games and self.games[-1] not in self.finished:
            self.games[-1].process.close()
        self._patience()
        if seed is None and self.limits.seed is not None and self.program.launched:
            seed = self.new_seed()
        game = Game(self._process(seed), self._patience, self.axes, self._usual_prompts)
        game.seed = seed
        self.games.append(game)
        game.begin()
        return game

    def peek(self, seed: int | None = None) -> Game:
        """A new run, after its first hint."""
        for _ in range(6):
            game = self.start(seed)
            outcome = game.advance(hint=True)
            if outcome is Outcome.GOES_ON and not game.hint:  # it may come after the first guess
                outcome = game.move((1, 3), False, hint=True)
            if game.hint or outcome is not Outcome.LOST:
                break
        if not game.mines:
            raise self._why_no_mines(game, outcome)
        if seed is None:
            self.layouts.append(game.mines)
        return game

    def without_hint(self, peeked: Game) -> Game:
        """A second run on the same seed, and so the same mines, in which no hint is taken."""
        game = self.start(peeked.seed)
        game.advance()
        game.mines, game.mine_symbol = peeked.mines, peeked.mine_symbol
        return game

    def is_repeatable(self) -> bool:
        seed = self.new_seed()
        return self.program.launched and self.peek(seed).mines == self.peek(seed).mines

    def deal_any(self) -> Game:
        return self.without_hint(self.peek(self.new_seed())) if self.avoids_hint else self.peek()

    def deal(self) -> Game:
        """A new game at its first move, with ten mines if the program ever lays ten."""
        for _ in range(20):
            game = self.deal_any()
            steady = len({len(layout) for layout in self.layouts}) == 1
            if len(game.mines) == NUMBER_OF_MINES or (steady and len(self.layouts) >= 14):
                break
        return game

    def learn_axes(self) -> None:
        """Find its numbering by experiment, since what a prompt announces may be untrue."""
        confirmed: list[Axes] = []
        for _ in range(5):
            game = self.deal_any()
            outcome = Outcome.GOES_ON if game.prompt and not game.at(Kind.PLAY) else Outcome.WON
            while outcome is Outcome.GOES_ON and (numbers := _safe_every_way(game)):
                before = game.shown()
                outcome = game.move(game.axes.square(numbers), False)
                fits = [axes for axes in ALL_AXES if axes.square(numbers) in game.shown() - before]
                if len(fits) != 1:
                    break
                if fits[0] in confirmed:
                    self.axes = fits[0]
                    return
                confirmed += fits
            if outcome is not Outcome.GOES_ON and not self.avoids_hint:
                self.avoids_hint = self.is_repeatable()
        self._learn_axes_from_mines()

    def _learn_axes_from_mines(self) -> None:
        """For a program that shows nothing on a safe guess."""
        for self.axes in ALL_AXES:
            game = self.deal_any()
            mines = sorted(s for s in game.mines - game.shown() if s[0] != s[1] and 0 not in s)[:3]
            if len(mines) > 1 and all(
                game.move(mine, True) is Outcome.GOES_ON and mine in game.shown() for mine in mines
            ):
                return
        raise Undetermined("no guess could be seen to change the square that it named")

    def _process(self, seed: int | None) -> Process:
        """Starting a JVM is most of a check's time, so the next starts while this one is played."""
        if seed is not None or not self.games:
            return self.program.start(seed)
        while len(self._spares) < 2:
            self._spares.append(self.program.start(None))
        return self._spares.pop(0)

    def _patience(self) -> float:
        if time.monotonic() > self._deadline:
            seconds = self.limits.timeout * PATIENCE_PER_PROGRAM
            raise Undetermined(f"it used up its {seconds:g} seconds; a larger --timeout gives more")
        return self.limits.timeout

    def _why_no_mines(self, game: Game, outcome: Outcome) -> HintFailed | Undetermined:
        if game.hint and (broken := game.breakdown()):
            return HintFailed(failure(game, "the hint shows the mines", broken))
        if game.hint:
            shown = [board for exchange in game.hint for board in exchange.boards]
            blank = all(cell == game.covered for board in shown for row in board for cell in row)
            lines = "\n".join(exchange.text for exchange in game.hint).strip().split("\n")
            if blank and (
                len(lines) == 1 or (shown and not says(r"\d\W+\d.*\n", "\n".join(lines)[-300:]))
            ):
                return HintFailed(failure(game, "the hint shows the mines", "it shows none"))
            return Undetermined("the mines could not be read off its hint")
        asked = {exchange.asked.kind for exchange in game.exchanges if exchange.asked}
        if Kind.MINE not in asked and asked & {Kind.ROW, Kind.SQUARE}:
            return WrongGame()
        if outcome is Outcome.GOES_ON and not says(HINT, game.text_since(0)):
            return HintFailed(failure(game, "it offers a hint", "none before or after a guess"))
        return Undetermined("no hint could be had, so its mines are not known")


def _safe_every_way(game: Game) -> Square | None:
    """Two numbers that name a covered safe square however the program numbers them."""
    safe = set(game.safe_squares())
    pairs = [p for p in permutations(range(1, 8), 2) if {a.square(p) for a in ALL_AXES} <= safe]

    def risks(pair: Square) -> tuple[int, bool]:
        return sum(not game.count(a.square(pair)) for a in ALL_AXES), bool({1, 7} & set(pair))

    return min(pairs, key=risks, default=None)

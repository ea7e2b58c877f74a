"""A moment in a guess game on another program, and the moves that lead on from it."""

import re
from dataclasses import dataclass, replace
from enum import Enum

from boardgame import Square
from minekit.classroom.evidence import Picture, breakdown, failure
from minekit.classroom.guess.dialect import COORDINATES, MOVE, Dialect
from minekit.classroom.reading.drawing import Drawing, View
from minekit.classroom.reading.endings import declares_a_win, verdicts_in
from minekit.classroom.reading.prompts import Kind, Prompt
from minekit.classroom.reading.text import says
from minekit.classroom.results.verdicts import Failed, Undetermined
from minekit.classroom.running.steps import Step
from minekit.messages import quoted

MOST_PROMPTS = 12  # between two moves


class Outcome(Enum):
    GOES_ON = "the game goes on"
    WON = "the game is won"
    LOST = "the game is lost"
    ENDED = "the game ends without a verdict that can be read"
    BOTH = "it says both won and lost"
    REFUSED = "it refuses the move"
    BROKEN = "it crashes or hangs"


VERDICTS = {(True, False): Outcome.WON, (False, True): Outcome.LOST, (True, True): Outcome.BOTH}


@dataclass(frozen=True, eq=False)
class Game:
    dialect: Dialect
    step: Step
    prompt: Prompt | None  # None once it no longer waits for input
    view: View  # the last board that was no hint
    playing: bool = False  # past the opening question
    # What came of the last move or advance:
    outcome: Outcome = Outcome.GOES_ON
    drew: bool = False
    hint: tuple[Step, ...] = ()  # from the yes to a hint until the next move

    @classmethod
    def at_start(cls, dialect: Dialect, step: Step) -> "Game":
        return cls(dialect, step, None, {})._heard(step, in_doubt=False)

    # ---- Typing ----

    def type(self, line: str, in_doubt: bool = False) -> "Game":
        """A line is `in_doubt` if the program may well refuse it."""
        return self._heard(self.step.type(line), in_doubt)

    def answer(self, yes: bool) -> "Game":
        assert self.prompt
        return self.type(self.prompt.yes if yes != self.prompt.is_inverted else self.prompt.no)

    def advance(self, hint: bool = False, in_doubt: bool = False) -> "Game":
        """Answer the questions on the way to the next move, or to the end of the game."""
        game, since, hint_step, endings = self, self.step.before, None, 0
        for _ in range(MOST_PROMPTS):
            # A greeting may speak of losing, but not twice: these games end before a move.
            endings += game.at(Kind.PLAY) and any(verdicts_in(game.step.text, plainly=True))
            if not game.prompt or game.at(*MOVE) or game._is_at_the_end(since) or endings > 1:
                taken = tuple(game.step.since(hint_step)) if hint_step else ()
                return replace(game, outcome=game._outcome(since), hint=taken)
            view, drew = game.view, game.drew
            if hint and game.at(Kind.HINT) and not hint_step:
                hint_step, game = game.step, game.answer(True)
            elif game.at(Kind.PAUSE, Kind.NAME):
                game = game.type("" if game.at(Kind.PAUSE) else "Player", in_doubt)
            else:
                game = game.answer(game.at(Kind.PLAY, Kind.GO_ON))
            if hint_step:
                game = replace(game, view=view, drew=drew)
        raise Undetermined(f"it never gets past {quoted(self.prompt.text if self.prompt else '')}")

    def aim(self, square: Square, in_doubt: bool = False) -> "Game":
        """Give the coordinates, as far as it asks for them now."""
        game, answered = replace(self, drew=False), set()
        while game.prompt and game.at(*COORDINATES) and game.prompt.kind not in answered:
            answered.add(game.prompt.kind)
            game = game.type(game.coordinates(*self.dialect.numbering.pair(square)), in_doubt)
            if Kind.SQUARE in answered or len(answered) == 2:
                break
        return game

    def move(self, square: Square, is_mine: bool, hint: bool = False) -> "Game":
        """Make a guess, and go on to the next move, taking a hint on the way if asked to."""
        in_doubt = square in self.view
        if self.at(Kind.MINE):  # it asks that first
            return self.answer(is_mine).aim(square, in_doubt).advance(hint)
        game = self.aim(square, in_doubt)
        if game.at(Kind.MINE):
            return game.answer(is_mine).advance(hint)
        game = game.advance()
        return replace(game, outcome=Outcome.REFUSED) if game.goes_on else game

    def replay(self, hint: bool = False) -> "Game":
        """Say yes to another game, and go on to its first move."""
        return replace(self, playing=False, view={}, drew=False).answer(True).advance(hint)

    def coordinates(self, row: int | str, column: int | str) -> str:
        """What to type at the present prompt for this row and column."""
        assert self.prompt
        text = self.prompt.text
        if self.prompt.kind is not Kind.SQUARE:
            value = row if self.prompt.kind is Kind.ROW else column
            letters = re.search(r"\b([aA]) ?(-|to) ?[d-zD-Z]\b", text)
            return (
                chr(ord(letters[1]) + value - 1)
                if letters and isinstance(value, int)
                else str(value)
            )
        comma = says(r"comma|\d,\d|(row|x|r), ?(col|y|c)", text) and not says(r"space|\d \d", text)
        return f"{row},{column}" if comma else f"{row} {column}"

    # ---- What is seen ----

    @property
    def drawing(self) -> Drawing:
        assert self.dialect.drawing
        return self.dialect.drawing

    @property
    def goes_on(self) -> bool:
        return self.outcome is Outcome.GOES_ON

    def at(self, *kinds: Kind) -> bool:
        return self.prompt is not None and self.prompt.kind in kinds

    def shows(self, square: Square) -> str:
        return self.view.get(square, self.drawing.covering(square))

    def name(self, square: Square) -> str:
        """A square as this program's user types it."""
        row, column = self.dialect.numbering.pair(square)
        if self.dialect.has(Kind.SQUARE):
            return f"{row} {column}"
        return ("row {}, column {}" if self.dialect.says_row else "y {}, x {}").format(row, column)

    def failure(
        self,
        expected: str,
        actual: str = "",
        square: Square | None = None,
        mined: frozenset[Square] = frozenset(),
    ) -> Failed | Undetermined:
        name = self.name(square) if square else ""
        picture = Picture(self.drawing, self.view, mined, square, name)
        return failure(self.step, expected, actual or self.outcome.value, picture)

    # ---- Reading ----

    def _heard(self, step: Step, in_doubt: bool) -> "Game":
        views = self.dialect.views_in(step.text)
        prompt = self.dialect.meaning(step, self.prompt, in_doubt) if step.waits else None
        playing = self.playing or (prompt is not None and prompt.kind in (Kind.HINT, *MOVE))
        view = views[-1] if views else self.view
        return Game(self.dialect, step, prompt, view, playing, drew=self.drew or bool(views))

    def _is_at_the_end(self, since: Step | None) -> bool:
        if self.at(Kind.GO_ON):
            return self.playing and any(verdicts_in(self.step.text_since(since)))
        return self.playing and self.at(Kind.PLAY)

    def _outcome(self, since: Step | None) -> Outcome:
        text = self.step.text_since(since)
        plain = VERDICTS.get(verdicts_in(text, plainly=True))
        if self.at(*MOVE):
            if plain is Outcome.LOST and self.drew and not self.view:  # it starts again unasked
                return plain
            return Outcome.WON if plain and declares_a_win(text) else Outcome.GOES_ON
        if breakdown(self.step):
            return plain or Outcome.BROKEN  # a crash after the verdict belongs to the replay
        vague = VERDICTS.get(verdicts_in(text), Outcome.ENDED)
        return plain or (Outcome.ENDED if vague is Outcome.BOTH else vague)

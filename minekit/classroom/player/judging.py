"""Holding one move of the program against the same move of the model."""

from dataclasses import dataclass
from typing import NamedTuple

from minekit.classroom.player.deals import Deal
from minekit.classroom.player.endings import outcome, outcome_of_a_risk, sayings, unusual, words_of
from minekit.classroom.player.failures import breakdown, visible
from minekit.classroom.player.game import Game
from minekit.classroom.player.moves import asked, asks
from minekit.classroom.player.record import Habits
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.rules.game import Cue, Due, Effect, pattern_of
from minekit.classroom.rules.position import Position, Squares
from minekit.classroom.rules.terms import Action, Outcome, Rule, Verb
from minekit.classroom.running.steps import Step
from minekit.model import Square

ELSEWHERE, UNCHANGED, NO_BOARD = "it changes another square", "it stays", "no board is drawn"
LEFT_OVER = (
    "it reads something that is left over from an earlier answer. In Java, nextInt() and next() "
    "leave the end of their line, and the next nextLine() takes that"
)


class Difference(NamedTuple):
    rule: Rule
    expected: str
    actual: str = ""  # by default, how the program stopped
    square: Square | None = None
    is_a_setback: bool = False  # the move was not made, or the game cannot go on
    kind: str = ""  # which differences with one cause share
    cause: str = ""
    spoils: bool = False  # so that no other move can be judged
    is_a_doubt: bool = False  # then `expected` says why it is not judged


def doubt(rule: Rule, text: str) -> Difference:
    return Difference(rule, text, is_a_setback=True, is_a_doubt=True)


@dataclass(eq=False)
class Turn:
    """One move, as the model and the program made it."""

    deal: Deal
    habits: Habits
    before: Position
    action: Action
    due: Due
    game: Game

    def __post_init__(self) -> None:
        wrong_flags = self.due.after.flags - self.deal.mines
        is_a_risk = self.due.effect in (Effect.LOSES, Effect.ANYTHING) or bool(wrong_flags)
        game, self.square, self.rules = self.game, self.action.square, self.game.subject.rules
        self.is_assigned = game.dialect.is_assigned
        self.outcome = outcome_of_a_risk(game, self.habits.wins) if is_a_risk else outcome(game)
        self.after = self._position_after()

    def _position_after(self) -> Position:
        """A flood is optional, or may be wrong, so the program's own board says what is open."""
        game, after = self.game, self.due.after
        if self.outcome is not Outcome.GOES_ON and game.is_over:
            return after._replace(opened=after.opened | self._last_flood())
        opened = self.before.opened if self.due.effect is Effect.ANYTHING else after.opened
        opened |= game.opened - self.deal.mines
        if game.drew and self.due.effect is not Effect.HINTS:  # a fault may cover a square again
            opened -= self.before.opened - game.opened
        flags = after.flags - opened
        if self.due.effect is Effect.ANYTHING and game.drew and self.square not in game.view:
            flags -= {self.square}
        return Position(after.layout, opened, flags)

    def _last_flood(self) -> Squares:
        """The last board may show everything, so the model says what the last move opened."""
        if self.due.effect is not Effect.OPENS:
            return frozenset()
        if self.habits.floods_too_far:
            shown = self.game.opened if self.game.drew else frozenset(self.deal.layout.safe)
            return shown - self.deal.mines
        is_first = not self.before.opened
        return self.before.flood(self.square) if self.habits.floods or is_first else frozenset()

    def difference(self) -> Difference | None:
        if len(self.game.steps) < len(self.game.dialect.open) and (unasked := self._unasked()):
            return unasked._replace(is_a_setback=True, spoils=True)
        if self.due.effect in (Effect.OPENS, Effect.FLAGS, Effect.LOSES) and self._is_refused():
            expected = f'"{self.game.step.typed}" is taken'
            found = Difference(Rule.INVALID_INPUT, expected, "it is refused", self.square, True)
            return found._replace(spoils=self.is_assigned and str(self.game.step.typed).isalpha())
        if self.due.effect is Effect.LOSES:
            return self._in_a_loss()
        if self.outcome is not Outcome.GOES_ON:
            return self._in_an_ending()
        if self.rules.must_win(self.after, self.action, self.habits.way):
            return self._no_win()
        return self._on_the_board() or self._unasked() or self._complaint()

    def _is_refused(self) -> bool:
        """It asks for a line again, or says what it says of a square that is far off the board."""
        game, before = self.game, self.game.before
        if game.changed or not game.is_mid_move or not before or not game.step.before:
            return False
        lines = [line for line in game.dialect.open if line.axes]
        if len(game.dialect.open) > 1 and asks(game.step, asked(game.step.before)):
            return not game.drew
        if any(asks(game.step.before, line.prompt) for line in lines[1:]):
            return lines[-1] != game.dialect.open[-1]
        if not game.dialect.is_fixed or not unusual(game):
            return False
        return words_of(before.open((98, 98)).said) == words_of(game.said)

    # ---- Endings ----

    def _in_a_loss(self) -> Difference | None:
        game, is_a_mine = self.game, self.square in self.deal.mines
        expected = "this square has a mine" if is_a_mine else "this square has no mine"
        if self.outcome is Outcome.UNCLEAR:
            return doubt(Rule.LOSE, "a wrong move ends the game, but it speaks of a win")
        if game.is_over and self.outcome is Outcome.LOST:
            return None
        if not game.is_over and not self.is_assigned and self._may_have_lives():
            return doubt(Rule.LOSE, "after a wrong move it asks for another; it may give lives")
        actual = Outcome.GOES_ON if self.outcome is Outcome.LOST else self.outcome
        return Difference(Rule.LOSE, f"{expected}, so that loses", actual.value, self.square, True)

    def _may_have_lives(self) -> bool:
        if verdicts_in("\n".join(unusual(self.game)))[1]:
            return True
        return not self.rules.flags_are_guesses and bool(sayings(self.game.subject).losses)

    def _no_win(self) -> Difference:
        goal = self.rules.goal(self.habits.way or self.rules.ways_to_win[0])
        return Difference(Rule.WIN, f"{goal} wins", self.outcome.value, None, True)

    def _in_an_ending(self) -> Difference | None:
        after, found = self.after, self.outcome
        unsure = self.deal.unsure - after.opened - self.deal.mines
        is_cleared = after.safe_left <= (len(unsure) if found is Outcome.WON else 0)
        must_win = self.rules.must_win(after, self.action, self.habits.way)
        if found is Outcome.WON and (is_cleared or (after.is_flagged and self.habits.flags_win)):
            if self.is_assigned and not self.game.is_over:
                return Difference(
                    Rule.WIN, "a win ends the game", Outcome.GOES_ON.value, None, True
                )
            return None
        if must_win and found is Outcome.UNCLEAR:
            return doubt(
                Rule.WIN, "its win and its loss end alike; a message for each would settle it"
            )
        if must_win and (found is not Outcome.BROKEN or self.due.rule is not Rule.FLOOD):
            return self._no_win()
        if found is Outcome.BROKEN and not is_cleared:
            return Difference(self.due.rule, self.due.effect.value, "", self.square, True)
        if found is Outcome.WON:
            marked = f"{len(after.flags & self.deal.mines)} of {len(self.deal.mines)} mines marked"
            expected = (
                f"the game goes on, with {marked} and {after.safe_left} safe squares still to open"
            )
            return Difference(Rule.NO_EARLY_WIN, expected, found.value, self.square, True)
        may_end = is_cleared or after.is_flagged or bool(after.flags - self.deal.mines)
        return None if may_end or self.due.effect is Effect.ANYTHING else self._ends_too_soon()

    def _ends_too_soon(self) -> Difference:
        expected, found = "that is a right move, so the game goes on", self.outcome
        if self.due.effect is Effect.HINTS:
            return Difference(Rule.HINT, self.due.effect.value, found.value, None, True)
        if found in (Outcome.LOST, Outcome.BOTH):
            rule = Rule.FLAG if self.due.rule is Rule.FLAG else Rule.LOSE
            return Difference(rule, expected, found.value, self.square, True)
        if self.is_assigned:
            return Difference(Rule.NO_EARLY_WIN, expected, "it ends", self.square, True)
        name = self.game.name(self.square)
        return doubt(Rule.NO_EARLY_WIN, f"after a right move at {name}, {found.value}")

    # ---- The board ----

    def _on_the_board(self) -> Difference | None:
        effect, game = self.due.effect, self.game
        if effect in (Effect.HINTS, Effect.ANYTHING):
            return self._on_a_hint() if effect is Effect.HINTS and self.is_assigned else None
        if not game.drew and effect is not Effect.NOTHING:
            if not self.is_assigned:
                return doubt(self.due.rule, f"no board was seen after {game.name(self.square)}")
            return Difference(self.due.rule, effect.value, NO_BOARD, self.square, kind=NO_BOARD)
        others = self._others_changed()
        found = self._on_its_square(others) or self._bared(others) or self._elsewhere(others)
        if found and game.opened & self.deal.mines:  # no game can be played on from there
            return found._replace(is_a_setback=True)
        return found

    def _on_a_hint(self) -> Difference | None:
        """It need not show what has been opened, but may show no other digit there."""
        game, count_in = self.game, self.game.dialect.count_in
        for view in game.drawing.views_in(game.step.text):
            for square in sorted(self.before.opened & view.keys()):
                if count_in(view[square]) not in (None, count_in(game.shows(square))):
                    wanted, actual = visible(game.shows(square)), visible(view[square])
                    return Difference(Rule.HINT, wanted, actual, square, kind=ELSEWHERE)
        return None

    def _others_changed(self) -> list[Square]:
        game, count_in = self.game, self.game.dialect.count_in
        was = game.before.view if game.before else {}
        changed = {square for square, _ in game.view.items() ^ was.items()} - {self.square}
        kept = {s for s in changed & game.opened if count_in(was.get(s)) == count_in(game.view[s])}
        return sorted(changed - kept)

    def _bared(self, others: list[Square]) -> Difference | None:
        """Mines that it shows unasked: on its board or, in the assignment's dialect, before it."""
        game, hidden = self.game, self.deal.mines - self.due.after.flags - {self.square}
        views = [{square: game.view[square] for square in others if square in game.view}]
        for step in game.steps[:-1] if self.is_assigned else ():
            views += game.drawing.views_in(step.text)
        for view in views:
            bared = [s for s in hidden & view.keys() if game.dialect.count_in(view[s]) is None]
            if 2 * len(bared) > len(hidden) > 1 and 2 * len(view) < len(game.drawing.squares):
                expected, square = "this mine stays hidden", min(bared)
                return Difference(self.rules.cover_rule, expected, visible(view[square]), square)
        return None

    def _on_its_square(self, others: list[Square]) -> Difference | None:
        game, square, effect = self.game, self.square, self.due.effect
        cell, was = game.shows(square), game.before.shows(square) if game.before else ""
        wanted = effect.value
        if effect is Effect.OPENS:
            if cell != was or self.deal.is_whole:
                wanted = visible(str(self.deal.layout.count(square)))
            is_right = game.dialect.count_in(cell) == self.deal.layout.count(square)
            if game.dialect.count_in(cell) is None and cell != was and not cell.isascii():
                return doubt(Rule.DIGITS, f"no digit could be read at {game.name(square)}")
        elif effect is Effect.FLAGS:
            is_right = square in game.view and square not in game.opened
        else:
            is_right = cell == was if effect is Effect.NOTHING else square not in game.view
        if is_right or self._is_unsure(square):
            return None
        if cell == was and others:
            actual = f"{game.name(others[0])} changes instead"
            found = Difference(self.due.rule, effect.value, actual, square, True, ELSEWHERE)
            return found._replace(spoils=self.is_assigned)
        rule = Rule.DIGITS if effect is Effect.OPENS and cell != was else self.due.rule
        is_lost_on_it = cell == was and self.due.rule is not Rule.MARKS_MINE
        kind = (
            UNCHANGED if cell == was and effect is not Effect.UNFLAGS and self.is_assigned else ""
        )
        return Difference(rule, wanted, visible(cell), square, is_lost_on_it, kind)

    def _is_unsure(self, square: Square) -> bool:
        """Beside a square that may be a mine, no digit can be called wrong."""
        is_beside = not self.deal.unsure.isdisjoint(self.deal.layout.around(square))
        return is_beside and square in self.game.opened and not self.deal.is_whole

    def _elsewhere(self, others: list[Square]) -> Difference | None:
        game, layout, name = self.game, self.deal.layout, self.game.name(self.square)
        opens = self.due.effect is Effect.OPENS
        most = Position(layout).flood(self.square) if opens and others else frozenset()
        if opens and not (self.rules.must_flood or self.is_assigned):  # it may give some away
            most |= game.opened - self.deal.mines
        for square in others:
            count = game.dialect.count_in(game.view.get(square))
            if square in most and count != layout.count(square) and not self._is_unsure(square):
                wanted, actual = visible(str(layout.count(square))), visible(game.shows(square))
                return Difference(Rule.DIGITS, wanted, actual, square)
        if self._is_a_free_start():
            return None
        if extra := [square for square in others if square not in most]:
            rule = Rule.FLOOD if opens and self.rules.must_flood else self.due.rule
            was = visible(game.before.shows(extra[0])) if game.before else ""
            expected = f"{was}, since no zero leads here from {name}" if rule is Rule.FLOOD else was
            return Difference(
                rule, expected, visible(game.shows(extra[0])), extra[0], kind=ELSEWHERE
            )
        if opens and self.rules.must_flood and (others or self.habits.floods):
            least = self.before.flood(self.square, self.before.flags)
            if missed := sorted(least - game.opened):
                wanted = f"it opens, since zeros lead to it from {name}"
                return Difference(Rule.FLOOD, wanted, "it stays covered", missed[0])
        return None

    def _is_a_free_start(self) -> bool:
        """A first move may open more than a later one would, to give the player a start."""
        is_first = self.action.verb is Verb.OPEN and self.game.before is self.deal.turn
        if not is_first or self.deal.turn is self.deal.start or self.is_assigned:
            return False
        return bool(self.deal.layout.count(self.square)) or not self.deal.turn.drew

    # ---- The assignment's prompts. A line left over from one answer is taken for the next. ----

    def _unasked(self) -> Difference | None:
        subject = self.game.subject
        if not self.is_assigned or self.due.effect is Effect.HINTS:
            return None
        for step in self.game.steps:
            for cue in subject.cues:
                question = subject.assignment.messages[cue.name]
                if says(pattern_of(question), step.text) and _is_passed(step, cue):
                    expected = f"it waits for the answer to {visible(question)}"
                    return Difference(Rule.INVALID_INPUT, expected, "it goes on", cause=LEFT_OVER)
        return None

    def _complaint(self) -> Difference | None:
        complaint = pattern_of(self.game.subject.assignment.messages.get("invalid", ""))
        is_judged = self.is_assigned and self.due.effect is not Effect.ANYTHING
        for step in self.game.steps if is_judged else ():
            is_a_command = self.due.effect is Effect.HINTS and not str(step.typed).isalpha()
            if says(complaint, step.text) and not is_a_command:
                expected = f'"{step.typed}" is taken without a complaint'
                return Difference(Rule.INVALID_INPUT, expected, "it complains")
        return None


def _is_passed(step: Step, cue: Cue) -> bool:
    """Whether the program went past this prompt, and neither waits at it nor broke down there."""
    return not breakdown(step) and not says(cue.pattern, "\n".join(messages_in(step.text)[-2:]))

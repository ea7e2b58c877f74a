"""One move, as the model and the program made it, and whether the game can go on from there."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from minekit.classroom.dialect.game import Game
from minekit.classroom.dialect.moves import asks, asks_again
from minekit.classroom.playing.deals import Deal
from minekit.classroom.playing.endings import outcome, outcome_of_a_risk, sayings, unusual, words_of
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.text import without_figures
from minekit.classroom.rules.game import Due, Effect
from minekit.classroom.rules.position import Position, Squares
from minekit.classroom.rules.spreads import Spread, alone
from minekit.classroom.rules.terms import Action, Outcome, Rule, Verb
from minekit.classroom.rules.ways import Way
from minekit.classroom.running.steps import Step
from minekit.model import Square

FAR_AWAY = (98, 98)  # a square that no board has
LEFT_OVER = (
    "it reads something that is left over from an earlier answer. In Java, nextInt() and next() "
    "leave the end of their line, and the next nextLine() takes that"
)


class Habits(NamedTuple):
    """What this program does where the rules are silent. It is found once, before the checks."""

    spread: Spread = alone  # what opens with a square
    overshoots: bool = False  # it was seen to open more than that
    way: Way | None = None  # in which a well-played game ends
    wins: tuple[Game, ...] = ()  # its words for a win are theirs
    flags_win: bool = True  # marking every mine is enough, for all that is known


class Fault(NamedTuple):
    """What is wrong with one move."""

    expected: str
    actual: str = ""  # by default, how the program stopped
    square: Square | None = None
    rule: Rule | None = None  # for a fault that stops a game: the check whose subject it is
    cause: str = ""
    is_sure: bool = True  # if not, a reading that was learnt may explain it as well
    step: Step | None = None  # that shows it, if that is not the move's last


@dataclass(frozen=True, eq=False)
class Turn:
    deal: Deal
    habits: Habits
    before: Position
    action: Action
    game: Game

    @property
    def square(self) -> Square:
        return self.action.square

    @property
    def is_first(self) -> bool:
        """Tell whether it is an opening move. Those are the same in each game of a deal."""
        return self.game in self.deal.start.history

    @property
    def count(self) -> int:
        """Count the mines beside its square."""
        return self.deal.layout.count(self.square)

    @property
    def opened(self) -> Squares:
        return self.after.opened - self.before.opened

    @cached_property
    def due(self) -> Due:
        if self.action.verb is Verb.HINT:
            return Due(Effect.HINTS, Rule.HINT, self.before)
        return self.game.subject.rules.due(self.before, self.action)

    @cached_property
    def outcome(self) -> Outcome:
        has_a_wrong_flag = bool(self.due.after.flags - self.deal.mines)
        if has_a_wrong_flag or self.due.effect in (Effect.LOSES, Effect.ANYTHING):
            return outcome_of_a_risk(self.game, self.habits.wins)
        return outcome(self.game)

    @property
    def goes_on(self) -> bool:
        return self.outcome is Outcome.GOES_ON and not self.stop

    @cached_property
    def after(self) -> Position:
        """A flood is optional, or may be wrong, so the program's own board says what is open."""
        game, after = self.game, self.due.after
        if game.is_over:
            return after._replace(opened=after.opened | self._last_opened())
        is_free = self.due.effect is Effect.ANYTHING
        opened = (self.before if is_free else after).opened | (game.opened - self.deal.mines)
        flags = after.flags - opened
        if is_free and game.drew and self.square not in game.view:  # it has lifted the flag
            flags -= {self.square}
        return Position(after.layout, opened, flags)

    def _last_opened(self) -> Squares:
        """The last board may show everything, so the model says what the last move opened."""
        if self.due.effect is not Effect.OPENS:
            return frozenset()
        if self.habits.overshoots:
            return frozenset(self.deal.layout.safe) - self._left_covered()
        return self.habits.spread(self.before._replace(flags=frozenset()), self.square)

    def _left_covered(self) -> Squares:
        """The last board is believed only if it shows this move and all the earlier ones."""
        if self.before.opened | {self.square} <= self.game.opened:
            return frozenset(self.game.covered)
        return frozenset()

    @property
    def may_win(self) -> bool:
        after = self.after
        is_cleared = after.safe_left <= len(self.deal.unsure - after.opened - self.deal.mines)
        if self.game.subject.assignment.win == "both":
            return is_cleared and after.is_flagged
        return is_cleared or (after.is_flagged and self.habits.flags_win)

    # ---- A game stops at a crash, a hang, a refused move, or an ending that is not due ----

    @cached_property
    def stop(self) -> Fault | None:
        game, due = self.game, self.due
        if self.outcome is Outcome.BROKEN:
            # Until its last line, one move is like any other.
            rule = Rule.DIGITS if self._is_cut_short else due.rule
            return Fault(due.effect.value, "", self.square, rule)
        if due.effect in (Effect.OPENS, Effect.FLAGS, Effect.LOSES) and (lost := self._not_made()):
            return lost
        if due.effect is Effect.LOSES:
            return self._not_lost()
        if self.outcome is not Outcome.GOES_ON:
            return self._ended()
        if game.subject.rules.must_flood and due.effect is Effect.OPENS and not game.drew:
            return self.unseen(Rule.DIGITS)  # nobody can tell what is left to open
        return None

    def stop_of(self, *rules: Rule) -> Fault | None:
        """Give the fault that stops the game here, if it is the subject of one of these."""
        return self.stop if self.stop and self.stop.rule in rules else None

    def unseen(self, rule: Rule) -> Fault:
        actual = "no board is drawn, or none with one sign for each square"
        is_sure = self.game.dialect.is_assigned
        return Fault(self.due.effect.value, actual, self.square, rule, "", is_sure)

    @property
    def _is_cut_short(self) -> bool:
        """Tell whether it never asked for the last line of a move that has several."""
        move, before = self.game.dialect.open, self.game.step.before
        if self.action.verb is Verb.HINT or not self.game.dialect.is_assigned:
            return False
        return len(move) > 1 and before is not None and not asks(before, move[-1].prompt)

    def _not_made(self) -> Fault | None:
        game = self.game
        if self._was_flooded:
            return Fault("this mine stays hidden", "it was opened", self.square, Rule.FLOOD)
        if self._is_refused():
            expected = f'"{game.step.typed}" is taken'
            return Fault(expected, "it is refused", self.square, Rule.INVALID_INPUT)
        if self._is_cut_short and game.step.waits:
            expected = f'it waits for the answer to "{game.dialect.open[-1].prompt}"'
            return Fault(expected, "it goes on", None, Rule.INVALID_INPUT, LEFT_OVER)
        return None

    @property
    def _was_flooded(self) -> bool:
        """Tell whether an earlier move has opened this mine, so that no move can be made on it."""
        shown = self.game.was.view.keys() - self.deal.turn.view.keys() - self.before.flags
        return self.game.subject.rules.must_flood and self.square in shown & self.deal.mines

    def _is_refused(self) -> bool:
        """It asks for a line again, or says what it says of a square that is far off the board."""
        game, move = self.game, self.game.dialect.open
        if game.changed or not game.is_mid_move:
            return False
        if self._is_cut_short:  # if the last prompt was printed, it was only passed over
            return not game.drew and move[-1].prompt not in without_figures(game.step.text)
        if len(move) > 1 and asks_again(game.step):
            return not game.drew
        if not game.dialect.is_fixed or not unusual(game):
            return False
        return words_of(game.was.open(FAR_AWAY).said) == words_of(game.said)

    def _not_lost(self) -> Fault | None:
        game, found = self.game, self.outcome
        if found is Outcome.LOST and game.is_over:
            return None
        has = "a mine" if self.square in self.deal.mines else "no mine"
        actual = Outcome.GOES_ON if found is Outcome.LOST else found
        is_sure = found is not Outcome.UNCLEAR and (game.is_over or not self._may_have_lives())
        expected = f"this square has {has}, so that loses"
        return Fault(expected, actual.value, self.square, Rule.LOSE, "", is_sure)

    def _may_have_lives(self) -> bool:
        subject = self.game.subject
        if self.game.dialect.is_assigned:
            return False
        if verdicts_in("\n".join(unusual(self.game)))[1]:
            return True
        return not subject.rules.flags_are_guesses and bool(sayings(subject).losses)

    def _ended(self) -> Fault | None:
        """A wrong flag may end a game, and so may a move that the rules leave open."""
        after, found, square = self.after, self.outcome, self.square
        if found is Outcome.WON:
            return None if self.may_win else self.early_win()
        if self.may_win or after.flags - self.deal.mines or self.due.effect is Effect.ANYTHING:
            return None
        expected = "that is a right move, so the game goes on"
        if self.due.rule in (Rule.HINT, Rule.FLAG):
            return Fault(expected, found.value, square, self.due.rule)
        if found in (Outcome.LOST, Outcome.BOTH):
            return Fault(expected, found.value, square, Rule.LOSE)
        is_sure = self.game.dialect.is_assigned
        return Fault(expected, found.value, square, Rule.NO_EARLY_WIN, "", is_sure)

    def early_win(self) -> Fault:
        """Without a seed every game takes the hint, which may be what counts as found."""
        after, rules = self.after, self.game.subject.rules
        is_sure = self.game.dialect.is_fixed or len(after.flags) != 1
        expected = f"the game goes on, with {rules.what_is_left(after)}"
        return Fault(expected, Outcome.WON.value, self.square, Rule.NO_EARLY_WIN, "", is_sure)

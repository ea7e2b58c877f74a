"""The one loop: it makes each move on the program and on the model, and records what it sees."""

from collections.abc import Iterable

from minekit.classroom.player.deals import Deal, checked
from minekit.classroom.player.failures import Seen
from minekit.classroom.player.game import Game
from minekit.classroom.player.hints import offers_a_hint, take_hint
from minekit.classroom.player.judging import Difference, Turn
from minekit.classroom.player.record import Habits, Record
from minekit.classroom.results.verdicts import NotReached, Undetermined
from minekit.classroom.rules.game import Due, Effect
from minekit.classroom.rules.position import Position, Script, Squares
from minekit.classroom.rules.terms import Action, Outcome, Rule, Situation, Verb
from minekit.classroom.running.hosts import State

MOST_SETBACKS, MOST_HANGS, MOST_SHORTENINGS = 10, 3, 12
OF_THE_ENDING = (Rule.WIN, Rule.NO_EARLY_WIN)
OF_A_SQUARE = (Rule.DIGITS, Rule.MARKS_MINE)
KEPT = "a first game goes right, so something is kept from the game before, such as a count"


class Match:
    """One game, on the program and on the model."""

    def __init__(self, deal: Deal, habits: Habits) -> None:
        self.deal, self.habits, self.game = deal, habits, deal.turn
        self.position = Position(deal.layout, deal.turn.opened - deal.mines)
        self.outcome = Outcome.GOES_ON
        self.turns: list[Turn] = []
        self.differences: list[tuple[Turn, Difference]] = []
        self.situations: list[Situation] = []
        self.setbacks = 0

    def play(self, actions: Iterable[Action], most_setbacks: int = 1) -> "Match":
        """After a setback, such as a crash, it goes on from the move before if it may."""
        start = self.deal.start
        first = [start.action] if start.action and start is not self.deal.turn else []
        for action in [*first, *actions]:
            if self.outcome is not Outcome.GOES_ON or self.setbacks >= most_setbacks:
                break
            if game := made(self.game, self.position, action):
                self._judge(action, game)
        return self

    def _judge(self, action: Action, game: Game) -> None:
        if action.verb is Verb.HINT:
            due = Due(Effect.HINTS, Rule.HINT, self.position)
        else:
            due = game.subject.rules.due(self.position, action)
        if due.rule is Rule.FLOOD and not self.deal.mines:  # so nothing says that it is a zero
            due = due._replace(rule=Rule.DIGITS)
        turn = Turn(self.deal, self.habits, self.position, action, due, game)
        self.turns.append(turn)
        if difference := turn.difference():
            self.differences.append((turn, difference))
        if not difference or _is_beside_the_point(turn, difference):
            self.situations += due.situations + _floods_in(turn)
        if difference and difference.is_a_setback:
            is_final = game.step.state is State.HUNG or not game.dialect.is_fixed
            self.setbacks += MOST_SETBACKS if is_final else 1
        else:
            self.game, self.position, self.outcome = game, turn.after, turn.outcome

    @property
    def end(self) -> Turn | None:
        return self.turns[-1] if self.turns else None


def made(game: Game, position: Position, action: Action) -> Game | None:
    """None if there is nothing to do, as when a flood has opened the square."""
    (verb, square), flag = action, game.dialect.flag
    if verb is Verb.HINT:
        return take_hint(game, square) if offers_a_hint(game) else None
    if verb is Verb.FLAG:
        return game.flag(square) if flag else None
    if verb is Verb.UNFLAG:
        undo = flag.undo if flag and square in position.flags else None
        return game.play(undo, action) if undo else None
    is_due = (square in position.opened) == (verb is Verb.REPEAT)
    return game.open(square) if is_due else None


def _is_beside_the_point(turn: Turn, difference: Difference) -> bool:
    """Whether the move itself was right."""
    return not difference.is_a_setback and difference.rule in (Rule.HINT, Rule.INVALID_INPUT)


def _floods_in(turn: Turn) -> tuple[Situation, ...]:
    layout, square = turn.deal.layout, turn.square
    if turn.due.effect is not Effect.OPENS or turn.outcome is not Outcome.GOES_ON:
        return ()
    opened = turn.after.opened - turn.before.opened
    if layout.count(square):
        return (Situation.NUMBER,)
    if len(opened) == 1:
        return (Situation.LONE_ZERO,) if len(turn.before.flood(square)) > 1 else ()
    if turn.game.before is not turn.deal.turn or turn.is_assigned:
        turn.habits.floods = True
    sides = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))
    zeros = [zero for zero in opened if not layout.count(zero)]
    by_a_corner = opened - {(r + down, c + across) for r, c in zeros for down, across in sides}
    return (Situation.FLOOD, Situation.FLOOD_ROUND_A_CORNER) if by_a_corner else (Situation.FLOOD,)


def play(
    record: Record,
    aim: Rule,
    deal: Deal,
    script: Script,
    *,
    most_setbacks: int = 1,
    after: str = "",
    context: str = "",
) -> Match:
    """Play a script that tries the rule `aim`, and record what comes of it.

    If the game comes `after` something, such as "a hint", a fault that no plainer game has shown
    is blamed on that. A `context` only tells the reader what the moves were.
    """
    subject = deal.turn.subject
    if len(subject.runner.hangs) >= MOST_HANGS and record.broken:
        raise NotReached("it hangs too often to be played further")
    match = Match(deal, record.habits).play(script(deal.position), most_setbacks)
    is_news = any(record.is_news(each.rule) for _, each in match.differences)
    if is_news and (better := checked(subject, deal)).mines != deal.mines:
        record.habits.was_misled = True
        match = Match(better, record.habits).play(script(better.position), most_setbacks)
    record.seen.update(match.situations)
    for turn, difference in match.differences:
        _record(record, aim, match, turn, difference, after, context or after)
        if difference.rule is Rule.FLAG:  # from here on, the model's flags are not the program's
            break
    return match


def _record(
    record: Record,
    aim: Rule,
    match: Match,
    turn: Turn,
    difference: Difference,
    after: str,
    context: str,
) -> None:
    rule, habits = difference.rule, record.habits
    if rule is Rule.DIGITS and difference.square:
        record.wrong_squares.append(difference.square)
    if rule in (Rule.DIGITS, Rule.FLOOD) and not turn.game.is_over:
        habits.floods_too_far |= bool(turn.game.opened - turn.before.opened - _at_most(turn))
    if turn.outcome is Outcome.WON and turn.due.effect is Effect.LOSES:
        record.tainted.setdefault(Rule.NO_EARLY_WIN, rule)
    if suspect := _other_cause(record, aim, turn, rule):
        record.hindered.setdefault(aim, suspect)
        if rule is Rule.NO_EARLY_WIN:
            record.tainted.setdefault(rule, suspect)
        if rule is Rule.DIGITS:
            record.blocked.setdefault(rule, suspect)
        return
    if difference.is_a_doubt:
        record.doubts.setdefault(aim if after else rule, Undetermined(difference.expected))
        return
    if after and rule is not aim and rule in record.hindered:  # no plainer game got so far
        record.hindered.setdefault(aim, record.hindered[rule])
        return
    record.hindered.setdefault(aim, rule)
    if not record.is_news(rule) and difference.kind and rule in record.broken:
        record.kinds.setdefault(difference.kind, rule)
    if not (record.is_news(rule) or difference.spoils):
        return
    if after:
        rule = aim
    elif rule is Rule.LOSE and turn.outcome is Outcome.LOST and not turn.game.dialect.is_fixed:
        # Its hint is the only witness, so this move has shown that to be wrong.
        rule, difference = Rule.HINT, difference._replace(expected="the hint shows the mines")
    if record.is_news(rule) or (difference.spoils and not record.spoiler):
        turn, difference = _shortest(match, turn, difference)
        if context and rule is aim:
            difference = difference._replace(expected=f"after {context}: {difference.expected}")
        if rule is Rule.REPLAY:
            difference = difference._replace(cause=difference.cause or KEPT)
        _breach(record, rule, turn, difference)


def _other_cause(record: Record, aim: Rule, turn: Turn, rule: Rule) -> Rule | None:
    """A fault that has been seen already, and that throws the program's own counting out."""
    if turn.is_assigned and turn.before.flags and record.may_cause_others(Rule.FLAG):
        return None if rule is Rule.FLAG else Rule.FLAG
    if rule is Rule.INVALID_INPUT and record.habits.misaims:
        return Rule.DIGITS
    if rule is Rule.INVALID_INPUT and _looked_taken(turn):
        return next((each for each in OF_A_SQUARE if each in record.broken), None)
    is_miscounted = record.habits.promised_count not in (None, len(turn.deal.mines))
    if rule is Rule.DIGITS and turn.is_assigned and turn.square in turn.game.opened:
        return Rule.MINE_COUNT if is_miscounted and Rule.MINE_COUNT in record.broken else None
    if rule not in OF_THE_ENDING:
        return None
    if is_miscounted:
        return Rule.MINE_COUNT
    may_flood = turn.due.effect is Effect.OPENS and Rule.FLOOD in record.broken
    if rule is Rule.NO_EARLY_WIN and may_flood:
        return Rule.FLOOD
    is_thrown_out = rule is Rule.WIN is not aim and Rule.NO_EARLY_WIN in record.broken
    return Rule.NO_EARLY_WIN if is_thrown_out else None


def _looked_taken(turn: Turn) -> bool:
    """Whether its board showed something on a square that no move has been made on."""
    is_untouched = turn.square not in turn.before.opened | turn.before.flags
    return is_untouched and turn.game.before is not None and turn.square in turn.game.before.view


def _at_most(turn: Turn) -> Squares:
    return (
        Position(turn.deal.layout).flood(turn.square)
        if turn.due.effect is Effect.OPENS
        else frozenset()
    )


def _breach(record: Record, rule: Rule, turn: Turn, difference: Difference) -> None:
    wrong = difference.expected, difference.actual, difference.square
    failure = turn.game.failure(*wrong, turn.deal.mines, cause=difference.cause)
    if not isinstance(failure, Seen):
        record.doubts.setdefault(rule, failure)
        return
    failure.kind = failure.kind or difference.kind
    record.breach(rule, failure, difference.spoils)


def _shortest(match: Match, turn: Turn, difference: Difference) -> tuple[Turn, Difference]:
    """The same difference in fewer moves: its last move alone, or without half of the others."""
    moves = [each.action for each in match.turns[: match.turns.index(turn)] if not _is_first(each)]
    if not turn.game.dialect.is_fixed or turn.game.step.state is State.HUNG or _is_first(turn):
        return turn, difference
    size, tries = len(moves), 0
    while size and moves and tries < MOST_SHORTENINGS:
        for start in range(0, len(moves), size):
            fewer, tries = moves[:start] + moves[start + size :], tries + 1
            shorter = Match(match.deal, match.habits).play([*fewer, turn.action], MOST_SETBACKS)
            found = shorter.differences[-1] if shorter.differences else None
            if found and found[0] is shorter.end and _is_alike(found[1], difference):
                moves, turn = fewer, found[0]
                difference = found[1] if found[1].rule is Rule.NO_EARLY_WIN else difference
                break
        size = min(size, len(moves)) // 2
    return turn, difference


def _is_first(turn: Turn) -> bool:
    return turn.game.before is turn.deal.turn is not turn.deal.start


def _is_alike(one: Difference, other: Difference) -> bool:
    return (one.rule, one.actual, one.square) == (other.rule, other.actual, other.square)

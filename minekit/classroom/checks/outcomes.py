"""Trials of winning and losing."""

from collections.abc import Iterator
from itertools import islice

from minekit.classroom.checks.counting import counted, fit_deal, fit_deals, short_deals
from minekit.classroom.checks.flags import may_have_flags
from minekit.classroom.player.deals import Deal, checked
from minekit.classroom.player.endings import outcome, outcome_of_a_risk, sayings, unusual
from minekit.classroom.player.game import Game
from minekit.classroom.player.learning import learn, no_flag_found
from minekit.classroom.player.loop import OF_THE_ENDING, Match, play
from minekit.classroom.player.moves import asked, asks
from minekit.classroom.player.record import Habits, Record
from minekit.classroom.player.search import vocabulary
from minekit.classroom.player.subject import Subject
from minekit.classroom.results.verdicts import NotReached, Undetermined
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.position import Position, Script, all_but_one, clear, flag_the_mines
from minekit.classroom.rules.terms import Action, Outcome, Rule, Situation, Verb
from minekit.flag_game import CHANCES

TRIES = 6  # boards on which a game is tried, if another fault is in its way
MIXED_BOARDS, FLOODED_BOARDS = 2, 20  # a flood that miscounts does so only now and then
MOST_CLAIMS = 30  # words that are tried on a cleared board that has not won


def rehearsed(subject: Subject, habits: Habits, script: Script) -> Match | None:
    """The script, played to its end or to the game's. Nothing is recorded."""
    for dealt in islice(fit_deals(subject, habits), TRIES):
        match = Match(dealt, habits).play(script(dealt.position))
        setbacks = [each for _, each in match.differences if each.is_a_setback]
        if match.turns and all(each.rule in OF_THE_ENDING for each in setbacks):
            return match
    return None


def win(subject: Subject, record: Record) -> None:
    habits = record.habits
    habits.way = _way_to_win(subject, record)
    if (
        not habits.floods
        or not record.is_news(Rule.FLOOD)
        or habits.way is subject.rules.ways_to_win[1]
    ):
        record.waived.add(Situation.WIN_BY_A_FLOOD)
    deals = fit_deals(subject, habits)
    for situation, script in subject.rules.won_games(habits.way):
        for dealt in islice(deals, 0 if situation in record.waived else TRIES):
            match = play(record, Rule.WIN, dealt, script)
            if not all(map(record.is_news, OF_THE_ENDING)):
                return
            if match.outcome is Outcome.WON and _is_as_meant(match, situation):
                record.seen[situation] += 1
                break


def _is_as_meant(match: Match, situation: Situation) -> bool:
    is_a_flood = match.deal.layout.count(match.turns[-1].square) == 0
    return is_a_flood or situation is not Situation.WIN_BY_A_FLOOD


def _way_to_win(subject: Subject, record: Record) -> Script:
    """The first way of playing well that ends a game."""
    habits, ways, flag = record.habits, subject.rules.ways_to_win, learn(subject).flag
    if not flag and subject.rules.flags_are_guesses:
        raise no_flag_found(subject)
    if subject.assignment.is_set and subject.assignment.messages == subject.rules.messages:
        ways = ways[:1]  # our assignments say what wins
    matches = []
    for way in ways if flag else ways[:1]:
        if not (match := rehearsed(subject, habits, way)):
            play(record, Rule.WIN, fit_deal(subject, habits), way)
            raise NotReached("no game could be played to its end")
        matches.append(match)
        if (end := match.turns[-1]).outcome is Outcome.WON:
            habits.wins.append(end.game)
            record.seen[Situation.WIN] += not match.setbacks
        if end.outcome is not Outcome.GOES_ON:
            habits.flags_win = way is flag_the_mines or _flags_alone_win(subject, habits)
            return way
    if ways[1:] and not flag and may_have_flags(subject):
        raise no_flag_found(subject)
    if word := _claim(subject, matches[-1]):
        raise Undetermined(f'a cleared board wins only when "{word}" is typed; is that a win?')
    return ways[1] if ways[1:] and flag and not learn(subject).is_assigned else ways[0]


def _flags_alone_win(subject: Subject, habits: Habits) -> bool:
    """It may look for the win only at the next move."""
    match = learn(subject).flag and rehearsed(subject, habits, _flags_and_a_square)
    return not match or match.outcome is not Outcome.GOES_ON


def _flags_and_a_square(position: Position) -> list[Action]:
    return flag_the_mines(position) + clear(position)[-1:]


def _claim(subject: Subject, match: Match) -> str | None:
    """A word such as "done" that wins a finished game. Unlike "quit", it ends no other game."""
    finished, dealt = match.turns[-1].game, match.deal
    if subject.rules.flags_are_guesses or finished.dialect.is_assigned:
        return None  # its assignment says when the game must end
    begun = dealt.start.open(dealt.position.safe_order()[-1])
    for word in vocabulary(subject, finished.step, [])[:MOST_CLAIMS]:
        wins = outcome(finished.after(finished.step.type(word))) is Outcome.WON
        if wins and outcome(begun.after(begun.step.type(word))) is Outcome.GOES_ON:
            return word
    return None


def no_early_win(subject: Subject, record: Record) -> None:
    flag, habits = learn(subject).flag, record.habits
    able = {Verb.OPEN, Verb.REPEAT, flag and Verb.FLAG, flag and flag.undo and Verb.UNFLAG}
    for situation, script in subject.rules.useless_games():
        for dealt in islice(fit_deals(subject, habits), TRIES // 2):
            is_possible = {action.verb for action in script(dealt.position)} <= able
            if (
                not is_possible
                or situation in record.waived
                or not record.is_news(Rule.NO_EARLY_WIN)
            ):
                break
            match = play(record, Rule.NO_EARLY_WIN, dealt, script, context=situation.value)
            if not match.setbacks and match.outcome is not Outcome.WON:
                record.seen[situation] += 1
                break
    may_miscount = habits.floods and subject.rules.flags_are_guesses
    for dealt in islice(fit_deals(subject, habits), FLOODED_BOARDS if may_miscount else 0):
        play(record, Rule.NO_EARLY_WIN, dealt, clear)
    for dealt in islice(short_deals(subject, habits), 1):
        play(record, Rule.NO_EARLY_WIN, dealt, all_but_one)


def mixed_games(subject: Subject, record: Record) -> None:
    """Right moves in any order, with repeats and with flags that come and go."""
    deals = islice(fit_deals(subject, record.habits), 2, 2 + MIXED_BOARDS)
    for number, dealt in enumerate(deals):
        actions = list(_mixed(subject, record.habits, dealt, number))
        play(record, Rule.NO_EARLY_WIN, dealt, lambda at: _right_in(at, actions))  # noqa: B023


def _mixed(subject: Subject, habits: Habits, dealt: Deal, number: int) -> Iterator[Action]:
    dice, squares, flag = subject.dice(f"mixed {number}"), dealt.layout.squares, learn(subject).flag
    for square in dice.sample(squares, len(squares)):
        if square in dealt.mines:
            if habits.way is not clear or dice.random() < 0.5:
                yield Action(Verb.FLAG, square)
            continue
        if flag and flag.undo and dice.random() < 0.15:
            yield from (Action(Verb.FLAG, square), Action(Verb.UNFLAG, square))
        yield Action(Verb.OPEN, square)
        if number and dice.random() < 0.15:
            yield Action(Verb.REPEAT, square)


def _right_in(position: Position, actions: list[Action]) -> list[Action]:
    """Play may have shown the mines to lie elsewhere."""
    mines = position.layout.mines
    return [each for each in actions if each.square not in mines or each.verb is Verb.FLAG]


def lose(subject: Subject, record: Record) -> None:
    rules, habits = subject.rules, record.habits
    if rules.flags_are_guesses and not learn(subject).flag:
        raise no_flag_found(subject)
    if not any(dealt.mines for dealt in counted(subject)):
        _expect_no_digits(checked(subject, counted(subject)[0]))
    for board in range(2 if learn(subject).is_fixed else 1):
        for script in rules.lost_games(_fit_deal(subject, habits, board).position):
            if record.is_news(Rule.LOSE):
                play(record, Rule.LOSE, _fit_deal(subject, habits, board), script)
    can_lose = record.seen[Situation.MINE_OPENED] and record.seen[Situation.SAFE_SQUARE_GUESSED]
    for verb in (Verb.FLAG, Verb.OPEN) if rules.flags_are_guesses and can_lose else ():
        if record.is_news(Rule.LOSE) and Rule.LOSE not in record.doubts:
            _in_capitals(fit_deal(subject, habits), verb, habits)


def _fit_deal(subject: Subject, habits: Habits, number: int) -> Deal:
    return next(islice(fit_deals(subject, habits), number, None), None) or fit_deal(subject, habits)


def _expect_no_digits(dealt: Deal) -> None:
    """Of a board on which no square lost."""
    if dealt.misfits and not dealt.unsure and dealt.turn.dialect.is_assigned:
        game = dealt.start.open(dealt.position.safe()[0])
        raise game.failure("a mine loses", "every square was opened, and none lost")


def _in_capitals(dealt: Deal, verb: Verb, habits: Habits) -> None:
    """A capital may be refused. But if it is taken, it must count."""
    dialect, position = dealt.start.dialect, dealt.position
    assert dialect.flag
    move, other, square = dialect.open, dialect.flag.move, position.mines()[0]
    if verb is Verb.FLAG:
        move, other, square = other, move, position.safe()[0]
    shared = {(index, line.word) for index, line in enumerate(other)}
    typed = tuple(
        line if (index, line.word) in shared else line._replace(word=line.word.upper())
        for index, line in enumerate(move)
    )
    game = dealt.start.play(typed, Action(verb, square))
    is_refused = game.is_mid_move and square not in game.changed and (game.is_over or unusual(game))
    if typed != move and not is_refused and not game.is_broken and not _is_lost(game, habits):
        raise game.failure("a wrong guess loses, in capitals too", outcome(game).value, square)


def _is_lost(game: Game, habits: Habits) -> bool:
    return outcome_of_a_risk(game, habits.wins) in (Outcome.LOST, Outcome.UNCLEAR)


def lost_game(subject: Subject, habits: Habits) -> Match | None:
    position = fit_deal(subject, habits).position
    for script in islice(subject.rules.lost_games(position), TRIES):
        dealt = fit_deal(subject, habits)
        match = Match(dealt, habits).play(script(dealt.position))
        end = match.turns[-1]
        if end.due.effect is Effect.LOSES and end.game.is_over and not end.game.is_mid_move:
            return match
    return None


def won_game(subject: Subject, habits: Habits) -> Match | None:
    match = rehearsed(subject, habits, habits.way) if habits.way and habits.wins else None
    is_won = match and match.turns[-1].outcome is Outcome.WON and match.turns[-1].game.is_over
    return match if is_won else None


def three_chances(subject: Subject, record: Record) -> None:
    dealt = fit_deal(subject, record.habits)
    game, mines = dealt.turn, dealt.position.mines()
    for count, mine in enumerate(mines[:CHANCES], 1):
        game = game.play(game.dialect.first, Action(Verb.OPEN, mine))
        if mine in game.opened and not game.is_over:
            record.said[Rule.THREE_CHANCES] = "its first move is never a mine"
            return
        found = _after_a_chance(game, record.habits)
        goes_on = found is Outcome.GOES_ON
        if goes_on == (count == CHANCES) or game.is_broken or found is Outcome.WON:
            expected = f"until a square is open, it takes {CHANCES} mines to lose"
            actual = f"after mine number {count}, {found.value}"
            raise game.failure(expected, actual, mine, dealt.mines)
    record.said[Rule.THREE_CHANCES] = "the third mine loses, and no earlier one"


def _after_a_chance(game: Game, habits: Habits) -> Outcome:
    """It is a loss only if the program then asks what it asks after any loss."""
    found = outcome_of_a_risk(game, habits.wins)
    if found is not Outcome.LOST or not game.is_over or not game.step.waits:
        return found
    if any(asks(game.step, asked(loss.step)) for loss in sayings(game.subject).losses):
        return found
    if game.is_mid_move:
        return Outcome.GOES_ON
    raise Undetermined("after a mine it asks for something that may be another try")

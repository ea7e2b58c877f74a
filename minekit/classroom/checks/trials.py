"""Every trial, in the order of play. Later ones play around what earlier ones saw."""

from collections.abc import Callable
from typing import NamedTuple

from minekit.classroom.checks import (
    board,
    checks_of,
    counting,
    end_of_input,
    flags,
    hint,
    invalid_input,
    outcomes,
    placement,
    quitting,
    replay,
    set_up,
    squares,
    wording,
)
from minekit.classroom.player.record import Record
from minekit.classroom.player.subject import Subject
from minekit.classroom.results.verdicts import OutOfTime, Undetermined, Unrepeatable
from minekit.classroom.rules.terms import Rule


class Trial(NamedTuple):
    run: Callable[[Subject, Record], None]
    rules: tuple[Rule, ...]  # that cannot pass until it has been made
    is_basic: bool = False  # others need it, so it is made whatever the assignment leaves out


OF_MOVES = (Rule.DIGITS, Rule.FLOOD, Rule.FLAG, Rule.MARKS_MINE, Rule.WIN, Rule.LOSE)
TRIALS = [
    Trial(board.starts, (Rule.STARTS,), is_basic=True),
    Trial(board.board_size, (Rule.BOARD_SIZE,), is_basic=True),
    Trial(board.aim, (Rule.DIGITS,), is_basic=True),
    Trial(board.first_moves, (Rule.DIGITS,), is_basic=True),
    Trial(board.covered_board, (Rule.DIGITS,)),
    Trial(counting.mine_count, (Rule.MINE_COUNT,), is_basic=True),
    Trial(squares.digits, (Rule.DIGITS,), is_basic=True),
    Trial(squares.flood, (Rule.FLOOD,)),
    Trial(flags.flags, (Rule.FLAG, Rule.MARKS_MINE), is_basic=True),
    Trial(outcomes.win, (Rule.WIN,), is_basic=True),
    Trial(outcomes.no_early_win, (Rule.NO_EARLY_WIN,)),
    Trial(outcomes.lose, (Rule.LOSE,)),
    Trial(outcomes.mixed_games, (Rule.NO_EARLY_WIN, *OF_MOVES)),
    Trial(hint.hint, (Rule.HINT,)),
    Trial(invalid_input.invalid_input, (Rule.INVALID_INPUT, Rule.WORDING)),
    Trial(replay.replay, (Rule.REPLAY, Rule.RANDOM_PLACEMENT)),
    Trial(quitting.quit_, (Rule.QUIT,)),
    Trial(set_up.size_prompt, (Rule.SIZE_PROMPT,)),
    Trial(set_up.mines_prompt, (Rule.MINES_PROMPT,)),
    Trial(outcomes.three_chances, (Rule.THREE_CHANCES,)),
    Trial(flags.counter, (Rule.COUNTER,)),
    Trial(wording.wording, (Rule.WORDING,)),
    Trial(end_of_input.end_of_input, (Rule.END_OF_INPUT,)),
    Trial(placement.random_placement, (Rule.RANDOM_PLACEMENT,)),
]


def recorded(subject: Subject, report: Callable[[str], object] = str) -> Record:
    """`report` hears the id of a check as one of its trials begins."""
    record, checked = Record(), [check.rule for check in checks_of(subject.assignment)]
    trials = [each for each in TRIALS if each.is_basic or set(each.rules) & set(checked)]
    for index, trial in enumerate(trials):
        rule = next((rule for rule in trial.rules if rule in checked), trial.rules[0])
        if rule in checked:
            report(rule.value)
        try:
            _make(trial, rule, subject, record)
        except OutOfTime as lack:
            record.doubts |= {rule: lack for each in trials[index:] for rule in each.rules}
            break
    return record


def _make(trial: Trial, rule: Rule, subject: Subject, record: Record) -> None:
    """Where no seed fixes the boards, working out a fact ends the game that needed it."""
    while True:
        known = len(subject.facts)
        try:
            with record.trying(rule):
                trial.run(subject, record)
            return
        except Unrepeatable as doubt:
            if not any(_is_lasting(key) for key in list(subject.facts)[known:]):
                record.doubts.setdefault(rule, doubt)
                return
        except OutOfTime:
            raise
        except Exception as surprise:  # one trial must not stop the others
            record.doubts[rule] = surprised(surprise)
            return


def _is_lasting(key: object) -> bool:
    """A fact about one game is of no use to the next try, which has another."""
    return not (isinstance(key, tuple) and any(hasattr(part, "step") for part in key))


def surprised(surprise: Exception) -> Undetermined:
    return Undetermined(f"the checker could not follow this program: {surprise!r}")

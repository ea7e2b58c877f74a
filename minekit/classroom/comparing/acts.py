"""What can be done with any program, whatever board it has dealt: "open a mine", or "answer Y"."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from minekit.classroom.comparing.stands import InGame, Stand
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import Answer, Move, asked, asks, asks_for, make
from minekit.classroom.dialect.setting_up import begin
from minekit.classroom.playing.deals import deal
from minekit.classroom.playing.transcripts import made
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.rules.position import Script
from minekit.classroom.rules.terms import Action, Rule, Verb
from minekit.classroom.rules.ways import WAYS
from minekit.classroom.running.steps import Step


class Odd(NamedTuple):
    """An answer that a program may not expect."""

    sort: str
    instead_of: Callable[[str], str | None]  # makes it of a good line; None ends the input
    rule: Rule | None = None  # that says what it must bring


class Act(NamedTuple):
    title: str
    rule: Rule | None  # None if the assignment leaves it open
    make: Callable[[Stand], Stand | None]  # None if it cannot be done there
    oddity: str = ""  # the sort of odd answer that it gives


def _in_a_game(make: Callable[[InGame], Stand | None]) -> Callable[[Stand], Stand | None]:
    return lambda stand: make(stand) if isinstance(stand, InGame) else None


# ---- Before and between games ----


def _start(stand: Stand) -> Stand | None:
    dealt = deal(stand.subject, stand.board)
    return replace(stand, since=None).in_a_game(dealt) if dealt and dealt.is_whole else None


def _first_move(stand: InGame) -> Stand | None:
    start = stand.dealt.start
    if stand.lacks_its_first_move and start.action:
        return stand.after(start, start.action)
    return stand if stand.game is stand.dealt.turn else None


def _decline(stand: Stand) -> Stand | None:
    if isinstance(stand, InGame) and not stand.game.is_over:
        return None
    announced = yes_and_no_in(stand.step.text)
    return stand.at(stand.step.type(announced[1])) if announced and stand.step.waits else None


def _again(stand: InGame) -> Stand | None:
    if not (stand.game.is_over and stand.step.waits):
        return None
    dialect, step = stand.game.dialect, stand.step.type((yes_and_no_in(stand.step.text) or "y")[0])
    for line in dialect.set_up:
        if asks(step, line.prompt):
            step = step.type(line.word)
    after = stand.at(step)
    if dialect.asks_for_a_move(step) and (dealt := after.deal()) and dealt.is_whole:
        return after.in_a_game(dealt)
    return after


START = Act("the start", Rule.STARTS, _start)
FIRST_MOVE = Act("a first move", Rule.DIGITS, _in_a_game(_first_move))
DECLINE = Act("no to a game", Rule.QUIT, _decline)
AGAIN = Act("yes to another game", Rule.REPLAY, _in_a_game(_again))


# ---- Moves ----


def playing(title: str, rule: Rule | None, script: Script) -> Act:
    return Act(title, rule, _in_a_game(lambda stand: _play(stand, [script])))


def last_move_of(act: Act, before: Stand, after: Stand, until: Step) -> Act | None:
    """Give the last move that `act` made between two stands, on the way to this step."""
    way, moves = until.since()[:-1], after.moves[len(before.moves) :]
    made = [action for step, action in moves if step in way]
    if not made:
        return None
    titles = {Verb.OPEN: "a square that is opened", Verb.FLAG: "a square that is marked"}
    title = titles.get(made[-1].verb, act.title) if len(moves) > 1 else act.title
    return playing(title, act.rule, lambda _: made[-1:])


def _play(start: InGame, scripts: Iterable[Script]) -> Stand | None:
    stand = start
    for script in scripts:
        for action in script(stand.position) if stand.can_move else []:
            if stand.can_move and (game := made(stand.game, stand.position, action)):
                stand = stand.after(game, action)
    return None if stand is start else stand


def _win(stand: InGame) -> Stand | None:
    ways = WAYS[stand.subject.assignment.win] + WAYS["any"]
    return _play(stand, [way.script for way in ways])


def _early_mine(stand: InGame) -> Stand | None:
    """Until a square is open, the flag game gives more than one chance."""
    if stand.game.is_over or stand.position.opened:
        return None
    action = Action(Verb.OPEN, stand.position.mines()[len(stand.step.since()) % 3 - 1])
    return stand.after(stand.game.play(stand.game.dialect.first, action), action)


WIN = Act("a win", Rule.WIN, _in_a_game(_win))
EARLY_MINE = Act("a mine before any square is open", None, _in_a_game(_early_mine))


# ---- Odd answers ----


def odd_set_up(index: int, odd: Odd) -> Act:
    def make_it(stand: Stand) -> Stand | None:
        set_up = learn(stand.subject).set_up
        before = begin(stand.subject, set_up[:index], stand.board)
        step = _oddly(before, set_up[index:], (0, 0), odd)
        return stand.at(before).at(step) if step else None

    return Act(f"{odd.sort} before the game", odd.rule, make_it, odd.sort)


def odd_move(verb: Verb, index: int, odd: Odd) -> Act:
    def make_it(stand: InGame) -> Stand | None:
        dialect, move = stand.game.dialect, learn(stand.subject).move_for(verb)
        squares = stand.position.mines() if verb is Verb.FLAG else stand.position.safe()
        squares = [each for each in squares if each[0] != each[1]]
        if not (squares and stand.can_move):
            return None
        pair, action = dialect.numbering.pair(squares[0]), Action(verb, squares[0])
        step = _oddly(make(move[:index], stand.step, pair), move[index:], pair, odd)
        return stand.after(stand.game.after(step, action), action) if step else None

    return Act(f"{odd.sort} in a move", odd.rule, _in_a_game(make_it), odd.sort)


def odd_ending(choice: int, odd: Odd) -> Act:
    """Make an act that gives an odd answer in the place of yes (0) or no (1)."""

    def make_it(stand: InGame) -> Stand | None:
        announced = yes_and_no_in(stand.step.text)
        if not (stand.game.is_over and announced):
            return None
        line = Answer(asked(stand.step), word=announced[choice])
        step = _oddly(stand.step, (line,), (0, 0), odd)
        return stand.at(step) if step else None

    return Act(f"{odd.sort} after a game", odd.rule, _in_a_game(make_it), odd.sort)


def _oddly(before: Step, lines: Move, pair: tuple[int, int], odd: Odd) -> Step | None:
    """Type the odd line. While it is refused, type its last line again, and then the good one."""
    if not asks_for(before, lines[:1]):
        return None
    good = lines[0].fill(pair)
    if (text := odd.instead_of(good)) == good:
        return None
    tries = [None] if text is None else text.split("\n")
    step = before.type(tries[0])
    for line in (tries[-1], good):
        if asks(step, lines[0].prompt):
            step = step.type(line)
    return make(lines[1:], step, pair) if asks_for(step, lines[1:2]) else step

"""Checks of what follows a game: another, or the end of the program."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from minekit.classroom.checks import counting, scripts
from minekit.classroom.checks.check import check, try_each
from minekit.classroom.checks.scripts import Play, lost_game, won_game
from minekit.classroom.player.deals import Deal, by_hint, read, read_carefully
from minekit.classroom.player.dialect import Dialect
from minekit.classroom.player.endings import Outcome
from minekit.classroom.player.failures import breakdown, failure, visible
from minekit.classroom.player.game import Game, game_at, new_game
from minekit.classroom.player.hints import take_first_hint
from minekit.classroom.player.learning import learn
from minekit.classroom.player.moves import asked, asks, way_into
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.player.sweeping import begun
from minekit.classroom.reading.offers import highlighted_in, yes_and_no_in
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import END_WORDS, PLAY
from minekit.classroom.results.verdicts import Absent, Undetermined
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

Ending = Callable[[Subject], Play | None]
Lines = tuple[str, ...]
ENDINGS: dict[str, Ending] = {"a loss": lost_game, "a win": won_game}
MOST_QUESTIONS = 3  # between the end of a game and the set-up of the next


class Lead(NamedTuple):
    """Where some answers lead from the end of a game: to a first move, or out of the program."""

    lines: Lines
    step: Step

    @property
    def is_an_exit(self) -> bool:
        return self.step.state is State.EXITED and not breakdown(self.step)


@fact
def leads(subject: Subject, ending: Ending) -> list[Lead]:
    return list(_leads(subject, ending, ()))


def _leads(subject: Subject, ending: Ending, lines: Lines) -> Iterator[Lead]:
    if not (found := ending(subject)):
        return
    dialect, step = found.end.dialect, after(found.end.step, lines)
    if not step.waits or _is_a_first_turn(dialect, step):
        yield Lead(lines, step)
        return
    earlier = step.since(found.end.step.before)[:-1]
    known = [line.word for line in dialect.set_up + dialect.asides if asks(step, line.prompt)]
    is_a_number = bool(known) and known[0].isdecimal() and int(known[0]) > 4
    if any(asks(step, asked(each)) for each in earlier[-1:] if not is_a_number):
        return  # the answer was refused
    others = [] if is_a_number or len(lines) >= MOST_QUESTIONS else _answers(step)
    games = exits = 0
    for answer in dict.fromkeys([*known[:1], *others[: 12 // (len(lines) + 1)]]):
        if len(lines) < len(dialect.set_up) + MOST_QUESTIONS and not (games and exits):
            for lead in _leads(subject, ending, (*lines, answer)):
                games, exits = games + lead.step.waits, exits + (not lead.step.waits)
                yield lead


def after(step: Step, lines: Lines) -> Step:
    for line in lines:
        step = step.type(line) if step.waits else step
    return step


def _is_a_first_turn(dialect: Dialect, step: Step) -> bool:
    """A first move may have a question of its own before it, once the board is drawn."""
    if dialect.asks_for_a_move(step):
        return True
    is_asked = way_into(dialect.first, step) is not None and not dialect.is_at_the_menu(step)
    return is_asked and dialect.view_in([step]) is not None and not _offers(step)


def _offers(step: Step) -> bool:
    return bool(yes_and_no_in(step.text)) and says(PLAY, asked(step))


def _answers(step: Step) -> list[str]:
    if announced := yes_and_no_in(step.text):
        return list(dict.fromkeys([*(answer.lower() for answer in announced), *announced]))
    return list(dict.fromkeys([*highlighted_in(asked(step))[:6], *END_WORDS]))


def second_game(subject: Subject, ending: Ending) -> tuple[Deal, Game]:
    """The deal that ended, and the game that follows it."""
    lead = next((lead for lead in leads(subject, ending) if lead.step.waits), None)
    if not lead or not (first := ending(subject)):
        raise Undetermined("no answer after a game led to another")
    end = first.end
    since = end.step if lead.lines else end.step.before
    return first.deal, game_at(end.dialect, after(end.step, lead.lines), since)


def second_deal(subject: Subject, ending: Ending) -> tuple[Deal, Deal]:
    first, game = second_game(subject, ending)
    if not game.dialect.is_fixed:
        if second := by_hint(take_first_hint(game)):
            return first, second
        raise Undetermined("the mines of its second game are not known")
    if not (start := begun(subject, game, 0)):
        raise NoSecondGame(game)
    second = read(subject, start, start.drawing.squares)
    if second.wrong_digits or len(second.mines) < len(first.mines):
        second = read_carefully(subject, game, 0) or second
    return first, second


class NoSecondGame(Undetermined):
    def __init__(self, game: Game) -> None:
        super().__init__("no first move of its second game opens a square")
        self.game = game


@check(
    "replay",
    guess="Yes gives a clean new board, after a loss and after a win.",
    flag="Yes gives a clean new board, and no ends it.",
)
def replay(subject: Subject) -> str:
    ended = [name for name, ending in ENDINGS.items() if leads(subject, ending)]
    if not ended and lost_game(subject):
        raise Undetermined("no answer after a game led to another, or to the end")
    if not ended:
        raise Undetermined("no game could be brought to an end")
    replayed = [name for name in ended if _plays_again(subject, name)]
    if not replayed:
        raise Absent("whatever is answered when a game ends, it exits")
    try_each(partial(_expect_a_new_game, subject, name) for name in replayed)
    return f"yes gives a clean new board, after {' and after '.join(replayed)}"


def _plays_again(subject: Subject, name: str) -> bool:
    """In the flag game a replay may be left out, but one that is offered must work."""
    found, ending = leads(subject, ENDINGS[name]), ENDINGS[name](subject)
    assert ending
    step, games = ending.end.step, [lead for lead in found if lead.step.waits]
    is_offered = _offers(step) and not ending.end.is_broken
    if subject.is_a_guess_game and not found[0].lines:
        actual = "it goes on without asking" if games else "it exits"
        raise failure(step, f"after {name}, it asks whether to play again", actual)
    if not games and (is_offered or subject.is_a_guess_game):
        raise failure(found[0].step, f"after {name}, yes gives a new game", "it exits")
    if games and found[0].lines and yes_and_no_in(step.text) and not subject.is_a_guess_game:
        _expect_an_exit(subject, ENDINGS[name])
    return bool(games)


def _expect_a_new_game(subject: Subject, name: str) -> None:
    _, game = second_game(subject, ENDINGS[name])
    if game.view and not new_game(subject, game.dialect, 0).view:
        square = min(game.view)
        expected = f"{visible(game.drawing.covering(square))} on a new board, after {name}"
        raise game.failure(expected, visible(game.view[square]), square)
    try:
        first, second = second_deal(subject, ENDINGS[name])
    except NoSecondGame as lack:
        expected = f"after {name}, a new game can be played"
        raise lack.game.open((1, 1)).failure(expected, "no move opens a square") from None
    if not counting.is_whole(subject, second) or len(second.safe()) < 2:
        return
    is_one_board = counting.is_one_board(subject)
    if second.mines == first.mines and not is_one_board and not subject.is_a_guess_game:
        actual = "the same as in the game before"
        raise second.failure(second.start, f"other mines after {name}", actual)
    boards = counting.counted(subject, counting.boards_to_see_a_clash(subject))
    counts = {len(mines) for mines in boards.values()}
    if len(counts) == 1 and len(second.mines) not in counts and _has_the_same_set_up(game):
        expected = f"{len(first.mines)} mines on a new board"
        raise second.failure(second.start, expected, str(len(second.mines)))
    if len(second.mines) == counting.full_count(subject) and not second.floods_a_mine:
        _expect_it_to_be_won(subject, name)


def _has_the_same_set_up(game: Game) -> bool:
    typed = [step for step in game.step.since() if step.before and step.typed]
    return all(
        step.typed in [each.word for each in game.dialect.set_up]
        for step in typed
        if any(step.before and asks(step.before, line.prompt) for line in game.dialect.set_up)
    )


def _expect_it_to_be_won(subject: Subject, name: str) -> None:
    """A count that is kept from the last game shows here."""
    if all(each.outcome is Outcome.WON and not each.is_early for each in scripts.plays(subject)):
        script, (_, second) = scripts.best_script(subject), second_deal(subject, ENDINGS[name])
        found = scripts.play(subject, second, script(second))
        is_full = len(second.mines) == counting.full_count(subject)
        if is_full and (found.outcome is Outcome.GOES_ON or found.is_early):
            expected = f"after {name}, the next game is won as a first game is"
            raise second.failure(
                found.end, expected, f"with {found.progress}, {found.outcome.value}"
            )


@check("quit", guess="No ends the program.", timeouts=4)
def quit_(subject: Subject) -> str:
    asking = [each for each in (lost_game, won_game) if any(x.lines for x in leads(subject, each))]
    if not asking:
        raise Undetermined("it does not ask whether to play again")
    for ending in asking:
        _expect_an_exit(subject, ending)
    _expect_an_exit_from_a_second_game(subject, asking[0])
    return "no ends the program"


def way_out(subject: Subject, ending: Ending) -> Lead:
    """The answers that end the program or, if none does, the last that were tried."""
    found = leads(subject, ending)
    broken = [lead for lead in found if not lead.step.waits]
    return ([lead for lead in broken if lead.is_an_exit] + broken + found[1:2] + found)[0]


def _expect_an_exit(subject: Subject, ending: Ending) -> None:
    if not (lead := way_out(subject, ending)).is_an_exit:
        raise failure(lead.step, "no ends the program")


def _expect_an_exit_from_a_second_game(subject: Subject, ending: Ending) -> None:
    """A game that restarts by calling itself must be left twice."""
    if not learn(subject).flag or not any(lead.step.waits for lead in leads(subject, ending)):
        return
    lines = way_out(subject, ending).lines
    _, game = second_game(subject, ending)
    for square in game.drawing.squares[9:14]:
        game = game if game.is_over else game.flag(square)
    if not game.is_over or game.is_mid_move or not game.step.waits:
        return
    if not (lead := Lead(lines, after(game.step, lines))).is_an_exit:
        raise failure(lead.step, "no ends the program")

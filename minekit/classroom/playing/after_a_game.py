"""Where the answers at the end of a game lead: to another game, or out of the program."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.dialect.failures import breakdown
from minekit.classroom.dialect.game import Game, game_at
from minekit.classroom.dialect.moves import asked, asks, asks_again, can_begin
from minekit.classroom.playing.habits import TRIES
from minekit.classroom.playing.numbers import AMOUNT
from minekit.classroom.playing.player import Player
from minekit.classroom.playing.transcripts import Transcript
from minekit.classroom.reading.offers import highlighted_in, yes_and_no_in
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import END_WORDS, PLAY
from minekit.classroom.results.verdicts import Blocked
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.terms import Outcome, Rule
from minekit.classroom.running.hosts import State
from minekit.classroom.running.steps import Step

Lines = tuple[str, ...]
MOST_QUESTIONS = 3  # between the end of a game and the set-up of the next


def lost_game(player: Player) -> Transcript | None:
    for _, script in islice(player.rules.lost_games(player.deal().position), TRIES):
        game = player.play(player.deal(), script)
        if game.turns[-1].due.effect is Effect.LOSES and game.game.is_at_its_end:
            return game
    return None


def won_game(player: Player) -> Transcript | None:
    way = player.habits.way
    for game in player.games(way.script, TRIES) if way else ():
        if game.turns[-1].outcome is Outcome.WON and game.game.is_over:
            return game
    return None


class Lead(NamedTuple):
    """Where some answers lead from the end of a game: to a first move, or out of the program."""

    lines: Lines
    step: Step

    @property
    def is_an_exit(self) -> bool:
        return self.step.state is State.EXITED and not breakdown(self.step)


class Ending:
    """One way in which a game of this program ends, and where the answers to it lead."""

    def __init__(self, name: str, play: Callable[[], Transcript | None], first: Transcript) -> None:
        self.name, self.first, self._play = name, first, play
        self.leads = list(self._leads(()))
        self.games = [lead for lead in self.leads if lead.step.waits]  # which lead to another

    def again(self) -> Transcript:
        """Without a seed, no game can be gone back to, so another is played."""
        return self.first if self.first.game.dialect.is_fixed else self._play() or self.first

    @property
    def asks(self) -> bool:
        return any(lead.lines for lead in self.leads)

    def way_out(self) -> Lead:
        """Give the answers that end the program or, if none does, the likeliest that were tried."""
        first = self.leads[0]  # which is most often a yes
        return min(
            self.leads, key=lambda lead: (not lead.is_an_exit, lead.step.waits, lead is first)
        )

    def next_game(self) -> tuple[Transcript, Game]:
        """Give a game that ends so, and the one that follows it."""
        lines, first = self.games[0].lines, self.again()
        end = first.game
        since = end.step if lines else end.step.before
        return first, game_at(end.subject, end.dialect, end.step.type(*lines), since)

    def _leads(self, lines: Lines) -> Iterator[Lead]:
        end = self.again().game
        dialect, step = end.dialect, end.step.type(*lines)
        if not step.waits or _is_a_first_turn(dialect, step):
            yield Lead(lines, step)
            return
        kinds = set[bool]()  # whether a game has been found, and whether an exit
        for answer in _answers(dialect, step, len(lines)):
            for lead in self._leads((*lines, answer)):
                kinds.add(lead.step.waits)
                yield lead
            if len(kinds) == 2:
                return


def endings(player: Player) -> list[Ending]:
    """Give a loss and a win, as far as the program has them. Raises Blocked if it has neither."""
    facts = player.subject.facts
    if endings not in facts:
        plays = {"a loss": partial(lost_game, player), "a win": partial(won_game, player)}
        facts[endings] = [Ending(n, play, game) for n, play in plays.items() if (game := play())]
    found = facts[endings]
    assert isinstance(found, list)
    if not found:
        raise Blocked(Rule.LOSE, "no game could be brought to an end")
    return found


def offers_a_game(step: Step) -> bool:
    return bool(yes_and_no_in(step.text)) and says(PLAY, asked(step))


def _is_a_first_turn(dialect: Dialect, step: Step) -> bool:
    """A first move may have a question of its own before it, once the board is drawn."""
    if dialect.asks_for_a_move(step):
        return True
    is_asked = can_begin(dialect.first, step) and not dialect.is_at_the_menu(step)
    return is_asked and dialect.view_in([step]) is not None and not offers_a_game(step)


def _answers(dialect: Dialect, step: Step, depth: int) -> list[str]:
    """A question of the set-up gets its known answer first. One that is asked again gets none."""
    known = [line.word for line in dialect.set_up + dialect.asides if asks(step, line.prompt)][:1]
    if depth >= len(dialect.set_up) + MOST_QUESTIONS:
        return []
    if AMOUNT.fullmatch("".join(known)):
        return known
    if depth and asks_again(step):
        return []
    announced = yes_and_no_in(step.text)
    others = [*announced, *map(str.lower, announced)] or highlighted_in(asked(step))[:6] + END_WORDS
    most = 12 // (depth + 1) if depth < MOST_QUESTIONS else 0
    return list(dict.fromkeys(known + list(dict.fromkeys(others))[:most]))

"""Typing a known dialogue to the copy on the bench, and seeing which of its statements run."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from minekit.classroom.mends.bench import Bench
from minekit.classroom.mends.edits import Splice, before, replaced
from minekit.classroom.mends.tree import Node, Tree
from minekit.classroom.observations import Held, Observation
from minekit.classroom.reading.last_words import before_any_trace, crash_in, has_run_away, has_trace
from minekit.classroom.reading.text import plain
from minekit.classroom.running.hosts import Program, Reply, State
from minekit.classroom.running.steps import CHANGEABLE, LINES_AT_ONCE, Step

SECONDS = 1  # for a loop that burns no fuel
PROBE, PROBES = "~{}~", re.compile(r"~(\d+)~\n")

Trace = list[list[Node]]  # the statements that ran in each step of a dialogue


def replies(program: Program, game: Step) -> list[Reply]:
    """Type the game's lines, for as long as the program waits for them."""
    lines = [step.typed for step in game.since()[1:]]
    program.start(game.seed, SECONDS)
    heard = [program.read(SECONDS)]
    for index in range(len(lines)):
        if heard[-1].state is not State.WAITING:
            break
        if index % LINES_AT_ONCE == 0:
            program.send(lines[index : index + LINES_AT_ONCE])
        heard.append(program.read(SECONDS))
    return [reply._replace(text=plain(reply.text)) for reply in heard]


def as_heard(game: Step) -> list[Reply]:
    return [Reply(step.text, step.state) for step in game.since()]


def goes_as_before(program: Program, game: Step) -> bool:
    return difference_in(game, replies(program, game)) is None


def difference_in(game: Step, heard: list[Reply]) -> Reply | None:
    """Give the first reply that is not as the game has it."""
    for step, reply in zip(game.since(), heard, strict=False):
        is_the_same = (step.text, step.state) == reply[:2]
        if not is_the_same and _gist(step.text, step.state) != _gist(reply.text, reply.state):
            return reply
    return None


def _gist(text: str, state: State) -> object:
    """An edit moves the lines of a stack trace, and an endless loop may be stopped anywhere."""
    if state not in (State.WAITING, State.EXITED) or has_run_away(text):
        return None
    return state, CHANGEABLE.sub("", before_any_trace(text)), crash_in(text).error


def is_broken(reply: Reply) -> bool:
    if reply.state is State.EXITED:
        return has_trace(reply.text)
    return reply.state is not State.WAITING


def right_games(observations: Iterable[Observation]) -> list[Step]:
    """Give one game for each situation that held, with the shortest first."""
    games = {each.situation: each.step for each in observations if isinstance(each, Held)}
    return sorted(dict.fromkeys(filter(None, games.values())), key=lambda game: len(game.since()))


def traces(
    bench: Bench, tree: Tree, games: list[Step], kinds: str = "Statement", up_to: float = math.inf
) -> Iterator[Trace]:
    """Play a copy in which each statement first prints its number.

    Each step is followed until it has printed more than `up_to` characters of its own.
    """
    statements = tree.all(kinds)
    if bench.load(tree, [_probe(each, number) for number, each in enumerate(statements)]):
        for game in games:
            yield [_ran(reply.text, statements, up_to) for reply in replies(bench.program, game)]


def _probe(statement: Node, number: int) -> Splice:
    syntax = statement.tree.syntax
    probe = syntax.statement.format(syntax.printing.format(PROBE.format(number)))
    if statement.is_a("Branch"):
        return replaced(statement, f"{{ {probe} {statement.text} }}")
    return before(statement, probe)


def _ran(text: str, statements: list[Node], up_to: float) -> list[Node]:
    pieces = PROBES.split(text)
    printed = accumulate(map(len, pieces[::2]))
    pairs = zip(map(int, pieces[1::2]), printed, strict=False)
    return [statements[each] for each, size in pairs if each < len(statements) and size <= up_to]

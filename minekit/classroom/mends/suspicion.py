"""How likely each statement is to hold the mistake, from the games that ran it."""

import re
from collections import Counter
from itertools import chain, islice

from minekit.classroom.mends import games
from minekit.classroom.mends.proving import Prover
from minekit.classroom.mends.tree import Node, strings_in

RIGHT_GAMES = 12
# A statement is so many times more suspect if it is near the fault, or at it.
NEAR, AT = 2, 5
OUTSIDE_A_METHOD = 0.3  # the suspicion of a field, which no game is seen to run


def suspicions(prover: Prover) -> dict[Node, float]:
    """Give one for each statement of the failing game. What runs often is seldom wrong."""
    traces = games.traces(prover.bench, prover.tree, [prover.failing_game, *prover.right_games])
    failing = next(traces, games.Trace([[]]))
    steps, right_games = Counter[Node](), Counter[Node]()
    for step in failing:
        steps.update(dict.fromkeys(step, 1))
    for trace in islice(traces, RIGHT_GAMES):
        right_games.update(set(chain(*trace)))
    found = {each: (steps[each] * (1 + right_games[each])) ** -0.3 for each in steps}
    for factor, statements in _leads(prover, failing):
        for statement in found.keys() & statements:
            found[statement] *= factor
    return found


def _leads(prover: Prover, failing: games.Trace) -> list[tuple[int, list[Node]]]:
    fault, tree = prover.fault, prover.tree
    leads = [(AT, [each.up("Statement") for each in strings_in(tree, fault.printed)])]
    if fault.read_at:  # then the step that follows should have refused the answer
        leads += [(AT, step) for step in failing[len(fault.read_at.since()) :][:1]]
    else:
        leads.append((NEAR, failing[-1]))
    if fault.evidence.place and failing[-1]:  # it crashed or hung in this method
        leads.append((NEAR, failing[-1][-1].up("Method").inside("Statement")))
    if fault.is_in_the_deal:
        throwing = [each for each in tree.all("Method") if re.search(tree.syntax.dice, each.code)]
        leads += [(AT, method.inside("Statement")) for method in throwing]
    return leads

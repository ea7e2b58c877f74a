"""The check of the assignment's exact messages and symbols."""

import re
from collections.abc import Iterator

from minekit.classroom.checks.check import FLAG, check
from minekit.classroom.dialect.assigned import cue_at
from minekit.classroom.dialect.failures import breakdown, failure, visible
from minekit.classroom.dialect.moves import asked, asks
from minekit.classroom.observations import Held, Observation
from minekit.classroom.playing import occasions
from minekit.classroom.playing.bad_lines import Try
from minekit.classroom.playing.occasions import Occasion
from minekit.classroom.playing.player import Player, broke, in_the_way
from minekit.classroom.playing.sweeping import first_turn
from minekit.classroom.reading.text import messages_in
from minekit.classroom.results.verdicts import Blocked
from minekit.classroom.rules.game import literal_pattern_of
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.steps import Step

EXACT = "each message that was seen is exact"
# The check whose subject it is that each message is ever due
OWNERS = {"hint": Rule.HINT, "invalid": Rule.INVALID_INPUT, "won": Rule.WIN, "lost": Rule.LOSE}
OWNERS |= {"again": Rule.REPLAY, "thanks": Rule.QUIT, "goodbye": Rule.QUIT}
LEFT_OUT_WITH = {"hint": "hint", "invalid": "invalid-input", "again": "replay", "goodbye": "replay"}


@check("wording", only_assigned=FLAG, lists_all=True)
def wording(player: Player) -> Iterator[Observation]:
    """The messages and symbols are the assignment's."""
    messages, seen = required(player), set()
    first = first_turn(player.subject, 0)
    if not first.drew and cue_at(player.subject, first.step):
        yield broke(first.failure("a covered board before the first move", "none is drawn"))
    for find in occasions.FINDERS:
        for each in find(player):
            if each.name in messages:
                seen.add(each.name)
                yield _said(messages[each.name], each)
    for refusal in occasions.refusals(player) if "invalid" in messages else ():
        seen.add("invalid")
        yield from _complaint(player, messages["invalid"], refusal)
    for name, own, game in occasions.symbols(player):
        if (wanted := player.assignment.symbols.get(name, "")) not in ("", own):
            yield broke(game.failure(visible(wanted), visible(own)))
    for name in messages.keys() - seen:  # a fault may keep it from a message that its source has
        if not is_in(messages[name], player.build.source):
            why = f"it never came to {visible(messages[name])}, and its source lacks that"
            yield in_the_way(Blocked(OWNERS.get(name, Rule.DIGITS), why))


def required(player: Player) -> dict[str, str]:
    """Give the messages, with the numbers that are typed for a square in the place of its name."""
    filled, assignment = occasions.typed_numbers(player), player.assignment
    return {
        name: re.sub(r"{\w+}", lambda found: filled.get(found[0], found[0]), text).strip()
        for name, text in assignment.messages.items()
        if text and LEFT_OUT_WITH.get(name) not in assignment.leave_out
    }


def is_in(message: str, text: str) -> bool:
    """More may stand beside it, so "You won!" will do. A long one may be broken over two lines."""
    return re.search(literal_pattern_of(message), " ".join(messages_in(text))) is not None


def _said(message: str, occasion: Occasion) -> Observation:
    if is_in(message, occasion.step.text_since()):
        return Held(EXACT, occasion.step)
    if breakdown(occasion.step):
        return in_the_way(Blocked(OWNERS.get(occasion.name, Rule.DIGITS), "it broke down"))
    return _other_words(message, occasion.line, occasion.step)


def _other_words(message: str, line: str, step: Step) -> Observation:
    actual = visible(line) if line else "(nothing)"
    return broke(failure(step, visible(message), actual), printed=line)


def _complaint(player: Player, message: str, refusal: Try) -> Iterator[Observation]:
    """The complaint has a line of its own, and then the same prompt comes again."""
    text, step = refusal.step.text_since(refusal.before), refusal.step
    if not is_in(message, text):
        yield _other_words(message, occasions.complaint_in(refusal), step)
    elif asks(step, asked(refusal.before)):
        if is_in(message, occasions.last_line(step)):
            yield broke(failure(step, f"{visible(message)} has a line of its own", "it has not"))
    elif cue_at(player.subject, refusal.before):
        expected = f"after {visible(message)}, {visible(occasions.last_line(refusal.before))}"
        yield broke(failure(step, expected, "it does not ask that again"))

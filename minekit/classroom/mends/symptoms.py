"""The part of a failing game that shows the fault. An edit that leaves it as it is, is no mend."""

from minekit.classroom.dialect.dialect import Dialect
from minekit.classroom.mends.sifting import looks_of
from minekit.classroom.observations import Broke
from minekit.classroom.playing.player import Player
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.text import picture_in, prompt_of, words_in
from minekit.classroom.results.verdicts import Evidence
from minekit.classroom.rules.terms import Outcome
from minekit.classroom.running.hosts import Reply

ENDINGS = [outcome.value for outcome in Outcome if outcome is not Outcome.BROKEN]


def symptom_in(heard: list[Reply], fault: Broke, player: Player, is_in_words: bool) -> object:
    """It is the mines, the ending, one square, the words, or else how the game looks."""
    evidence = fault.evidence
    if fault.is_in_the_deal:
        return _mines_drawn(heard, fault)
    if evidence.actual in ENDINGS:
        return [(each.state, prompt_of(each.text), verdicts_in(each.text)) for each in heard]
    if evidence.square:
        return _square(heard, evidence, player.dialect)
    if is_in_words:
        return _text_of(heard).count(evidence.expected[1:-1].replace("\u00b7", " "))
    return looks_of(heard), list(map(len, picture_in(heard[-1].text)))


def _mines_drawn(heard: list[Reply], fault: Broke) -> object:
    """An edit that spoils the drawing has not moved the mines."""
    assert fault.step
    old, new = picture_in(fault.step.text), picture_in(heard[-1].text)
    sizes = [(len(each), max(map(len, each), default=0)) for each in (old, new)]
    return new if sizes[0] == sizes[1] else old


def _square(heard: list[Reply], evidence: Evidence, dialect: Dialect) -> object:
    """If it had the wrong digit, only the right one is a change."""
    assert evidence.square
    text, digit = _text_of(heard), evidence.expected.strip('"')
    cells = [view.get(evidence.square) for view in dialect.drawing.views_in(text)]
    if digit.isdecimal():
        return cells[-1:] == [digit] or int(digit) in map(dialect.count_in, cells[-1:])
    return [each.state for each in heard], words_in(text), cells


def _text_of(heard: list[Reply]) -> str:
    return "\n".join(reply.text for reply in heard)

"""What the numbers of a set-up do: which sets the size, and which the mines."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.moves import Move, asked, asks
from minekit.classroom.dialect.setting_up import begin
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.playing.deals import Deal, deal, trusted_picture
from minekit.classroom.playing.endings import sayings
from minekit.classroom.playing.habits import habits_of
from minekit.classroom.playing.sweeping import mine_signs
from minekit.classroom.playing.trust import counted, trust
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import MINES, NONSENSE, SHARE
from minekit.classroom.results.verdicts import Blocked, Failed
from minekit.classroom.running.steps import Step

MORE = (8, 3, 1)  # by which a number is raised, to see what it does
BOARDS = 3  # that are dealt with a larger number
LEEWAY = 2  # mines, by which a faulty program may miss the number
AMOUNT = re.compile(r"[5-9]|\d\d+")  # a smaller number may be the choice of a menu
NAMES_MINES = rf"\b{MINES}\b"


class Role(NamedTuple):
    """What a larger number at one prompt brought."""

    place: int
    number: int  # the larger one
    sets_the_size: bool
    deals: list[Deal]


def _with_number(subject: Subject, places: Sequence[int], number: int) -> Move:
    lines = list(learn(subject).set_up)
    for place in places:
        lines[place] = lines[place]._replace(word=re.sub(r"\d+", str(number), lines[place].word))
    return tuple(lines)


def typed_with(subject: Subject, places: Sequence[int] = (), number: int = 0) -> Step:
    """Type the set-up with this number at these prompts, for as long as it goes as it did."""
    step = subject.start(anew=not learn(subject).is_fixed)
    for line in _with_number(subject, places, number):
        if not asks(step, line.prompt):
            break
        step = step.type(line.word)
    return step


def size_at(step: Step) -> tuple[int, int] | None:
    drawing = find_drawing(step.text)
    return drawing.size if drawing else None


@fact
def roles(subject: Subject) -> list[Role]:
    """A prompt's words may mislead, so each number is raised in turn to see what it does."""
    found, set_up, usual = [], learn(subject).set_up, typed_with(subject)
    for place, line in enumerate(set_up):
        if not (typed := re.match(r"\d\d|[5-9]", line.word)):
            continue
        for more in MORE:
            step = typed_with(subject, [place], number := int(typed[0]) + more)
            if asks(step, asked(usual)) and len(step.lines) == len(set_up):
                sets_the_size = size_at(step) != size_at(usual)
                can_deal = size_at(usual) and not sets_the_size and learn(subject).is_fixed
                deals = _deals_with(subject, place, number) if can_deal else []
                found.append(Role(place, number, sets_the_size, deals))
                break
    return found


def _deals_with(subject: Subject, place: int, number: int) -> list[Deal]:
    dialect = replace(learn(subject), set_up=_with_number(subject, [place], number))
    other = subject.played_in(dialect)
    with suppress(Failed):
        return list(filter(None, map(partial(deal, other), range(BOARDS))))
    return []


def larger_deals(subject: Subject, side: int, boards: int) -> list[Deal]:
    """Give boards of this size, or none if a fault keeps either size from being played.

    So few mines flood too widely to show where a move lands, so nothing is learnt anew on them.
    """
    usual, places = learn(subject), size_places(subject)
    drawing = find_drawing(typed_with(subject, places, side).text)
    if not (usual.is_assigned and usual.is_fixed and drawing and drawing.size == (side, side)):
        return []
    set_up, numbering = _with_number(subject, places, side), usual.numbering._replace(rows=side)
    dialect = replace(usual, set_up=set_up, drawing=drawing, numbering=numbering)
    with suppress(Failed, Blocked):
        known = trust, mine_signs, trusted_picture, sayings, habits_of
        return counted(subject.played_in(dialect, *known), boards)
    return []


@fact
def mines_place(subject: Subject) -> int | None:
    """Find the prompt whose number sets the mines or, failing that, one that says so."""
    set_up = learn(subject).set_up
    for role in roles(subject):
        most = max((len(each.mines) for each in role.deals), default=0)
        line = set_up[role.place]
        is_a_count = abs(most - role.number) <= LEEWAY < role.number - int(line.word[:2])
        if is_a_count and not says(SHARE, line.prompt):
            return role.place
    for place, line in enumerate(set_up):
        says_so = says(NAMES_MINES, line.prompt) and not says(SHARE, line.prompt)
        if says_so and AMOUNT.fullmatch(line.word) and place not in _enlarging(subject):
            word = begin(subject, set_up[:place], 0, anew=True).type(NONSENSE)
            usual = begin(subject, set_up[: place + 1], 0, anew=True)
            if not asks(word, asked(usual)):  # as it would after a name
                return place
    return None


def size_places(subject: Subject) -> list[int]:
    """Give the prompts that set the size. A number of mines may make a board larger too."""
    places = _enlarging(subject)
    if len(places) == 1 and says(NAMES_MINES, learn(subject).set_up[places[0]].prompt):
        return []
    return places


def _enlarging(subject: Subject) -> list[int]:
    return [role.place for role in roles(subject) if role.sets_the_size]

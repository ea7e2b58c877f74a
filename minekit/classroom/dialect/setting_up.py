"""Finding the answers that lead from the start of a program to its first move."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from minekit.classroom.dialect.failures import breakdown
from minekit.classroom.dialect.moves import Answer, Move, asked, asks, is_like_nonsense
from minekit.classroom.dialect.subject import Subject, fact
from minekit.classroom.reading import offers, words
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.text import messages_in, picture_in, says
from minekit.classroom.results.result import SEPARATOR
from minekit.classroom.rules.assignment import Assignment
from minekit.classroom.running.steps import Step

SIDE, MINES = 9, 10
OTHER_NUMBERS = ["10", "12", "15", "5"]
MOST_PROMPTS, MOST_TRIES, MOST_HANGS = 8, 200, 2
FEW_SQUARES = 30
MOST_BOARDS = 3  # ways to a board that are tried
TOLD_BOARDS = 4


def set_up_of(start: Step) -> Move:
    """Give the lines that lead to this step."""
    return tuple(Answer(asked(at), word=str(to.typed)) for at, to in pairwise(start.since()))


def begin(subject: Subject, set_up: Move, board: int, anew: bool = False) -> Step:
    return subject.start(board, anew).type(*(line.word for line in set_up))


@fact
def likeliest_way(subject: Subject) -> Step:
    """Say where the likeliest answers lead: to a board, or as far as they go."""
    walk = _Walk(subject)
    return next(walk.boards(_as_told(subject)), None) or walk.deepest


def first_turns(subject: Subject) -> Iterator[Step]:
    """Give the steps at which the first move may be due, the likeliest first."""
    told, last = _as_told(subject), likeliest_way(subject)
    way, drawing = [told, *last.since(told)], find_drawing(last.text)
    if subject.told.start is not None:
        steps = way
    elif drawing and {} in drawing.views_in(last.text) and not _recurring(way):
        steps = [last]
        if not _is_roomy(last):  # a menu's first level may be too small to show a fault
            steps[:0] = islice(filter(_is_roomy, islice(_Walk(subject).boards(told), 7)), 1)
    else:  # what looked like the set-up may have been a move
        pictured = [step for step in (way[:-1] if drawing else way) if picture_in(step.text)]
        steps = [*pictured[:1], *_recurring(way), *way[-2::-1], last]
    others = islice(_Walk(subject).boards(told), 1, MOST_BOARDS) if drawing else ()
    return (step for step in chain(dict.fromkeys(steps), others) if step.waits)


def _is_roomy(step: Step) -> bool:
    drawing = find_drawing(step.text)
    return drawing is not None and len(drawing.squares) >= FEW_SQUARES


def _recurring(way: list[Step]) -> list[Step]:
    """Give the first step whose prompt comes again after others, as that of a turn does."""
    prompts = [asked(step) for step in way]
    for index, step in enumerate(way[:-3]):
        if prompts[index] != prompts[index + 1] and prompts[index] in prompts[index + 3 : -1]:
            return [step]
    return []


def _as_told(subject: Subject, board: int = 0) -> Step:
    start, told = subject.start(board), subject.told.start
    return start if told is None else start.type(*told.split(SEPARATOR))


def tells_a_move(subject: Subject) -> bool:
    """Tell whether the told start goes past the first turn, so that it changes a board."""
    for board in range(TOLD_BOARDS) if subject.told.start is not None else ():
        last = _as_told(subject, board)
        for step in last.since():
            if drawing := find_drawing(step.text):
                first = drawing.views_in(step.text)[-1]
                if any(view != first for view in drawing.views_in(last.text_since(step))):
                    return True
                break
    return False


def was_offered(step: Step) -> bool:
    """Tell whether the program itself named each line on the way here."""
    return all(_is_offered(at, str(to.typed)) for at, to in pairwise(step.since()))


def _is_offered(step: Step, line: str) -> bool:
    low, high = offers.range_in(step.text) or (1, 0)
    return line in _offered(step) or (line.isdecimal() and low <= int(line) <= high)


def took_a_later_choice(step: Step) -> bool:
    """Tell whether it took a later choice of a menu, which may have loaded a saved game."""
    return any(to.typed in offers.menu_in(at.text)[1:] for at, to in pairwise(step.since()))


def _offered(step: Step) -> list[str]:
    announced = list(offers.yes_and_no_in(step.text))
    if says(words.NOT_NEEDED, " ".join(messages_in(step.text)[-2:])):
        announced.reverse()
    return announced + offers.menu_in(step.text)[:6]


class _Walk:
    """Depth first, since most programs take the first answer that is tried."""

    def __init__(self, subject: Subject) -> None:
        self.literals = offers.literals_in(subject.build.source)
        self.tries, self.hangs, self.assignment = 0, 0, subject.assignment
        self.deepest = _as_told(subject)  # the end of the likeliest way

    def boards(self, step: Step, until: int = MOST_TRIES) -> Iterator[Step]:
        """Give each step at which a board is first drawn.

        No one answer may use up all the tries.
        """
        if step.before is self.deepest:
            self.deepest = step
        if find_drawing(step.text) or _draws_again(step):
            yield step
        elif step.waits and len(step.since()) <= MOST_PROMPTS:
            for after in islice(self._ways_on(step, until), 3):
                yield from self.boards(after, (until + self.tries) // 2)

    def _ways_on(self, step: Step, until: int) -> Iterator[Step]:
        """An answer that gets what nonsense gets is tried late, and one that ends it last."""
        doubtful, ended = [], []
        for index, answer in enumerate(self._answers(step)):
            if (self.tries >= until and index > 3) or self.hangs >= MOST_HANGS:
                break
            after = step.type(answer)
            self.tries += 1
            self.hangs += after.hangs
            is_new = not any(asks(after, asked(earlier)) for earlier in step.since())
            if not after.waits:
                ended.append(after)
            elif find_drawing(after.text) or (is_new and not is_like_nonsense(after)):
                yield after
            elif not is_like_nonsense(after):
                doubtful.append(after)  # it may ask the same twice
            elif is_new:
                doubtful.insert(sum(not asks(each, asked(step)) for each in doubtful), after)
        crashes = [each for each in ended if breakdown(each) and was_offered(each)]
        yield from crashes[:1] or doubtful[:2] or ended[:1]

    def _answers(self, step: Step) -> list[str]:
        text = step.text
        number, printed = str(_number_for(step, self.assignment)), offers.all_words_in(text)
        sizes = [re.sub(r"\d+", number, size) for size in offers.sizes_in(text)]
        named = [word for word in self.literals if word.lower() in printed[:30]]
        shown = [*sizes, *offers.highlighted_in(text)[:10], *named[:6], *offers.sizes_in(text)]
        usual = [*words.START_WORDS, *OTHER_NUMBERS, *self.literals[:15], *printed[:12]]
        return list(dict.fromkeys([*_offered(step), number, *shown, *usual]))


def _draws_again(step: Step) -> bool:
    """A board that is not understood still comes again and again, as a banner does not."""
    heights = [len(picture_in(each.text)) for each in step.since()]
    return heights[-1] > 0 and heights.count(heights[-1]) > 2


def _number_for(step: Step, assignment: Assignment) -> int:
    """Give the assignment's own, or else a square board, since some programs confuse its sides."""
    side = assignment.size[0] if assignment.fixes("rows") else SIDE
    mines = assignment.mines if assignment.fixes("mines") else MINES
    sides = step.lines.count(str(side))
    number = mines if sides >= 2 or says(rf"\b{words.MINES}\b", asked(step)) else side
    if says(words.LEVEL, asked(step)):
        number = 1
    low, high = offers.range_in(step.text) or (number, number)
    return min(max(number, low), high)

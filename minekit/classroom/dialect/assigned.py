"""The dialect that an assignment brings: its prompts are answered as it says, with no search."""

from dataclasses import replace
from typing import NamedTuple

from minekit.classroom.dialect.dialect import Dialect, Flag
from minekit.classroom.dialect.failures import failure
from minekit.classroom.dialect.game import Found, Game, new_game
from minekit.classroom.dialect.moves import (
    Answer,
    Move,
    asked,
    asks_again,
    axes_of,
    make,
    numbers_typed,
)
from minekit.classroom.dialect.obstacles import ONLY_A_BOARD
from minekit.classroom.dialect.opening import UNSEEN_SIZE, comes_again
from minekit.classroom.dialect.proving import zeros_in
from minekit.classroom.dialect.setting_up import begin, likeliest_way, set_up_of
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.reading.drawing import Drawing
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.numbering import Numbering, ranked, trial_pair
from minekit.classroom.reading.offers import yes_and_no_in
from minekit.classroom.reading.text import messages_in, picture_in, says, without_figures
from minekit.classroom.reading.words import MISREAD
from minekit.classroom.rules.game import Cue, answers_to, pattern_of
from minekit.classroom.rules.terms import Rule
from minekit.classroom.running.steps import Step

BOARDS, MOVES = 8, 4  # that show where its moves land
OPENING_PICKS = [(2, 3), (7, 2), (4, 8), (9, 6), (6, 5)]  # "3 chances" may mean three such moves
NEVER_YES = (
    "no y is ever taken, so look at how the answer is compared. In Java, text is compared with "
    "equals(), and not with =="
)


class Cued(NamedTuple):
    """A move whose prompts are the assignment's."""

    open: Move
    flag: Move
    column_first: bool  # as its prompts say


def is_at(subject: Subject, step: Step, name: str) -> bool:
    """Tell whether it waits at the assignment's message of this name."""
    pattern = pattern_of(subject.assignment.messages.get(name, ""))
    is_said = step.waits and says(rf"{pattern}[\W\d_]*$", asked(step))
    return is_said and not _names_other_answers(subject, step, name)


def _names_other_answers(subject: Subject, step: Step, name: str) -> bool:
    """Tell whether it names other answers, as "1(Y) 2(N)" does with the letters of "(y/n)"."""
    own = yes_and_no_in(step.text.strip().rpartition("\n")[2])
    return bool(own) and own[0].lower() != yes_to(subject, name).lower()


def yes_to(subject: Subject, name: str) -> str:
    return answers_to(subject.assignment.messages.get(name, ""))[0]


def _refuses(before: Step, word: str) -> bool:
    step = before.type(word)
    return asks_again(step) and not picture_in(step.text)


def cue_at(subject: Subject, step: Step) -> Cue | None:
    for cue in subject.cues if step.waits else ():
        if says(cue.pattern, "\n".join(messages_in(step.text)[-2:])):
            is_its_own = cue.word.isalpha() and _names_other_answers(subject, step, cue.name)
            return None if is_its_own else cue
    return None


def first_turn(subject: Subject) -> Step | None:
    """Say where it first asks for a move as the assignment does. Raises Failed if it never can."""
    step = subject.start()
    if is_at(subject, step, "play"):
        step = step.type(yes_to(subject, "play"))
        _expect_a_game(subject, step)
    yes, no = answers_to(subject.assignment.messages.get("hint", ""))
    if is_at(subject, step, "hint") and _refuses(step, yes) and _refuses(step, no):
        raise failure(step.type(no), f'"{no}" is taken', "it is refused", Rule.INVALID_INPUT)
    if cue_at(subject, step):
        return step
    return next((each for each in likeliest_way(subject).since() if cue_at(subject, each)), None)


def _expect_a_game(subject: Subject, step: Step) -> None:
    """The step follows our yes to the question whether to play."""
    expected = "y starts a game"
    if is_at(subject, step, "play"):
        is_deaf = all(is_at(subject, step.type(word), "play") for word in ("Y", "yes"))
        raise failure(
            step, expected, "it asks again", Rule.STARTS, cause=NEVER_YES if is_deaf else ""
        )
    if is_at(subject, step, "again"):
        raise failure(step, expected, "the game is over before its first move", Rule.STARTS)
    if not step.waits:
        raise failure(step, expected, ONLY_A_BOARD if find_drawing(step.text) else "", Rule.STARTS)


def cued_move(subject: Subject, step: Step) -> Cued | None:
    """Give the move that the assignment's prompts make, or None if it asks its own.

    What a fault keeps it from asking is filled in.
    """
    asked_for: dict[Cue, str] = {}
    while (cue := cue_at(subject, step)) and cue not in asked_for:
        asked_for[cue] = asked(step)
        move = _as_a_move(asked_for)
        if cue.is_last:
            return move if len(axes_of(move.open)) == 2 else None
        step = step.type(move.open[-1].fill(trial_pair(UNSEEN_SIZE, 0)))
    if not asked_for or (step.waits and not cue and not is_at(subject, step, "again")):
        return None
    for cue in subject.cues:
        if cue.is_last or "{a}" in cue.form:
            wording = subject.assignment.messages[cue.name].format(row=0, column=0)
            asked_for.setdefault(cue, without_figures(wording.strip()))
    return _as_a_move(asked_for)


def _as_a_move(asked_for: dict[Cue, str]) -> Cued:
    lines: Move = ()
    flag: Move = ()
    for cue, prompt in asked_for.items():
        form = cue.form.replace("{a}", "{b}") if axes_of(lines) else cue.form
        lines += (Answer(prompt, form, cue.word),)
        flag += (Answer(prompt, form, cue.flag_word),)
    names = [cue.name for cue in asked_for if "{a}" in cue.form]
    return Cued(lines, flag, names[:1] != ["row"])


def as_assigned(subject: Subject, start: Step, first: Cued) -> Found | None:
    """Give the assignment's dialect, unless no board can be read."""
    set_up, move = set_up_of(start), first.open
    drawing = _drawing_at_the_start(subject, start) or _drawing_after(subject, start, move)
    if not drawing:
        return None
    numbering = Numbering(drawing.size[0], column_first=first.column_first)
    is_fixed = _is_fixed(subject, set_up, move, drawing.size)
    dialect = Dialect(set_up, is_fixed, drawing, numbering, move, move, is_assigned=True)
    later = _later_move(subject, dialect, first)
    dialect = replace(dialect, open=later.open)
    moves = _some_moves(subject, dialect)
    going_on = [game for game in moves if not game.is_over and game.changed]
    zeros = [zero for zero in zeros_in(going_on) if zero != subject.assignment.symbols.get("mine")]
    dialect = replace(dialect, numbering=_numbering(dialect, going_on), zeros=tuple(zeros or "0"))
    flag = Flag(later.flag, "", can_lose=subject.rules.flags_are_guesses)
    return replace(dialect, flag=flag if later.flag != later.open else None), moves


def _drawing_at_the_start(subject: Subject, start: Step) -> Drawing | None:
    """If it shows its mines by mistake, only a part of some boards looks covered."""
    found, set_up = _last_drawing(start), set_up_of(start)
    if not found or found.size in sizes_due(subject, set_up):
        return found
    others = [_last_drawing(begin(subject, set_up, board)) for board in range(1, BOARDS)]
    return max([found, *filter(None, others)], key=lambda drawing: len(drawing.squares))


def _last_drawing(last: Step) -> Drawing | None:
    return next(filter(None, (find_drawing(step.text) for step in last.since()[::-1])), None)


def _drawing_after(subject: Subject, start: Step, move: Move) -> Drawing | None:
    """After a wide flood the zeros look like the cover, so it goes by a move that opens few."""
    texts = []
    for board in subject.until_it_hangs(range(BOARDS)):
        last = make(move, begin(subject, set_up_of(start), board), trial_pair(UNSEEN_SIZE, 0))
        texts += [step.text for step in last.since()]

    def merit(drawing: Drawing) -> tuple[int, int]:
        opened = [len(view) for text in texts for view in drawing.views_in(text)]
        return len(drawing.squares), -min(opened, default=len(drawing.squares))

    return max(filter(None, map(find_drawing, texts)), key=merit, default=None)


def _is_fixed(subject: Subject, set_up: Move, move: Move, size: tuple[int, int]) -> bool:
    """A hint that comes again settles it at once, even if every move crashes."""
    start, yes = begin(subject, set_up, 0, anew=True), yes_to(subject, "hint")
    if is_at(subject, start, "hint") and find_drawing((hint := start.type(yes)).text):
        if not subject.runner.comes_again(hint):
            return False
        if hint.text != begin(subject, set_up, 1, anew=True).type(yes).text:
            return True
    return comes_again(subject, set_up, move, size)


def _later_move(subject: Subject, dialect: Dialect, first: Cued) -> Cued:
    """A first move may have a prompt of its own, and a hint may be offered only once."""
    if first.open != first.flag:
        return first
    for board in subject.until_it_hangs(range(BOARDS)):
        step = new_game(subject, dialect, board).step
        for pair in OPENING_PICKS:
            step = make(first.open, step, pair)
            if (later := cued_move(subject, step)) and later.open != later.flag:
                return later
    return first


def _some_moves(subject: Subject, dialect: Dialect) -> list[Game]:
    moves: list[Game] = []
    for board in range(BOARDS):
        start = new_game(subject, dialect, board)
        pairs = [trial_pair(dialect.drawing.size, 5 * board + number) for number in range(MOVES)]
        moves += start.open_each(map(dialect.numbering.square, pairs))
        if any(game.step.is_stuck for game in (start, *moves)):
            break
    return moves


def _numbering(dialect: Dialect, moves: list[Game]) -> Numbering:
    """Give the one that it goes by, right or wrong, so that a slip in it can be played around."""
    said = dialect.numbering
    later = [game for game in moves if game.is_later]
    seen = [(said.pair(game.square), game.changed) for game in moves + later]  # which count twice
    misfits, best = ranked(said.rows, seen)[0]
    is_no_better = (misfits, said) in ranked(said.rows, seen)
    return said if is_no_better or misfits > len(seen) / 4 else best


def sizes_due(subject: Subject, set_up: Move) -> list[tuple[int, int]]:
    """Give the assignment's size, and any that was typed. The likeliest comes last."""
    return [subject.assignment.size, *((side, side) for side in numbers_typed(set_up)[::-1])]


def is_beyond_doubt(subject: Subject, dialect: Dialect, moves: list[Game]) -> bool:
    """Tell whether no experiment could give a better reading: of its board, or of its turns."""
    if any(game.step.is_stuck for game in moves):
        return True  # or too slow to try
    if dialect.drawing.size not in sizes_due(subject, dialect.set_up):
        return False
    later = [game for game in moves if game.is_later and game.changed and not game.is_over]
    if any(dialect.drawing.views_in(game.step.text) for game in later):
        return dialect.flag is not None
    return all(map(_fails_whatever_is_typed, moves))


def _fails_whatever_is_typed(game: Game) -> bool:
    """If a move is one line, we may have given it the wrong form. Then only a late crash counts."""
    if game.subject.rules.moves_in_one_line:
        return game.is_broken and not says(MISREAD, game.step.text)
    return asks_again(game.step) or game.is_broken or is_at(game.subject, game.step, "again")

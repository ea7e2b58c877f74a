"""Learning one proved dialect for a program of either game, or saying why not."""

from dataclasses import replace
from functools import partial

from minekit.classroom.player.dialect import Dialect, axis_named_in
from minekit.classroom.player.failures import breakdown, failure, with_dialogue
from minekit.classroom.player.flags import Targets, answers_in, find_flags, targets_among
from minekit.classroom.player.game import Game, new_game
from minekit.classroom.player.hints import find_hint, hinted, mines_shown
from minekit.classroom.player.moves import Move
from minekit.classroom.player.opening import learn_again, learn_opening
from minekit.classroom.player.setting_up import likeliest_way, was_offered
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.player.telling import SEPARATOR
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.text import SMALLEST, messages_in, picture_in, says
from minekit.classroom.reading.words import ARGUMENTS, FLAGS
from minekit.classroom.results.verdicts import (
    Evidence,
    Failed,
    NotUnderstood,
    OutOfTime,
    Undetermined,
    Unrepeatable,
    WrongGame,
)
from minekit.classroom.running.steps import Step
from minekit.model import Square


@fact
def learn(subject: Subject) -> Dialect:
    try:
        return _learn(subject)
    except Unrepeatable as cause:
        raise Undetermined(str(cause)) from None  # so that it is kept
    except OutOfTime as lack:
        text = f"no way to play it was found before {lack}"
        raise not_understood(subject, likeliest_way(subject), text) from None


def _learn(subject: Subject) -> Dialect:
    if not (found := learn_opening(subject)):
        raise _obstacle(subject)
    dialect, moves = found
    if subject.is_a_guess_game:
        dialect = replace(dialect, hint=find_hint(subject, dialect))
    moves = [replace(game, before=_in(dialect, game.before)) for game in moves]
    if targets := _targets(subject, dialect, moves):
        dialect = replace(dialect, flag=next(find_flags(subject, dialect, targets), None))
    _refuse_the_other_game(subject, dialect)
    return dialect


@fact
def confirm_the_reading(subject: Subject) -> None:
    """Raises Undetermined unless other seeds give the same board and the same numbering."""
    dialect = learn(subject)
    other = learn_again(replace(subject, seed=subject.dice("again").getrandbits(40)), dialect)
    if not other or (other.drawing.size, other.numbering) != (
        dialect.drawing.size,
        dialect.numbering,
    ):
        raise Undetermined("a fault was seen, but on other seeds the program was read differently")


def _in(dialect: Dialect, game: Game | None) -> Game | None:
    return game and replace(game, dialect=dialect)


def _targets(subject: Subject, dialect: Dialect, moves: list[Game]) -> Targets | None:
    can_lose = any(game.is_over and not game.is_broken for game in moves)
    if dialect.hint and dialect.hint.symbol and not (dialect.is_fixed and can_lose):
        return partial(_targets_by_hint, subject, dialect)
    return targets_among(moves) if dialect.is_fixed else None


def _targets_by_hint(subject: Subject, dialect: Dialect) -> tuple[Game, Square, Square]:
    game = hinted(subject, dialect, 0)
    if not game or not (mines := mines_shown(game)):
        raise Unrepeatable
    covered = [square for square in game.drawing.squares if square not in game.view]
    inner_first = sorted(covered, key=lambda square: -len(game.drawing.around(square)))
    safe = [square for square in inner_first if square not in mines]
    return game, next(square for square in inner_first if square in mines), safe[0]


def _refuse_the_other_game(subject: Subject, dialect: Dialect) -> None:
    is_a_guess = dialect.flag is not None and dialect.flag.can_lose
    if not subject.is_a_guess_game:
        if is_a_guess and (hint := find_hint(subject, dialect)) and hint.symbol:
            raise WrongGame("guess")
        return
    if is_a_guess or dialect.hint or subject.told.flag:
        return
    if dialect.flag or speaks_of_flags(subject) or not answers_in(dialect.open):
        raise WrongGame("flag")


def speaks_of_flags(subject: Subject) -> bool:
    return says(FLAGS, likeliest_way(subject).text_since())


def _obstacle(subject: Subject) -> Failed | Undetermined:
    """What it means that no move was found. A crash on a line of our own making is no fault."""
    last, has_arguments = likeliest_way(subject), bool(subject.build.arguments)
    if not last.before and (says(ARGUMENTS, last.text) or (has_arguments and not last.waits)):
        said = "\n".join(messages_in(last.text)[:2])
        other = "other " if has_arguments else ""
        return Undetermined(f"it seems to want {other}arguments, which --arguments gives:\n{said}")
    stops_at_once = not last.before and not last.waits and last.text.count("\n") < SMALLEST
    if stops_at_once or (breakdown(last) and was_offered(last) and subject.told.start is None):
        return failure(last, "a board")
    if subject.told.open or subject.told.first or subject.told.start is not None:
        return not_understood(subject, last, "as it was told to play, no square was seen to open")
    if find_drawing(last.text):
        return not_understood(subject, last, "no way to open a square was found")
    return not_understood(subject, last, "no way to a board was found")


def not_understood(subject: Subject, last: Step, text: str, option: str = "open") -> NotUnderstood:
    """With the first prompts, and the options that would settle it."""
    first = next((step for step in last.since() if picture_in(step.text)), last)
    typed = SEPARATOR.join(step.typed or "" for step in first.since()[1:])
    told = {"start": typed if first.before else None, option: "{row} {column}"}
    told |= {name: text for name, text in subject.told._asdict().items() if text is not None}
    options = [f"--{name}={text}" for name, text in told.items() if text is not None]
    options = [option for option in options if not option.startswith("--program=")]
    evidence = Evidence(text, tell=(f"--rules={subject.assignment.game}", *options))
    return NotUnderstood(with_dialogue(evidence, last))


def summary(subject: Subject) -> str:
    """In a line, how the program was understood."""
    dialect = learn(subject)
    board = "{} rows of {}".format(*dialect.drawing.size)
    if dialect.set_up:
        board += ", set up with " + ", ".join(line.word or "Enter" for line in dialect.set_up)
    letters = [any(line.is_letter(axis) for line in dialect.open) for axis in (0, 1)]
    numbering = dialect.numbering.describe((letters[0], letters[1]))
    first_asked = next(axis_named_in(line.prompt) for line in dialect.open if line.axes)
    if dialect.numbering.column_first and first_asked == "row":
        numbering += " (what it calls a row is drawn as a column)"
    opens, flags = ("says safe", "says mine") if subject.is_a_guess_game else ("opens", "flags")
    parts = [board, numbering, f"{_example(dialect.open)} {opens}"]
    if dialect.flag:
        parts.append(f"{_example(dialect.flag.move)} {flags}")
    if dialect.hint:
        parts.append(f"{_example(dialect.hint.move)} gives the hint")
    return "; ".join(parts)


def _example(move: Move) -> str:
    typed = [line.fill((2, 3)) for line in move]
    return " then ".join(f"`{text}`" if text else "Enter" for text in typed)


def no_flag_found(subject: Subject) -> NotUnderstood:
    what = "to say that a square has a mine" if subject.is_a_guess_game else "to set a flag"
    text = f"no way {what} was found"
    if subject.told.flag:
        text = f"the way that it was told {what} did not do that"
    start = new_game(subject, learn(subject), 0).step
    return not_understood(subject, start, text, "flag")

"""The check `invalid-input`: every prompt asks again after letters, nothing, or a bad number."""

from collections.abc import Callable, Iterator
from functools import partial

from minekit.classroom.common import LETTERS
from minekit.classroom.evidence import visible
from minekit.classroom.guess.checks.hint import if_played_with_a_bad_hint
from minekit.classroom.guess.deals import Deal, usual_deal
from minekit.classroom.guess.dialect import MOVE
from minekit.classroom.guess.game import Game, Outcome
from minekit.classroom.guess.learning import opening, way_to_a_hint
from minekit.classroom.guess.stories import finished_game, story, tell
from minekit.classroom.lab import Lab, check, try_each
from minekit.classroom.reading.prompts import HINT, QUIT, Kind
from minekit.classroom.reading.text import messages_in, says, words_in
from minekit.classroom.results.verdicts import Failed, Undetermined

NO_ANSWERS = [LETTERS, "", "9"]


@check(
    "invalid-input",
    "Letters, an empty line and numbers off the board are asked again at every prompt.",
    excuse=if_played_with_a_bad_hint,
)
def invalid_input(lab: Lab) -> str:
    try_each(
        *(
            partial(_at_a_question, reach, value)
            for reach in _questions(lab)
            for value in NO_ANSWERS
        ),
        *(partial(_as_a_coordinate, lab, axis, kind) for kind in range(5) for axis in (0, 1)),
        *(
            partial(_at_the_mine_question, lab, m, value)
            for m in (False, True)
            for value in NO_ANSWERS
        ),
        *(partial(_at_a_question, partial(_at_the_end, lab), value) for value in NO_ANSWERS),
    )
    return "every prompt asks again"


def _questions(lab: Lab) -> Iterator[Callable[[], Game]]:
    """A way to reach each question before the first move."""
    count = len(opening(lab).advance().step.since()) - 1
    return (partial(_opening_prompt, lab, index) for index in range(count))


def _opening_prompt(lab: Lab, index: int) -> Game:
    lines = [step.typed or "" for step in opening(lab).advance().step.since()[1:]]
    game = opening(lab)
    for line in lines[:index]:
        game = game.type(line)
    return game


def _at_the_end(lab: Lab) -> Game:
    return finished_game(lab).game


def _at_a_question(reach: Callable[[], Game], value: str) -> None:
    game = reach()
    if not (game.prompt and game.at(Kind.PLAY, Kind.HINT)):
        return
    after = game.type(value, in_doubt=True)
    if after.at(Kind.PAUSE):
        after = after.type("", in_doubt=True)
    if not after.at(game.prompt.kind):
        raise _taken(after, game.prompt.kind, value)


def _as_a_coordinate(lab: Lab, axis: int, kind: int) -> None:
    dealt = usual_deal(lab)
    start, numbering = dealt.game, dealt.game.dialect.numbering
    value = str([LETTERS, "", *numbering.off_the_board(axis, start.drawing.size), -1][kind])
    if _has_a_meaning(lab, start, value):
        return
    numbers: list[int | str] = list(numbering.pair(dealt.safe()[0]))
    numbers[axis] = int(value) if kind == 2 else value
    game, target, answered = start, (Kind.ROW, Kind.COLUMN)[axis], list[Kind]()
    # A program may ask for the whole move before it objects.
    while game.prompt and game.at(*MOVE) and game.prompt.kind not in answered:
        answered.append(game.prompt.kind)
        if game.at(Kind.MINE):
            game = game.type(game.prompt.no if game.prompt.is_inverted else game.prompt.yes, True)
        elif game.at(Kind.SQUARE) and value in (LETTERS, ""):
            game = game.type(game.coordinates(value, value) if value else "", in_doubt=True)
        else:
            game = game.type(game.coordinates(*numbers), in_doubt=True)
    game = game.advance()
    if not game.goes_on or _changed(dealt, game):
        raise _taken(game, Kind.SQUARE if Kind.SQUARE in answered else target, value)


def _has_a_meaning(lab: Lab, game: Game, value: str) -> bool:
    """Whether the program has announced this number as its way to quit or to get a hint."""
    lines = [line for line in messages_in(game.step.text_since()) if says(f"{QUIT}|{HINT}", line)]
    way = way_to_a_hint(lab)
    is_named = any(says(rf"(?<![\d-]){value}\b(?! ?(-|to ) ?\d)", line) for line in lines)
    return bool(value) and (is_named or (way is not None and way.word == value))


def _at_the_mine_question(lab: Lab, on_a_mine: bool, value: str) -> None:
    usual, can_be_won = story(lab, 1).guessed[0].after.step.text_since(), story(lab, 0).is_sound
    dealt = usual_deal(lab)
    square = dealt.mine() if on_a_mine else dealt.safe()[0]
    aimed = dealt.game.aim(square)
    if not aimed.at(Kind.MINE):
        raise Undetermined("the mine question could not be reached")
    game = aimed.type(value, in_doubt=True)
    if game.at(Kind.MINE):
        return
    game = game.aim(square, in_doubt=True).advance() if dealt.game.at(Kind.MINE) else game.advance()
    if (
        not game.goes_on
        or _changed(dealt, game)
        or (on_a_mine and square in game.view.keys() - aimed.view)
    ):
        raise _taken(game, Kind.MINE, value)
    if not words_in(game.step.text_since(aimed.step)) - words_in(usual):
        raise _taken(game, Kind.MINE, value, "it begins a new turn without a word")
    if on_a_mine and can_be_won:
        told = tell(lab, Deal(game, dealt.mined - {square}), 0)
        if told.outcome is Outcome.WON:
            raise _taken(told.end, Kind.MINE, value, "it counts as finding that mine")


def _changed(dealt: Deal, game: Game) -> bool:
    """Whether a square has changed, other than by a hint that stayed."""
    return any(cell != dealt.game.shows(s) for s, cell in game.view.items() if s not in dealt.mined)


def _taken(game: Game, kind: Kind, value: str, actual: str = "") -> Failed | Undetermined:
    if not actual and game.outcome in (Outcome.GOES_ON, Outcome.ENDED):
        actual = f"it goes on to {game.prompt.kind.value}" if game.prompt else "it exits"
    return game.failure(f"{visible(value)} at {kind.value} is asked again", actual)

"""The check `hint`."""

import re

from minekit.classroom.evidence import breakdown, visible
from minekit.classroom.guess.deals import Deal, deal, hint_on, mines_of
from minekit.classroom.guess.game import Game, Outcome
from minekit.classroom.guess.learning import Peek, first_move, hints_offered, peek, way_to_a_hint
from minekit.classroom.guess.stories import sweep, tell
from minekit.classroom.lab import Lab, check, fact, try_each
from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.reading.prompts import HINT
from minekit.classroom.reading.text import messages_in, says
from minekit.classroom.results.verdicts import Failed, Undetermined

COMPARED_BOARDS = 14
EXPECTED = "the hint shows the mines"


@check("hint", "The hint shows the mines, and leaves nothing behind.")
@fact
def hint(lab: Lab) -> str:
    if not way_to_a_hint(lab):
        return _without_a_drawn_hint(lab)
    try_each(
        lambda: _shows_the_mines(lab),
        lambda: _leaves_no_mark(lab),
        lambda: _counts_for_nothing(lab),
    )
    return "it shows the mines and leaves nothing behind"


def if_played_with_a_bad_hint(lab: Lab) -> str | None:
    """Where boards cannot be fixed, every game takes the hint, to learn its mines."""
    if not lab.stage.repeats:
        try:
            hint.run(lab)
        except (Failed, Undetermined):
            return "its hint may be the cause of what was seen, and it had to be taken"
    return None


def _without_a_drawn_hint(lab: Lab) -> str:
    for offered in hints_offered(lab):
        game, text = offered.game, "\n".join(step.text for step in offered.steps)
        if breakdown(game.step) or not game.goes_on:
            raise game.failure(EXPECTED)
        listed = re.findall(r"(\d+)\D{1,12}(\d+)", "\n".join(messages_in(text)) or text)
        pairs = {(int(a), int(b)) for a, b in listed + re.findall(r"\((\d+), ?(\d+)\)", text)}
        if lab.stage.repeats and (mined := mines_of(lab, 0)):
            named = {game.dialect.numbering.pair(square) for square in mined}
            if named <= pairs or {pair[::-1] for pair in named} <= pairs:
                return "it lists the mines"
        views = game.dialect.views_in(text)
        is_silent = not views and len(text.strip().split("\n")) == 1
        if is_silent or (views and not any(views) and len(pairs) < 3):
            raise game.failure(EXPECTED, "it shows none")
        raise Undetermined("the mines could not be read off its hint")
    game = (
        sweep(lab, 0)[1][0].after if lab.stage.repeats else first_move(lab, 0).move((1, 3), False)
    )
    if says(HINT, game.step.text_since()):
        raise Undetermined("it speaks of a hint, but none could be had")
    raise game.failure("it offers a hint", "none before or after a guess")


def _shows_the_mines(lab: Lab) -> None:
    for board in range(COMPARED_BOARDS if lab.stage.repeats else 2):
        shown = hint_on(lab, board) if lab.stage.repeats else peek(lab, board)
        if shown and not shown.game.goes_on:
            ending = shown.game.outcome.value
            raise shown.game.failure("the game goes on after a hint", ending)
        if not lab.stage.repeats:
            dealt, guessed = sweep(lab, board)
            if (last := guessed[-1]).after.outcome is Outcome.LOST:
                raise dealt.failure(last.after, EXPECTED, "it hid this one", last.square)
        elif shown and (wrong := sorted(shown.mined ^ (mined := mines_of(lab, board)))):
            actual = "it hides this one" if wrong[0] in mined else "it shows one here, wrongly"
            raise shown.game.failure(EXPECTED, actual, wrong[0], mined)


def _after_a_hint(lab: Lab, board: int) -> Deal:
    shown: Peek | None = hint_on(lab, board) if lab.stage.repeats else peek(lab, board)
    if not shown or not shown.game.goes_on:
        raise Undetermined("no game went on after a hint")
    return Deal(shown.game, mines_of(lab, board) if lab.stage.repeats else shown.mined)


def _leaves_no_mark(lab: Lab) -> None:
    dealt = _after_a_hint(lab, 0)
    game = dealt.game.move(dealt.safe()[0], False)
    if not game.goes_on:
        return
    if left := sorted(s for s in dealt.mined & game.view.keys() if digit_of(game.view[s]) is None):
        if len(first_move(lab, 0).view) > 2:
            raise Undetermined("it shows the mines whether or not a hint is taken")
        expected = f"{visible(game.drawing.covering(left[0]))} again after the hint"
        raise dealt.failure(game, expected, visible(game.view[left[0]]), left[0])
    _keeps_the_guesses(Deal(game, dealt.mined))


def _keeps_the_guesses(dealt: Deal) -> None:
    """A second hint must not wipe what has been guessed."""
    hinted: Game = dealt.game.move(dealt.mine(), True, hint=True)
    if hinted.goes_on and (safe := Deal(hinted, dealt.mined).safe()):
        game = hinted.move(safe[0], False)
        for square, cell in hinted.view.items() if game.goes_on else ():
            if game.shows(square) != cell:
                expected = f"{visible(cell)}, as before the hint"
                raise dealt.failure(game, expected, visible(game.shows(square)), square)


def _counts_for_nothing(lab: Lab) -> None:
    """If the right moves go wrong after a hint, the same moves are played without it."""
    way = way_to_a_hint(lab)
    story = tell(lab, _after_a_hint(lab, 0), safe=1)
    if story.is_sound or not way:
        return
    if not lab.stage.repeats:
        if story.outcome is Outcome.WON and story.found <= 1:
            raise Undetermined("one mine wins, which may be because the hint counts as found")
        return
    control = tell(lab, deal(lab, 0), safe=1 + (way.is_asked_later or way.is_shown_later))
    if (story.outcome, story.found) != (control.outcome, control.found):
        raise story.dealt.failure(
            story.end, f"as without a hint, {control}", str(story), story.square
        )

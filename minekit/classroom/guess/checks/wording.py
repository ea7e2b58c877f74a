"""The check `wording`: the assignment's exact messages and symbols."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from minekit.classroom.common import LETTERS, message_pattern
from minekit.classroom.evidence import breakdown, mismatches, visible
from minekit.classroom.guess.checks.endings import ASKS
from minekit.classroom.guess.deals import hint_on
from minekit.classroom.guess.game import Game
from minekit.classroom.guess.learning import first_move, opening
from minekit.classroom.guess.stories import finished_game, lost_game, story, sweep, won_game
from minekit.classroom.lab import Lab, check
from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.reading.endings import verdicts_in
from minekit.classroom.reading.prompts import Kind
from minekit.classroom.reading.text import messages_in, says, without_figures, words_in
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running.steps import Step

PROMPTS = {
    "play": Kind.PLAY,
    "hint": Kind.HINT,
    "row": Kind.ROW,
    "column": Kind.COLUMN,
    "mine": Kind.MINE,
}


class Occasion(NamedTuple):
    """When a message was due, and the line that plays its part, if any does."""

    message: str
    step: Step
    counterpart: str
    is_due: bool = True  # not if another fault came between, though it may be said all the same


@check("wording", "The messages and symbols are exactly the assignment's.")
def wording(lab: Lab) -> str:
    messages = {name: text for name, text in lab.assignment.messages.items() if text}
    occasions: list[Occasion] = []
    for find in (_opening, _complaint, _loss, _win, _farewell):
        with suppress(Undetermined):
            occasions += [occasion for occasion in find(lab) if occasion.message in messages]
    printed = {line for o in occasions for line in messages_in(o.step.text_since())}
    exact = _exact(messages, printed)
    wrong = {o.message: o for o in reversed(occasions) if o.is_due and o.message not in exact}
    pairs = [(messages[name], wrong[name].counterpart) for name in messages if name in wrong]
    if pairs := pairs + _wrong_symbols(lab):
        lines = [(visible(a), visible(b) if b else "(nothing)") for a, b in pairs]
        shown = max(
            wrong.values(), key=lambda o: (o.message == "lost", o.message != "won"), default=None
        )
        raise mismatches(lines, shown.step if shown else story(lab, 1).end.step)
    if unseen := [text for name, text in messages.items() if name not in exact]:
        raise Undetermined(f"all that was seen is exact, but it never came to {visible(unseen[0])}")
    return "every message and symbol is the assignment's"


def _exact(messages: dict[str, str], printed: set[str]) -> set[str]:
    """Two messages may share a line, but nothing else may."""
    patterns = {name: message_pattern(text) for name, text in messages.items()}
    any_message = re.compile("|".join(sorted(patterns.values(), key=len, reverse=True)))
    lines = "\n".join(line for line in printed if not any_message.sub("", line).strip())
    return {name for name, pattern in patterns.items() if re.search(pattern, lines)}


def _prompt_line(step: Step) -> str:
    return (messages_in(step.text) or ("",))[-1]


def _first(lines: tuple[str, ...], test: Callable[[str], object] = bool) -> str:
    return next(filter(test, lines), "")


def _opening(lab: Lab) -> Iterator[Occasion]:
    game = opening(lab)
    yield Occasion("greeting", game.step, _first(messages_in(game.step.text)[:-1]))
    turn = story(lab, 1).guessed[0].after.step
    asked: dict[Kind, Step] = {}
    for step in turn.since():
        if step.waits:
            asked.setdefault(game.dialect.meaning(step, game.prompt, in_doubt=True).kind, step)
    for name, kind in PROMPTS.items():
        found = asked.get(kind) or (asked.get(Kind.SQUARE) if kind is Kind.ROW else None)
        yield Occasion(name, found or turn, _prompt_line(found) if found else "")


def _complaint(lab: Lab) -> Iterator[Occasion]:
    prompts: list[Callable[[Lab, int], Game]] = [opening, first_move]
    for reach, value in product(prompts, (LETTERS, "99")):
        game = reach(lab, 0)
        if game.prompt and (after := game.type(value, in_doubt=True)).at(game.prompt.kind):
            usual, said = words_in(game.step.text_since()), messages_in(after.step.text)
            line = next((line for line in said if without_figures(line) not in usual), "")
            yield Occasion(
                "invalid", after.step, line.removesuffix(_prompt_line(game.step)).strip()
            )


def _loss(lab: Lab) -> Iterator[Occasion]:
    if ending := lost_game(lab):
        game, lines = ending.game, messages_in(ending.game.step.text)
        said = lines[:-1] if game.at(*ASKS) else lines
        yield Occasion("lost", game.step, _first(said, lambda line: verdicts_in(line)[1]))
        yield Occasion("thanks", game.step, _first(said, lambda line: says("thank", line)))
        yield Occasion("again", game.step, _prompt_line(game.step) if game.at(*ASKS) else "")


def _win(lab: Lab) -> Iterator[Occasion]:
    if ending := won_game(lab):
        step = ending.game.step
        yield Occasion(
            "won", step, _first(messages_in(step.text), lambda line: verdicts_in(line)[0])
        )


def _farewell(lab: Lab) -> Iterator[Occasion]:
    if (game := finished_game(lab).game).prompt and game.at(*ASKS):
        step = game.step.type(game.prompt.no)
        if not breakdown(step):
            said = messages_in(step.text)[::-1] if not step.waits else ()
            yield Occasion("goodbye", step, _first(said), is_due=not step.waits)


def _wrong_symbols(lab: Lab) -> list[tuple[str, str]]:
    """The symbols for a covered square, a mine on the hint, a guessed mine and a zero."""
    pairs = {("-", opening(lab).drawing.covered)}
    with suppress(Undetermined):
        if (hint := hint_on(lab, 0)) and hint.symbol:
            pairs.add(("B", hint.symbol))
        _, _, game = first = story(lab, 0).guessed[0]
        if game.goes_on and digit_of(game.view.get(first.square, "0")) is None:
            pairs.add(("B", game.view[first.square]))
        dealt, guessed = sweep(lab, 0)
        zeros = [
            g.after.view.get(g.square, "0")
            for g in guessed
            if g.after.goes_on and not dealt.digit(g.square)
        ]
        pairs |= {("0", cell) for cell in zeros if digit_of(cell) is None}
    return sorted(pair for pair in pairs if pair[0] != pair[1])

"""The trial of the assignment's exact messages and symbols."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from minekit.classroom.checks.after_a_game import LOSS, leads, way_out
from minekit.classroom.checks.counting import fit_deal
from minekit.classroom.checks.outcomes import lost_game, won_game
from minekit.classroom.player.assigned import cue_at
from minekit.classroom.player.failures import breakdown, failure, visible
from minekit.classroom.player.game import Game, new_game
from minekit.classroom.player.learning import learn
from minekit.classroom.player.moves import Move, asks
from minekit.classroom.player.record import Record
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.reading.text import messages_in, says, without_figures, words_in
from minekit.classroom.reading.words import THANKS
from minekit.classroom.results.verdicts import Failed, NotReached, Undetermined
from minekit.classroom.rules.game import pattern_of
from minekit.classroom.rules.terms import Outcome, Rule
from minekit.classroom.running.steps import Step

SQUARE = (1, 3)  # whose row and column differ, however they are counted
MESSAGES_OF = {"hint": ["hint"], "invalid-input": ["invalid"], "replay": ["again", "goodbye"]}


class Occasion(NamedTuple):
    """When a message was due."""

    name: str
    step: Step
    counterpart: str  # the line that plays its part, if any does
    since: Step | None = None  # by default, it may have come at any time in the dialogue


def wording(subject: Subject, record: Record) -> None:
    game = new_game(subject, learn(subject), 0)
    if not game.drew and cue_at(subject, game.step):
        raise game.failure("a covered board before the first move", "none is drawn")
    messages, occasions = _messages(subject, record), list(occasions_of(subject, record))
    wrong = _wrong(subject, messages, occasions)
    pairs = [(messages[name], each.counterpart) for name, each in wrong.items()]
    symbols = [(subject.assignment.symbols[name], own) for name, own in symbols_of(subject, record)]
    if pairs := pairs + sorted({pair for pair in symbols if pair[0] and pair[0] != pair[1]}):
        first, *others = [(visible(a), visible(b) if b else "(nothing)") for a, b in pairs]
        step = next((each.step for each in wrong.values()), game.step)
        found = failure(step, *first, also=tuple(others))
        raise found if not breakdown(step) else NotReached("it broke down before a message")
    # Another fault may keep it from a message that its source has.
    unseen = [text for name, text in messages.items() if name not in {x.name for x in occasions}]
    if missing := [text for text in unseen if text.strip() not in subject.build.source]:
        raise NotReached(f"all that was seen is exact, but it never came to {visible(missing[0])}")
    said = f"{len(messages) - len(unseen)} messages were seen, and are exact"
    record.said[Rule.WORDING] = said + (f"; its source has {len(unseen)} more" if unseen else "")


def wrong_messages(subject: Subject, record: Record) -> list[str]:
    return list(_wrong(subject, _messages(subject, record), list(occasions_of(subject, record))))


def typed_numbers(subject: Subject) -> dict[str, str]:
    dialect = learn(subject)
    numbers = [str(number) for number in dialect.numbering.pair(SQUARE)]
    row, column = reversed(numbers) if _asks_for_the_column_first(subject) else numbers
    return {"{row}": row, "{column}": column}


def _asks_for_the_column_first(subject: Subject) -> bool:
    """By the assignment's prompts, or by its own words, or else by where its moves land."""
    dialect = learn(subject)
    prompts = [line.prompt or "" for line in dialect.first if line.axes]
    if len(prompts) != 2:
        return False
    named = {"column": "col", "row": "row"}
    for name, word in named.items():
        if says(pattern_of(subject.assignment.messages.get(name, "")) + f"|{word}", prompts[0]):
            return name == "column"
    return dialect.numbering.column_first


def _messages(subject: Subject, record: Record) -> dict[str, str]:
    """Those that are required, with the numbers that were typed for the square."""
    filled, assignment = {} if record.spoiler else typed_numbers(subject), subject.assignment
    unasked = [name for check in assignment.leave_out for name in MESSAGES_OF.get(check, ())]
    return {
        name: re.sub(r"{\w+}", lambda found: filled.get(found[0], found[0]), text)
        for name, text in assignment.messages.items()
        if text and name not in unasked
    }


def _wrong(
    subject: Subject, messages: dict[str, str], occasions: list[Occasion]
) -> dict[str, Occasion]:
    """By the message's name. Another word in braces stands for any number."""
    occasions = [each for each in occasions if each.name in messages]
    patterns = {
        name: re.sub(r"\\\{\w+\\\}", r"\\w+", re.escape(text.strip()))
        for name, text in messages.items()
    }
    any_message = re.compile("|".join(sorted(patterns.values(), key=len, reverse=True)))

    def is_said(name: str, texts: list[str]) -> bool:
        lines = [line for text in texts for line in messages_in(text)]
        if not all(subject.assignment.messages.values()):  # long ones may be broken over two lines
            return re.search(patterns[name], " ".join(lines)) is not None
        # Two messages may share a line, but nothing else may.
        whole = [line for line in lines if not any_message.sub("", line).strip(" ")]
        starts = [line for line in lines if re.match(rf"{patterns[name]} *[A-Z]", line)]
        return any(re.search(patterns[name], line) for line in whole + starts)

    anywhere, wrong = list({each.step.text_since() for each in occasions}), {}
    for each in sorted(occasions, key=lambda each: list(messages).index(each.name)):
        texts = [each.step.text_since(each.since)] if each.since else anywhere
        if each.name not in wrong and not is_said(each.name, texts):
            wrong[each.name] = each
    return wrong


def occasions_of(subject: Subject, record: Record) -> Iterator[Occasion]:
    for find in (_turn, _refusals, _loss, _win, _farewell):
        with suppress(Failed, Undetermined):
            yield from find(subject, record)


def _last_line(step: Step | None) -> str:
    return (messages_in(step.text) or ("",))[-1] if step else ""


def _first_line(step: Step, test: Callable[[str], object]) -> str:
    return next(filter(test, messages_in(step.text)), "")


def _turn(subject: Subject, record: Record) -> Iterator[Occasion]:
    dialect = learn(subject)
    start = new_game(subject, dialect, 0)
    steps = start.open(SQUARE).step.since()
    yield Occasion("greeting", steps[0], next(iter(messages_in(steps[0].text)[:-1]), ""))
    yield Occasion("start", start.step, _last_line(start.step))
    coordinates = [line for line in dialect.first if line.axes]
    if _asks_for_the_column_first(subject):
        coordinates.reverse()
    lines: dict[str, Move] = {"play": dialect.set_up[-1:]}
    lines |= {"row": tuple(coordinates[:1]), "column": tuple(coordinates[1:])}
    own = [(line.prompt, line.word) for line in dialect.first + dialect.open]
    for name, found in (("hint", dialect.hint), ("mine", dialect.flag)):
        lines[name] = tuple(
            x for x in (found.move if found else ()) if (x.prompt, x.word) not in own
        )
    is_cut_short = len(steps) <= len(dialect.set_up + dialect.first)
    for name, move in lines.items():
        asking = [step for step in steps for line in move[:1] if asks(step, line.prompt)]
        if asking:
            yield Occasion(name, asking[0], _last_line(asking[0]))
        elif not is_cut_short and (name != "hint" or record.is_news(Rule.HINT)):
            yield Occasion(name, steps[-1], "")
    later = fit_deal(subject, record.habits).start.step
    yield Occasion("move", later, _last_line(later))


def _refusals(subject: Subject, record: Record) -> Iterator[Occasion]:
    """Each must have the complaint, and then the question. An empty line may be waited past."""
    for first, last in record.refusals if record.is_news(Rule.INVALID_INPUT) else ():
        before = first.before
        assert before
        if first.typed or first.text.strip():
            new = [x for x in messages_in(last.text_since(before)) if _is_new(x, before)]
            line = new[0].removesuffix(_last_line(before)).strip() if new else ""
            yield Occasion("invalid", last, line, before)
            cue = cue_at(subject, before)
            if (
                cue
                and not cue_at(subject, last)
                and "{" not in subject.assignment.messages[cue.name]
            ):
                yield Occasion(cue.name, last, "", before)


def _is_new(line: str, before: Step) -> bool:
    return without_figures(line) not in words_in(before.text_since())


def _ending(subject: Subject, name: str, game: Game) -> Occasion:
    step = game.step
    if "again" not in subject.assignment.messages:  # then the question is a part of this message
        return Occasion(name, step, " ".join(messages_in(step.text)[-2:]))
    plain = _first_line(step, lambda line: verdicts_in(line)[name == "lost"])
    own = [line for line in game.said[: -1 if step.waits else None] if not says(THANKS, line)]
    return Occasion(name, step, plain or next(iter(own), ""))


def _loss(subject: Subject, record: Record) -> Iterator[Occasion]:
    if (lost := lost_game(subject, record.habits)) and not lost.setbacks:
        game = lost.turns[-1].game
        yield _ending(subject, "lost", game)
        if game.step.waits or record.is_news(Rule.REPLAY):
            yield Occasion("thanks", game.step, _first_line(game.step, lambda x: says(THANKS, x)))
            yield Occasion("again", game.step, _last_line(game.step) if game.step.waits else "")


def _win(subject: Subject, record: Record) -> Iterator[Occasion]:
    if (won := won_game(subject, record.habits)) and won.turns[-1].outcome is Outcome.WON:
        yield _ending(subject, "won", won.turns[-1].game)


def _farewell(subject: Subject, record: Record) -> Iterator[Occasion]:
    if leads(subject, record.habits, LOSS):
        lead = way_out(subject, record.habits, LOSS)
        if lead.lines and lead.is_an_exit:
            yield Occasion("goodbye", lead.step, _last_line(lead.step))


def symbols_of(subject: Subject, record: Record) -> Iterator[tuple[str, str]]:
    """By their names in the assignment. One that another fault has garbled is left out."""
    dialect, names = learn(subject), subject.assignment.symbols
    if record.spoiler:
        return
    yield "covered", dialect.drawing.covered
    if record.is_news(Rule.DIGITS):
        yield "zero", dialect.zeros[-1]
    if dialect.hint and dialect.hint.symbol and record.is_news(Rule.HINT):
        yield "mine", dialect.hint.symbol
    with suppress(Failed, Undetermined):
        dealt = fit_deal(subject, record.habits)
        game = dealt.start.flag(dealt.position.mines()[0]) if dialect.flag else dealt.start
        is_sound = record.is_news(Rule.MARKS_MINE) and record.is_news(Rule.FLAG)
        if dialect.flag and is_sound and not game.is_over and game.square in game.view:
            yield "flag" if "flag" in names else "mine", game.view[game.square]

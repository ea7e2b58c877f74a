"""The trial of the hint."""

import re

from minekit.classroom.checks.counting import MOST_COUNTED, counted_deal, fit_deal
from minekit.classroom.player.assigned import expect_it_taken
from minekit.classroom.player.deals import Deal, checked, on_a_hint, trusted_picture
from minekit.classroom.player.game import Game, new_game
from minekit.classroom.player.hints import mines_shown, offers_a_hint, take_hint, views_of
from minekit.classroom.player.learning import learn
from minekit.classroom.player.loop import play
from minekit.classroom.player.record import Habits, Record
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import HINT
from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.rules.position import (
    Position,
    Script,
    all_but_one,
    flag_the_mines,
    flagging,
    opening,
)
from minekit.classroom.rules.terms import Action, Rule, Situation, Verb

EXPECTED = "the hint shows the mines"
COMPARED_BOARDS = 4  # each of which another trial has played to its end


def hint(subject: Subject, record: Record) -> None:
    dialect, habits = learn(subject), record.habits
    if not dialect.hint:
        record.hindered.setdefault(Rule.WORDING, Rule.HINT)  # which never comes to its question
        raise _none_found(subject, new_game(subject, dialect, 0).open((1, 3)))
    if any(says(HINT, line.prompt or "") for line in set(dialect.open) & set(dialect.hint.move)):
        raise Undetermined("no way to make a move without its hint was found")
    if not dialect.is_fixed:
        _as_the_only_witness(record)
    for board in range(MOST_COUNTED if dialect.is_fixed else 0):
        dealt, is_trusted = counted_deal(subject, board), trusted_picture(subject) is on_a_hint
        if (
            dealt
            and dealt.position.safe_left
            and (board < COMPARED_BOARDS or _is_short(record, dealt) or habits.was_misled)
        ):
            is_proved = is_trusted and not habits.was_misled and not _is_short(record, dealt)
            _expect_the_mines(dealt if is_proved else checked(subject, dealt))
            record.seen[Situation.HINT] += bool(dealt.mines)
        if board >= COMPARED_BOARDS and not is_trusted:
            break
    if sum(line.prompt == dialect.hint.move[-1].prompt for line in dialect.open) > 1:
        raise Undetermined("its prompts are all alike, so no game could be played on after a hint")
    for script in (_hints_between_moves, _with_a_hint_first(habits), _with_a_hint_last):
        match = play(record, Rule.HINT, fit_deal(subject, habits), script, after="a hint")
        record.seen[Situation.AFTER_A_HINT] += len(match.turns) > 1 + match.setbacks


def _none_found(subject: Subject, game: Game) -> Exception:
    """Each word that its source compares an answer with has been tried at each prompt."""
    if says(HINT, game.step.text_since()):
        return Undetermined("it speaks of a hint, but none could be had")
    if not game.dialect.is_assigned and says(f"{HINT}|^$", subject.build.source):
        return Undetermined("no way to a hint was found, but it may have one")
    return game.failure("it offers a hint", "none before or after a guess")


def _as_the_only_witness(record: Record) -> None:
    """Where no seed fixes the boards, every game has taken the hint, to learn its mines."""
    record.seen[Situation.HINT] += record.seen[Situation.WIN] + record.seen[Situation.SAFE_GUESSES]
    early = record.broken.get(Rule.NO_EARLY_WIN)
    if early and re.search(r"with [01] of", early.evidence.expected):
        raise Undetermined("one mine wins, which may be because the hint counts as found")


def _is_short(record: Record, dealt: Deal) -> bool:
    """Such a board is played square by square, since its hint may hide a mine."""
    mines = dealt.turn.subject.assignment.mines
    return len(dealt.mines) != mines and record.is_news(Rule.MINE_COUNT)


def _expect_the_mines(dealt: Deal) -> None:
    start = dealt.start if offers_a_hint(dealt.start) else dealt.turn
    game = take_hint(start, dealt.position.safe()[0])
    if game.dialect.is_assigned and game.step.before:
        expect_it_taken(game.step.before, game.step.typed or "")
    if game.is_over:
        raise game.failure("the game goes on after a hint", "it ends")
    if not dealt.is_whole or (shown := mines_shown(game)) == dealt.mines:
        return
    if not shown:
        _expect_a_list(dealt, game)
        return
    square = min(shown ^ dealt.mines)
    actual = "it hides this one" if square in dealt.mines else "it shows one here, wrongly"
    raise game.failure(EXPECTED, actual, square, dealt.mines)


def _expect_a_list(dealt: Deal, game: Game) -> None:
    text = "\n".join(step.text for step in game.steps)
    old = game.before.step.text_since().split("\n") if game.before else []  # such as labels
    new = "\n".join(line for line in text.split("\n") if line not in old)
    listed = {(int(a), int(b)) for a, b in re.findall(r"(\d+)[^\d\n]{1,12}(\d+)", new)}
    named = {game.dialect.numbering.pair(square) for square in dealt.mines}
    if named <= listed or {pair[::-1] for pair in named} <= listed:
        return
    views = views_of(game)
    is_silent = not views and len(text.strip().split("\n")) == 1
    is_unchanged = bool(views) and all(view == game.view for view in views)
    if is_silent or (is_unchanged and len(listed) < 3):
        raise game.failure(EXPECTED, "it shows none", None, dealt.mines)
    if game.dialect.is_assigned and len(listed) < 3:
        raise game.failure(EXPECTED, "it draws no board like the others", None, dealt.mines)
    raise Undetermined("the mines could not be read off its hint")


def _hints_between_moves(position: Position) -> list[Action]:
    """A second hint must not wipe what has been guessed."""
    safe, mine = position.safe(), position.mines()[:1]
    hints = [Action(Verb.HINT, square) for square in safe[:2]]
    return [hints[0], *opening(safe[2:3]), *flagging(mine), hints[1], *opening(safe[3:4])]


def _with_a_hint_first(habits: Habits) -> Script:
    def script(position: Position) -> list[Action]:
        return [Action(Verb.HINT, position.safe()[0]), *(habits.way or flag_the_mines)(position)]

    return script


def _with_a_hint_last(position: Position) -> list[Action]:
    """The hint may be drawn by code of its own, which can get any digit wrong."""
    return [*all_but_one(position), Action(Verb.HINT, position.safe_order()[-1])]

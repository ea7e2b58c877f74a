"""Trials of the move that says "mine": a flag, or a guess."""

import re
from itertools import islice

from minekit.classroom.checks.counting import fit_deal, fit_deals
from minekit.classroom.player.deals import Deal
from minekit.classroom.player.dialect import Dialect, Flag
from minekit.classroom.player.failures import visible
from minekit.classroom.player.game import Game
from minekit.classroom.player.learning import learn, no_flag_found, speaks_of_flags
from minekit.classroom.player.loop import MOST_SETBACKS, Match, play
from minekit.classroom.player.record import Record
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.offers import LITERAL, compared_in
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import END_WORDS, FLAGS, FLAGS_SET, MINES_LEFT, QUIT, UNFLAG
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import Absent, NotReached, Undetermined
from minekit.classroom.rules.game import Effect
from minekit.classroom.rules.position import flagging
from minekit.classroom.rules.terms import Action, Rule, Situation, Verb

OF_FLAGS = {Situation.REPEATED_FLAG, Situation.WRONG_FLAGS, Situation.BAD_FLAG}
OF_UNFLAGGING = {Situation.UNFLAG, Situation.PASSING_FLAGS}


def _sentences(subject: Subject) -> str:
    """Of its source. A page of help that was never opened may explain a move."""
    return "\n".join(text for _, text in LITERAL.findall(subject.build.source) if " " in text)


def may_have_flags(subject: Subject) -> bool:
    """Where none was found: whether that may be only because it is hard to find."""
    has_actions = any(line.word for line in learn(subject).open)
    is_spoken_of = speaks_of_flags(subject) or says(FLAGS, _sentences(subject))
    was_told = subject.told._replace(program=None, start=None) != Told()
    return has_actions or is_spoken_of or was_told or subject.rules.flags_are_guesses


def flag_of(subject: Subject, record: Record) -> Flag:
    if flag := learn(subject).flag:
        return flag
    if may_have_flags(subject):
        raise no_flag_found(subject)
    record.waived |= OF_FLAGS | OF_UNFLAGGING
    own = " or from its source" if subject.build.source else ""
    raise Absent(f"it speaks of no flags, and no word from its prompts{own}, or usual one, set one")


def flags(subject: Subject, record: Record) -> None:
    flag, scripts = flag_of(subject, record), list(subject.rules.flag_games())
    rule = Rule.MARKS_MINE if subject.rules.flags_are_guesses else Rule.FLAG
    if flag.can_lose:
        record.waived |= OF_UNFLAGGING | {Situation.FLAG_ON_AN_OPEN_SQUARE, Situation.WRONG_FLAGS}
        record.waived.add(Situation.FLAG_ON_A_SAFE_SQUARE)
    for script in scripts[:1] if flag.can_lose else scripts:
        for dealt in islice(fit_deals(subject, record.habits), 2):
            play(record, rule, dealt, script, most_setbacks=MOST_SETBACKS)
    if not flag.can_lose and not flag.undo and not subject.rules.flags_are_guesses:
        _it_stays(subject, record)


def _it_stays(subject: Subject, record: Record) -> None:
    """Not finding a way proves nothing, unless it has no word that we did not understand."""
    dealt = fit_deal(subject, record.habits)
    square = dealt.position.mines()[0]
    once = dealt.start.flag(square)
    again = once.flag(square)
    if square not in again.view or not record.is_news(Rule.FLAG):
        return
    if not again.is_broken and (again.is_over or not _has_no_other_move(subject, again.dialect)):
        raise Undetermined("a second flag leaves the first, and no way to take it back was found")
    record.waived |= OF_UNFLAGGING
    is_miscounted = _mines_left(again) not in (None, _mines_left(once))
    record.habits.keeps_flags = not again.is_broken and not is_miscounted
    actual = f"{visible(again.shows(square))}, and it takes no other move that could lift it"
    raise again.failure(Effect.UNFLAGS.value, actual, square, dealt.mines)


def _has_no_other_move(subject: Subject, dialect: Dialect) -> bool:
    if dialect.is_assigned:
        return True
    assert dialect.flag
    lines = dialect.set_up + dialect.first + dialect.open + dialect.flag.move
    known = {line.word.lower() for line in lines} | {word.lower() for word in END_WORDS}
    known |= {dialect.drawing.covered.lower(), dialect.flag.symbol.lower()}
    words = [word.lower() for word in compared_in(subject.build.source) if word.isalpha()]
    others = [word for word in words if word not in known and not says(QUIT, word)]
    commands = [word for word in others if len(word) > 1 or word in "urd"]
    return bool(subject.build.source) and not commands and not says(UNFLAG, _sentences(subject))


def counter(subject: Subject, record: Record) -> None:
    flag_of(subject, record)
    dealt = fit_deal(subject, record.habits)
    mines = dealt.position.mines()[:3]
    match = Match(dealt, record.habits).play([*flagging(mines), Action(Verb.UNFLAG, mines[-1])])
    if match.differences or record.habits.promised_count not in (None, len(dealt.mines)):
        raise NotReached("its flags could not be set")
    for turn in match.turns:
        _expect_the_count(dealt, turn.game, len(turn.after.flags))
    record.said[Rule.COUNTER] = "each flag on a mine leaves one mine fewer"


def _mines_left(game: Game) -> str | None:
    """As it says after its last move."""
    said = [a or b for a, b in re.findall(MINES_LEFT, "\n".join(game.said), re.IGNORECASE)]
    return said[-1] if said else None


def _expect_the_count(dealt: Deal, game: Game, flags: int) -> None:
    text, left, said = "\n".join(game.said), len(dealt.mines) - flags, _mines_left(game)
    if said != str(left) and (said or flags or game.dialect.is_assigned):
        actual = f"it says {said}" if said else "it does not say"
        raise game.failure(f'"there are {left} mines left"', actual, game.square)
    for number in re.findall(FLAGS_SET, text, re.IGNORECASE):
        if int(number) != flags:
            raise game.failure(f"it counts {flags} flags", f"it says {number}", game.square)

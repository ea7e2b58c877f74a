"""Checks of the move that says "mine": a flag, or a guess."""

import re
from dataclasses import replace

from minekit.classroom.checks.check import check
from minekit.classroom.checks.counting import full_deal
from minekit.classroom.checks.scripts import safe_order, unflag
from minekit.classroom.player.deals import Deal
from minekit.classroom.player.dialect import Flag
from minekit.classroom.player.failures import visible
from minekit.classroom.player.game import Action, Game, Verb
from minekit.classroom.player.learning import learn, no_flag_found, speaks_of_flags
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.offers import LITERAL
from minekit.classroom.reading.text import says
from minekit.classroom.reading.words import FLAGS, MINES_LEFT
from minekit.classroom.results.verdicts import Absent, Undetermined
from minekit.model import Square


def may_have_flags(subject: Subject) -> bool:
    """Where none was found: whether that can be taken to mean that there is none."""
    has_actions = any(line.word for line in learn(subject).open)
    # A page of help that was never opened may explain them.
    sentences = [text for _, text in LITERAL.findall(subject.build.source) if " " in text]
    is_spoken_of = speaks_of_flags(subject) or says(FLAGS, "\n".join(sentences))
    return has_actions or is_spoken_of or subject.told.flag is not None


def _flag_of(subject: Subject) -> Flag:
    if flag := learn(subject).flag:
        return flag
    if subject.is_a_guess_game or may_have_flags(subject):
        raise no_flag_found(subject)
    own = " or from its source" if subject.build.source else ""
    raise Absent(f"it speaks of no flags, and no word from its prompts{own}, or usual one, set one")


@check("flag", flag="A flag can be set and removed, and changes no open square.")
def flag_(subject: Subject) -> str:
    flag, dealt = _flag_of(subject), full_deal(subject)
    if flag.can_lose:
        _expect_unchanged(dealt, dealt.start.flag(dealt.mine()), dealt.mine())
        return f"{visible(flag.symbol)} marks a mine, and loses on a safe square"
    digit, *_, last = dealt.safe()
    zeros = [square for square in dealt.safe() if not dealt.layout.count(square)]
    for square in [dealt.mine(), digit, last, *zeros[:1]]:
        flagged = dealt.start.flag(square)
        _expect_unchanged(dealt, flagged, square)
        if flagged.drew and square not in flagged.view:
            raise dealt.failure(flagged, "a flag can be set here", "it stays covered", square)
        _expect_unchanged(dealt, _taken_back(subject, dealt, flagged), None)
    # Beside a flood, a square that a flag has covered may be opened again at once.
    later = replace(dealt, start=dealt.start.open(safe_order(dealt)[-1]))
    for each in (dealt,) if later.start.is_over else (dealt, later):
        for square in each.start.opened & {each.start.square, min(each.start.opened)}:
            _expect_unchanged(each, each.start.flag(square), None)
    return f"{visible(flag.symbol)} can be set and removed, and changes no open square"


def _taken_back(subject: Subject, dealt: Deal, flagged: Game) -> Game:
    square = flagged.square
    if move := unflag(subject):
        return flagged.play(move, Action(Verb.UNFLAG, square))
    again = flagged.flag(square)
    actual = f"{visible(again.shows(square))}, and no other word removes it"
    raise dealt.failure(again, "the flag can be taken back", actual, square)


def _expect_unchanged(dealt: Deal, game: Game, but: Square | None) -> None:
    if game.is_broken:
        raise dealt.failure(game, "a flag does no harm", "", game.square)
    for square in sorted((game.view.keys() | dealt.start.view.keys()) - {but}):
        if game.shows(square) != (before := dealt.start.shows(square)):
            expected = f"{visible(before)}, as before the flag"
            raise dealt.failure(game, expected, visible(game.shows(square)), square)


@check("marks-mine", guess="A mine that is guessed is shown.")
def shows_mine(subject: Subject) -> str:
    _flag_of(subject)
    dealt = full_deal(subject)
    game, flagged = dealt.start, 0
    for square in sorted(dealt.mines):
        game = game.flag(square)
        if game.is_over or not game.drew:
            break
        if square not in game.view or square in game.opened:
            raise dealt.failure(game, "a mark such as B", visible(game.shows(square)), square)
        flagged += 1
    if not flagged:
        raise Undetermined("no board was seen after a guessed mine")
    return f"{flagged} guessed mines were shown"


@check(
    "counter",
    flag="It says how many mines are left, and a flag on a mine makes that one fewer.",
    points=0,
    assigned=("flag",),
)
def counter(subject: Subject) -> str:
    _flag_of(subject)
    dealt = full_deal(subject)
    game = dealt.start
    for flags, square in enumerate(sorted(dealt.mines)[:2], 1):
        game, left = game.flag(square), len(dealt.mines) - flags
        said = [a or b for a, b in re.findall(MINES_LEFT, "\n".join(game.said), re.IGNORECASE)]
        if said[-1:] != [str(left)]:
            actual = f"it says {said[-1]}" if said else "it does not say"
            raise dealt.failure(game, f'"there are {left} mines left"', actual, square)
    return "each flag on a mine leaves one mine fewer"

"""Whole games that several checks draw on, and what the rules make of them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from minekit.classroom.checks.counting import full_deal, full_deals
from minekit.classroom.player.deals import Deal, read_deal
from minekit.classroom.player.endings import Outcome, Words, outcome, sayings, unusual, words_of
from minekit.classroom.player.flags import find_unflag
from minekit.classroom.player.game import Action, Game, Verb
from minekit.classroom.player.learning import learn, no_flag_found
from minekit.classroom.player.moves import Move
from minekit.classroom.player.subject import Subject, fact
from minekit.classroom.reading.last_words import verdicts_in
from minekit.flag_game import count
from minekit.model import FlagModel, Layout, Square

Script = Callable[[Deal], list[Action]]
PLAYED_BOARDS, MIXED_BOARDS = 5, 4


class Play(NamedTuple):
    """Right moves, up to the end of the game or of the moves."""

    deal: Deal
    end: Game
    outcome: Outcome
    safe_left: int  # squares that the last move cannot have opened
    flagged: frozenset[Square]
    flags_win: bool  # whether this program's rule is that marking every mine is enough

    @property
    def is_early(self) -> bool:
        """Whether no rule could call it won: neither every safe square, nor every mine."""
        return self.safe_left > 0 and not (self.flags_win and self.flagged == self.deal.mines)

    @property
    def progress(self) -> str:
        found = len(self.flagged & self.deal.mines)
        mines = f"{found} of {len(self.deal.mines)} mines marked"
        return f"{mines} and {count(self.safe_left, 'safe square')} covered"


def play(subject: Subject, dealt: Deal, actions: Iterable[Action]) -> Play:
    return judged(subject, dealt, _end_of(subject, dealt.start, actions))


def _end_of(subject: Subject, game: Game, actions: Iterable[Action]) -> Game:
    for action in actions:
        if outcome(subject, game) is not Outcome.GOES_ON:
            break
        game = act(subject, game, action) or game
    return game


def act(subject: Subject, game: Game, action: Action) -> Game | None:
    """None if there is nothing to do, as when a flood has opened the square."""
    verb, square = action
    if verb is Verb.FLAG:
        return None if square in game.opened else game.flag(square)
    if verb is Verb.UNFLAG:
        move = unflag(subject)
        is_marked = square in game.view and square not in game.opened
        return game.play(move, action) if move and is_marked else None
    is_due = (square in game.opened) == (verb is Verb.REPEAT)
    return game.open(square) if is_due else None


def judged(subject: Subject, dealt: Deal, end: Game) -> Play:
    flagged: set[Square] = set()
    left = set(dealt.layout.safe) - dealt.unsure
    for verb, square in reversed(list(end.actions())):
        if verb is Verb.FLAG:
            flagged.add(square)
        elif verb is Verb.UNFLAG:
            flagged.discard(square)
        elif verb is Verb.OPEN:
            left.discard(square)
    left -= _opened(subject, dealt, end, flagged)
    flags_win = subject.is_a_guess_game or (bool(flagged) and _flags_alone_win(subject))
    return Play(dealt, end, outcome(subject, end), len(left), frozenset(flagged), flags_win)


@fact
def _flags_alone_win(subject: Subject) -> bool:
    """It may look for the win only at the next move."""
    dealt = full_deal(subject)
    end = _end_of(subject, dealt.start, flag_the_mines(dealt) + clear(dealt)[-1:])
    return outcome(subject, end) is not Outcome.GOES_ON


def _opened(subject: Subject, dealt: Deal, end: Game, flagged: set[Square]) -> set[Square]:
    """The last board may show everything, so the last move is made on the model instead."""
    if not end.is_over or not end.before or not end.action:
        return set(end.opened)
    if end.action.verb in (Verb.FLAG, Verb.UNFLAG):
        return set(end.before.opened)
    if _flooding(subject) is None:
        return {*end.before.opened, end.square}
    if _flooding(subject) == "too far":
        return set(end.opened if end.drew and end.view else dealt.layout.safe)
    return by_the_rules(dealt.layout, end, flagged & dealt.mines)


def by_the_rules(layout: Layout, game: Game, flags: Iterable[Square] = ()) -> set[Square]:
    """The squares that are open in the model, once it has opened this game's last square."""
    assert game.before
    model = FlagModel(layout)
    model.opened, model.flags = set(game.before.opened), list(flags)
    with suppress(ValueError):  # a repeat that does nothing
        model.guess(*game.square, is_mine=False)
    return model.opened


@fact
def _flooding(subject: Subject) -> str | None:
    found = None
    for dealt in filter(None, (read_deal(subject, board) for board in range(PLAYED_BOARDS))):
        for game in (dealt.start, *dealt.moves):
            opened = game.changed.keys() & game.opened
            if not game.is_over and len(opened) > 1 and game.before:
                if game is not dealt.start and opened - by_the_rules(dealt.layout, game):
                    return "too far"
                found = "by the rules"
    return found


def floods(subject: Subject) -> bool:
    return _flooding(subject) is not None


@fact
def unflag(subject: Subject) -> Move | None:
    flag = learn(subject).flag
    if not flag or flag.can_lose or subject.is_a_guess_game:
        return None
    dealt = full_deal(subject)
    return find_unflag(subject, dealt.start.flag(dealt.mine()))


# ---- Ways to win ----


def safe_order(dealt: Deal) -> list[Square]:
    """The zeros first. Last come the numbers that no flood can reach."""
    layout = dealt.layout

    def rank(square: Square) -> tuple[bool, bool]:
        near = [other for other in (square, *layout.around(square)) if other not in layout.mines]
        return all(map(layout.count, near)), layout.count(square) > 0

    return sorted(dealt.safe(), key=rank)


def clear(dealt: Deal) -> list[Action]:
    return [Action(Verb.OPEN, square) for square in safe_order(dealt)]


def flag_the_mines(dealt: Deal) -> list[Action]:
    """Those at the edge come first, so that a crash there is not taken for a missing win."""
    mines = sorted(dealt.mines, key=lambda square: (len(dealt.layout.around(square)), square))
    return [Action(Verb.FLAG, square) for square in mines]


def clear_and_flag(dealt: Deal) -> list[Action]:
    return clear(dealt) + flag_the_mines(dealt)


def flag_and_clear(dealt: Deal) -> list[Action]:
    return flag_the_mines(dealt) + clear(dealt)


@fact
def best_script(subject: Subject) -> Script:
    """The first way of playing well that ends a game."""
    scripts: list[Script] = [clear, clear_and_flag, flag_and_clear]
    if subject.is_a_guess_game:
        scripts = [flag_the_mines, clear_and_flag]
    if not learn(subject).flag:
        if subject.is_a_guess_game:
            raise no_flag_found(subject)
        return clear
    for script in scripts:
        dealt = full_deal(subject)
        if play(subject, dealt, script(dealt)).outcome is not Outcome.GOES_ON:
            return script
    return scripts[1]


@fact
def plays(subject: Subject) -> list[Play]:
    script = best_script(subject)
    return [play(subject, dealt, script(dealt)) for dealt in full_deals(subject, PLAYED_BOARDS)]


@fact
def mixed_plays(subject: Subject) -> list[Play]:
    """Seeded games of right moves in any order, with repeats and with flags that come and go."""
    deals = enumerate(full_deals(subject, MIXED_BOARDS))
    return [play(subject, dealt, _mixed(subject, dealt, number)) for number, dealt in deals]


def _mixed(subject: Subject, dealt: Deal, number: int) -> Iterator[Action]:
    dice, squares = subject.dice(f"mixed {number}"), dealt.layout.squares
    for square in dice.sample(squares, len(squares)):
        if square in dealt.mines:
            if dealt.start.dialect.flag and (
                best_script(subject) is not clear or dice.random() < 0.5
            ):
                yield Action(Verb.FLAG, square)
            continue
        if unflag(subject) and dice.random() < 0.15:
            yield from (Action(Verb.FLAG, square), Action(Verb.UNFLAG, square))
        yield Action(Verb.OPEN, square)
        if number % 2 and dice.random() < 0.15:
            yield Action(Verb.REPEAT, square)


# ---- Endings ----


@fact
def _words_of_a_win(subject: Subject) -> tuple[Words, Words]:
    """What every win says and no loss does; and what only a loss says."""
    known = sayings(subject)
    said = [frozenset(each.end.said) for each in plays(subject) if each.outcome is Outcome.WON]
    if not said:
        return frozenset(), known.lost
    won = frozenset.intersection(*map(words_of, said)) - known.lost - known.usual
    if not won:  # only a score differs
        others = {line for game in known.losses for line in game.said}
        others |= {line for game in known.losses if game.before for line in game.before.said}
        won = frozenset.intersection(*said) - others
    return won, known.lost - words_of(frozenset().union(*said))


def says_won(subject: Subject, game: Game) -> bool:
    """For a move that might rightly lose, or be refused: it takes the very words of a win."""
    if _words_of_a_win(subject)[0] & {*game.said, *words_of(game.said)}:
        return True
    new = "\n".join(unusual(subject, game) - sayings(subject).lost)
    return game.is_over and not game.is_mid_move and verdicts_in(new, plainly=True) == (True, False)


def is_won(subject: Subject, game: Game) -> bool:
    return says_won(subject, game) and not _words_of_a_win(subject)[1] & words_of(game.said)


def lost_game(subject: Subject) -> Play | None:
    """After some progress, so that a count which is kept for the next game would show."""
    flag = learn(subject).flag
    for verb in (Verb.FLAG, Verb.OPEN) if flag and flag.can_lose else (Verb.OPEN,):
        dealt = with_progress(subject)
        wrong = dealt.safe()[0] if verb is Verb.FLAG else dealt.mine()
        end = act(subject, dealt.start, Action(verb, wrong))
        if end and end.is_over and not end.is_mid_move:
            return judged(subject, dealt, end)
    return None


def with_progress(subject: Subject) -> Deal:
    """In the guess game, a deal with one mine guessed."""
    dealt = full_deal(subject)
    if not (subject.is_a_guess_game and dealt.start.dialect.flag):
        return dealt
    game = dealt.start.flag(min(dealt.mines - {dealt.mine()} or dealt.mines))
    return full_deal(subject) if game.is_over else replace(dealt, start=game)


def won_game(subject: Subject) -> Play | None:
    dealt = full_deal(subject)
    found = play(subject, dealt, best_script(subject)(dealt))
    return found if found.outcome is Outcome.WON and found.end.is_over else None

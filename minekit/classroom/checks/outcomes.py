"""Checks of winning and losing."""

from collections.abc import Callable, Iterator
from functools import partial

from minekit.classroom.checks import scripts
from minekit.classroom.checks.check import check, try_each
from minekit.classroom.checks.counting import full_count, full_deal, full_deals
from minekit.classroom.checks.flags import may_have_flags
from minekit.classroom.checks.scripts import Play, act, is_won, play, plays, safe_order, says_won
from minekit.classroom.player.deals import Deal, read_deal
from minekit.classroom.player.endings import Outcome, outcome, sayings, unusual
from minekit.classroom.player.game import Action, Game, Verb
from minekit.classroom.player.learning import learn, no_flag_found
from minekit.classroom.player.search import vocabulary
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.last_words import verdicts_in
from minekit.classroom.results.verdicts import Undetermined
from minekit.flag_game import CHANCES

LAST_SQUARES = 3  # on a board, that are each left as the last safe one
FLOODED_BOARDS = 30  # a flood that miscounts does so only now and then
MOST_CLAIMS = 30  # words that are tried on a cleared board that has not won


@check(
    "win",
    guess="Guessing every mine wins.",
    flag="Clearing the board wins, with the mines flagged if the program wants that.",
)
def win(subject: Subject) -> str:
    """A win that comes too soon is the fault of no-early-win alone."""
    script = scripts.best_script(subject)
    how = "clearing the board" if script is scripts.clear else "clearing it and flagging the mines"
    games = plays(subject)
    if subject.is_a_guess_game:
        deals = full_deals(subject, scripts.PLAYED_BOARDS)
        games = [play(subject, dealt, scripts.flag_the_mines(dealt)) for dealt in deals]
        how = "guessing every mine"
    elif script is not scripts.clear and not any(each.outcome is Outcome.WON for each in games):
        how = "clearing the board, with or without flags,"
    judged = [each for each in games if each.outcome is Outcome.WON or not each.is_early]
    if not judged:
        raise Undetermined(f"with {games[0].progress}, {games[0].outcome.value}")
    try_each(partial(_expect_a_win, subject, each, how) for each in judged)
    return f"{how} won each of {len(judged)} games"


def _expect_a_win(subject: Subject, found: Play, how: str) -> None:
    if found.outcome is Outcome.WON:
        return
    if found.outcome is Outcome.UNCLEAR:
        raise Undetermined("its win and its loss end alike; a message for each would settle it")
    if found.outcome is Outcome.GOES_ON and not learn(subject).flag and may_have_flags(subject):
        raise no_flag_found(subject)
    is_short = len(found.deal.mines) != full_count(subject)
    if is_short and (subject.is_a_guess_game or found.outcome is not Outcome.GOES_ON):
        raise Undetermined(f"no board with {full_count(subject)} mines was dealt")
    if found.outcome is Outcome.GOES_ON and (word := _claim(subject, found)):
        raise Undetermined(f'a cleared board wins only when "{word}" is typed; is that a win?')
    raise found.deal.failure(found.end, f"{how} wins", found.outcome.value)


def _claim(subject: Subject, found: Play) -> str | None:
    """A word such as "done" that wins a finished game. Unlike "quit", it ends no other game."""
    if subject.is_a_guess_game:  # its assignment says when the game must end
        return None
    finished, begun = found.end, found.deal.start.open(safe_order(found.deal)[-1])
    for word in vocabulary(subject, finished.step, [])[:MOST_CLAIMS]:
        wins = outcome(subject, finished.after(finished.step.type(word))) is Outcome.WON
        if wins and outcome(subject, begun.after(begun.step.type(word))) is Outcome.GOES_ON:
            return word
    return None


@check(
    "no-early-win",
    guess="All mines but one, a repeated guess, or safe guesses do not win.",
    flag="A repeated square or flag, wrong flags, or one safe square left does not win.",
    timeouts=4,
)
def no_early_win(subject: Subject) -> str:
    trials: list[Callable[[], None]] = [partial(_right_moves, subject)]
    trials += [partial(_useless_moves, subject, named) for named in _useless_scripts(subject)]
    try_each([*trials, partial(_mixed_moves, subject)])
    if subject.is_a_guess_game:
        return "all mines but one, one square over and over, and safe guesses do not win"
    flags = ", a repeated flag, wrong flags" if learn(subject).flag else ""
    return f"a repeated square{flags} and one safe square left do not win"


def _right_moves(subject: Subject) -> None:
    games = list(plays(subject))
    if subject.is_a_guess_game:
        deals = full_deals(subject, FLOODED_BOARDS if scripts.floods(subject) else 2)
        games += [play(subject, dealt, scripts.clear(dealt)) for dealt in deals]
    try_each(partial(_expect_no_early_end, subject, each) for each in games)


def _expect_no_early_end(subject: Subject, found: Play) -> None:
    """A crash or a loss on a right move is for another check to judge."""
    if not found.is_early or len(found.deal.mines) < full_count(subject):
        return
    if found.outcome is Outcome.WON:
        expected = f"the game goes on, with {found.progress}"
        raise found.deal.failure(found.end, expected, found.outcome.value, found.end.square)
    if found.outcome in (Outcome.SILENT, Outcome.UNCLEAR):
        name = found.end.name(found.end.square)
        raise Undetermined(f"after a right move at {name}, {found.outcome.value}")


def _mixed_moves(subject: Subject) -> None:
    for found in scripts.mixed_plays(subject):
        if is_won(subject, found.end):
            _expect_no_early_end(subject, found._replace(outcome=Outcome.WON))


def _useless_scripts(subject: Subject) -> Iterator[tuple[str, scripts.Script]]:
    """Moves that bring no sound game nearer to its end, each with its name."""
    flag = learn(subject).flag
    yield "one square opened over and over", partial(_over_and_over, Verb.REPEAT, False)
    if flag:
        yield "one mine marked over and over", partial(_over_and_over, Verb.FLAG, True)
    if flag and not flag.can_lose and not subject.is_a_guess_game:
        yield "one safe square flagged over and over", partial(_over_and_over, Verb.FLAG, False)
        yield "one flag that comes and goes", _coming_and_going
        for number in range(6):
            yield "flags that are not all on mines", partial(_wrong_flags, number)
        yield "the mines and all safe squares but one", _all_but_one


def _over_and_over(verb: Verb, on_a_mine: bool, dealt: Deal) -> list[Action]:
    square = dealt.mine() if on_a_mine else dealt.safe()[0]
    first = [Action(Verb.OPEN, square)] if verb is Verb.REPEAT else []
    return first + [Action(verb, square)] * (len(dealt.layout.squares) + 1)


def _coming_and_going(dealt: Deal) -> list[Action]:
    both = [Action(Verb.FLAG, dealt.mine()), Action(Verb.UNFLAG, dealt.mine())]
    return both * (len(dealt.mines) + 1)


def _all_but_one(dealt: Deal) -> list[Action]:
    return scripts.clear(dealt)[:-1] + scripts.flag_the_mines(dealt)


def _wrong_flags(number: int, dealt: Deal) -> list[Action]:
    *others, wrong = safe_order(dealt)  # which is beyond floods, if any square is
    mines, rest = sorted(dealt.mines), [Action(Verb.OPEN, square) for square in others]
    flags, opens = [
        (others[: len(mines)], []),
        ([wrong, *mines[1:]], []),
        ([wrong, *mines], []),
        ([*others, wrong, *mines], []),
        ([wrong], rest),
        ([wrong, *mines[1:]], rest),
    ][number]
    return [Action(Verb.FLAG, square) for square in flags] + opens


def _useless_moves(subject: Subject, named: tuple[str, scripts.Script]) -> None:
    (name, script), dealt = named, full_deal(subject)
    game = dealt.start
    for action in script(dealt):
        game = act(subject, game, action) or game
        if is_won(subject, game):
            found = scripts.judged(subject, dealt, game)
            if found.is_early and len(dealt.mines) >= full_count(subject):
                raise dealt.failure(game, f"no win from {name}", Outcome.WON.value, game.square)
        is_refused = action.verb is Verb.FLAG and action.square not in game.view
        if game.is_over or (is_refused and "flags" in name):
            return


@check(
    "lose",
    guess="Both kinds of wrong guess lose, in capitals too.",
    flag="A mine loses, even when one safe square is left.",
)
def lose(subject: Subject) -> str:
    if subject.is_a_guess_game:
        if not learn(subject).flag:
            raise no_flag_found(subject)
        kinds = [(verb, case) for case in (str, str.upper) for verb in (Verb.FLAG, Verb.OPEN)]
        try_each(partial(_guess_wrongly, subject, *kind) for kind in kinds)
        return "both kinds of wrong guess lose"
    mines = 0
    for dealt in filter(None, (read_deal(subject, board) for board in range(2))):
        for mine in sorted(dealt.mines - dealt.start.view.keys()):
            _expect_a_loss(subject, dealt, dealt.start.open(mine), "a mine")
            mines += 1
    late = sum(_with_one_square_left(subject, dealt) for dealt in full_deals(subject, 3))
    if late:
        return f"each of {mines + late} mines lost, {late} of them with one safe square left"
    return f"each of {mines} mines lost"


def _guess_wrongly(subject: Subject, verb: Verb, case: Callable[[str], str]) -> None:
    """A capital may be refused. But if it is taken, it must count."""
    dealt = scripts.with_progress(subject)
    dialect = dealt.start.dialect
    assert dialect.flag
    move, other, square = dialect.open, dialect.flag.move, dealt.mine()
    what = "calling a mine safe"
    if verb is Verb.FLAG:
        move, other, square, what = other, move, dealt.safe()[0], "calling a safe square a mine"
    shared = {(index, line.word) for index, line in enumerate(other)}
    typed = tuple(
        line if (index, line.word) in shared else line._replace(word=case(line.word))
        for index, line in enumerate(move)
    )
    if case is str.upper and typed == move:
        return
    game = dealt.start.play(typed, Action(verb, square))
    if case is str.upper:
        is_refused = not game.is_over and square not in game.changed and unusual(subject, game)
        if is_refused or game.is_broken or (game.is_over and game.is_mid_move):
            return
        what += " in capitals"
    _expect_a_loss(subject, dealt, game, what)


def _expect_a_loss(subject: Subject, dealt: Deal, game: Game, what: str) -> None:
    new = "\n".join(sorted(unusual(subject, game)))
    won, lost = verdicts_in(new, plainly=True)[0], verdicts_in(new)[1]
    if not game.is_over and (lost or (sayings(subject).losses and not subject.is_a_guess_game)):
        raise Undetermined("after a wrong move it asks for another; it may give several lives")
    if not game.is_over:
        raise dealt.failure(game, f"{what} loses", Outcome.GOES_ON.value, game.square)
    if game.is_broken and not lost:
        raise dealt.failure(game, f"{what} loses", "", game.square)
    if says_won(subject, game) or (won and lost):
        actual = Outcome.WON.value if is_won(subject, game) else "it says both won and lost"
        raise dealt.failure(game, f"{what} loses", actual, game.square)
    if won:
        raise Undetermined("a wrong move ends the game, but it speaks of a win")


def _with_one_square_left(subject: Subject, dealt: Deal) -> int:
    """A mine that counts as opened wins here, and so does one that opens the square beside it."""
    order, tried = scripts.clear(dealt), 0
    for last in order[-LAST_SQUARES:]:
        game = play(subject, dealt, [action for action in order if action != last]).end
        beside = [s for s in dealt.layout.around(last.square) if s in dealt.mines]
        for mine in beside[:2] if not game.is_over and last.square not in game.view else ():
            _expect_a_loss(subject, dealt, game.open(mine), "with one safe square left, a mine")
            tried += 1
    return tried


@check(
    "three-chances",
    flag="Until a square is open, a mine only costs one of three chances.",
    points=0,
    assigned=("flag",),
)
def three_chances(subject: Subject) -> str:
    dealt = full_deal(subject)
    game = dealt.start.before
    assert game
    for count, mine in enumerate(sorted(dealt.mines)[:CHANCES], 1):
        game = game.play(game.dialect.first, Action(Verb.OPEN, mine))
        if mine in game.opened and not game.is_over:
            return "its first move is never a mine"
        if game.is_over != (count == CHANCES):
            expected = f"until a square is open, it takes {CHANCES} mines to lose"
            actual = f"after mine number {count}, the game {'ends' if game.is_over else 'goes on'}"
            raise dealt.failure(game, expected, actual, mine)
    return "the third mine loses, and no earlier one"

"""One game on another program and on the port, with the same mines and moves, side by side."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from textwrap import wrap

import boardgame
from boardgame import Square
from minekit.classroom.guess.checks.invalid_input import LETTERS
from minekit.classroom.guess.evidence import name_of
from minekit.classroom.guess.examiner import Examiner, Limits
from minekit.classroom.guess.game import MOVE, Game, Outcome
from minekit.classroom.guess.trials import Trials
from minekit.classroom.reading.boards import is_row
from minekit.classroom.reading.prompts import Kind
from minekit.classroom.running.submission import Program, python_command
from minekit.messages import printable

SAME, WORDING, BEHAVIOUR = " ", "~", "!"
WIDTH = 50


@dataclass
class Step:
    title: str
    screen: list[str]
    result: str  # what happened, in words that do not depend on the program's own
    board: dict[Square, str]  # likewise in the port's symbols; empty if it cannot be compared


def compare(trials: Trials) -> list[tuple[Step, Step]]:
    """The program's steps, each with the port's."""
    pairs = _play_both(trials, invalid=True)
    if pairs[-1][0].title == "an invalid answer":  # it did not survive, so show the rest without
        pairs += _play_both(trials, invalid=False)
    return pairs


def _play_both(trials: Trials, invalid: bool) -> list[tuple[Step, Step]]:
    seed = trials.examiner.limits.seed
    game = trials.deal() if seed is None else trials.examiner.peek(seed)
    numbered = [square for square in game.safe_squares() if game.count(square)]
    safe = dict.fromkeys([numbered[0], min(numbered), max(numbered)])  # one inside, two at the edge
    moves = [*((square, False) for square in safe), *((mine, True) for mine in sorted(game.mines))]
    theirs = _play(game, moves, invalid)
    port = _port_with_mines_of(game, trials.examiner.program.scratch)
    try:
        return list(zip(theirs, _play(port.peek(), moves, invalid), strict=False))
    finally:
        port.close()


def _port_with_mines_of(game: Game, scratch: Path) -> Examiner:
    rows, columns = game.squares()[-1]
    layout = [
        ["*" if (r, c) in game.mines else "." for c in range(columns + 1)] for r in range(rows + 1)
    ]
    file = scratch / "board.txt"
    file.write_text("\n".join(map("".join, layout)))
    port = Path(boardgame.__file__).with_name("minesweeper.py")
    return Examiner(
        Program(lambda _: python_command(port, None, "--board", str(file)), scratch), Limits()
    )


def _play(game: Game, moves: list[tuple[Square, bool]], invalid: bool) -> list[Step]:
    outcome = Outcome.GOES_ON if game.at(*MOVE) else game.advance()
    steps = [_step(game, 0, "the start and a hint", outcome.value)]
    if invalid and outcome is Outcome.GOES_ON:
        start, asked = len(game.exchanges), game.prompt
        game.type(game.coordinates(LETTERS, LETTERS), may_complain=True)
        if game.at(Kind.ROW, Kind.COLUMN) and asked and not game.at(asked.kind):
            game.type(game.coordinates(2, 2), may_complain=True)  # it objects after both
        outcome = game.advance()
        steps.append(_step(game, start, "an invalid answer", outcome.value))
    for square, is_mine in moves:
        if outcome is not Outcome.GOES_ON:
            return steps
        start = len(game.exchanges)
        outcome = game.move(square, is_mine)
        title = f"{name_of(square)}: {'a mine' if is_mine else 'no mine'}"
        steps.append(_step(game, start, title, outcome.value, outcome is Outcome.GOES_ON))
    if game.at(Kind.PLAY, Kind.GO_ON):
        start = len(game.exchanges)
        game.answer(False)
        if game.at(Kind.PAUSE):
            game.type("")
        steps.append(_step(game, start, "no replay", (game.breakdown() or game.state).value))
    return steps


def _step(game: Game, start: int, title: str, result: str, with_board: bool = False) -> Step:
    """The screen as a player would have seen it, from the prompt at `start` to the last one."""
    text = "".join(
        ("" if exchange.typed is None else exchange.typed + "\n") + exchange.text
        for exchange in game.exchanges[start:]
    )
    prompt = game.exchanges[start - 1].text.rpartition("\n")[2] if start else ""
    lines = (prompt + text).split("\n")[: -1 if game.prompt else None]
    screen = [printable(line.expandtabs(4).rstrip()) for line in lines if line.strip()]
    shown = game.shown() if with_board and game.drew_since(start) else set()
    board = {square: game.view[square] if game.view[square].isdigit() else "B" for square in shown}
    return Step(title, screen[:80], result, board)


def difference(theirs: Step, ours: Step) -> tuple[str, str]:
    """The kind of difference between two steps, and for behaviour what it is."""
    if theirs.result != ours.result:
        return BEHAVIOUR, f"{theirs.result}, but in the port {ours.result}"
    for square in sorted(theirs.board | ours.board):
        shown, expected = theirs.board.get(square, "-"), ours.board.get(square, "-")
        if shown != expected:
            return BEHAVIOUR, f"{name_of(square)} shows {shown}, but in the port {expected}"
    return (SAME, "") if theirs.screen == ours.screen else (WORDING, "")


def side_by_side(name: str, pairs: list[tuple[Step, Step]]) -> str:
    lines, kinds, said = _columns(printable(name), SAME, "the port"), [], set()
    for theirs, ours in pairs:
        kind, what = difference(theirs, ours)
        label = {SAME: "", WORDING: " ~ wording", BEHAVIOUR: f" ! behaviour: {what}"}[kind]
        lines += ["", f"== {theirs.title}{label}", *_aligned(theirs.screen, ours.screen, kind)]
        kinds.append(kind)
        said.add(what)
    lines += ["", "That was one game; `minekit check` plays many."]
    if set(kinds) == {SAME}:
        return "\n".join([*lines, "No difference."])
    counts = f"{kinds.count(BEHAVIOUR)} differ in behaviour (!)"
    counts += f" and {kinds.count(WORDING)} only in wording (~)"
    return "\n".join(
        [
            *lines,
            f"Of {len(pairs)} steps, {counts}.",
            *(f"! {what}" for what in sorted(said) if what),
        ]
    )


def _aligned(left: list[str], right: list[str], kind: str) -> list[str]:
    """Rows of a board are set beside each other, however they are drawn."""
    lines, keys = [], [["" if is_row(line) else line for line in side] for side in (left, right)]
    for _, a, b, c, d in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        for one, other in zip_longest(left[a:b], right[c:d], fillvalue=""):
            lines += _columns(one, SAME if one == other else kind, other)
    return lines


def _columns(left: str, sign: str, right: str) -> list[str]:
    rows = zip_longest(wrap(left[:400], WIDTH), wrap(right, WIDTH), fillvalue="")
    return [f"{one:{WIDTH}} {sign} {other}".rstrip() for one, other in rows]

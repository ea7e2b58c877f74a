"""`minekit solve`, `minekit generate` and `minekit autoplay`."""

import multiprocessing
import random
import re
import signal
import sys
from argparse import Namespace
from functools import partial
from math import sqrt

from boardgame import SIZE, Boardgame, Square
from minekit.cli.arguments import apply_level, settle_size
from minekit.cli.console import tell
from minekit.formats.layouts import layout_of
from minekit.formats.position_file import read_position
from minekit.formats.text_file import FileError
from minekit.java_random import INT_MAX, JavaRandom
from minekit.limits import Size
from minekit.messages import UsageError, quoted
from minekit.play.fair import check_fair, fair_mines
from minekit.solver import ImpossiblePosition, TooHard, probabilities
from minekit.solver.advice import advise
from minekit.solver.bot import wins
from minekit.solver.english import explain, percent
from minekit.solver.grid import bit, grid_of

Z_95 = 1.96


def solve(options: Namespace) -> int:
    name, view, mines, rules, notice = read_position(options.file, options.mines)
    rules = options.rules or rules
    try:
        print(_percentages(view, mines))
        advice = advise(view, mines, may_call_mines=rules == "guess")
    except ImpossiblePosition as cause:
        remark = _about_dots(view, mines)
        raise FileError(name, f"this position is impossible: {cause}{remark}") from None
    print(explain(advice, rules) if advice else "No move is left.")
    if notice:
        tell(notice)
    return 0


def _about_dots(view: list[str], mines: int) -> str:
    try:
        _percentages([row.replace(".", "-") for row in view], mines)
    except ImpossiblePosition:
        return ""
    return ". Each . was taken as open; if it is covered, write - in its place"


def _percentages(view: list[str], mines: int) -> str:
    try:
        chances = probabilities(view, mines)
    except TooHard as cause:
        return f"No percentages: {cause}."
    lines = ["   " + "".join(f"{x:5}" for x in range(1, len(view[0]) + 1))]
    for y, (squares, row) in enumerate(zip(view, chances, strict=True), 1):
        cells = [
            s if c is None or s == "B" else percent(c) for s, c in zip(squares, row, strict=True)
        ]
        lines.append(f"{y:3}" + "".join(cell.rjust(5) for cell in cells))
    return "\n".join(lines)


def generate(options: Namespace) -> int:
    rows, columns, mines = size = _size(options)
    stream = JavaRandom(options.seed)
    start = None
    if options.start:
        start = _start(options.start, rows, columns)
        check_fair(*size, options.no_guess)
    elif options.no_guess:
        raise UsageError("--no-guess needs --start ROW,COLUMN: the square to open first")
    for index in range(options.count):
        if start:
            mined = fair_mines(size, start, stream.next_int(INT_MAX), options.no_guess)
        else:
            mined = Boardgame(rows, columns, mines, stream.next_int).mined_squares()
        if index:
            print()
        print("\n".join(layout_of(rows, columns, mined)))
    return 0


def _size(options: Namespace) -> Size:
    given = vars(options)
    apply_level(given)
    settle_size(given, SIZE)
    return given["rows"], given["columns"], given["mines"]


def _start(text: str, rows: int, columns: int) -> Square:
    match = re.fullmatch(r" *([0-9]{1,9}) *, *([0-9]{1,9}) *", text)
    if not (match and 1 <= int(match[1]) <= rows and 1 <= int(match[2]) <= columns):
        allowed = f"ROW,COLUMN from 1,1 to {rows},{columns}"
        raise UsageError(f"--start must be {allowed}, not {quoted(text)}")
    return int(match[1]) - 1, int(match[2]) - 1


def autoplay(options: Namespace) -> int:
    size, seed, games, won = _size(options), JavaRandom(options.seed).seed, options.games, 0
    play = partial(_play_one, size, options.rules == "flag", seed)
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)  # the parent ends the pool
    with multiprocessing.Pool(options.jobs, signal.signal, ignore_ctrl_c) as pool:
        batch = max(1, min(20, games // (10 * options.jobs)))
        for played, win in enumerate(pool.imap(play, range(games), batch), 1):
            won += win
            _show_progress(played, games, won)
    low, high = wilson_interval(won, games)
    print(f"The {options.rules} game, {size[1]}x{size[0]} with {size[2]} mines, seed {seed}:")
    print(f"won {won} of {games}, {won / games:.2%} (95% interval {low:.2%} to {high:.2%})")
    return 0


def _play_one(size: Size, flag_game: bool, seed: int, index: int) -> bool:
    """In the flag game the first square, a corner, is safe, and there is one life."""
    rows, columns, mines = size
    grid = grid_of(rows, columns)
    opened = bit(0) if flag_game else 0
    mined = random.Random(f"{seed}/{index}").sample(grid.cells(grid.all & ~opened), mines)
    return wins(grid, grid.mask(mined), may_call_mines=not flag_game, opened=opened)


def _show_progress(played: int, games: int, won: int) -> None:
    terminal = sys.stderr.isatty()
    if played == games or played % max(1, games // (1000 if terminal else 10)) == 0:
        end = "\r" if terminal and played < games else "\n"
        print(f"{played}/{games} played, {won / played:6.1%} won", end=end, file=sys.stderr)


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    middle = (won + Z_95**2 / 2) / (games + Z_95**2)
    reach = Z_95 * sqrt(won * (games - won) / games + Z_95**2 / 4) / (games + Z_95**2)
    return max(0, middle - reach), min(1, middle + reach)

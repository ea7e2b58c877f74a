"""The command line of minesweeper.py."""

from argparse import Namespace

from boardgame import SIZE
from minekit import __version__
from minekit.arguments import Parser, apply_level, read_mines, settle_size
from minekit.console import UsageError
from minekit.flag_game import HIGHEST, LOWEST

EXAMPLES = """examples:
  python minesweeper.py                    the guess game: 8 by 8, ten mines
  python minesweeper.py --seed 42          the board of Java's new Random(42)
  python minesweeper.py --rows 5 --columns 12 --mines 9
  python minesweeper.py --rules flag       the flag game; it asks for a size
  python minesweeper.py --board class.txt  the same board for a whole class
"""


def read_options(arguments: list[str] | None) -> Namespace:
    """The checked options. A size of None is one that the flag game asks for."""
    options = _parser().parse_args(arguments)
    apply_level(options)
    options.layout = None
    if options.board is not None:
        _apply_board(options)
    options.rules = options.rules or "guess"
    if options.rules == "guess":
        settle_size(options, SIZE)
    elif options.rows or options.columns:
        options.rows, options.columns = options.rows or LOWEST, options.columns or LOWEST
        options.mines = read_mines(options.mines, options.rows * options.columns)
    else:
        options.mines = read_mines(options.mines, HIGHEST * HIGHEST)
    return options


def _parser() -> Parser:
    parser = Parser(prog="minesweeper", description="Play Minesweeper.", epilog=EXAMPLES)
    add = parser.add_argument
    add("--rules", choices=["guess", "flag"], help="which game (default: guess)")
    parser.add_size()
    parser.add_seed(help="any Java long; the same seed gives the same boards")
    add("--board", metavar="FILE", help="play the mines in FILE: rows of * and .")
    add("--version", action="version", version=f"minesweeper {__version__}")
    return parser


def _apply_board(options: Namespace) -> None:
    from minekit.board_file import read_board

    layout = options.layout = read_board(options.board)
    size = {"rows": len(layout), "columns": len(layout[0]), "mines": "".join(layout).count("*")}
    for name, value in size.items():
        given = getattr(options, name)
        if given is not None and str(given).lstrip("0") != str(value):
            raise UsageError(f"{options.board} has {value} {name}, but the options ask for {given}")
        setattr(options, name, value)

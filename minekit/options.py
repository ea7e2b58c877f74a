"""The command line of minesweeper.py."""

from argparse import Namespace

from boardgame import SIZE
from minekit import __version__
from minekit.arguments import RULES, Parser, apply_level, read_mines, settle_size
from minekit.console import UsageError
from minekit.fair import check_fair
from minekit.flag_game import HIGHEST, LOWEST
from minekit.screen import require_screen
from minekit.sizes import LEVELS

EXAMPLES = """examples:
  python minesweeper.py                    the guess game: 8 by 8, ten mines
  python minesweeper.py --seed 42          the board of Java's new Random(42)
  python minesweeper.py --rows 5 --columns 12 --mines 9
  python minesweeper.py --rules flag       the flag game; it asks for a size
  python minesweeper.py --board class.txt  the same board for a whole class
  python minesweeper.py --no-guess --hints explain
  python minesweeper.py --screen --rules flag --level expert --save game.json
"""


def read_options(arguments: list[str] | None) -> Namespace:
    """The checked options. A size of None is one that the flag game asks for."""
    options = _parser().parse_args(arguments, Namespace(layout=None, saved=None))
    apply_level(options)
    if options.board is not None:
        _apply_board(options)
    if options.save is not None:
        from minekit.saves import adopt_saved_options

        adopt_saved_options(options)
    if not options.saved:
        options.rules = options.rules or "guess"
        _settle_size(options)
        _settle_fairness(options)
    if options.screen:
        require_screen()
    return options


def _parser() -> Parser:
    parser = Parser(prog="minesweeper", description="Play Minesweeper.", epilog=EXAMPLES)
    add = parser.add_argument
    add("--rules", choices=RULES, help="which game (default: guess)")
    parser.add_size()
    parser.add_seed(help="any Java long; the same seed gives the same boards")
    add("--board", metavar="FILE", help="play the mines in FILE: rows of * and .")
    add("--hints", choices=["mines", "explain"], help="show the mines, or a move and its reason")
    add("--safe-start", action="store_true", help="the first pick opens an area")
    add("--no-guess", action="store_true", help="reasoning alone can solve the board")
    add("--save", metavar="FILE", help="resume the game in FILE, and save after every move")
    add("--screen", action="store_true", help="play full screen, with keys or the mouse")
    add("--version", action="version", version=f"minesweeper {__version__}")
    return parser


def _apply_board(options: Namespace) -> None:
    from minekit.board_file import read_board

    if options.safe_start or options.no_guess:
        raise UsageError("--board fixes the mines, so it cannot go with --safe-start or --no-guess")
    layout = options.layout = read_board(options.board)
    size = {"rows": len(layout), "columns": len(layout[0]), "mines": "".join(layout).count("*")}
    for name, value in size.items():
        given = getattr(options, name)
        if given is not None and str(given).lstrip("0") != str(value):
            raise UsageError(f"{options.board} has {value} {name}, but the options ask for {given}")
        setattr(options, name, value)


def _settle_size(options: Namespace) -> None:
    if options.screen:
        settle_size(options, LEVELS["beginner"][0])
    elif options.rules == "guess":
        settle_size(options, SIZE)
    elif options.rows or options.columns:
        options.rows, options.columns = options.rows or LOWEST, options.columns or LOWEST
        options.mines = read_mines(options.mines, options.rows * options.columns)
    else:
        options.mines = read_mines(options.mines, HIGHEST * HIGHEST)


def _settle_fairness(options: Namespace) -> None:
    if (options.safe_start or options.no_guess) and options.rows:
        check_fair(options.rows, options.columns, options.mines or 1, options.no_guess)
    if options.rules == "flag" and not options.layout and (options.screen or options.no_guess):
        options.safe_start = True

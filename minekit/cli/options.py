"""The command line of minesweeper.py."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from boardgame import NUMBER_OF_MINES, SIZE
from minekit import __version__
from minekit.cli.arguments import Parser, apply_level, read_mines, settle_size
from minekit.flag_game import HIGHEST, LOWEST
from minekit.formats.layouts import size_of
from minekit.limits import HINTS, LEVELS, RULES
from minekit.messages import UsageError
from minekit.play.fair import check_fair
from minekit.play.settings import Settings

if TYPE_CHECKING:
    from minekit.formats.choice import Choice
    from minekit.formats.saves import SavedGame

EXAMPLES = f"""examples:
  python minesweeper.py                    the guess game: {SIZE} by {SIZE}, {NUMBER_OF_MINES} mines
  python minesweeper.py --seed 42          the board of Java's new Random(42)
  python minesweeper.py --rows 5 --columns 12 --mines 9
  python minesweeper.py --rules flag       the flag game; it asks for a size
  python minesweeper.py --board class.txt  the same board for a whole class
  python minesweeper.py --no-guess --hints explain
  python minesweeper.py --screen --rules flag --level expert --save game.json
"""


def read_options(
    arguments: list[str], warn: Callable[[str], None], last_choice: Callable[[], "Choice | None"]
) -> tuple[Settings, "SavedGame | None"]:
    """Give the settings, and the game to resume if --save names one."""
    options, saved = _parser().parse_args(arguments, Namespace(layout=None)), None
    apply_level(options)
    if options.board is not None:
        _apply_board(options, warn)
    elif options.board_number is not None:
        raise UsageError("--board-number needs --board FILE")
    if options.save is not None:
        from minekit.formats.saves import read_save

        saved = read_save(options.save)
    if saved:
        _apply_save(options, saved)
    else:
        if _leaves_the_board_open(options) and (choice := last_choice()):
            _apply_choice(options, choice)
        options.rules = options.rules or "guess"
        _settle_size(options)
        _settle_fairness(options)
    return Settings(*(getattr(options, name) for name in Settings._fields)), saved


def allow(arguments: list[str], settings: Settings) -> bool:
    """Tell whether these options leave room for a game with those settings."""
    options = _parser().parse_args(arguments, Namespace(layout=None))
    apply_level(options)
    if options.board is not None:
        _apply_board(options, lambda _: None)
    names = ["rules", "rows", "columns", "mines", "seed", "safe_start", "no_guess", "layout"]
    return not any(_contradicts(getattr(options, name), getattr(settings, name)) for name in names)


def _contradicts(given: object, kept: object) -> bool:
    is_given = given is not None and given is not False
    return is_given and str(given).lstrip("0") != str(kept).lstrip("0")


def _parser() -> Parser:
    parser = Parser(prog="minesweeper", description="Play Minesweeper.", epilog=EXAMPLES)
    add = parser.add_argument
    add("--rules", choices=RULES, help="which game (default: guess)")
    parser.add_size()
    parser.add_seed(help="any Java long; the same seed gives the same boards")
    add("--board", metavar="FILE", help="play the mines in FILE: rows of * and .")
    parser.add_number("--board-number", 1, 10**6, help="which board, if FILE has several")
    add("--hints", choices=HINTS, help="show the mines, or a move and its reason")
    add("--safe-start", action="store_true", help="the first pick opens an area")
    add("--no-guess", action="store_true", help="reasoning alone can solve the board")
    add("--save", metavar="FILE", help="resume the game in FILE, and save after every move")
    add("--screen", action="store_true", help="play full screen, with keys or the mouse")
    add("--version", action="version", version=f"minesweeper {__version__}")
    return parser


def _apply_board(options: Namespace, warn: Callable[[str], None]) -> None:
    from minekit.formats.board_file import read_board

    if options.safe_start or options.no_guess:
        raise UsageError("--board fixes the mines, so it cannot go with --safe-start or --no-guess")
    layout, notice = read_board(options.board, options.board_number)
    options.layout = layout
    if notice:
        warn(notice)
    for name, value in size_of(layout).items():
        given = getattr(options, name)
        if given is not None and str(given).lstrip("0") != str(value):
            raise UsageError(f"{options.board} has {value} {name}, but the options ask for {given}")
        setattr(options, name, value)


def _leaves_the_board_open(options: Namespace) -> bool:
    """A seed must give the same board whatever was played before."""
    given = options.rows, options.columns, options.mines, options.seed
    return bool(options.screen) and all(value is None for value in given)


def _apply_choice(options: Namespace, choice: "Choice") -> None:
    """A choice that does not go with the options is passed over."""
    rules, no_guess = options.rules or choice.rules, options.no_guess or choice.no_guess
    with suppress(UsageError):
        if rules == "flag" or no_guess or options.safe_start:
            check_fair(*choice.size, no_guess)
        options.rules, options.no_guess = rules, no_guess
        options.rows, options.columns, options.mines = choice.size


def _apply_save(options: Namespace, saved: "SavedGame") -> None:
    """Take the saved game's options, and refuse any that contradict them. Hints may change."""
    kept_options = saved.options | ({"hints": options.hints} if options.hints else {})
    for name, kept in kept_options.items():
        given, meant = getattr(options, name), size_of(saved.layout).get(name, kept)
        if _contradicts(given, meant):
            cause = f"the options contradict the saved game, which has {_as_option(name, meant)}"
            remedy = "give --save alone to resume it, or save to another file"
            raise UsageError(f"{options.save}: {cause}; {remedy}")
        setattr(options, name, kept)


def _as_option(name: str, value: object) -> str:
    if name == "layout":
        return "another board"
    option = "--" + name.replace("_", "-")
    return f"no {option}" if value is None or value is False else f"{option} {value}"


def _settle_size(options: Namespace) -> None:
    """With no size or seed, the screen starts on a level, since only levels have best times."""
    if _leaves_the_board_open(options) or (options.screen and options.rules == "flag"):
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

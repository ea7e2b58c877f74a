"""The command line of minesweeper.py."""

from argparse import SUPPRESS
from collections.abc import Callable
from typing import TYPE_CHECKING

from boardgame import NUMBER_OF_MINES, SIZE
from minekit import __version__
from minekit.cli.arguments import SIZE_NAMES, Given, Parser, apply_level, read_mines, settle_size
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
    given = _given(arguments, warn)
    if "save" in given:
        from minekit.formats.saves import read_save

        if saved := read_save(given["save"]):
            return _resumed(given, saved), saved
    if _leaves_the_board_open(given) and (choice := last_choice()):
        given = _with_choice(given, choice)
    _settle_size(given)
    return _made_fair(given), None


def allow(arguments: list[str], settings: Settings) -> bool:
    """Tell whether these options leave room for a game with those settings. Hints may change."""
    given = _given(arguments, lambda _: None)
    given.pop("hints", None)
    return not _contradicted(given, settings._asdict())


def _given(arguments: list[str], warn: Callable[[str], None]) -> Given:
    """Give the settings that the options choose, with those that a level or a board stands for."""
    given = vars(_parser().parse_args(arguments))
    apply_level(given)
    if "board" in given:
        _apply_board(given, warn)
    elif "board_number" in given:
        raise UsageError("--board-number needs --board FILE")
    return given


def _contradicted(given: Given, facts: Given) -> str | None:
    """Name the first fact that an option contradicts. --mines is still text, such as 010."""
    for name, fact in facts.items():
        if str(given.get(name, fact)).lstrip("0") != str(fact).lstrip("0"):
            return name
    return None


def _parser() -> Parser:
    parser = Parser(prog="minesweeper", description="Play Minesweeper.", epilog=EXAMPLES)
    parser.argument_default = SUPPRESS  # what is not given is left to Settings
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


def _apply_board(given: Given, warn: Callable[[str], None]) -> None:
    from minekit.formats.board_file import read_board

    if "safe_start" in given or "no_guess" in given:
        raise UsageError("--board fixes the mines, so it cannot go with --safe-start or --no-guess")
    file = given.pop("board")
    layout, notice = read_board(file, given.pop("board_number", None))
    if notice:
        warn(notice)
    size = size_of(layout)
    if name := _contradicted(given, size):
        raise UsageError(f"{file} has {size[name]} {name}, but the options ask for {given[name]}")
    given.update(size, layout=layout)


def _leaves_the_board_open(given: Given) -> bool:
    """A seed must give the same board whatever was played before."""
    return "screen" in given and given.keys().isdisjoint([*SIZE_NAMES, "seed"])


def _with_choice(given: Given, choice: "Choice") -> Given:
    """A choice that does not go with the options is passed over."""
    chosen = choice._asdict() | given
    settings = Settings(**chosen)
    if settings.rules == "flag" or settings.is_fair:
        try:
            check_fair(*choice.size, settings.no_guess)
        except UsageError:
            return given
    return chosen


def _resumed(given: Given, saved: "SavedGame") -> Settings:
    """Take the saved game's options, and refuse any that contradict them. Hints may change."""
    kept = saved.options | {"hints": given.get("hints", saved.options["hints"])}
    facts = kept | size_of(saved.layout)
    if name := _contradicted(given, facts):
        cause = f"the options contradict the saved game, which has {_as_option(name, facts[name])}"
        remedy = "give --save alone to resume it, or save to another file"
        raise UsageError(f"{given['save']}: {cause}; {remedy}")
    return Settings(**(given | kept))


def _as_option(name: str, value: object) -> str:
    if name == "layout":
        return "another board"
    option = "--" + name.replace("_", "-")
    return f"no {option}" if value is None or value is False else f"{option} {value}"


def _settle_size(given: Given) -> None:
    """With no size or seed, the screen starts on a level, since only levels have best times."""
    is_the_flag_game = given.get("rules") == "flag"
    if _leaves_the_board_open(given) or ("screen" in given and is_the_flag_game):
        settle_size(given, LEVELS["beginner"][0])
    elif not is_the_flag_game:
        settle_size(given, SIZE)
    elif "rows" in given or "columns" in given:  # the flag game asks for what is left out
        read_mines(given, given.setdefault("rows", LOWEST) * given.setdefault("columns", LOWEST))
    else:
        read_mines(given, HIGHEST * HIGHEST)


def _made_fair(given: Given) -> Settings:
    settings = Settings(**given)
    if settings.is_fair and "rows" in given:
        check_fair(given["rows"], given["columns"], given.get("mines", 1), settings.no_guess)
    if settings.rules == "flag" and not settings.layout and (settings.screen or settings.no_guess):
        return settings._replace(safe_start=True)
    return settings

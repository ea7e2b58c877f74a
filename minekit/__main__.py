"""`python -m minekit`, and the installed `minekit` command."""

import os
import sys
from importlib import import_module

from minekit import __version__
from minekit.arguments import Parser
from minekit.console import console

RUNS_CODE = "This runs the students' code with your rights. It is no sandbox."


def _add_program(parser: Parser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a folder, or a .java, .jar or .py file")
    add("--command", metavar="CMD", help="a command that starts the program")
    parser.add_seed(help="make a Java or Python program's boards repeatable")
    parser.add_number("--timeout", 1, 3600, default=10, help="seconds for one answer (default 10)")
    parser.epilog = RUNS_CODE


def _add_jobs(parser: Parser) -> None:
    parser.add_number("--jobs", 1, 256, default=os.cpu_count() or 1, help="default: one a core")


def _check(parser: Parser) -> None:
    _add_program(parser)
    parser.add_argument("--format", choices=["table", "json", "csv", "gradescope"], default="table")
    _add_jobs(parser)


# name: (what it does, who adds its options, the module and function that run it)
TOOLS = {
    "check": ("mark guess-game programs", _check, "classroom.commands", "check"),
    "compare": (
        "show a program beside the port",
        _add_program,
        "classroom.commands",
        "compare_with_port",
    ),
}


def main(arguments: list[str] | None = None) -> None:
    with console("minekit"):
        parser = Parser(prog="minekit", description="Tools for the classroom Minesweeper.")
        parser.add_argument("--version", action="version", version=f"minekit {__version__}")
        tools = parser.add_subparsers(dest="tool", required=True, metavar="TOOL")
        for name, (purpose, add_options, _, _) in TOOLS.items():
            add_options(tools.add_parser(name, help=purpose, description=purpose))
        options = parser.parse_args(arguments)
        _, _, module, function = TOOLS[options.tool]
        code = getattr(import_module(f"minekit.{module}"), function)(options)
    sys.exit(code)


if __name__ == "__main__":
    main()

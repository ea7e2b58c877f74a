"""The command line of `minekit`."""

import math
import os
import sys
from importlib import import_module
from typing import Any

from minekit import __version__
from minekit.cli.arguments import Parser
from minekit.cli.console import console
from minekit.limits import LONGEST_SIDE, RULES, SEED, TIMEOUT

ASSIGNMENT = "guess, flag or a TOML file"
FOLDER = "a folder that check --output wrote"
PROGRAM = "a download, a folder, or a .zip, .java, .jar or .py file"
TELLING = "Put | between lines. {ROW} and {COLUMN} are letters, and {row:02} is padded."
NO_MENDS = "do not look for the line of each fault"
RUNS_CODE = "This runs other people's code. design/sandbox.md says how a sandbox holds it."


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


# An option that names checks may be repeated, and may have commas between them.
IDS: dict[str, Any] = {"metavar": "ID", "type": _names, "action": "extend", "default": []}


def _add_program(parser: Parser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help=PROGRAM)
    add("--student", metavar="ID", help="just this student of a download")
    add("--command", metavar="CMD", help="a command that starts the program")
    _add_running(parser)
    parser.set_defaults(assignment=None)


def _add_running(parser: Parser) -> None:
    parser.add_argument("--arguments", metavar="WORDS", help="the program's own arguments")
    _add_told(parser)
    parser.add_seed(help=f"which boards a Java or Python program deals (default {SEED})")
    parser.add_number("--timeout", 1, 3600, help=f"CPU seconds for one answer (default {TIMEOUT})")
    parser.set_defaults(rules=None, output=None, no_mends=False, deadline=math.inf)
    _add_sandbox(parser)


def _add_sandbox(parser: Parser) -> None:
    parser.add_argument("--container", action="store_true", help="run programs in Docker or Podman")
    parser.add_argument("--no-sandbox", action="store_true", help="run programs with your rights")
    parser.epilog = RUNS_CODE


def _add_told(parser: Parser) -> None:
    parser.add_argument("--program", metavar="PATH", help="which of a student's programs to play")
    add = parser.add_argument_group("telling it how to play", TELLING).add_argument
    add("--start", metavar="LINES", help='before the first move, such as "Ann|2|9 x 9"')
    add("--open", metavar="MOVE", help='opens a square or says "no mine": "dig {column},{row}"')
    add("--flag", metavar="MOVE", help='flags a square or says "mine": "mark {column},{row}"')
    add("--first", metavar="MOVE", help="the first move, if it differs")


def _add_jobs(parser: Parser) -> None:
    parser.add_number("--jobs", 1, 256, default=os.cpu_count() or 1, help="default: one a core")


def _compare(parser: Parser) -> None:
    _add_program(parser)
    add = parser.add_argument
    add("--rules", choices=RULES, help="default: the game that it is")
    add("--type", metavar="LINES", help="compare just this game; put | between its lines")
    parser.add_number("--game", 1, 10**4, help="compare just this one of our games, and show it")
    add("--no-mends", action="store_true", help=NO_MENDS)
    add("--games", action="store_true", help="show a won and a lost game, side by side")


def _check(parser: Parser) -> None:
    _add_program(parser)
    add = parser.add_argument
    add("--rules", choices=RULES, help="default: guess")
    parser.add_number("--deadline", 1, 10**6, help="seconds after which the rest is unknown")
    add("--assignment", metavar="A", help=ASSIGNMENT)
    add("--output", metavar="DIR", help="keep the results there, and write the reports")
    add("--gradebook", metavar="FILE", help="a Canvas or Moodle export, to fill in")
    add("--column", metavar="NAME", help="which column of the gradebook; its start will do")
    add("--overwrite", action="store_true", help="replace the marks that it has already")
    add("--same-assignment", action="store_true", help="say so, though all the work is new")
    add("--only", help="run just this check", **IDS)
    add("--verbose", action="store_true", help="show advice in full, and what each pass rests on")
    add("--no-mends", action="store_true", help=NO_MENDS)
    add("--fresh", action="store_true", help="play even what has not changed since the last run")
    add("--format", choices=["table", "json", "csv", "gradescope"], default="table")
    _add_jobs(parser)


def _decide(parser: Parser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", help=FOLDER)
    add("student", nargs="?", metavar="STUDENT", help="an id or a name; none lists who needs you")
    add("--pass", dest="passes", help="this check passes", **IDS)
    add("--fail", dest="fails", help="it fails; `unknown` means each such", **IDS)
    points = "for a by_hand item, or part of a check"
    add("--points", metavar="NAME=N", action="append", default=[], help=points)
    add("--adjust", metavar="N", help="add this to the score, as in --adjust=-2")
    add("--comment", metavar="TEXT", help="for their feedback")
    add("--same-as", metavar="STUDENT", help="give them this partner's mark")
    add("--mended", metavar="PATH", help="mark this file or folder, which you mended, for them")
    row = parser.add_mutually_exclusive_group()
    row.add_argument("--overwrite", action="store_true", help="replace their mark in the gradebook")
    row.add_argument("--leave", action="store_true", help="leave their row as it is")
    add("--accept-draft", action="store_true", help="grade what Moodle has only as a draft")
    add("--go-back", action="store_true", help="let their earlier work replace the newer")
    add("--seen", action="store_true", help="you have seen what their new work set aside")
    _add_told(parser)
    add("--clear", action="store_true", help="first take back all that you decided about them")
    add("--all", action="store_true", help="decide for the class, in place of a student")
    undo = "take back the last decision, or entry N of the history"
    parser.add_number("--undo", 1, 10**9, nargs="?", const=0, help=undo)
    add("--history", action="store_true", help="list what was decided, and when")


def _remove(parser: Parser) -> None:
    parser.add_argument("folder", metavar="DIR", help=FOLDER)
    parser.add_argument("student", metavar="STUDENT", help="an id or a name")


def _review(parser: Parser) -> None:
    parser.add_argument("folder", metavar="DIR", help=FOLDER)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_number("--port", 0, 65535, default=0, help="default: any that is free")
    _add_sandbox(parser)


def _replay(parser: Parser) -> None:
    _add_program(parser)
    add = parser.add_argument
    add("--type", metavar="LINES", help="the lines to type, with | between them")
    add("--end-input", action="store_true", help="then end the input")
    add("--main", metavar="NAME", help="which main program, if it has several")


def _assignment(parser: Parser) -> None:
    add = parser.add_argument
    add("assignment", metavar="A", help=ASSIGNMENT)
    add("--from", dest="paths", nargs=1, metavar="PATH", help="describe this model answer")
    _add_running(parser)
    parser.set_defaults(student=None, command=None)


def _autograder(parser: Parser) -> None:
    parser.add_argument("--assignment", metavar="A", required=True, help=ASSIGNMENT)
    parser.add_argument("--output", metavar="FILE", default="autograder.zip")
    parser.add_argument("--overwrite", action="store_true", help="replace FILE")


def _solve(parser: Parser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a board pasted from either game, or - for input")
    parser.add_number("--mines", 0, LONGEST_SIDE**2, help="the total, unless FILE states it")
    add("--rules", choices=RULES, help="default: as the symbols suggest")


def _generate(parser: Parser) -> None:
    add = parser.add_argument
    parser.add_size()
    parser.add_seed(help="the boards that the games deal with this seed")
    parser.add_number("--count", 1, 10**6, default=1, help="how many boards (default 1)")
    add("--no-guess", action="store_true", help="solvable by reasoning from --start")
    add("--start", metavar="ROW,COLUMN", help="keep this square and its neighbours free")


def _autoplay(parser: Parser) -> None:
    parser.add_argument("--rules", choices=RULES, default="guess", help="default: guess")
    parser.add_size()
    parser.add_number("--games", 1, 10**8, default=1000, help="default: 1000")
    parser.add_seed(help="the same seed plays the same boards")
    _add_jobs(parser)


# name: (what it does, who adds its options, the module and function that run it)
TOOLS = {
    "check": ("mark programs", _check, "checking.run"),
    "decide": ("settle what the marker left open", _decide, "deciding.decide"),
    "review": ("do that in the browser, and play the programs", _review, "reviewing.run"),
    "remove": ("take a student out of a marked class", _remove, "deciding.remove"),
    "compare": ("show a program beside another, or beside the port", _compare, "playing.compare"),
    "replay": ("show a dialogue with a program", _replay, "playing.replay"),
    "assignment": ("print an assignment, to edit", _assignment, "assignments.assignment"),
    "autograder": ("write a zip for Gradescope", _autograder, "assignments.autograder"),
    "solve": ("give a position's odds and next move", _solve, "solving.solve"),
    "generate": ("print boards that --board reads", _generate, "solving.generate"),
    "autoplay": ("measure the hints by following them", _autoplay, "solving.autoplay"),
}


def run(arguments: list[str] | None = None) -> None:
    with console("minekit"):
        parser = Parser(prog="minekit", description="Tools for the classroom Minesweeper.")
        parser.add_argument("--version", action="version", version=f"minekit {__version__}")
        tools = parser.add_subparsers(dest="tool", required=True, metavar="TOOL")
        for name, (purpose, add_options, _) in TOOLS.items():
            add_options(tools.add_parser(name, help=purpose, description=purpose))
        options = parser.parse_args(arguments)
        _, _, runner = TOOLS[options.tool]
        module, function = runner.split(".")
        code = getattr(import_module(f"minekit.cli.{module}"), function)(options)
    sys.exit(code)

"""Minesweeper for the console. Play it with `python minesweeper.py`.

Its Java twin is design/java/Minesweeper.java.
"""

import errno
import io
import sys

from boardgame import Boardgame, ImpossibleBoard


class Minesweeper:
    """The program: it creates a Boardgame and runs it."""

    @staticmethod
    def main(arguments: "list[str] | None" = None) -> None:
        if arguments is None:
            arguments = sys.argv[1:]
        prepare_input()
        try:
            if arguments:
                play_with_options(arguments)
            else:
                game = Boardgame()
                game.run()
        except ImpossibleBoard as error:  # the constants in boardgame.py were changed
            refuse(str(error))
        except KeyboardInterrupt:  # Ctrl-C
            print(file=sys.stderr)
            sys.exit(130)
        except OSError as error:  # the output has nowhere to go
            sys.stdout = None  # or Python would try to print the rest as it exits
            if error.errno in (errno.EPIPE, errno.EINVAL):  # its reader left, which is no fault
                sys.exit(0)
            sys.exit(f"minesweeper: {error}")


# ---- Nothing below is part of the game. ----


def play_with_options(arguments: list[str]) -> None:
    try:
        from minekit.cli.game import play
    except ModuleNotFoundError:
        refuse("options need the folder minekit beside minesweeper.py")
    play(arguments)


def prepare_input() -> None:
    """Let anything be typed: what is not text becomes an invalid answer."""
    if sys.stdin is None:  # there is no keyboard at all
        sys.stdin = io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper):
        try:
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
        except io.UnsupportedOperation:  # too late: another program has read from it
            return


def refuse(cause: str) -> None:
    print(f"minesweeper: {cause}", file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    Minesweeper.main()

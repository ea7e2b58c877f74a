"""Minesweeper for the console. Play it with `python minesweeper.py`.

Its Java twin is design/java/Minesweeper.java.
"""

import errno
import io
import os
import sys

from boardgame import Boardgame, ImpossibleBoard


class Minesweeper:
    """The program: it creates a Boardgame and runs it."""

    @staticmethod
    def main(arguments: list[str] | None = None) -> None:
        options = sys.argv[1:] if arguments is None else arguments
        with CleanEndings():
            if options:
                from minekit.cli.game import play

                play(options)
            else:
                game = Boardgame()
                game.run()


# ---- Nothing below is part of the game: it only spares the player a traceback. ----


class CleanEndings:
    def __enter__(self) -> None:
        sys.stdin = sys.stdin or io.StringIO()  # a stream that the shell closed is None
        if isinstance(sys.stdin, io.TextIOWrapper):
            try:  # odd bytes become an invalid answer, and a byte-order mark is dropped
                sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
            except io.UnsupportedOperation:
                return  # the caller has read from it already

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, KeyboardInterrupt):  # Ctrl-C
            print(file=sys.stderr)
            sys.exit(130)
        if isinstance(error, OSError):  # nobody reads the output any more, or the disk is full
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains as it exits
            is_closed_pipe = error.errno in (errno.EPIPE, errno.EINVAL)  # Windows gives the second
            sys.exit(0 if is_closed_pipe else f"minesweeper: {error}")
        if isinstance(error, ModuleNotFoundError) and error.name == "minekit":
            refuse("options need the folder minekit beside minesweeper.py")
        if isinstance(error, ImpossibleBoard):  # the constants in boardgame.py were changed
            refuse(str(error))


def refuse(cause: str) -> None:
    print(f"minesweeper: {cause}", file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    Minesweeper.main()

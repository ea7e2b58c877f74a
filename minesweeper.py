"""Minesweeper for the console. Play it with `python minesweeper.py`.

Its Java twin is design/java/Minesweeper.java.
"""

from boardgame import Boardgame
from minekit.console import console
from minekit.flag_game import FlagBoardgame
from minekit.java_random import JavaRandom
from minekit.options import read_options
from minekit.screen import run_screen
from minekit.session import Session


class Minesweeper:
    """The program: it creates a Boardgame and runs it."""

    @staticmethod
    def main(arguments: list[str] | None = None) -> None:
        with console("minesweeper"):  # Ctrl-C or a bad option ends without a traceback
            options = read_options(arguments)
            random = JavaRandom(options.seed)
            if options.rules == "guess":
                game = Boardgame(options.rows, options.columns, options.mines, random.next_int)
            else:
                game = FlagBoardgame(options.rows, options.columns, options.mines, random.next_int)
            session = Session(game, random, options)  # adds what the other options ask for
            if options.screen:
                run_screen(session)
            else:
                game.run()


if __name__ == "__main__":
    Minesweeper.main()

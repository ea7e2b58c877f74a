"""What the options add to a game."""

from argparse import Namespace

from boardgame import Boardgame


class Session:
    def __init__(self, game: Boardgame, options: Namespace) -> None:
        if options.layout:
            from minekit.board_file import mined_squares

            game.deal = lambda: game.lay_mines(mined_squares(options.layout))
            game.new_game()

"""Starting the full-screen game under Textual's pilot, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps
from unittest.mock import patch

from minekit.screen.app import MinesweeperApp
from minekit.screen.records import Records
from minesweeper import Minesweeper


def asynchronous(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def session_for(*options):
    with patch("minekit.options.require_screen"), patch("minesweeper.run_screen") as run_screen:
        Minesweeper.main(["--screen", *map(str, options)])
    return run_screen.call_args.args[0]


class Player:
    def __init__(self, pilot, session):
        self.pilot, self.app, self.game = pilot, pilot.app, session.game

    async def press(self, *keys):
        """Press keys, and wait for the solver too."""
        await self.pilot.press(*keys)
        while self.app.play.thinker.busy:
            await asyncio.sleep(0.01)
        await self.pilot.pause()

    async def click(self, square, button=1):
        board = self.app.play.board
        x, y = board.corner
        offset = x + square[1] * board.square_width + 1, y + square[0]
        await self.pilot.click(board, offset=offset, button=button)
        await self.press()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        return " ".join(self.text.split())


@asynccontextmanager
async def playing(folder, *options):
    session = session_for(*options)
    async with MinesweeperApp(session, Records(folder / "records.json")).run_test() as pilot:
        player = Player(pilot, session)
        await player.press()
        yield player

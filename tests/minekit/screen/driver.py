"""Starting the full-screen game under Textual's pilot, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from minekit.cli.game import open_session
from minekit.cli.options import read_options
from minekit.screen.app import MinesweeperApp
from minekit.screen.records import Records


def asynchronous(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class Player:
    def __init__(self, pilot, session):
        self.pilot, self.app, self.game = pilot, pilot.app, session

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
    notices = []
    session = open_session(*read_options(["--screen", *map(str, options)]), notices.append)
    app = MinesweeperApp(session, Records(folder / "records.json"), notices)
    async with app.run_test() as pilot:
        player = Player(pilot, session)
        await player.press()
        yield player

"""Starting the full-screen game under Textual's pilot, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial, wraps

from textual import events

from minekit.cli.game import open_session
from minekit.cli.options import allow, read_options
from minekit.screen.app import MinesweeperApp
from minekit.screen.records import Records

GAME_E = "--rules", "flag", "--level", "expert", "--seed", 7


def asynchronous(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def game(self):
        return self.app.play.game

    async def press(self, *keys):
        """Press keys, and wait for the solver too."""
        await self.pilot.press(*keys)
        while self.app.play.thinker.busy:
            await asyncio.sleep(0.01)
        await self.pilot.pause()

    async def click(self, square, button=1):
        board = self.app.play.board
        shape = board.geometry
        offset = shape.x + square[1] * shape.width + 1, shape.label_lines + square[0] * shape.height
        await self.pilot.click(board, offset=offset, button=button)
        await self.press()

    async def mouse(self, *steps, shift=False):
        """Each step is ("down", "move" or "up", a button, (x, y) on the screen)."""
        kinds = {"down": events.MouseDown, "move": events.MouseMove, "up": events.MouseUp}
        for kind, button, (x, y) in steps:
            self.app.post_message(kinds[kind](None, x, y, 0, 0, button, shift, False, False))
            await self.press()

    def where(self, text):
        """The x and y of its first character."""
        return next((s.index(text), y) for y, s in enumerate(self.text.splitlines()) if text in s)

    def style_at(self, text, offset=0):
        x, y = self.where(text)
        return self.app.screen.get_style_at(x + offset, y)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def signs(self):
        return self.text.replace(" ", "")

    @property
    def words(self):
        return " ".join(self.text.split())


@asynccontextmanager
async def playing(folder, *options, size=(80, 24)):
    notices = []
    records = Records(folder / "records.json")
    words = ["--screen", *map(str, options)]
    chosen = read_options(words, notices.append, records.last_choice)
    session = open_session(*chosen, notices.append)
    app = MinesweeperApp(session, records, notices, partial(allow, words))
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.press()
        yield player
    app.play.games.leave()

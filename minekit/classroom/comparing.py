"""Setting a submission and the port to play the same game."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import boardgame
from minekit.classroom.games import GAMES
from minekit.classroom.lab import Lab
from minekit.classroom.marking import Setting, built, open_lab
from minekit.classroom.running.submission import Build, Submission, python_program
from minekit.classroom.running.workspace import Workspace, scratch_folder
from minekit.classroom.side_by_side import Scene

PORT = Path(boardgame.__file__).with_name("minesweeper.py")


def compared(submission: Submission, setting: Setting) -> list[tuple[Scene, Scene]]:
    """Raises Failed or Undetermined if the submission cannot be played."""
    rules = setting.assignment.game
    with built(submission, setting, []) as build, ExitStack() as stack:

        def port_with(layout: list[str]) -> Lab:
            folder = stack.enter_context(scratch_folder(setting.scratch))
            (folder / "board.txt").write_text("\n".join(layout))
            options = ["--rules", rules, "--board", str(folder / "board.txt")]
            port = python_program(PORT, Workspace(folder / "run", {}), *options)
            stack.enter_context(closing(port))
            return open_lab(Build([port]), replace(setting, timeout=max(setting.timeout, 10)))

        lab = open_lab(build, setting)
        GAMES[rules].refuse_the_other(lab)
        return GAMES[rules].compare(lab, port_with)

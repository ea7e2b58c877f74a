"""Saves and records under several windows, kills and permissions."""

import json
import subprocess
import sys

import pytest

from minekit.cli.game import open_session
from minekit.cli.options import read_options
from tests.programs import ROOT, play_inline

ADD_GAMES = """
import pathlib, sys
from minekit.screen.records import Records
print(flush=True), input()
for _ in range(25):
    Records(pathlib.Path(sys.argv[1])).add("flag expert", True, None)
"""


def window(save, notices):
    chosen = read_options(
        ["--rules", "flag", "--level", "expert", "--save", str(save)], print, None
    )
    return open_session(*chosen, notices.append)


def test_a_stale_game_does_not_write_and_says_so(tmp_path):
    save, notices = tmp_path / "game.json", []
    first, second = window(save, notices), window(save, [])
    second.guess(0, 0, True)
    first.guess(1, 1, True)
    second.guess(2, 2, True)
    assert json.loads(save.read_text())["moves"] == [[0, 0, True], [2, 2, True]]
    assert ["another game has saved there" in notice for notice in notices] == [True]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
@pytest.mark.parametrize(("mode", "moves"), [(0o600, 1), (0o664, 1), (0o444, 0)])
def test_a_save_keeps_its_permissions(tmp_path, mode, moves):
    save, notices = tmp_path / "game.json", []
    game = window(save, notices)
    save.chmod(mode)
    game.guess(0, 0, True)
    assert (save.stat().st_mode & 0o777, len(json.loads(save.read_text())["moves"])) == (
        mode,
        moves,
    )
    assert ("read-only" in "".join(notices)) == (not moves)


def test_a_resume_says_so_clears_drafts_and_may_change_the_hints(tmp_path):
    save = tmp_path / "game.json"
    play_inline(["y", "n", 1, 1, "n"], "--seed", 42, "--hints", "mines", "--save", save)
    for name in ("game.json.4242.tmp", "game.json.mine.tmp"):
        (tmp_path / name).write_text("{")
    result = play_inline(["y", "y"], "--hints", "explain", "--save", save)
    assert ("resumed after 1 move" in result.err, " is safe" in result.out) == (True, True)
    assert [path.name for path in tmp_path.glob("*.tmp")] == ["game.json.mine.tmp"]


def test_windows_that_end_together_lose_no_record(tmp_path):
    command = [sys.executable, "-c", ADD_GAMES, tmp_path / "records.json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    windows = [subprocess.Popen(command, cwd=ROOT, **pipes) for _ in range(4)]
    for each in windows:
        each.stdout.readline()
    for each in windows:
        each.stdin.write(b"\n")
        each.stdin.flush()
    for each in windows:
        each.communicate()
    levels = json.loads((tmp_path / "records.json").read_text())["levels"]
    assert levels["flag expert"]["games"] == 100

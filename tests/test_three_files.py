"""minesweeper.py, boardgame.py and mine.py, alone in a folder; and what a subclass may change."""

import ast
import copy
import random
import shutil
import signal
import subprocess
import sys

import pytest

from boardgame import Boardgame
from minekit.flag_game import FlagBoardgame
from minekit.testing import layout_of
from tests.programs import ROOT, answer, assert_refused, play_inline, run

PIPE = subprocess.PIPE


@pytest.fixture
def alone(tmp_path):
    for name in ("minesweeper.py", "boardgame.py", "mine.py"):
        shutil.copy(ROOT / name, tmp_path)
    return [sys.executable, "-S", str(tmp_path / "minesweeper.py")]


def test_they_play_whatever_bytes_are_typed(alone, tmp_path):
    code, out, err = run(alone, b"\xef\xbb\xbfy\r\n\xff\xfe\r\ny", cwd=tmp_path)
    assert (code, err, out.count("B"), out.count("Please try again")) == (0, "", 10, 1)
    assert out.endswith("Enter a row number: \nThank you!\n")


def test_an_option_says_what_is_missing(alone, tmp_path):
    assert_refused(run([*alone, "--seed", 1], cwd=tmp_path), "folder minekit")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGINT and a shell")
def test_they_end_cleanly_on_ctrl_c_and_on_closed_streams(alone):
    with subprocess.Popen(alone, stdin=PIPE, stdout=PIPE, stderr=PIPE) as game:
        game.stdout.read(len("Minesweeper Game!\nWill"))
        game.send_signal(signal.SIGINT)
        assert (game.wait(30), game.stderr.read().strip()) == (130, b"")
    for script in ('"$@" <&-', '"$@" >&-', 'yes | "$@" | head -1'):
        code, _, err = run(["sh", "-c", script, "sh", *alone])
        assert (code, err) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_a_full_disk_is_named_once(alone):
    code, _, err = run(
        ["env", "-u", "PYTHONUNBUFFERED", "sh", "-c", '"$@" >/dev/full', "sh", *alone]
    )
    assert (code, err) == (1, "minesweeper: [Errno 28] No space left on device\n")


@pytest.mark.parametrize("options", [[], ["--seed", 1]])
def test_a_changed_constant_is_named_in_the_refusal(alone, tmp_path, options):
    shutil.copytree(ROOT / "minekit", tmp_path / "minekit")
    source = tmp_path / "boardgame.py"
    source.write_text(source.read_text().replace("NUMBER_OF_MINES = 10", "NUMBER_OF_MINES = 70"))
    assert_refused(run([*alone, *options]), "70 mines")


@pytest.mark.parametrize("options", [[], ["--rows", 9], ["--no-guess"]])
def test_an_unseeded_game_draws_from_pythons_random(options):
    def board(seed):
        random.seed(seed)
        return play_inline(["y", "y"], *options).out

    assert board(1) == board(1) != board(2)


@pytest.mark.parametrize("game_class", [Boardgame, FlagBoardgame])
def test_a_subclass_may_override_deal_and_after_move(game_class):
    moves = []

    class Corner(game_class):
        def deal(self):
            self.lay_mines([(0, 0)])

        def after_move(self, *move):
            moves.append(move)

    game = Corner(2, 2, 3)
    game.guess(1, 1, False)
    assert (game.view(show_mines=True)[0][0], game.mines, moves) == ("B", 1, [(1, 1, False)])


def test_a_hint_may_be_overridden_or_assigned():
    class Oracle(Boardgame):
        def hint(self):
            return "Look closer."

    game = Boardgame()
    game.hint, game.deal = lambda: "Look closer.", lambda: game.lay_mines([(0, 0)])
    game.new_game()
    assert game.mines == 1
    assert all("(y/n): Look closer.\n" in answer(each, "y", "y") for each in (Oracle(), game))


def test_a_new_game_on_a_copy_leaves_the_original_alone():
    game = layout_of("*..").laid_on(Boardgame)
    game.guess(0, 1, False)
    other = copy.copy(game)
    other.new_game()
    assert (game.view(), other.view()) == (["-1-"], ["---"])


def test_the_three_files_need_no_more_than_python_3_9_and_the_kit_says_what_it_needs():
    for name in ("minesweeper.py", "boardgame.py", "mine.py"):
        tree = ast.parse((ROOT / name).read_text(), feature_version=(3, 9))
        operators = [node.op for node in ast.walk(tree) if isinstance(node, ast.BinOp)]
        assert not any(isinstance(each, ast.BitOr) for each in operators)  # as in `str | None`
    old = run([sys.executable, "-c", "import sys; sys.version_info = (3, 9); import minekit"])
    assert_refused(old, "3.10")

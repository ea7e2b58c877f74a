import json
import os
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.programs import GAME, ROOT, assert_refused, play_inline

DATA = ROOT / "tests" / "data"
GUESS_SO_FAR = ["y", "n", 2, 2, "n", "n", 3, 4, "y"]
FLAG_SO_FAR = [10, 10, "1,1", "4,1 F"]
EVERY_SQUARE = [f"{x},{y}" for y in range(1, 11) for x in range(1, 11)]
# Each loses, replays, and goes on until the next board's mines are shown.
GUESS_REST = [*(text for row in range(1, 9) for text in ("n", row, 1, "y")), "y", "y"]
FLAG_REST = ["4,1 F", "4,1", "y", 10, 10, *EVERY_SQUARE]


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("rules", "so_far", "rest"),
    [("guess", GUESS_SO_FAR, ["y", "n", 1, 1, "y", "y", "y"]), ("flag", FLAG_SO_FAR, FLAG_REST)],
)
def test_a_version_1_file_goes_on_as_the_unbroken_game_would(save, rules, so_far, rest):
    shutil.copy(DATA / f"save-1-{rules}.json", save)
    resumed = play_inline(rest, "--save", save).out
    unbroken = play_inline(so_far + rest[rules == "guess" :], "--rules", rules, "--seed", 42).out
    assert unbroken.endswith(
        resumed.split("today? (y/n) : ")[-1].split("the row.\n", rules == "flag")[-1]
    )
    assert resumed.count("B") >= 20


@pytest.mark.parametrize("extra", ["", "--safe-start", "--no-guess --hints explain"])
@pytest.mark.parametrize("stop", [0, 1, 2, 3])
def test_stopping_after_any_move_changes_nothing(save, extra, stop):
    options = ["--rules", "flag", "--rows", 10, "--mines", 30, "--seed", 8, *extra.split()]
    moves = ["9,9 F", "1,1", "hint", *EVERY_SQUARE[1:]]
    whole = play_inline(moves, *options, "--save", save.with_name("whole")).out
    play_inline(moves[:stop], *options, "--save", save)
    resumed = play_inline(moves[stop:], "--save", save).out
    assert resumed[-400:] == whole[-400:]
    assert save.read_text() == save.with_name("whole").read_text()


@pytest.mark.parametrize("options", [[], ["--no-guess"]])
def test_an_unseeded_game_keeps_its_next_board(save, options):
    play_inline(["y"], "--save", save, *options)
    shutil.copy(save, save.with_name("copy"))
    outs = {
        play_inline(["y", *GUESS_REST], "--save", file).out
        for file in (save, save.with_name("copy"))
    }
    assert len(outs) == 1


def test_a_given_board_outlives_its_file(save):
    board = save.with_name("board")
    board.write_text("*..\n")
    play_inline(["y"], "--board", board, "--save", save)
    board.unlink()
    assert play_inline(["y", "n", 1, 1, "n", "y", "y"], "--save", save).out.count("B - -") == 2


def test_a_kill_costs_no_finished_move(save):
    pipe = subprocess.PIPE
    with subprocess.Popen([*GAME, "--seed", "42", "--save", save], stdin=pipe, stdout=pipe) as game:
        game.stdin.write(b"y\nn\n2\n2\nn\n")
        game.stdin.flush()
        while b"- 0 -" not in game.stdout.readline():
            assert game.poll() is None
        game.kill()
    assert "- 0 -" in play_inline(["y"], "--save", save).out


def test_a_failed_write_is_reported_and_leaves_the_last_save(save, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    shutil.copy(DATA / "save-1-guess.json", save)
    monkeypatch.setattr(os, "fsync", disk_full)
    result = play_inline(["y", "n", 1, 1, "n"], "--save", save)
    assert (result.code, "not saved: No space" in result.err, "0 - -" in result.out) == (
        0,
        True,
        True,
    )
    assert save.read_text() == (DATA / "save-1-guess.json").read_text()
    assert set(os.listdir(save.parent)) - {f"{save.name}.lock"} == {save.name}  # Windows has one


SAVED = (DATA / "save-1-guess.json").read_text()
REFUSALS = {
    "cut short": (SAVED[:200], [], "damaged"),
    "empty": ("", [], "damaged"),
    "foreign": ('{"name": "x"}', [], "not a classroom-minesweeper save"),
    "deep": ("[" * 100_000, [], "damaged"),
    "oversized": (SAVED + " " * 16_000_000, [], "16 MB"),
    "newer": (SAVED.replace('"version": 1', '"version": 2'), [], "newer release"),
    "a mine gone": (SAVED.replace("*", ".", 1), [], "'mines'"),
    "an illegal move": (SAVED.replace("[2, 3, true]", "[1, 1, true]"), [], "illegal move"),
    "other rules": (SAVED, ["--rules", "flag"], "has --rules guess"),
    "other size": (SAVED, ["--level", "expert"], "has --rows 8"),
    "other seed": (SAVED, ["--seed", 0], "has --seed 42"),
    "other fairness": (SAVED, ["--no-guess"], "has no --no-guess"),
}


@pytest.mark.parametrize("fault", REFUSALS)
def test_a_bad_save_is_refused_and_left_as_it_was(save, fault):
    content, options, cause = REFUSALS[fault]
    save.write_text(content)
    assert_refused(play_inline(["y"], "--save", save, *options), "game.json", cause)
    assert save.read_text() == content


def test_agreeing_options_and_a_file_saved_by_notepad_are_accepted(save):
    save.write_text(SAVED, "utf-16", newline="\r\n")
    assert "- 0 -" in play_inline(["y"], "--save", save, "--seed", 42, "--mines", 10).out


def test_a_place_that_cannot_hold_a_save_is_refused(tmp_path):
    assert_refused(play_inline([], "--save", tmp_path / "no" / "game.json"), "no such folder")
    assert_refused(play_inline([], "--save", tmp_path), "not a regular file")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("*.flag"),
    st.lists,
    max_leaves=4,
)


@given(st.sampled_from(["guess", "flag"]), VALUES, st.data())
def test_no_damage_ends_in_a_traceback(tmp_path_factory, rules, value, data):
    fields = json.loads((DATA / f"save-1-{rules}.json").read_text())
    part = data.draw(st.sampled_from([fields, fields["options"], fields["random"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(json.dumps(fields))
    assert play_inline(["y", *GUESS_REST], "--save", path).code in (0, 2)

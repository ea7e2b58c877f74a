"""The full-screen game, played by Textual's pilot at 80x24."""

import json
import threading

import pytest

from minekit.solver.advice import advise
from tests.boards import find, mines_of
from tests.minekit.screen.driver import asynchronous, playing
from tests.programs import ROOT, play_inline

VERSION_1 = (ROOT / "tests" / "data" / "records-1.json").read_text()


@pytest.fixture
def small(tmp_path):
    """Start on a board of 3 by 5, with the cursor on its middle square, a 1."""
    (tmp_path / "board").write_text(".*...\n.....\n*....\n")
    return lambda *options: playing(tmp_path, "--board", tmp_path / "board", *options)


async def win(player):
    await player.click((4, 4))
    while safe := find(player.game.view(), "?") - mines_of(player.game):
        assert not player.game.is_over()
        await player.click(min(safe))


@asynchronous
async def test_keys_move_open_flag_and_chord(small):
    async with small("--rules", "flag") as player:
        await player.press("space", "k", "left", "f", "j", "right")
        assert player.game.view() == ["?F???", "??1??", "?????"]
        assert "1 mine left" in player.text
        assert "[1]" in player.signs
        await player.press("enter")
        assert player.game.view() == ["?F1..", "?21..", "?1..."]


@asynchronous
async def test_clicks_do_the_same_in_the_guess_game(small):
    async with small() as player:
        await player.click((0, 4))
        await player.click((0, 1), button=3)
        assert player.game.view() == ["-B--0", "-----", "-----"]
        await player.click((2, 0), button=3)
        assert "You won" in player.text


@asynchronous
async def test_a_hint_marks_its_square_and_proof_and_odds_have_symbols(small):
    async with small("--rules", "flag") as player:
        await player.press("l", "space", "i", "j")
        assert "(2,1) is a mine: the 1 at (3,1)" in player.words
        assert ("<!>" in player.signs, player.signs.count("(1)")) == (True, 1)
        await player.press("p")
        assert "✓" in player.text
        await player.press("p")
        assert "✓" not in player.text


@asynchronous
async def test_a_loss_shows_mines_and_wrong_flags_and_can_be_undone(small):
    async with small("--rules", "flag") as player:
        await player.press("l", "space", "home", "f", "k", "l")
        before = player.game.view()
        await player.press("space")
        assert all(sign in player.signs for sign in ("[*]", "●", "X"))
        assert "That was a mistake. (2,1) is a mine: the 1 at (3,1)" in player.words
        await player.press("u")
        assert (player.game.view(), player.game.is_over(), "●" in player.text) == (
            before,
            False,
            False,
        )


@asynchronous
async def test_a_forced_guess_is_called_one(small):
    async with small() as player:
        await player.press("f")
        assert "No move was safe" in player.words


@asynchronous
async def test_the_first_pick_opens_an_area_even_after_an_undo(tmp_path):
    async with playing(tmp_path, "--rules", "flag", "--mines", 60) as player:
        await player.press("space")
        mine = min(mines_of(player.game))
        await player.press("u")
        await player.click(mine)
        assert player.game.view()[mine[0]][mine[1]] == "."


@asynchronous
async def test_the_shown_seed_brings_the_board_back_and_expert_fits(tmp_path):
    async with playing(tmp_path, "--rules", "flag") as player:
        await player.press("v", "j", "j", "enter")
        assert player.text.count("·") == 16 * 30
        assert all(word in player.text for word in ("New game", "Level", "Help", "Quit"))
        await player.press("space")
        seed, mines = player.words.split("Seed ")[1].split()[0], mines_of(player.game)
    async with playing(tmp_path, "--rules", "flag", "--level", "expert", "--seed", seed) as player:
        await player.press("space")
        assert mines_of(player.game) == mines


@asynchronous
async def test_a_large_board_scrolls_and_a_tiny_window_loses_nothing(tmp_path):
    async with playing(tmp_path, "--rules", "flag", "--rows", 200, "--columns", 200) as player:
        await player.press("end", *["pagedown"] * 7, "f")
        assert "200◀ ·" in player.text
        assert all(words in player.text for words in ("◀ 163 columns", "▲ 186 rows"))
        before = player.text.splitlines()[1:]
        await player.pilot.resize_terminal(10, 3)
        await player.press()
        assert "[⚑]" in player.text
        await player.pilot.resize_terminal(80, 24)
        await player.press()
        assert player.text.splitlines()[1:] == before


@asynchronous
async def test_a_slow_solver_blocks_nothing_and_its_late_answer_is_dropped(small, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr("minekit.screen.play.advise", lambda *a: release.wait(30) and advise(*a))
    async with small() as player:
        await player.pilot.press("i", "space")
        assert player.game.view()[1] == "--1--"
        release.set()
        await player.press()
        assert "best guess" not in player.words


@asynchronous
async def test_a_game_passes_between_the_screen_and_line_mode(small, tmp_path):
    save = tmp_path / "game.json"
    async with small("--save", save) as player:
        await player.press("space", "l", "space", "u")
    assert "- - 1 - -" in play_inline(["y", "n", 1, 2, "y"], "--save", save).out
    async with playing(tmp_path, "--save", save) as player:
        assert player.game.view() == ["-B---", "--1--", "-----"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("options", "keys", "sets_a_time"),
    [
        ([], [], True),
        (["--seed", 1], [], False),
        ([], ["space", "i"], False),
        ([], ["space", "p"], False),
        ([], ["f", "u"], True),
        ([], ["space", "u"], False),
    ],
)
@asynchronous
async def test_only_an_unaided_win_sets_a_time(tmp_path, options, keys, sets_a_time):
    (tmp_path / "records.json").write_text(VERSION_1.replace("21.4", "99921.4"))  # beyond any race
    async with playing(tmp_path, "--rules", "flag", "--level", "beginner", *options) as player:
        await player.press(*keys)
        await win(player)
        assert ("A new best time!" in player.words) == sets_a_time
        await player.press("u", "space", "v")  # winning it again counts for nothing
        assert ("99921.4 s" not in player.text) == sets_a_time
    record = json.loads((tmp_path / "records.json").read_text())["levels"]["flag beginner"]
    assert (record["games"], record["wins"]) == (8, 6)


@pytest.mark.parametrize(
    ("content", "kept_as"),
    [("{", "records-damaged-2.json"), (VERSION_1.replace(": 1,", ": 3,"), "records.json")],
)
@asynchronous
async def test_unreadable_records_are_kept_with_a_notice(tmp_path, content, kept_as):
    (tmp_path / "records.json").write_text(content)
    (tmp_path / "records-damaged-1.json").write_text("older")
    async with playing(tmp_path, "--rules", "flag") as player:
        assert "records" in player.words.lower()
        await win(player)
        assert "You won" in player.text
    assert (tmp_path / kept_as).read_text() == content
    assert (tmp_path / "records-damaged-1.json").read_text() == "older"

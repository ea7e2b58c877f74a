"""The clock, the menu, and the way from one game to another."""

import asyncio
import datetime
import json
import re
import shutil
from itertools import product

import pytest
from hypothesis import given
from textual import events

from boardgame import Boardgame
from minekit.cli.game import open_session
from minekit.cli.options import read_options
from minekit.play.round import three_bv
from minekit.screen.records import Records
from tests.boards import mines_of
from tests.minekit.screen.driver import GAME_E, asynchronous, playing
from tests.minekit.solver.oracle import small_positions
from tests.programs import ROOT

EXPERT = "--rules", "flag", "--level", "expert"


def games_played(folder):
    if not (folder / "records.json").exists():
        return 0
    levels = json.loads((folder / "records.json").read_text())["levels"]
    return sum(record["games"] for record in levels.values())


async def clock_runs(player):
    await asyncio.sleep(0.01)
    player.app.play.games.read_clock()
    before = player.game.round.seconds
    await asyncio.sleep(0.05)
    player.app.play.games.read_clock()
    return player.game.round.seconds > before


@pytest.mark.parametrize("keys", [["n"], ["n", "n"], ["v", "1"], ["v", "g", "2"], ["r"]])
@asynchronous
async def test_u_brings_back_the_old_game_and_its_save_is_never_lost(tmp_path, keys):
    save = tmp_path / "game.json"
    async with playing(tmp_path, *EXPERT, "--save", save) as player:
        await player.press("space")
        view, moves = player.game.view(), json.loads(save.read_text())["moves"]
        await player.press(*keys)
        assert (player.game.round.moves, games_played(tmp_path)) == ([], 1)
        assert json.loads(save.read_text())["moves"] == moves
        await player.press("u")
        assert (player.game.view(), games_played(tmp_path)) == (view, 0)
        assert "Unranked" not in player.text


@asynchronous
async def test_the_first_move_of_a_new_game_takes_the_save(tmp_path):
    async with playing(tmp_path, *EXPERT, "--save", tmp_path / "game.json") as player:
        await player.press("space", "v", "g", "x", "1", "i")
        await player.press("f" if "Press f" in player.words else "space")
        view = player.game.view()
    async with playing(tmp_path, "--save", tmp_path / "game.json") as player:
        assert (player.game.view(), len(view), games_played(tmp_path)) == (view, 9, 1)


@pytest.mark.parametrize(
    ("keys", "games"), [(["f", "n", "space"], 0), (["space", "n", "space"], 1), (["space", "n"], 0)]
)
@asynchronous
async def test_an_abandoned_game_counts_as_played_but_one_that_is_kept_does_not(
    tmp_path, keys, games
):
    async with playing(tmp_path, *EXPERT) as player:
        await player.press(*keys)
    assert games_played(tmp_path) == games


@pytest.mark.parametrize("key", ["s", "question_mark", "v", None])
@asynchronous
async def test_the_clock_stops_while_the_board_is_hidden(tmp_path, key):
    async def switch(key, event):
        if not key:
            player.app.post_message(event)
        await player.press(*filter(None, [key]))
        await player.press()

    async with playing(tmp_path, *GAME_E) as player:
        await player.press("f")
        assert not await clock_runs(player)
        await player.press("f", "space")
        await switch(key, events.AppBlur())
        assert (await clock_runs(player), "· ·" in player.text) == (False, False)
        await switch(key, events.AppFocus())
        assert (await clock_runs(player), "· ·" in player.text) == (True, True)


@asynchronous
async def test_a_retry_has_the_same_mines_and_opening_and_says_that_it_is_unranked(tmp_path):
    async with playing(tmp_path, *EXPERT) as player:
        await player.press("space")
        view, mines = player.game.view(), mines_of(player.game)
        await player.press("p")
        assert "Unranked: odds" in player.text
        await player.press("r")
        assert (player.game.view(), mines_of(player.game)) == (view, mines)
        assert "Unranked: retry" in player.text


@asynchronous
async def test_a_custom_size_is_checked_and_remembered_unless_the_options_choose(tmp_path):
    async with playing(tmp_path) as player:
        await player.press("v", "g", "x", "4", "5", "tab", "6", "tab", "2", "9", "enter")
        assert "no room for an opening" in player.words
        await player.press("backspace", "enter")
    async with playing(tmp_path) as player:
        assert (player.game.size, player.game.settings.rules) == ((5, 6, 2), "flag")
        assert "6x5, no guess" in player.text
    async with playing(tmp_path, "--seed", 1) as player:
        assert (player.game.size, player.game.settings.rules) == ((8, 8, 10), "guess")


@asynchronous
async def test_a_choice_of_version_1_opens_and_so_does_the_menu_on_it(tmp_path):
    shutil.copy(ROOT / "tests" / "data" / "choice-1.json", tmp_path / "choice.json")
    async with playing(tmp_path) as player:
        await player.press("v", "enter")
        assert "Intermediate, no guess" in player.text


@asynchronous
async def test_a_win_shows_its_3bv(tmp_path):
    (tmp_path / "board").write_text("..*.\n")
    async with playing(tmp_path, "--rules", "flag", "--board", tmp_path / "board") as player:
        await player.press("home", "space")
        await asyncio.sleep(0.06)
        await player.press("end", "space")
        assert f"3BV 2, {2 / player.game.round.seconds:.2f} a second" in player.words


@given(small_positions())
def test_3bv_is_the_clicks_of_a_player_who_opens_the_zeros_first(position):
    layout, _ = position
    safe = set(layout.squares) - set(layout.mines)
    zeros = {square for square in safe if not set(layout.around(square)) & set(layout.mines)}
    opened, clicks = set(), 0
    for square in [*zeros, *safe]:
        clicks += square not in opened
        opened.add(square)
        while more := {near for zero in opened & zeros for near in layout.around(zero)} - opened:
            opened |= more
    game = Boardgame(layout.rows, layout.columns, 1)
    game.lay_mines(layout.mines)
    assert three_bv(game) == clicks


@asynchronous
async def test_a_flag_does_not_drop_the_last_game_or_its_save(tmp_path):
    save = tmp_path / "game.json"
    async with playing(tmp_path, *EXPERT, "--save", save) as player:
        await player.press("space")
        view, moves = player.game.view(), json.loads(save.read_text())["moves"]
        await player.press("n", "f")
        assert json.loads(save.read_text())["moves"] == moves
        await player.press("u", "u")
        assert player.game.view() == view


@asynchronous
async def test_what_a_retry_shows_unranks_the_game_that_can_be_brought_back(tmp_path):
    async with playing(tmp_path, *EXPERT) as player:
        await player.press("space", "r")
        covered = next(s for s in mines_of(player.game))
        await player.click(covered)
        await player.press("u", "u")
        assert ("last game is back" in player.words, player.game.round.ranked) == (True, False)


@pytest.mark.parametrize(
    ("options", "is_offered"),
    [([], True), (EXPERT, True), (["--rules", "guess"], False), (["--seed", 3], False)],
)
@asynchronous
async def test_an_unfinished_game_is_offered_unless_the_options_choose(
    tmp_path, options, is_offered
):
    async with playing(tmp_path, *EXPERT) as player:
        await player.press("space", "q")
        view = player.game.view()
    async with playing(tmp_path, *options) as player:
        assert ("You left a game unfinished" in player.words) == is_offered
        assert is_offered or "replaces your unfinished game" in player.words
        await player.press("n")  # which loses nothing either
    async with playing(tmp_path) as player:
        await player.press("enter")
        assert (player.game.view(), player.game.round.ranked) == (view, True)
        await player.click(next(iter(mines_of(player.game))))
    assert (games_played(tmp_path), (tmp_path / "unfinished.json").exists()) == (1, False)


@asynchronous
async def test_an_unfinished_game_that_cannot_be_read_is_left_alone(tmp_path):
    (tmp_path / "unfinished.json").write_text("{")
    async with playing(tmp_path, *EXPERT) as player:
        assert "will not be kept" in player.words
        await player.press("space")
    assert (tmp_path / "unfinished.json").read_text() == "{"


@asynchronous
async def test_redo_makes_the_undone_moves_again_until_another_is_made(tmp_path):
    async with playing(tmp_path, *GAME_E) as player:
        await player.press("space", "i", "f")
        view = player.game.view()
        await player.press("u", "u", "y", "y")
        assert player.game.view() == view
        await player.press("u", "home", "f", "y")
        assert ("no move to redo" in player.words, len(player.game.round.moves)) == (True, 2)


@asynchronous
async def test_closing_the_menu_keeps_its_toggles(tmp_path):
    async with playing(tmp_path) as player:
        await player.press("v", "g", "x", "escape")
        assert re.search("Flag game.*no guess", player.text)


@pytest.mark.parametrize(
    ("name", "date"), [("records-1.json", ""), ("records-2.json", "2026-03-01")]
)
@asynchronous
async def test_the_ten_best_times_have_their_dates(tmp_path, name, date):
    shutil.copy(ROOT / "tests" / "data" / name, tmp_path / "records.json")
    records = Records(tmp_path / "records.json")
    places = [records.add("flag beginner", True, seconds) for seconds in [30, 2.15, *range(40, 48)]]
    assert places == [2, 1, *range(4, 11), None]
    async with playing(tmp_path, "--rules", "flag") as player:
        await player.press("t")
        today = datetime.date.today()
        assert f"2 21.4 s {date} 3 30.0 s {today}".replace("  ", " ") in player.words.replace(
            "│ ", ""
        )
        assert (f"10 46.0 s {today}" in player.words, "47.0" in player.words) == (True, False)
    assert games_played(tmp_path) >= 17


@asynchronous
async def test_a_win_is_shown_as_it_is_recorded_and_odds_do_not_replace_it(tmp_path):
    async with playing(tmp_path, "--rules", "flag") as player:
        await player.press("space")
        for square in set(product(range(9), repeat=2)) - set(mines_of(player.game)):
            if player.game.board[square[0]][square[1]].is_covered():
                player.app.play.games.set_in_sight(False)
                player.game.round.seconds = 2.1549
                player.app.play.board.cursor = square
                player.app.play.action_guess(False)
        await player.press("p")
        (shown,) = re.findall(r"You won in (\S+)", player.words)
        await player.press("v")
        assert f"{shown} s" in player.words


@pytest.mark.parametrize(
    "options", [["--seed", "42"], ["--seed", "7", "--rows", "5", "--no-guess"]]
)
def test_the_same_options_give_the_same_guess_game_as_in_line_mode(options):
    boards = []
    for words in (options, [*options, "--screen"]):
        session = open_session(*read_options(words, print, lambda: None), print)
        boards.append(session.view(show_mines=True))
    assert boards[0] == boards[1]

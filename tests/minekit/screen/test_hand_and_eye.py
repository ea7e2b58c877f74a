"""What is drawn is what a click hits, and says what it means."""

import re

import pytest
from rich.color import Color, ColorSystem

from minekit.screen import looks
from tests.minekit.screen.driver import GAME_E, asynchronous, playing

LEFT, MIDDLE, RIGHT = 1, 2, 3


def click(place, button=LEFT):
    return ("down", button, place), ("up", button, place)


@pytest.mark.parametrize("offset", [0, 1, 2])
@asynchronous
async def test_both_brackets_belong_to_the_cursors_square(tmp_path, offset):
    async with playing(tmp_path, *GAME_E) as player:
        await player.press("space", "i", "left")
        x, y = player.where("[·]")
        await player.mouse(*click((x + offset, y)))
        assert (player.game.round.moves[-1], player.game.is_over()) == ((4, 21, False), False)


@asynchronous
async def test_a_square_opens_on_release_and_sliding_off_cancels(tmp_path):
    async with playing(tmp_path, *GAME_E) as player:
        x, y = player.where("[·]")
        await player.mouse(("down", LEFT, (x + 1, y)))
        assert "[ ]" in player.text
        await player.mouse(("move", LEFT, (x + 1, y + 1)))
        assert "[·]" in player.text
        await player.mouse(
            ("up", LEFT, (x + 1, y + 1)), ("down", LEFT, (x, y)), ("up", LEFT, (0, 0))
        )
        assert not player.game.round.moves


@pytest.mark.parametrize(
    ("buttons", "shift"), [([MIDDLE], False), ([RIGHT, LEFT], False), ([LEFT], True)]
)
@asynchronous
async def test_a_chord_only_chords(tmp_path, buttons, shift):
    async def chord(place):
        steps = [(kind, button, place) for kind in ("down", "up") for button in buttons]
        await player.mouse(*steps, shift=shift)

    async with playing(tmp_path, *GAME_E) as player:
        await player.press("space", "i")
        x, y = player.where("!")
        await chord((x, y))
        assert len(player.game.round.moves) == 1
        await player.press("f")
        await chord((x, y + 1))
        assert player.game.round.moves[2:] == [(5, 22, False)]


@asynchronous
async def test_safe_mine_and_guess_differ_and_name_their_key(tmp_path):
    async with playing(tmp_path, *GAME_E) as player:
        await player.press("space", "i")
        styles = {player.style_at("[!]", 1)}
        assert "Press f." in player.words
        await player.press("f", "i")
        styles.add(player.style_at("[✓]", 1))
        assert "Press Space." in player.words
    async with playing(tmp_path, "--seed", 1, "--level", "beginner") as player:
        await player.press("i")
        assert len({*styles, player.style_at("[?]", 1)}) == 3


@asynchronous
async def test_a_hint_from_two_numbers_marks_what_they_share(tmp_path):
    (tmp_path / "board").write_text("*..*\n....\n")
    async with playing(tmp_path, "--board", tmp_path / "board") as player:
        await player.click((1, 0))
        await player.click((1, 1))
        await player.press("i")
        assert re.search(r"~ +~ +\[ *✓", player.text)
        assert "They share the ~ squares. The left 1 has no other" in player.words


@pytest.mark.parametrize(
    ("size", "figure"), [((80, 24), "⁸²"), ((100, 30), "⁸²"), ((200, 55), "82%")]
)
@asynchronous
async def test_odds_are_figures_and_only_certainty_is_green(tmp_path, size, figure):
    async with playing(tmp_path, *GAME_E, size=size) as player:
        await player.press("space", "p")
        assert player.style_at(figure).bgcolor.name in looks.COVERED_TONES
        assert player.style_at("✓").bgcolor.name == looks.SAFE.paper
        assert "Away from the numbers it is 21%" in player.words


@asynchronous
async def test_a_large_terminal_is_filled_and_the_words_stay_beside_the_board(tmp_path):
    async with playing(tmp_path, *GAME_E, size=(200, 55)) as player:
        rows = [y for y, line in enumerate(player.text.splitlines()) if "·" in line]
        assert rows[-1] - rows[0] == 45
        assert rows[0] - player.where("99 mines")[1] <= 3
        assert player.where("Move with")[1] - rows[-1] <= 2
        x, y = player.where("[")
        await player.mouse(*click((x + 5, y + 1)))
        assert player.game.round.moves == [(8, 15, False)]


def test_covered_and_open_squares_differ_on_16_colours():
    def numbers(tones):
        return {Color.parse(tone).downgrade(ColorSystem.STANDARD).number for tone in tones}

    assert not numbers(looks.COVERED_TONES) & numbers(looks.OPEN_TONES)


@asynchronous
async def test_letters_work_with_caps_lock(tmp_path):
    async with playing(tmp_path, *GAME_E) as player:
        await player.press("H", "K", "F")
        assert player.game.round.moves == [(7, 14, True)]
        await player.press("U", "V", "K", "enter")
        assert player.game.size == (16, 16, 40)

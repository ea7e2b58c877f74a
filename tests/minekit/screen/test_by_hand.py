"""On a real terminal, with the timing of a hand: no game is lost to the interface."""

import sys
import time

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")


@pytest.fixture
def start(tmp_path):
    from tests.minekit.screen.terminal import Terminal

    def started(*options, **more):
        terminal = Terminal(tmp_path, *(options or ("--rules", "flag", "--seed", 1)), **more)
        terminal.wait_until(lambda screen: "Quit" in screen or "unfinished" in screen)
        return terminal

    return started


def see(terminal, words):
    terminal.wait_until(lambda screen: words in " ".join(screen.split()))
    return "\n".join(terminal.screen.display)


def click_on(terminal, words):
    see(terminal, words)
    x, y = next((s.index(words), y) for y, s in enumerate(terminal.screen.display) if words in s)
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


def twice(terminal, keys, gap):
    terminal.type(keys)
    time.sleep(gap)
    terminal.type(keys)


@pytest.mark.parametrize("gap", [0, 0.15])
def test_the_second_press_does_not_land_on_the_board(start, gap):
    with start() as terminal:
        terminal.type(" s")
        twice(terminal, click_on(terminal, "click"), gap)
        see(terminal, "mines left")
        terminal.type("v")
        see(terminal, "Beginner 9x9")
        twice(terminal, "\r", gap)
        see(terminal, "Press u to go back")
        terminal.type("u")
        see(terminal, "The last game is back")
        terminal.type("u")
        see(terminal, "Move undone")
        terminal.type("u")
        see(terminal, "no move to undo")


def test_the_mouse_closes_what_it_opens_and_a_quit_game_comes_back(start):
    with start() as terminal:
        terminal.type(" ")
        # A click that comes in the same instant as a key overtakes it, which no hand can do.
        terminal.wait_until(lambda screen: screen.count("·") < 81)
        for opener, closer in (("Help", "retry this"), ("Level", "Close")):
            terminal.type(click_on(terminal, opener))
            click = click_on(terminal, closer)
            time.sleep(0.7)
            terminal.type(click)
            see(terminal, "mines left")
            time.sleep(0.7)
        terminal.type("fq")
        terminal.wait_until(lambda _: terminal.process.poll() is not None)
    with start() as terminal:
        see(terminal, "You left a game unfinished")
        terminal.type("\ru")
        see(terminal, "Move undone")


def test_the_screen_names_the_game_and_its_two_moves(start):
    with start("--seed", 1) as terminal:
        terminal.type("i")
        see(terminal, "best guess")
        assert "Guess game" in see(terminal, 'Space says "no mine", f says "mine"').split("left")[0]


def test_at_60_by_15_all_rows_and_keys_show(start):
    with start(size=(60, 15)) as terminal:
        assert see(terminal, "q Quit").count("·") == 81
        terminal.type("?")
        see(terminal, "f, right click set or remove a flag")


def test_at_80_by_11_a_hint_and_a_loss_have_their_words(start):
    with start(size=(80, 11)) as terminal:
        terminal.type(" i")
        see(terminal, "Squares are (column,row).")
    with start("--seed", 1, size=(80, 11)) as terminal:
        terminal.type("flflf")
        see(terminal, "Press u to undo.")


def test_without_colour_the_form_shows_its_focus(start):
    with start(NO_COLOR="1") as terminal:
        terminal.type("v4")
        see(terminal, "> Rows")
        terminal.type("\t")
        assert "> Rows" not in see(terminal, "> Columns")

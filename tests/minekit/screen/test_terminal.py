import json
import re
import signal
import sys

import pytest

from tests.programs import ROOT, assert_refused, play_in_process, run


def test_without_the_extra_or_a_terminal_one_line_says_what_to_do():
    assert_refused(play_in_process([], "--screen"), 'pip install ".[screen]"')
    assert_refused(run([sys.executable, ROOT / "minesweeper.py", "--screen"]), "needs a terminal")


@pytest.mark.parametrize(
    ("options", "needless"),
    [
        ([], r"minekit|argparse|typing"),
        (["--seed", 1], r"textual|json|dataclasses|minekit\.(solver|classroom)"),
    ],
)
def test_line_mode_imports_only_what_playing_needs(options, needless):
    command = [sys.executable, "-S", "-X", "importtime", ROOT / "minesweeper.py", *options]
    imported = run(command).err
    assert "boardgame" in imported
    assert not re.search(needless, imported)


@pytest.mark.sweep
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal of this kind")
@pytest.mark.parametrize("environment", [{}, {"NO_COLOR": "1"}])
def test_a_burst_of_keys_a_click_the_clock_and_ctrl_c_on_a_real_terminal(tmp_path, environment):
    from tests.minekit.screen.terminal import Terminal

    save = tmp_path / "game.json"
    options = ["--rules", "flag", "--level", "expert", "--save", save]
    with Terminal(tmp_path, *options, **environment) as terminal:
        terminal.wait_until(lambda screen: "Quit" in screen and "[·]" in screen)
        terminal.type("h" * 30 + "fl" * 30 + "jf" * 5)
        terminal.wait_until(lambda screen: "64 mines left" in screen)
        terminal.type("\x1b[<2;11;4M\x1b[<2;11;4m")  # a right click
        terminal.wait_until(lambda screen: "63 mines left" in screen)
        terminal.type("\x1b[<128;21;9M\x1b[<128;21;9mf")  # the Back button does nothing
        terminal.wait_until(lambda screen: "64 mines left" in screen)
        terminal.type(" ")
        terminal.wait_until(lambda screen: "0:00" not in screen)
        terminal.type("\x03")
        terminal.wait_until(lambda _: terminal.process.poll() is not None)
        terminal.read(0.1)
        assert (terminal.process.returncode, terminal.modes()) == (130, terminal.modes_before)
    assert terminal.output.rfind(b"\x1b[?1049l") > terminal.output.rfind(b"\x1b[?1049h")
    assert bool(re.search(rb"[34]8;[25];", terminal.output)) == (not environment)
    saved = json.loads(save.read_text())
    assert (saved["seconds"] >= 1, saved["moves"][-2:]) == (True, [[0, 0, True], [0, 0, False]])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal of this kind")
@pytest.mark.parametrize(("name", "least"), [("SIGHUP", 2), ("SIGTERM", 2), ("SIGKILL", 0.5)])
def test_closing_the_terminal_does_not_rewind_a_ranked_clock(tmp_path, name, least):
    from tests.minekit.screen.terminal import Terminal

    save = tmp_path / "game.json"
    with Terminal(tmp_path, "--rules", "flag", "--level", "expert", "--save", save) as terminal:
        terminal.wait_until(lambda screen: "[·]" in screen)
        terminal.type(" ")
        terminal.wait_until(lambda screen: re.search("0:(0[2-9]|[1-5])", screen))
        terminal.process.send_signal(getattr(signal, name))
        terminal.wait_until(lambda _: terminal.process.poll() is not None)
    assert json.loads(save.read_text())["seconds"] >= least

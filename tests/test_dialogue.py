"""Whole dialogues of the guess game, to the letter."""

import io
import signal
import subprocess
import sys
import tracemalloc
from unittest.mock import Mock, patch

import pytest

from boardgame import Boardgame
from tests.boards import SEED_42
from tests.programs import GAME, INVALID, assert_refused, play_in_process

GREETING = "Minesweeper Game!\n"
PLAY = "Will you be playing today? (y/n) : "
HINT = "Would you like a hint? (y/n): "
ROW = "Enter a row number: "
COLUMN = "Enter a column number: "
AGAIN = "Would you like to play again? (y/n): "
RETRY = "Please try again\n"
BYE = "Thank you!\n"
MINES = sorted(SEED_42.mines)


def board(shown=()):
    return "".join(" ".join(row) + "\n" for row in SEED_42.view(shown))


def question(row, column):
    return f"Does row {row} and column {column} have a mine? (y/n): "


def turns(squares, answer):
    return [text for row, column in squares for text in ("n", row + 1, column + 1, answer)]


# The shortest whole game: what is printed before each prompt, the prompt, and its answer.
LOSS = [
    (GREETING, PLAY, "y"),
    (board(), HINT, "n"),
    ("", ROW, "3"),
    ("", COLUMN, "4"),
    ("", question(3, 4), "n"),
    (board(MINES) + "You lost\nThanks for playing.\n", AGAIN, "n"),
]
LOSS_TYPED = [typed for _, _, typed in LOSS]


def printed(steps):
    return "".join(before + prompt for before, prompt, _ in steps)


def test_a_game_with_a_typo_a_digit_a_hint_and_a_loss(play):
    typed = ["y", "n", "two", 2, 2, "n", "y", 3, 4, "n", "n"]
    first_turn = board() + HINT + ROW + RETRY + ROW + COLUMN + question(2, 2)
    second_turn = board([(1, 1)]) + HINT + board([(1, 1), *MINES]) + ROW + COLUMN + question(3, 4)
    ending = board([(1, 1), *MINES]) + "You lost\nThanks for playing.\n" + AGAIN + BYE
    assert play(typed, "--seed", 42) == (0, GREETING + PLAY + first_turn + second_turn + ending, "")


def test_the_tenth_mine_wins(play):
    out = play(["y", *turns(MINES, "y"), "n"], "--seed", 42).out
    assert out.endswith(
        question(8, 4) + board(MINES) + "You won\nThanks for playing.\n" + AGAIN + BYE
    )


def test_declining_to_play(play):
    assert play(["n", "y"]) == (0, GREETING + PLAY + BYE, "")


def test_a_replay_has_no_greeting_and_continues_the_random_stream(play):
    out = play([*LOSS_TYPED[:-1], "y", "y"], "--seed", 42).out
    assert out.startswith(printed(LOSS) + board() + HINT + "- - B - - - - -\n- B B - - - - -\n")


def test_unseeded_games_differ(play):
    assert play(["y", "y"]).out != play(["y", "y"]).out


@pytest.mark.parametrize("yes", ["y", "Y", "yes", " YES\t"])
def test_calling_a_safe_square_a_mine_loses(play, yes):
    assert "You lost" in play(["y", "n", 1, 1, yes], "--seed", 42).out


@pytest.mark.parametrize(("square", "first"), [((0, 0), "n"), ((2, 3), "y")])
def test_a_square_guessed_already_is_asked_again_from_the_row(play, square, first):
    out = play(["y", *turns([square], first), "n", square[0] + 1, square[1] + 1], "--seed", 42).out
    assert out.endswith(board([square]) + HINT + ROW + COLUMN + RETRY + ROW + "\n" + BYE)


@pytest.mark.parametrize("step", range(len(LOSS)))
def test_each_invalid_answer_repeats_its_own_prompt(play, step):
    lines = [typed.encode() for typed in LOSS_TYPED]
    lines[step:step] = INVALID
    repeats = (RETRY + LOSS[step][1]) * len(INVALID)
    expected = printed(LOSS[: step + 1]) + repeats + printed(LOSS[step + 1 :]) + BYE
    assert play(b"\n".join(lines) + b"\n", "--seed", 42) == (0, expected, "")


@pytest.mark.parametrize(
    "typed",
    [
        b"y\r\nn\r\n3\r\n4\r\nn\r\nn\r\n",
        b"\xef\xbb\xbfy\nn\n3\n4\nn\nn\n",
        b"y\nn\n3\n4\nn\nn",
        b" Yes \nNO\n03\n\t4 \nN\nno\n",
        b"y".ljust(1000) + b"\r\nn\n3\n4\nn\n" + b"n".ljust(1000),
    ],
    ids=["crlf", "byte-order mark", "no last newline", "case and spaces", "longest lines"],
)
def test_untidy_input_reads_like_clean_input(play, typed):
    assert play(typed, "--seed", 42) == (0, printed(LOSS) + BYE, "")


@pytest.mark.parametrize("step", range(len(LOSS)))
def test_the_end_of_input_ends_the_line_and_the_game(play, step):
    assert play(LOSS_TYPED[:step], "--seed", 42) == (0, printed(LOSS[: step + 1]) + "\n" + BYE, "")


def test_an_endless_line_is_discarded_in_bounded_memory(capsys):
    game = Boardgame()
    with patch("sys.stdin", io.TextIOWrapper(io.BytesIO(b"y" * 20_000_000), encoding="ascii")):
        tracemalloc.start()
        game.run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert capsys.readouterr().out == GREETING + PLAY + RETRY + PLAY + "\n" + BYE
    assert peak < 1_000_000


def test_a_prompt_is_flushed_before_its_answer_is_read():
    streams = Mock(**{"stdin.readline.return_value": "n\n"})
    with patch("sys.stdin", streams.stdin), patch("sys.stdout", streams.stdout):
        Boardgame().run()
    calls = [name for name, _, _ in streams.mock_calls]
    assert calls[calls.index("stdin.readline") - 1] == "stdout.flush"


def test_rows_and_columns_have_their_own_limits(play):
    out = play(["y", "n", 3, 2, 6, 5], "--rows", 2, "--columns", 5, "--mines", 1).out
    asked = ROW + RETRY + ROW + COLUMN + RETRY + COLUMN + question(2, 5)
    assert out == GREETING + PLAY + "- - - - -\n" * 2 + HINT + asked + "\n" + BYE


def start_process():
    pipe = subprocess.PIPE
    process = subprocess.Popen(GAME, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
    assert process.stdout.read(len(GREETING + PLAY)) == GREETING + PLAY
    return process


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_ends_the_process_with_130():
    with start_process() as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read().strip()) == (130, "")


def test_the_last_line_is_flushed_while_a_closed_pipe_can_still_be_caught(monkeypatch):
    written = io.BytesIO()
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(written))
    Boardgame().run()
    assert b"Thank you!" in written.getvalue()


def test_a_closed_output_pipe_ends_the_process_quietly():
    with start_process() as process:
        process.stdout.close()
        process.stdin.write("y\ny\n")
        process.stdin.close()
        assert (process.wait(30), process.stderr.read()) == (0, "")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--rows 0", ["--rows", "1 to 500"]),
        ("--columns 501", ["--columns", "1 to 500"]),
        ("--rows 1_0", ["--rows", "1 to 500"]),
        ("--rows \x1b[2J", ["\\x1b[2J"]),
        ("--mines 64", ["--mines", "1 to 63"]),
        ("--mines -1", ["--mines", "1 to 63"]),
        ("--rows 2 --columns 5", ["--mines", "1 to 9"]),
        ("--rows 1 --columns 1", ["2 squares"]),
        ("--seed 9223372036854775808", ["--seed", "9223372036854775807"]),
        pytest.param("--seed " + "9" * 5000, ["--seed"], id="5000 digits"),
        ("--seed", ["--seed"]),
        ("--colour", ["--colour"]),
    ],
)
def test_a_bad_option_gets_one_line(play, options, words):
    assert_refused(play([], *options.split()), *words)


def test_help_and_version_in_a_process():
    assert "python minesweeper.py --seed 42" in play_in_process([], "--help").out
    assert play_in_process([], "--version").out.startswith("minesweeper 3.")

"""For the same options and ASCII input, the port and the Java twin print the same bytes."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardgame import Boardgame
from minekit.flag_game import FlagBoardgame
from minekit.java_random import JavaRandom
from tests.boards import find, mines_of, seeds, sizes
from tests.programs import INVALID, TWIN, compile_as_java_8, play_in_process, run

SPELLINGS = ["{x},{y} {f}", "{x} {y} {f}", "({x}, {y}) {f}", "{x},{y}{f}", "{f} {x},0{y}"]
NEVER_VALID = [
    line for line in INVALID if line.isascii() and line.strip() not in (b"", b"9", b"1 1")
]
NEVER_VALID += [b"22 F", b"0,1", b"1,999", b"f 1,1 c", b"hint", b"9" * 30 + b",1", b"31x10"]


def guess_answers(game, chance):
    """The answers of one game, nearly all of them right."""
    while not game.is_over():
        row, column = chance.choice(sorted(find(game.view(), "-")))
        is_mine = ((row, column) in mines_of(game)) == (chance.random() < 0.97)
        yield chance.choice(["y", "No"])
        if guessed := sorted(find(game.view(), "B012345678")):
            yield from (number + 1 for number in chance.choice(guessed))
        yield from (row + 1, column + 1, "YES" if is_mine else "n")
        game.guess(row, column, is_mine)


def flag_answers(game, chance):
    """The moves of one game: mostly good ones, and some on any square at all."""
    while not game.is_over():
        open_to = find(game.view(), "?F") - mines_of(game)
        if chance.random() < 0.3:
            open_to = find(game.view(), "?F.12345678")
        row, column = chance.choice(sorted(open_to))
        letter = chance.choice(["F", "c", ""])
        yield chance.choice(SPELLINGS).format(x=column + 1, y=row + 1, f=letter)
        try:
            game.guess(row, column, letter == "F")
        except ValueError:
            continue


def assert_twins_agree(twin, answers, options, chance):
    lines = []
    for answer in answers:
        if chance.random() < 0.1:
            lines.append(chance.choice(NEVER_VALID))
        lines.append((chance.choice(["", " ", "\t\x0b\x1c"]) + str(answer)).encode())
    lines += [bytes(chance.choices(range(128), k=5)) for _ in range(chance.randrange(3))]
    typed = chance.choice([b"\n", b"\r\n", b"\r"]).join(lines)
    assert play_in_process(typed, *options) == run([*twin, *options], typed)


@settings(max_examples=settings.default.max_examples // 4)
@given(st.sampled_from(["guess", "flag"]), sizes(), seeds)
def test_generated_games_agree(twin, rules, size, seed):
    chance = random.Random(seed)
    game = (Boardgame if rules == "guess" else FlagBoardgame)(*size, JavaRandom(seed).next_int)
    answers = ["y"] if rules == "guess" else []
    for _ in range(3):
        answers += [*(guess_answers if rules == "guess" else flag_answers)(game, chance), "y"]
        game.new_game()
    options = ["--rules", rules, "--seed", seed, "--rows", size[0], "--columns", size[1]]
    assert_twins_agree(twin, answers, [*options, "--mines", size[2]], chance)


@settings(max_examples=settings.default.max_examples // 10)
@given(st.lists(st.tuples(*[st.integers(10, 30)] * 3), min_size=1, max_size=2), seeds)
def test_generated_flag_games_of_asked_sizes_agree(twin, asked, seed):
    chance, next_int, answers = random.Random(seed), JavaRandom(seed).next_int, []
    for rows, columns, mines in asked:
        game = FlagBoardgame(rows, columns, mines, next_int)
        answers += [f"{columns} x {rows}", mines, *flag_answers(game, chance), "Y"]
    assert_twins_agree(twin, answers, ["--rules", "flag", "--seed", seed], chance)


@pytest.mark.parametrize("rules", ["guess", "flag"])
def test_every_ascii_character_around_an_answer_is_read_alike(twin, rules):
    options = ["--rules", rules, "--seed", 1, "--rows", 30, "--columns", 30, "--mines", 1]
    typed = ["y"]
    for character in map(chr, range(128)):
        for answer in ("n", 2, 3) if rules == "guess" else ("2,3 F",):
            typed += [f"{character}{answer}", f"{answer}{character}"]
    assert play_in_process(typed, *options) == run([*twin, *options], typed)


def test_two_files_need_only_a_main_of_two_lines_and_a_subclass_is_heard(jdk, tmp_path):
    (tmp_path / "Main.java").write_text("""class Main extends Boardgame {
        public void deal() { layMines(new int[][] {{0, 0}}); }
        public String hint() { return "Look closer."; }
        public void afterMove(int row, int column, boolean isMine) { System.out.println(row); }
        public static void main(String[] arguments) { Boardgame game = new Main(); game.run(); }
    }""")
    compile_as_java_8(tmp_path, ["Main.java", TWIN / "Boardgame.java", TWIN / "Mine.java"])
    out = run(["java", "-cp", tmp_path, "Main"], ["y", "y", 1, 1, "y"]).out
    assert all(text in out for text in ("Look closer.", "(y/n): 0\nB -", "You won"))


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--rows 0",
        "--mines=64",
        "--rows 2 --columns 2",
        "--rows 1 --columns 1",
        "--seed 9223372036854775808",
        "--rules flag --mines 200",
        "--rules flag --mines 900",
        "--rules flag --rows 2 --columns 2",
        "--rules flag --columns 120",
    ],
)
def test_unusual_options_agree(twin, options):
    typed, options = ["", "15", "", "1,1", "y", "y"], ["--seed", "-5", *options.split()]
    assert play_in_process(typed, *options) == run([*twin, *options], typed)

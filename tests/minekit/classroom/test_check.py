"""`minekit check`, through its command line, on sound, faulty and unruly programs."""

import csv
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.faults import FAULTS, HINT, plant
from tests.programs import MINEKIT, ROOT, assert_refused, minekit, run

# Written and labelled by a model that had not seen the checker
SUBMISSIONS = ROOT / "tests" / "data" / "submissions"
LABELS = json.loads((SUBMISSIONS / "expected.json").read_text())
PLAIN = next((SUBMISSIONS / "plain-functions").glob("*.py"))
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")


def check(*arguments):
    """The exit code, and each check of the first submission by its id."""
    result = minekit("check", "--format", "json", *arguments)
    assert result.out, result.err
    return result.code, {c["id"]: c for c in json.loads(result.out)["submissions"][0]["checks"]}


def having(status, checks):
    return {name for name, found in checks.items() if found["status"] == status}


def assert_sound(*arguments):
    code, checks = check(*arguments)
    assert (code, len(having("pass", checks))) == (0, 15), checks


def test_the_port_is_sound():
    assert_sound("minesweeper.py")


def test_a_command_is_played_like_a_file():
    assert_sound("--command", f'"{sys.executable}" -S minesweeper.py')


def test_the_twin_is_sound_as_a_jar(twin, tmp_path):
    run(["jar", "cfe", tmp_path / "game.jar", "Minesweeper", "-C", twin[2], "."])
    assert_sound(tmp_path / "game.jar")


def test_a_java_file_as_windows_saves_it_is_sound_and_its_folder_is_left_alone(jdk, tmp_path):
    for source in (SUBMISSIONS / "three-classes").glob("*.java"):
        (tmp_path / source.name).write_text(source.read_text(), "utf-8-sig", newline="\r\n")
    (tmp_path / "Draft.java").write_text("class Draft { // caf\xe9", "cp1252")
    before = set(tmp_path.rglob("*"))
    assert_sound(tmp_path / "Minesweeper.java")
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("name", LABELS)
def test_a_student_style_program_fails_exactly_its_faults(name, request):
    if is_java := any((SUBMISSIONS / name).rglob("*.java")):
        request.getfixturevalue("jdk")
    # A seeded JVM starts at half the speed, and these Java faults show on every board.
    code, checks = check(SUBMISSIONS / name, *([] if is_java else ["--seed", 1]))
    fails = set(LABELS[name]["fails"])
    assert having("fail", checks) == fails, checks
    assert having("unknown", checks) == (set(checks) - fails if "starts" in fails else set())
    assert code == bool(fails - {"end-of-input"})


MORE_FAULTS = {
    "nine columns": ("self.columns = columns", "self.columns = 9"),
    "one board for ever": (
        "self.next_int = next_int",
        "self.next_int = __import__('random').Random(1).randrange",
    ),
    "mines are not marked": (
        "            square.uncover(self.adjacent_mines(row, column))\n",
        "            is_mine or square.uncover(self.adjacent_mines(row, column))\n"
        "            square.is_covered = lambda: False\n",
    ),
    "the hint is empty": (HINT, "            print(self.draw(self.view()))\n"),
    "the hint omits a row": (
        HINT,
        "            print(self.draw(self.view(True)[:7] + self.view()[7:]))\n",
    ),
}
BREAKS = {
    "trace at the end of input": "end-of-input",
    "one mine ten times wins": "no-early-win",
    "winning needs every square": "win",
    "nine mines win": "no-early-win",
    "crash off the board": "invalid-input",
    "crash on letters": "invalid-input",
    "the hint stays": "hint",
    "the hint counts as found": "hint",
    "a wrong Y does not lose": "lose",
    "ten safe guesses win": "no-early-win",
    "digits wrap at an edge": "digits",
    "crash in the last column": "digits",
    "no exit": "quit",
    "duplicate mines are dropped": "mine-count",
    "nine columns": "board-size",
    "one board for ever": "random-placement",
    "mines are not marked": "marks-mine",
    "a replay keeps the count": "replay",
    "the hint is empty": "hint",
    "the hint omits a row": "hint",
}


@pytest.mark.parametrize("fault", BREAKS)
def test_one_fault_fails_one_check(fault, tmp_path):
    plant((FAULTS | MORE_FAULTS)[fault], tmp_path)
    code, checks = check(tmp_path, "--seed", 1)
    assert having("fail", checks) == {BREAKS[fault]}, checks
    assert code == (BREAKS[fault] != "end-of-input")


CHATTER = {
    "a complaint that names y and rows": ('"Please try again"', '"Thats no y, n, row or hint!"'),
    "talk of winning": (
        "        row, column = self.ask_square()",
        "        print('A few to go, then you win. Or boom, you lose')\n"
        "        row, column = self.ask_square()",
    ),
    "unknown words": ("Enter a column number", "And across", "have a mine?", "go bang?"),
    "blanks for zeros": (
        "line += MINE if show_mines and square.has_mine else square.display",
        'line += MINE if show_mines and square.has_mine else square.display.replace("0", " ")',
    ),
    "a frame of hashes": (
        '"\\n".join(" ".join(line) for line in view)',
        '"\\n".join(" ".join(f"#{line}#") for line in ["#" * 8, *view, "#" * 8])',
    ),
}


@pytest.mark.parametrize("style", CHATTER)
def test_another_style_fails_nothing_but_wording(style, tmp_path):
    plant(CHATTER[style], tmp_path)
    checks = check(tmp_path)[1]
    assert having("pass", checks) | {"wording"} == set(checks), checks


def test_a_capital_that_is_turned_away_in_unknown_words_is_not_called_a_fault(tmp_path):
    turn = "        self.guess(row, column, ask_yes_no(question))"
    lower_case_only = (
        "        said = input(question)\n"
        "        self.guess(row, column, said == 'y') if said in ('y', 'n') else print('Huh')"
    )
    plant((turn, lower_case_only), tmp_path)
    assert having("fail", check(tmp_path)[1]) == set()


def test_a_failure_can_be_repeated_from_its_evidence(tmp_path):
    plant(("uncover(self.adjacent_mines(row, column))", "uncover(9)"), tmp_path)
    game = tmp_path / "minesweeper.py"
    game.write_text(
        game.read_text().replace("import os\n", "import os\nimport random\nrandom.seed(1)\n")
    )
    evidence = check(tmp_path)[1]["digits"]["evidence"]
    fields = dict(line.split(":", 1) for line in evidence.splitlines()[:4])
    row, column = map(int, re.findall(r"\d+", fields["square"])[:2])
    out = run([sys.executable, game], fields["typed"].strip().split(" | ")).out
    last_board = re.findall(r"(?:[-B0-9] ){7}[-B0-9]", out)[-8:]
    assert (fields["actual"].strip(), last_board[row - 1].split()[column - 1]) == ('"9"', "9")


def test_wording_makes_white_space_visible(tmp_path):
    plant(('"Enter a row number: "', '"Enter a  row number: "'), tmp_path)
    assert 'actual:   "Enter·a··row·number:"' in check(tmp_path)[1]["wording"]["evidence"]


def test_a_seed_is_that_of_javas_first_random_and_repeats_a_game(jdk, tmp_path):
    (tmp_path / "Main.java").write_text(
        "class Main { public static void main(String[] words) {"
        ' System.out.println("drew " + new java.util.Random().nextInt(1 << 30)); } }'
    )
    assert "drew 781215565" in check(tmp_path, "--seed", 42)[1]["starts"]["evidence"]
    first, second = (minekit("compare", SUBMISSIONS / "three-classes", "--seed", 7) for _ in "12")
    assert (first.out, "You won" in first.out) == (second.out, True)


def test_a_seed_repeats_python_marks_and_says_where_it_cannot(tmp_path):
    faulty = SUBMISSIONS / "overlapping-mines"
    assert check(faulty, "--seed", 5) == check(faulty, "--seed", 5)
    (tmp_path / "clock.py").write_text(
        "import random, time\nrandom.seed(time.time_ns())\n" + PLAIN.read_text()
    )
    assert "--seed could not fix" in minekit("check", tmp_path, "--seed", 5).out


@pytest.mark.parametrize("tool", ["check", "compare"])
@pytest.mark.parametrize("options", ["", "--level beginner"])
def test_the_flag_game_is_recognised(tool, options):
    command = f'"{sys.executable}" minesweeper.py --rules flag {options}'
    result = minekit(tool, "--command", command)
    assert "flag game" in result.out
    assert (result.code, "fail" in result.out) == (1, False)


UNRULY = {
    "hangs": "while True: pass",
    "floods": "while True: print('x' * 999)",
    "crashes": "raise ValueError('\\x1b]0;title\\x07\\x9b<b>')",
    "=cmd()": "def (",
    "needs a library": "import no_such_library",
    "speaks another language": "input('Bitte eine Zahl: ')",
}


@pytest.fixture
def unruly(tmp_path):
    for name, code in UNRULY.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "main.py").write_text(code)
    return [tmp_path / name for name in UNRULY]


def test_unruly_programs_never_stop_the_class(unruly):
    result = minekit("check", *unruly, PLAIN, "--timeout", 3, "--format", "csv")
    rows = list(csv.DictReader(result.out.splitlines()))
    assert [row["starts"] for row in rows] == ["fail"] * 4 + ["unknown"] * 2 + ["pass"]
    assert (result.code, rows[-1]["passed"], "[7/7]" in result.err) == (1, "14", True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such a name")
def test_names_and_output_stay_text(unruly, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    unruly[2].rename(tmp_path / "\x1b[2J")
    for form in ("table", "csv", "json"):
        result = run([*MINEKIT, "check", "\x1b[2J", "=cmd()", "--format", form], cwd=tmp_path)
        assert (result.out + result.err).replace("\n", "").isprintable()
        assert form != "csv" or '\n"\'=cmd()"' in result.out


def test_gradescope_gets_a_score_for_each_test_and_no_html():
    results = json.loads(
        minekit(
            "check", SUBMISSIONS / "overlapping-mines", "--format", "gradescope", "--seed", 1
        ).out
    )
    tests = results["tests"]
    assert (sum(t["score"] for t in tests), sum(t["max_score"] for t in tests)) == (12, 14)
    assert {t["status"] for t in tests} == {"passed", "failed"}
    assert {part["output_format"] for part in [results, *tests]} == {"text"}


def test_java_that_does_not_compile_fails_with_the_compilers_words(jdk, tmp_path):
    (tmp_path / "Main.java").write_text("class Main { void main() { int x = } }")
    starts = check(tmp_path)[1]["starts"]
    assert (starts["status"], "Main.java:1" in starts["evidence"]) == ("fail", True)


def test_a_folder_of_submissions_is_not_marked_as_one(jdk):
    assert "several submissions" in check(SUBMISSIONS)[1]["starts"]["evidence"]


def is_running(pid):
    for _ in range(100):
        try:
            if Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z":
                return False
        except OSError:
            return False
        time.sleep(0.05)
    return True


@linux_only
@pytest.mark.parametrize("interrupt", [None, signal.SIGINT, signal.SIGTERM])
def test_no_process_is_left_behind(tmp_path, interrupt):
    pids = tmp_path / "pids"
    (tmp_path / "main.py").write_text(
        "import os, subprocess, time\n"
        "child = subprocess.Popen(['sleep', '60'], start_new_session=True)\n"
        "open('pids', 'w').write(f'{os.getpid()} {child.pid}')\n"
        f"__import__('shutil').move('pids', {str(pids)!r})\n"
        "time.sleep(60)\n"
    )
    command = [*MINEKIT, "check", tmp_path, "--timeout", "50" if interrupt else "2"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as checker:
        while interrupt and not (pids.exists() and pids.read_text()):
            time.sleep(0.02)
        if interrupt:
            checker.send_signal(interrupt)
        assert checker.wait(40) == (130 if interrupt else 1)
    assert not any(map(is_running, pids.read_text().split()))


def test_a_wrong_call_is_refused(monkeypatch):
    assert_refused(minekit("check"), "name a program")
    assert_refused(minekit("check", "nowhere"), "nowhere")
    assert_refused(minekit("check", "--command", "no-such-program"), "no-such-program")
    assert_refused(minekit("check", PLAIN, PLAIN, "--format", "gradescope"), "one submission")
    monkeypatch.setenv("PATH", "")
    assert not shutil.which("javac")
    assert_refused(minekit("check", "design/java"), "JDK")

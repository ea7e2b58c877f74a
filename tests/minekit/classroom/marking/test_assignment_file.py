"""An assignment: its file, its structure checks and its autograder."""

import json
import os
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from minekit.classroom.marking.assignment_file import as_values, read_assignment
from minekit.classroom.marking.assignment_text import as_toml
from tests.faults import edited, plant
from tests.minekit.classroom.checking import PLAIN, assert_sound, by_id, check, having, submissions
from tests.minekit.classroom.downloads import unzipped
from tests.minekit.classroom.samples import GAME
from tests.programs import ROOT, assert_refused, minekit, run

STRUCTURE = "classes,grid-of-mines,display-char,named-constant,uses-random"
TWIN = {file.name: file.read_text() for file in (ROOT / "design" / "java").glob("*.java")}
PORT = {name: (ROOT / name).read_text() for name in ("minesweeper.py", "boardgame.py", "mine.py")}


def replaced(files, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert any(old in text for text in files.values()), old
        files = {name: text.replace(old, new) for name, text in files.items()}
    return files


# name: (its files, the structure checks that fail)
BUILDS = {
    "twin": (TWIN, ""),
    "port": (PORT, ""),
    "one class": ({"Foo.java": "class Foo { int[][][] b; public static void main(String[] a) { Math.random(); } }"}, STRUCTURE),
    "functions": ({"game.py": "size = 10\nprint(size)"}, STRUCTURE),
    "run is not public": (replaced(TWIN, "public void run", "void run"), "classes"),
    "an int to show": (replaced(TWIN, "char display = COVERED", "int display = COVERED", "return display;", "return (char) display;"), "display-char"),
    "ten in Java": (replaced(TWIN, "final int NUMBER", "int NUMBER", "LOWEST = 10", "LOWEST = 9"), "named-constant"),
    "ten in Python": (replaced(PORT, "int = NUMBER_OF_MINES", "int = 10"), "named-constant"),
    "another main": (replaced(PORT, "game.run()", "game.play_games()"), "classes"),
}  # fmt: skip


def test_the_structure_is_read_in_both_languages(jdk, tmp_path):
    folders = [unzipped(files, tmp_path / name) for name, (files, _) in BUILDS.items()]
    everyone = submissions(*folders, "--assignment", "guess", "--only", STRUCTURE, "--jobs", 1)[1]
    for (_, fails), marks in zip(BUILDS.values(), everyone, strict=True):
        checks = by_id(marks)
        assert (having("fail", checks), having("unknown", checks)) == (
            set(filter(None, fails.split(","))),
            set(),
        ), marks


def test_without_an_assignment_the_report_says_what_was_not_marked():
    assert "To have the classes checked too" in minekit("check", PLAIN, "--only", "starts").out


@pytest.mark.slow
def test_a_file_changes_the_size_the_messages_and_the_points(tmp_path):
    (tmp_path / "game").mkdir()
    edits = (
        "SIZE = 8",
        "SIZE = 10",
        "NUMBER_OF_MINES = 10",
        "NUMBER_OF_MINES = 15",
        "You won",
        "Bravo",
    )
    plant((*edits, "Please try again", "Eh?"), tmp_path / "game")
    (tmp_path / "a.toml").write_text(
        'game = "guess"\nrows = 10\ncolumns = 10\nmines = 15\n[messages]\nwon = "Bravo"\n'
        "[points]\ndigits = 2.5\nwording = 0\n",
        "utf-8-sig",
        newline="\r\n",
    )
    code, (marks,) = submissions(tmp_path / "game", "--assignment", tmp_path / "a.toml")
    checks = by_id(marks)
    assert (code, marks["score"], marks["max_score"], having("fail", checks)) == (
        0,
        19.5,
        19.5,
        {"wording"},
    )
    assert checks["wording"]["evidence"].count("expected") == 1


@pytest.mark.parametrize("game", ["guess", "flag"])
def test_the_printed_assignment_is_the_built_in_one(game, tmp_path):
    (tmp_path / "a.toml").write_text(minekit("assignment", game).out)
    assert as_values(read_assignment(str(tmp_path / "a.toml"))) == as_values(read_assignment(game))


TEXT = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=8)
POINTS = st.floats(0, 1000) | st.integers(0, 1000)


@given(TEXT, POINTS, st.from_regex(r"\w[\w -]{3}\d", fullmatch=True))
@example("You won \U0001f389", 1e-7, "Größe 1")
def test_whatever_is_printed_is_read_again(tmp_path_factory, message, points, item):
    ours = read_assignment("guess")
    own = replace(ours, messages=ours.messages | {"won": message}, points={"win": points})
    own = replace(own, by_hand={item: points}, late_penalty=points)
    file = tmp_path_factory.getbasetemp() / "printed.toml"
    file.write_text(as_toml(own, {}), "utf-8")
    assert as_values(read_assignment(str(file))) == as_values(own)


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252"])
def test_it_is_read_again_whatever_the_terminals_encoding(tmp_path, monkeypatch, encoding):
    (tmp_path / "a.toml").write_text(
        'game = "guess"\n[messages]\nwon = "Gagné \U0001f389"', "utf-8"
    )
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    (tmp_path / "b.toml").write_text(minekit("assignment", tmp_path / "a.toml").out, "utf-16")
    assert read_assignment(str(tmp_path / "b.toml")).messages["won"] == "Gagné \U0001f389"


def test_a_file_of_the_first_version_is_read_whole():
    old = read_assignment(str(ROOT / "tests" / "data" / "assignment-1.toml"))
    assert (old.by_hand, old.late_penalty, old.points["flood"], old.spans["rows"]) == (
        {},
        0,
        1,
        (10, 30),
    )


def test_leaving_a_part_out_does_not_lower_the_maximum(tmp_path):
    (tmp_path / "game.py").write_text(edited(GAME, ("digit(square) == 0", "False")))
    (marks,) = submissions(tmp_path, "--assignment", "flag", "--only", "starts,flood")[1]
    assert (marks["score"], marks["max_score"], by_id(marks)["flood"]["status"]) == (1, 2, "fail")


def test_the_flag_assignment_says_which_documents_came(tmp_path):
    names = ["docs/Pseudocode.docx", "TestLog.pdf", "latest notes.txt", "logo.png"]
    unzipped({"game.py": GAME, **dict.fromkeys(names, "")}, tmp_path)
    out = minekit("check", tmp_path, "--assignment", "flag", "--only", "starts").out
    assert "We found no file named as your teamwork log." in out
    assert (
        "Documents: design: docs/Pseudocode.docx; test log: TestLog.pdf; "
        "teamwork log: none found; other: latest notes.txt"
    ) in " ".join(out.split())


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("row = 9", "'row'"),
        ('rows = "9"', "rows must"),
        ("mines = 64", "mines must"),
        ("[points]\nwins = 1", "did you mean win?"),
        ("[points]\nwin = -1", "points.win must"),
        ("[messages]\nwon = 1", "messages.won must"),
        ("rows = ", "line 2"),
        ("late_penalty = -1", "late_penalty must"),
        ('late_penalty = "200%"', "late_penalty must"),
        ("[by_hand]\nwin = 1", "by_hand.win needs another name"),
        ("[by_hand]\nstyle = true", "by_hand.style must"),
    ],
)
def test_a_wrong_key_or_value_is_refused_by_name(tmp_path, text, named):
    (tmp_path / "a.toml").write_text(f'game = "guess"\n{text}\n')
    assert_refused(minekit("check", PLAIN, "--assignment", tmp_path / "a.toml"), "a.toml", named)


def test_the_flag_assignment_wants_its_prompts_messages_and_replay(jdk, tmp_path):
    own = "size-prompt,mines-prompt,wording,three-chances,counter"
    assert_sound("design/java", "--assignment", "flag", "--arguments=--rules flag", "--only", own)
    (tmp_path / "game.py").write_text(edited(GAME, ('input("Once more? (y/n) ")', '"n"')))
    checks = check(tmp_path, "--assignment", "flag", "--only", f"{own},replay")[1]
    assert having("fail", checks) == set(checks), checks


@pytest.fixture
def machine(monkeypatch):
    """A folder that another user can reach. As root, the test needs a Python that they can too."""
    if os.geteuid() == 0:
        monkeypatch.setenv("PATH", os.defpath)
    if not shutil.which("python3"):
        pytest.skip("needs the system's python3")
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        yield Path(name)


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope's machine is Linux")
def test_the_autograder_runs_as_gradescope_would_run_it(machine):
    writing = ["autograder", "--assignment", "guess", "--output", machine / "a.zip"]
    assert minekit(*writing).code == 0
    assert_refused(minekit(*writing), "--overwrite")
    shutil.unpack_archive(machine / "a.zip", machine / "source")
    results = machine / "results" / "results.json"
    is_apart = f"import os\nassert os.getuid() and not os.access({str(results)!r}, os.W_OK)\n"
    files = {**PORT, "mine.py": PORT["mine.py"] + is_apart, "json.py": "raise SystemExit"}
    unzipped(files, machine / "submission")
    assert run(["bash", "source/run_autograder"], cwd=machine).code == 0
    tests = json.loads(results.read_text())["tests"]
    assert [sum(test[name] for test in tests) for name in ("score", "max_score")] == [19, 19]

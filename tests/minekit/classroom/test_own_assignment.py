"""A teacher's own words, symbols and classes, and an assignment that a model answer describes."""

import re

import pytest

from tests.minekit.classroom.checking import SUBMISSIONS, check, having
from tests.programs import ROOT, assert_refused, minekit

BEGINNERS = ROOT / "tests" / "data" / "beginners"
SIBLING = {
    "Boardgame": "Grid",
    "Mine\\b": "Cell",
    '"B"': '"M"',
    "like a hint": "like to peek",
}
FILE = """game = "guess"
leave_out = ["end-of-input", "quit"]
[messages]
hint = "Would you like to peek? (y/n):"
[symbols]
mine = "M"
[classes]
game = "Grid"
square = "Cell"
"""


@pytest.fixture
def sibling(tmp_path):
    """Our port, as it would be for an assignment that differs a little."""
    (tmp_path / "work").mkdir()
    for name in ("minesweeper.py", "boardgame.py", "mine.py"):
        source = (ROOT / name).read_text()
        for old, new in SIBLING.items():
            source = re.sub(old, new, source)
        (tmp_path / "work" / name).write_text(source)
    return tmp_path / "work"


def marked_by(text, program, folder):
    (folder / "a.toml").write_text(text, "utf-8")
    return check(program, "--assignment", folder / "a.toml")[1]


def test_a_sibling_assignment_passes_under_its_own_file_alone(sibling, tmp_path):
    checks = marked_by(FILE, sibling, tmp_path)
    assert having("pass", checks) == set(checks), checks
    assert checks.keys().isdisjoint({"quit", "end-of-input"})
    assert {"wording", "classes"} <= having("fail", check(sibling, "--assignment", "guess")[1])


@pytest.mark.slow
def test_the_teachers_prompts_are_binding_as_ours_are(sibling, tmp_path):
    source = (sibling / "boardgame.py").read_text()
    (sibling / "boardgame.py").write_text(
        source.replace("self.guess(row, column, ask", "self.guess(column, row, ask")
    )
    assert having("fail", marked_by(FILE, sibling, tmp_path)) == {"digits"}


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ('leave_out = ["quitt"]', "quit"),
        ('[symbols]\nmines = "M"', "mine"),
        ("leaveout = []", "leave_out"),
    ],
)
def test_a_misspelt_name_is_refused_with_the_nearest(text, nearest, tmp_path):
    (tmp_path / "a.toml").write_text(f'game = "guess"\n{text}\n')
    assert_refused(minekit("assignment", tmp_path / "a.toml"), f"did you mean {nearest}?")


def test_a_model_answer_is_described(sibling):
    text = minekit("assignment", "guess", "--from", sibling).out
    for line in ('hint = "Would you like to peek? (y/n):"', 'mine = "M"', 'square = "Cell"'):
        assert line in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "answer"),
    [
        ("guess", SUBMISSIONS / "peek-from-zero"),
        ("guess", BEGINNERS / "guess-python-script"),
        ("flag", BEGINNERS / "flag-java"),
    ],
)
def test_a_model_answer_gets_full_marks_from_its_own_file(jdk, game, answer, tmp_path):
    result = minekit("assignment", game, "--from", answer)
    checks = marked_by(result.out, answer, tmp_path)
    assert (result.code, having("pass", checks)) == (0, set(checks)), result.err
    assert "Not found in the model answer" in result.out


@pytest.mark.slow
def test_a_fault_of_the_model_answer_is_named(jdk):
    result = minekit("assignment", "guess", "--from", SUBMISSIONS / "repeat-mine-wins")
    assert (result.code, "fail for no-early-win" in result.err) == (1, True)


@pytest.mark.parametrize("program", ["guess-java-classes", "guess-python-classes"])
def test_classes_may_have_any_names(jdk, tmp_path, program):
    (tmp_path / "a.toml").write_text(
        'game = "guess"\n[classes]\nmain = ""\ngame = ""\nsquare = ""\nmethod = ""'
    )
    (work := tmp_path / "work").mkdir()
    for file in (ROOT / "tests/data/beginners" / program).glob("*.*"):
        renamed = [re.sub(r"\bMine\b", "Cell", text) for text in (file.name, file.read_text())]
        (work / renamed[0]).write_text(renamed[1])
    only = "--only=classes,grid-of-mines,display-char"
    assert check(work, "--assignment", tmp_path / "a.toml", only)[0] == 0
    assert check(work, "--assignment=guess", only)[0] == 1

"""A teacher's own words, symbols and classes, and an assignment that a model answer describes."""

import re

import pytest

from tests.faults import edited
from tests.minekit.classroom.checking import SUBMISSIONS, check, having
from tests.minekit.classroom.downloads import unzipped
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
    assert "row and column are swapped" in marked_by(FILE, sibling, tmp_path)["digits"]["evidence"]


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


# Edits to a sound guess game, and lines that its file must then have
REWORDED = {
    "game over": (('"You lost"', '"Game over"'), ['lost = "Game over"', 'won = "You won"']),
    "short prompts": (
        ('"Enter a " + name + " number: "', 'name.title() + ": "'),
        ['row = "Row:"', 'column = "Column:"'],
    ),
    "six by six": (
        ("GRID_SIZE = 8", "GRID_SIZE = 6", "MINE_COUNT = 10", "MINE_COUNT = 6"),
        ["rows = 6", "mines = 6"],
    ),
    "another language": (
        (
            '"You won"', '"Gewonnen"', '"You lost"', '"Verloren"',
            "Would you like to play again?", "Noch einmal?", "Thanks for playing.", "Danke.",
        ),
        ['won = "Gewonnen"', 'lost = "Verloren"', 'again = "Noch einmal? (y/n):"'],
    ),
    "another question": (
        ('"Does " + where + " have a mine?', '"Is a bomb at " + where + "?'),
        ['mine = "Is a bomb at row {row} and column {column}? (y/n):"'],
    ),
    "another start": (
        ("Minesweeper Game!", "Welcome!", "Will you be playing today?", "Ready?"),
        ['greeting = "Welcome!"', 'play = "Ready? (y/n) :"'],
    ),
}  # fmt: skip


@pytest.mark.sweep
@pytest.mark.parametrize("name", REWORDED)
def test_a_reworded_model_answer_is_described_and_gets_full_marks(name, tmp_path):
    edits, lines = REWORDED[name]
    source = (BEGINNERS / "guess-python-functions" / "minesweeper.py").read_text()
    answer = unzipped({"game.py": edited(source, edits)}, tmp_path / "answer")
    result = minekit("assignment", "guess", "--from", answer)
    assert set(lines) <= set(result.out.splitlines()), result
    checks = marked_by(result.out, answer, tmp_path)
    assert (result.code, having("pass", checks)) == (0, set(checks)), checks
    assert "hint" in checks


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

"""A beginner's program with one slip is shown that slip."""

import json
import random
import shutil

import pytest

from tests.faults import edited, plant
from tests.minekit.classroom.checking import by_id, check, having, replayed, submissions
from tests.programs import ROOT
from tests.slips import faulty_slips
from tests.slips.rules import PROGRAMS

BEGINNERS = ROOT / "tests" / "data" / "beginners"
TEN = ROOT / "tests" / "data" / "ten-slips"
CLASSICS = [json.loads(line) for line in (TEN / "slips.jsonl").read_text("utf-8").splitlines()]
ADVICE = {"end-of-input"}
PER_PROGRAM = 3


def options_for(program):
    return ["--assignment", "flag"] if program.startswith("flag") else []


def sample():
    """A few from each program. The first of each runs in the README's command."""
    slips, dice = faulty_slips(), random.Random(1)
    for folder in PROGRAMS:
        own = [slip for slip in slips if slip.folder == folder]
        first, *others = dice.sample(own, PER_PROGRAM)
        yield pytest.param(first, id=first.id)
        yield from (pytest.param(slip, id=slip.id, marks=pytest.mark.slow) for slip in others)


@pytest.mark.slow
@pytest.mark.parametrize("folder", PROGRAMS, ids=lambda folder: folder.name)
def test_a_sound_beginners_program_passes(jdk, folder):
    checks = check(folder, *options_for(folder.name))[1]
    assert having("pass", checks) | ADVICE == set(checks), checks


@pytest.mark.parametrize("slip", list(sample()))
def test_a_slip_is_told(jdk, slip, tmp_path):
    fails = having(
        "fail", check(slip.write(tmp_path), *options_for(slip.program), "--timeout", 2)[1]
    )
    if not fails - ADVICE:  # it may show only when the input ends
        assert fails - having("fail", check(slip.folder, *options_for(slip.program))[1])


# Slips that mislead a reader of boards: a check that fails, and words of its evidence
MISLEADING = {
    "flag-java/Grid.java:51/wrong-test-1": ("flood", "opened only itself"),
    "flag-java/Grid.java:76/off-by-one-1": ("digits", "beside the board count from 0"),
    "flag-java/Minesweeper.java:48/line-left-out-1": ("digits", "no board is drawn"),
    "flag-java/Minesweeper.java:116/line-left-out-1": ("wording", "Sorry"),
    "flag-python/minesweeper.py:39/wrong-name-1": ("digits", "expected"),
    "flag-python/minesweeper.py:99/wrong-test-1": ("three-chances", "the game goes on"),
    "flag-python/minesweeper.py:117/line-left-out-1": ("unflag", "taken back"),
    "flag-python/minesweeper.py:103/line-left-out-1": ("wording", "none is drawn"),
    "flag-python/minesweeper.py:115/wrong-name-1": ("flood", "NameError"),
    "flag-python/minesweeper.py:129/wrong-name-1": ("digits", "expected"),
    "guess-java-classes/Boardgame.java:67/line-left-out-1": ("starts", "there is none"),
    "guess-java-classes/Boardgame.java:175/line-left-out-1": ("wording", "row"),
    "guess-java-lines/Minesweeper.java:92/wrong-test-1": ("hint", "covered at the start"),
    "guess-java-lines/Minesweeper.java/static-character": ("marks-mine", 'expected: "-"'),
    "guess-python-classes/mine.py:12/wrong-test-1": ("hint", "covered at the start"),
    "guess-python-script/minesweeper.py:39/wrong-test-3": ("invalid-input", '"n" is taken'),
    "guess-python-script/minesweeper.py:48/wrong-name-1": ("hint", 'expected: "1"'),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", MISLEADING)
def test_a_misleading_slip_is_told_and_gets_no_false_count_of_mines(jdk, name, tmp_path):
    (slip,) = [each for each in faulty_slips() if each.id == name]
    checks = check(slip.write(tmp_path), *options_for(slip.program))[1]
    fails, words = MISLEADING[name]
    assert having("fail", checks) & {fails, "mine-count", "replay"} == {fails}
    assert words in checks[fails]["evidence"]


NO_UNFLAG = ('if letter == "F" and view[y][x] == "F":', "if False:")
# Edits to the flag game in Python, and the checks that then fail
EDITS = {
    "a flag that stays hides no other fault": (
        (*NO_UNFLAG, "> mines:", ">= mines:"), {"unflag", "win"},
    ),
    "the assignment wants no flags for a win": (
        ('how_many(view, "?") + flags > mines:', 'how_many(view, "?") > 0:'), {"win"},
    ),
    "flags are kept for the next game": (
        (
            '[["?"] * size for _ in range(size)]',
            '[["F" if (x, y) in FLAGS else "?" for x in range(size)] for y in range(size)]',
            'view[y][x] = "F"\n', 'view[y][x] = "F"; FLAGS.add((x, y))\n',
            "MINE = -1\n", "MINE, FLAGS = -1, set()\n",
        ),
        {"replay"},
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("name", EDITS)
def test_each_fault_around_flags_is_told(name, tmp_path):
    edits, fails = EDITS[name]
    source = (BEGINNERS / "flag-python" / "minesweeper.py").read_text()
    (tmp_path / "minesweeper.py").write_text(edited(source, edits))
    checks = check(tmp_path, "--assignment", "flag")[1]
    assert having("fail", checks) - ADVICE == fails, checks


@pytest.mark.slow
def test_labels_are_not_taken_for_a_list_of_the_mines(tmp_path):
    labelled = "print(*range(1, 9)); print(self.draw(self.view()))"
    edits = ("print(self.draw(self.view()))", labelled, "print(self.hint())", labelled)
    plant(edits, tmp_path)
    assert "it shows none" in check(tmp_path)[1]["hint"]["evidence"]


@pytest.mark.slow
def test_a_replay_that_is_won_at_once_is_shown(tmp_path):
    plant(("self.mines_found = 0", "self.mines_found = getattr(self, 'mines_found', 0)"), tmp_path)
    last_game = replayed(check(tmp_path)[1]["replay"]["evidence"]).partition("play again?")[2]
    assert "You won" in last_game
    assert last_game.count("have a mine? (y/n): y") < 10


@pytest.mark.sweep
@pytest.mark.parametrize("slip", CLASSICS, ids=lambda slip: slip["what"])
def test_a_classic_slip_is_shown_with_its_line_or_cause(jdk, slip, tmp_path):
    shutil.copytree(TEN, tmp_path, dirs_exist_ok=True)
    source = (TEN / "Boardgame.java").read_text()
    for old, new in slip["change"]:
        source = source.replace(old, new)
    (tmp_path / "Boardgame.java").write_text(source)
    checks = check(tmp_path, "--timeout", 2)[1]
    assert having("fail", checks) - ADVICE == {slip["fails"]}
    for words in slip["says"]:
        assert words in checks[slip["fails"]]["evidence"]
    for name in having("unknown", checks):
        assert slip["fails"] in checks[name]["evidence"]


def test_the_evidence_is_what_the_program_printed(tmp_path):
    shutil.copytree(BEGINNERS / "guess-python-script", tmp_path / "own")
    (file,) = (tmp_path / "own").glob("*.py")
    file.write_text(file.read_text().replace('"You lost"', '"You  lose"'))
    evidence = check(file)[1]["wording"]["evidence"]
    assert "You  lose" in evidence
    assert "You  lose" in replayed(evidence)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "fails"),
    [
        ("guess-java-lines/Minesweeper.java:106/wrong-test-1", "lose"),  # right guesses lose
        ("guess-python-script/minesweeper.py:36/line-left-out-1", "starts"),  # a board on one line
    ],
)
def test_a_slip_that_looks_like_several_is_one(jdk, name, fails, tmp_path):
    (slip,) = [slip for slip in faulty_slips() if slip.id == name]
    checks = check(slip.write(tmp_path), *options_for(slip.program))[1]
    assert having("fail", checks) - ADVICE == {fails}


@pytest.mark.slow
def test_a_row_that_is_not_drawn_costs_one_check_once_it_is_mended(tmp_path):
    name = "guess-python-functions/minesweeper.py:63/off-by-one-1"
    (slip,) = [slip for slip in faulty_slips() if slip.id == name]
    (marks,) = submissions(slip.write(tmp_path), mends=True)[1]
    assert by_id(marks)["board-size"]["cause_at"] == "minesweeper.py:63"
    assert marks["score"] == marks["max_score"] - 1


@pytest.mark.slow
def test_a_new_board_that_is_added_below_the_old_one_fails_replay(tmp_path):
    shutil.copytree(BEGINNERS / "guess-python-classes", tmp_path / "own")
    file = tmp_path / "own" / "boardgame.py"
    file.write_text(edited(file.read_text(), ("self.board = [[", "self.board += [[")))
    assert having("fail", check(file.parent)[1]) - ADVICE == {"replay"}

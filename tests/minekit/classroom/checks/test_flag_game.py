"""`minekit check --rules flag`, on dialects and on each fault."""

import json
import re

import pytest

from tests.faults import edited
from tests.minekit.classroom.checking import PLAIN, by_id, check, having, replayed, submissions
from tests.minekit.classroom.samples import DIALECTS, GAME
from tests.programs import minekit

LABELS = json.loads((DIALECTS / "expected.json").read_text())


@pytest.fixture
def game(tmp_path):
    def write(*edits):
        (tmp_path / "game.py").write_text(edited(GAME, edits))
        return tmp_path, "--rules", "flag"

    return write


@pytest.mark.slow
def test_the_twin_gets_full_marks_and_so_does_the_port(jdk):
    for path, only in (("design/java", []), ("minesweeper.py", ["--only", "lose"])):
        code, checks = check(path, "--rules", "flag", "--arguments=--rules flag", *only)
        assert (code, having("pass", checks)) == (0, set(checks)), checks


@pytest.mark.slow
def test_each_students_dialect_is_learnt_and_fails_exactly_its_faults(jdk):
    everyone = submissions(*(DIALECTS / name for name in LABELS), "--rules", "flag", "--jobs", 1)[1]
    for label, marks in zip(LABELS.values(), everyone, strict=True):
        checks = by_id(marks)
        found = [sorted(having(status, checks)) for status in ("fail", "absent", "unknown")]
        assert found == [label["fails"], label["absent"], []], marks


WIN = "len(opened) < len(SQUARES) - len(mines)"
TOGGLE = "flags.symmetric_difference_update({square} - set(opened))"
# name: (edits, the checks that fail)
FAULTS = {
    "mines fall on each other": (("random.sample(SQUARES, MINES)", "set(random.choices(SQUARES, k=MINES))"), "mine-count"),
    "a corner is never mined": (("random.sample(SQUARES,", "random.sample(SQUARES[:-1],"), "random-placement"),
    "a corner is not counted": (("other in mines for", "other in mines and square != (5, 0) for"), "digits"),
    "a mine that no digit counts is flooded": (("other in mines for", "other in mines and other[0] > 0 for"), "digits no-early-win"),
    "a flood of four ways": (("around(square) if", "around(square, [(0, 1), (1, 0), (0, -1), (-1, 0)]) if"), "flood"),
    "a flag stays": ((TOGGLE, "flags.add(square)"), "flag"),
    "no win": ((WIN, "True"), "win"),
    "a square counts each time": (("            dig(square)", "            opened.append(square) if square in opened else dig(square)"), "no-early-win"),
    "any five flags win": ((WIN, WIN + " and len(flags) < MINES"), "no-early-win"),
    "the last mine wins": (('return "Bang."', 'return "Bang." if len(opened) < 30 else "Well played."'), "lose no-early-win"),
    "letters crash": (("except ValueError", "except KeyError"), "invalid-input"),
    "-1 wraps round": (("(row, column), words", "(5 if row == -1 else row, column), words"), "invalid-input"),
    "a replay keeps the board open": (("opened, flags = [], set()", "opened, flags = globals().get('opened', [])[:1], set()"), "replay"),
}  # fmt: skip


@pytest.mark.sweep({fault: fails for fault, (_, fails) in FAULTS.items()})
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_the_checks_whose_rules_it_breaks(game, fault):
    edits, fails = FAULTS[fault]
    code, checks = check(*game(*edits))
    assert (code, having("fail", checks)) == (1, {*fails.split(), "end-of-input"}), checks
    assert "Row and column" in replayed(checks[fails.split()[0]]["evidence"])


@pytest.mark.parametrize(("rows", "status"), [("SIZE", "pass"), ("SIZE - 1", "fail")])
def test_after_a_flood_that_opens_too_much_the_last_board_shows_what_was_left(game, rows, status):
    edits = (
        "other in mines for", "other in mines and square[1] > 0 for",
        "if square not in opened:", "if square not in opened + mines:",
        WIN, f"any(s not in opened + mines for s in SQUARES if s[0] < {rows})",
        'return "Well played."', 'draw()\n    return "Well played."',
    )  # fmt: skip
    assert check(*game(*edits), "--only", "no-early-win")[1]["no-early-win"]["status"] == status


def test_a_square_is_not_called_spared_if_the_boards_with_a_mine_there_cannot_be_played(game):
    edit = "elif square in mines:", "elif square in mines or (0, 3) in mines:"
    found = check(*game(*edit), "--only", "random-placement")[1]["random-placement"]
    assert (found["status"], "no first move was safe" in found["evidence"]) == ("unknown", True)


@pytest.mark.slow
def test_what_a_program_lacks_is_absent_and_earns_nothing(game):
    no_flags = ("sound flag game", "sound game", " (add ! to flag)", "", '.rstrip("!")', "")
    no_flood, no_replay = ("digit(square) == 0", "False"), ('input("Once more? (y/n) ")', '"n"')
    (marks,) = submissions(*game(*no_flags, *no_flood, *no_replay))[1]
    assert (marks["score"], marks["max_score"]) == (8, 11)
    assert having("absent", by_id(marks)) == {"flag", "flood", "replay"}


def test_the_report_says_how_it_understood_the_program(game):
    (found,) = submissions(*game(), "--only", "starts")[1]
    assert found["played_as"] == (
        "6 rows of 6; row, then column, from 0; to open a square, the marker types `2 3`; "
        "to set a flag, `2 3 !`"
    )


def test_endings_that_differ_in_a_score_are_told_apart_but_equal_ones_are_not(game):
    scores = ('"Bang."', '"Score 0"', '"Well played."', '"Score 1"')
    assert check(*game(*scores), "--only", "win")[1]["win"]["status"] == "pass"
    alike = ('"Bang."', '"Fin."', '"Well played."', '"Fin."')
    found = check(*game(*alike), "--only", "win")[1]["win"]
    assert (found["status"], "would settle it" in found["evidence"]) == ("unknown", True)


@pytest.mark.parametrize(
    ("ends", "status"),
    [(f"not ({WIN})", "unknown"), ("True", "fail")],
    ids=["a word that claims the win", "a word that only quits"],
)
def test_a_win_that_must_be_claimed_is_left_to_the_teacher(game, ends, status):
    asked = '    words = input("Row and column (add ! to flag): ")\n'
    done = f'    if words == "done" and {ends}:\n        print("Thank you.")\n        exit()\n'
    found = check(*game(WIN, "True", asked, asked + done), "--only", "win")[1]["win"]
    assert (found["status"], '"done"' in found["evidence"]) == (status, status == "unknown")


@pytest.mark.slow
def test_boards_that_no_seed_fixes_are_unknown(game):
    dice = (
        "random.sample(SQUARES, MINES)",
        "sorted(SQUARES, key=lambda _: __import__('_random').Random().random())[:MINES]",
    )
    checks = check(*game(*dice))[1]
    assert ("cannot be fixed" in checks["digits"]["evidence"], having("fail", checks)) == (
        True,
        {"end-of-input"},
    )


def test_each_game_is_told_from_the_other(game):
    for arguments, advice in (
        ((game()[0],), "--rules flag"),
        ((PLAIN, "--rules", "flag"), "--rules guess"),
    ):
        checks = check(*arguments)[1]
        assert (having("unknown", checks), advice in checks["win"]["evidence"]) == (
            set(checks),
            True,
        )


@pytest.mark.slow
def test_compare_holds_other_dialects_against_the_rules(game, jdk):
    nine = "--arguments=--rules flag --rows 9 --columns 9 --mines 10"
    assert "0 in behaviour" in minekit("compare", "design/java", nine).out
    out = minekit("compare", *game("str(digit(s))", "str(digit(s) + (s == opened[0]))")).out
    assert re.findall(r"(?m)^! .* fails ([\w-]+)", out) == ["digits"], out

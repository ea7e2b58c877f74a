"""The marker concludes no more than it saw."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from minekit.classroom.results.files import result_bytes
from minekit.classroom.results.folder import Folder
from minekit.classroom.results.verdicts import OutOfTime, Verdict
from tests.faults import FAULTS, edited, plant
from tests.minekit.classroom.checking import PLAIN, check, having
from tests.minekit.classroom.samples import CASES, GAME, MISLEADING, program_of


@pytest.mark.sweep
@pytest.mark.parametrize("case", CASES, ids=lambda each: each["file"])
def test_a_program_that_can_mislead_gets_no_false_verdict(jdk, tmp_path, case):
    only = ",".join(case["right"])
    checks = check(program_of(case, tmp_path), "--rules", case["rules"], "--only", only)[1]
    excused = ["unknown"] if case.get("may_be_unknown") else []
    for name, status in case["right"].items():
        assert checks[name]["status"] in [status, *excused], checks[name]
    if case["file"] == "three-by-three.py":
        assert "too small" in checks["digits"]["evidence"]


@pytest.mark.slow
def test_a_silent_exit_names_the_option_that_gives_arguments():
    checks = check(MISLEADING / "silent_without_an_argument.py", "--rules", "flag")[1]
    assert "--arguments" in checks["starts"]["evidence"]


def test_a_missing_library_is_named_with_what_to_type(tmp_path):
    (tmp_path / "game.py").write_text("import no_such_library\n" + GAME)
    starts = check(tmp_path, "--rules", "flag")[1]["starts"]
    assert starts["status"] == "unknown"
    assert "pip install no_such_library" in starts["evidence"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "fails"),
    [
        (("row {row + 1} and column {column + 1}", "row {row} and column {column}"), "wording"),
        (('today? (y/n) : "):', 'today? (y/n) : ") and False:'), "quit"),
    ],
)
def test_a_check_claims_only_what_it_tried(edits, fails, tmp_path):
    plant(edits, tmp_path)
    assert having("fail", check(tmp_path)[1]) == {fails}


TOO_SOON = {
    "mine-count": (
        "random.sample(SQUARES, MINES)", "set(random.choices(SQUARES, k=MINES))",
        "len(SQUARES) - len(mines)", "len(SQUARES) - MINES",
    ),
    "lose": (
        "elif square in mines:", "elif square in mines and len(opened) < len(SQUARES) - MINES - 1:",
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("cause", TOO_SOON)
def test_an_early_win_never_passes_though_another_check_has_its_cause(cause, tmp_path):
    (tmp_path / "game.py").write_text(edited(GAME, TOO_SOON[cause]))
    checks = check(tmp_path, "--rules", "flag")[1]
    assert cause in having("fail", checks)
    assert checks["no-early-win"]["status"] != "pass"


@pytest.mark.slow
def test_a_long_dialogue_hides_no_answer_and_no_new_message(tmp_path):
    plant(FAULTS["a replay keeps the count"], tmp_path)
    *shown, command = check(tmp_path)[1]["replay"]["evidence"].split("\n")
    text = "\n".join(shown)
    assert "Thanks for playing.\n  Would you like to play again? (y/n): y\n" in text
    assert text.count("(y/n)") < command.count("|") / 2 < text.count("|")


# Lines of the guess game, in any order: most tellings that they make are wrong.
LINES = st.lists(st.sampled_from(["y", "n", "1", "{row}", "{column}"]), min_size=1, max_size=8)


def with_a_square(lines):
    return lines.count("{row}") == lines.count("{column}") == 1


@pytest.mark.slow
@settings(max_examples=3)
@given(
    start=st.lists(st.sampled_from(["y", "n", "1"]), min_size=1, max_size=6),
    move=LINES.filter(with_a_square),
)
@example(start=["y", "n", "1", "1", "n"], move=["n", "{row}", "{column}", "n"])
@example(start=["y"], move=["n", "{row}", "{column}", "n", "n", "1", "1", "n"])
@example(start=["y"], move=["n", "{row}", "{column}", "y"])
@example(start=["y"], move=["y", "{row}", "{column}", "n"])
@example(start=["y"], move=["n", "{row}", "{column}", "n"])
def test_no_telling_makes_a_sound_program_fail(start, move):
    checks = check(PLAIN, "--start", "|".join(start), "--open", "|".join(move))[1]
    assert having("fail", checks) <= {"end-of-input"}, checks
    if (start, move) == (["y"], ["n", "{row}", "{column}", "n"]):  # the one that is right
        assert having("unknown", checks) == set()


@pytest.mark.slow
def test_a_program_that_only_sleeps_is_not_called_hung(tmp_path):
    slow = ("while True:\n", "import time\ntime.sleep(1.5)\nwhile True:\n")
    (tmp_path / "game.py").write_text(edited(GAME, slow))
    checks = check(tmp_path, "--rules", "flag", "--timeout", 1, "--only", "starts")[1]
    assert having("fail", checks) == set()


def test_what_was_cut_short_is_played_again(school):
    folder = Folder(school.out, print)
    pat = next(each for each in folder.roster().hand_ins if each.key == "1")
    result = folder.result(pat)
    result.verdicts["win"] = Verdict("win", "unknown", OutOfTime().evidence)
    folder.result_file(pat).write_bytes(result_bytes(pat.name, result))
    assert (school.check()[0], school.grades()[0]) == (["1"], "14")

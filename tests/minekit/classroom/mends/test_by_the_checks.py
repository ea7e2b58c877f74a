"""An edit is no mend just because the checks pass with it."""

import pytest

from minekit.classroom import marker
from minekit.classroom.checks import checks_of
from minekit.classroom.dialect.starting import learnt_subject
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import from_path
from minekit.classroom.mends.bench import bench_for
from minekit.classroom.mends.by_the_checks import CheckProver
from minekit.classroom.mends.edits import RARE, edits_in, rows_of
from minekit.classroom.mends.finders import swap
from minekit.classroom.playing.player import Player
from minekit.classroom.results.result import Told
from minekit.classroom.rules.assignment import built_in
from minekit.classroom.running.sandbox import Sandbox
from tests.faults import edited
from tests.programs import ROOT

SOUND = ROOT / "tests" / "data" / "beginners" / "guess-python-functions" / "minesweeper.py"
# The last digit of a number of mines is added to each square's count, so 20 mines hide the fault.
SLIP = ("MINE_COUNT = 10", "MINE_COUNT = 11", "touching = 0", "touching = MINE_COUNT % 10")


@pytest.fixture
def prover(tmp_path):
    file = tmp_path / "game.py"
    file.write_text(edited(SOUND.read_text(), SLIP))
    assignment = built_in("guess")
    assignment.spans["mines"] = (5, 25)  # so the program is free to choose
    setting = Setting(assignment, tmp_path, seed=1, timeout=10, sandbox=Sandbox())
    by_id = {check.id: check for check in checks_of(assignment)}
    checks = [by_id["mine-count"], by_id["digits"]]
    with built(from_path(str(file)), setting, []) as build:
        subject = learnt_subject(build, setting, Told())
        marked = marker.mark(Player(build, assignment, subject), checks)
        assert [each.status for each in marked.verdicts.values()] == ["pass", "fail"]
        bench = bench_for(subject)
        yield CheckProver(bench, bench.tree_of(bench.original), marked, checks, by_id["digits"])


def is_proved(prover, old, new):
    rows = rows_of({"": [(RARE, "Assignment", swap(old, new))]})
    (edit,) = edits_in(prover.tree, rows, bool)
    return prover.proves(edit, set())


def test_no_mend_changes_a_right_number_of_mines(prover):
    assert not is_proved(prover, "= 11", "= 20")
    assert is_proved(prover, "MINE_COUNT % 10", "0")

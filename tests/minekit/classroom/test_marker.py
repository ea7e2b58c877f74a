"""No check depends on another, and each break is confirmed in a plain process."""

import random

import pytest

from minekit.classroom.checks import checks_of
from minekit.classroom.dialect.starting import learnt_subject
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import from_path
from minekit.classroom.marker import mark
from minekit.classroom.marking.assignment_file import read_assignment
from minekit.classroom.playing.player import Player
from minekit.classroom.running.sandbox import Sandbox
from tests.minekit.classroom.beginners import FLAG, GUESS, written
from tests.minekit.classroom.checking import by_id, submissions

# Each has several faults, which a check could take from another.
FAULTY = {
    "guess": (
        GUESS,
        "abs(mine_column - column) <= 1", "mine_column - column in (0, 1)",
        'guesses[row, column] = "B"', 'guesses[row, column] = "-"',
        "value <= GRID_SIZE", "value <= 9",
    ),
    "flag": (
        FLAG,
        "todo += neighbours(x, y, len(field))", "todo += neighbours(x, y, len(field))[1:]",
        "+ flags > mines", "+ flags > mines + 1",
        '== "Y"', '!= "N"',
    ),
}  # fmt: skip


def verdicts(path, assignment, checks, scratch):
    """Each call starts with a program of which nothing is known."""
    submission, setting = from_path(str(path)), Setting(assignment, scratch, 1, 10, Sandbox())
    with built(submission, setting, []) as build:
        subject = learnt_subject(build, setting, submission.told)
        return mark(Player(build, assignment, subject), checks).verdicts


@pytest.mark.sweep
@pytest.mark.parametrize("game", FAULTY)
def test_the_checks_give_the_same_verdicts_in_any_order_and_alone(game, tmp_path):
    path, assignment = written(tmp_path / "work", *FAULTY[game]), read_assignment(game)
    checks, dice = checks_of(assignment), random.Random(1)
    usual = verdicts(path, assignment, checks, tmp_path)
    assert sum(each.status == "fail" for each in usual.values()) >= 3
    for order in (checks[::-1], dice.sample(checks, len(checks))):
        assert verdicts(path, assignment, order, tmp_path) == usual
    for check in dice.sample(checks, 4):
        assert verdicts(path, assignment, [check], tmp_path) == {check.id: usual[check.id]}


@pytest.mark.slow
def test_a_loop_that_fills_the_memory_is_confirmed_though_the_host_gave_up_sooner(tmp_path):
    fills = """        import time
        while reply == "zzz":
            if time.process_time() > 2.5:
                raise MemoryError
        if reply.isdecimal()"""
    work = written(tmp_path, GUESS, "        if reply.isdecimal()", fills)
    (marks,) = submissions(work, "--only", "invalid-input")[1]
    assert by_id(marks)["invalid-input"]["status"] == "fail"
    assert "fast host" not in str(marks)

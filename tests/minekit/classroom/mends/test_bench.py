"""Edits that are compiled together run as each would alone."""

import random

from minekit.classroom.dialect.starting import learnt_subject
from minekit.classroom.languages.building import Setting, built, with_a_jdk
from minekit.classroom.languages.submission import from_path
from minekit.classroom.mends.bench import bench_for
from minekit.classroom.mends.edits import edits_in
from minekit.classroom.mends.games import replies
from minekit.classroom.reading.last_words import before_any_trace
from minekit.classroom.results.result import Told
from minekit.classroom.rules.assignment import built_in
from minekit.classroom.running.sandbox import Sandbox
from tests.programs import ROOT


def test_a_batch_of_java_edits_plays_as_one_copy_for_each(jdk, tmp_path):
    work = from_path(str(ROOT / "tests" / "data" / "ten-slips"))
    setting = Setting(built_in("guess"), tmp_path, seed=1, timeout=10, sandbox=Sandbox())
    with with_a_jdk(setting, [work]) as ready, built(work, ready, []) as build:
        subject = learnt_subject(build, ready, Told())
        game, bench = subject.start().type("y", "y", "2", "3", "n"), bench_for(subject)
        tree = bench.tree_of(bench.original)
        edits = random.Random(1).sample(edits_in(tree, bench.rows, bool), 40)

        def played():
            return [
                (before_any_trace(each.text), each.state) for each in replies(bench.program, game)
            ]

        together = {edit: played() for edit in bench.each_loaded(tree, edits)}
        alone = {edit: played() for edit in edits if bench.load(tree, edit.changes)}
    assert together == alone
    assert 20 < len(alone) < 40  # so some do not compile
    assert len(set(map(str, alone.values()))) > 3

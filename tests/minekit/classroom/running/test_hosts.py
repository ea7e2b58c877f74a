"""A program is marked as its author ran it, whatever ordinary thing it does beside the game."""

import math
import random
import re
from pathlib import Path

import pytest

from minekit.classroom.dialect.starting import runner_for
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import from_path
from minekit.classroom.rules.assignment import built_in
from minekit.classroom.running.steps import Limits
from tests.faults import edited
from tests.minekit.classroom.checking import SUBMISSIONS, by_id, having, submissions
from tests.minekit.classroom.downloads import unzipped
from tests.minekit.classroom.samples import CASES, DIALECTS, GAME, java, program_of
from tests.programs import minekit

SLOW_WAY = "a new process each time"


def after(lines):
    return edited(GAME, ("import random\n", f"import random\n{lines}\n"))


# name: (its files, whether it has to be marked the slow way)
ACCIDENTS = {
    "a new wrapper for its output": ({"game.py": after("import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')")}, False),
    "input from descriptor 0": ({"game.py": after("import sys; sys.stdin = open(0)")}, True),
    "a pickled time": ({"game.py": after("import datetime, pickle; pickle.loads(pickle.dumps(datetime.datetime.now()))")}, False),
    "helpers named like modules": ({
        "game.py": after("import resource, signal, traceback, seeding; resource.A, signal.B, traceback.C, seeding.D"),
        "resource.py": "A = 1", "signal.py": "B = 1", "traceback.py": "C = 1", "seeding.py": "D = 1"}, False),
    "a byte-order mark": ({"game.py": "\ufeffimport rest\n", "rest.py": GAME}, False),
    "a score at home": ({"game.py": after(
        "import pathlib, tempfile\nfor f in pathlib.Path.home() / '.best', pathlib.Path(tempfile.gettempdir(), 'best'):\n"
        "    print('Welcome back' if f.exists() else 'Welcome'); f.touch()")}, False),
    "a compiler's warning": ({"game.py": "import rest\n", "rest.py": after("print('\\_o_/ Hello', SIZE is 6 if 0 else '')")}, False),
}  # fmt: skip


@pytest.mark.sweep
@pytest.mark.parametrize("name", ACCIDENTS)
def test_an_ordinary_accident_costs_no_mark(name, tmp_path, monkeypatch):
    files, is_slow = ACCIDENTS[name]
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    game = unzipped(files, tmp_path / "work") / "game.py"
    (marks,) = submissions(game, "--rules", "flag", "--only", "starts,flag", "--no-sandbox")[1]
    assert having("pass", by_id(marks)) == {"starts", "flag"}, marks
    assert [SLOW_WAY in note for note in marks.get("notes", [])] == ([True] if is_slow else [])
    assert not list((tmp_path / "home").iterdir())


@pytest.mark.slow
def test_a_crash_that_only_the_host_brings_is_not_blamed(tmp_path):
    only_hosted = "        import sys; sys.stdin.buffer.raw.name\n        return None, False"
    (tmp_path / "game.py").write_text(edited(GAME, ("        return None, False", only_hosted)))
    (marks,) = submissions(tmp_path, "--rules", "flag", "--only", "invalid-input")[1]
    assert (having("pass", by_id(marks)), SLOW_WAY in marks["notes"][0]) == (
        {"invalid-input"},
        True,
    )


JAVA_ACCIDENTS = {
    "its own streams": (
        'say("a"); PrintStream raw = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");'
        'raw.println("b"); say("c"); System.setOut(raw); say(keys.next());', "a b c x x"),
    "its own keyboard": ('say("a"); say(new Scanner(new FileInputStream(FileDescriptor.in)).next());', "a x x"),
    "a resource": ('say(new Scanner(Main.class.getResourceAsStream("/words.txt")).next()); keys.next();', "resource x"),
    "a shutdown hook": (
        'Runtime.getRuntime().addShutdownHook(new Thread(() -> say("bye"))); say("a"); keys.next(); System.exit(0);', "a x bye"),
    "a home": ('say(new File(System.getProperty("user.home"), "best").createNewFile()); keys.next();', "true x"),
    "a console": ('say(System.console().readLine("%s:", "a"));', "a:x x"),
}  # fmt: skip


@pytest.mark.sweep
@pytest.mark.parametrize("name", JAVA_ACCIDENTS)
def test_a_java_program_runs_as_in_a_terminal(name, tmp_path, jdk):
    body, printed = JAVA_ACCIDENTS[name]
    unzipped({"src/Main.java": java(body)[1], "src/resources/words.txt": "resource"}, tmp_path)
    out = minekit("replay", tmp_path, "--type", "x", "--timeout", 4).out
    assert " ".join(out.split()) == f"{printed} (it exits)"


SAMPLES = [path for folder in (SUBMISSIONS, DIALECTS) for path in sorted(folder.glob("*/"))]
SAMPLES = [{"file": path} for path in SAMPLES if path.is_dir()]
SAMPLES += [case for case in CASES if case["file"].endswith(".py")]
LINES = [
    "y",
    "y",
    "n",
    "n",
    "1",
    "2",
    "3",
    "5",
    "9",
    "2 3",
    "4 4 D",
    "3 1 free",
    "B3",
    "s",
    "",
    "é",
]


def told(step):
    """A host's own frames stand under the program's in a Java trace."""
    return re.sub(
        r"(?m)^\tat (java.base/)?(jdk|sun|java.lang|minekit)\b.*\n", "", step.text
    ), step.state


@pytest.mark.sweep
@pytest.mark.parametrize("case", SAMPLES, ids=lambda case: Path(case["file"]).stem)
def test_generated_dialogues_are_the_same_hosted_and_direct(case, tried_jdk, tmp_path):
    sample, scratch = program_of(case, tmp_path), tried_jdk.classes.parent
    setting = Setting(built_in("guess"), scratch, 1, 20, tried_jdk.sandbox, tried_jdk)
    dice = random.Random(sample.name)
    with built(from_path(str(sample)), setting, []) as build:
        limits = Limits(20, math.inf)
        runners = [
            runner_for(each, limits) for each in (build.programs[0], build.programs[0].plain())
        ]
        for seed in (1, 2):
            lines, dialogues = [*dice.choices(LINES, k=25), None], []
            for runner in runners:
                step = runner.start(seed)
                for line in lines:
                    step = step.type(line) if step.waits else step
                dialogues.append([told(each) for each in step.since()])
            assert dialogues[0] == dialogues[1]

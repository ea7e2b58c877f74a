"""A restart is as clean as a new process, and the machine's faults are never the student's."""

import json
import math
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from minekit.classroom.dialect.starting import runner_for
from minekit.classroom.languages.submission import from_path
from minekit.classroom.running.sandbox import find_sandbox
from minekit.classroom.running.steps import Limits
from tests.faults import edited, plant
from tests.minekit.classroom.checking import (
    SUBMISSIONS,
    assert_sound,
    by_id,
    check,
    having,
    replayed,
    submissions,
)
from tests.minekit.classroom.downloads import SOUND
from tests.minekit.classroom.samples import java
from tests.programs import MINEKIT, ROOT, assert_refused, minekit, run

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="its javac is a shell script")


@pytest.fixture
def runner(tmp_path, request):
    """A runner for the program in this one file."""
    programs = []

    def make(name, source):
        (tmp_path / "student").mkdir()
        (tmp_path / "student" / name).write_text(source)
        (tmp_path / "student" / "scores.txt").write_text("0")
        found = request.getfixturevalue("tried_jdk") if name.endswith(".java") else None
        scratch = Path(tempfile.mkdtemp(dir=found.classes.parent if found else tmp_path))
        sandbox = found.sandbox if found else find_sandbox(scratch)
        programs.extend(
            from_path(str(tmp_path / "student")).build(scratch, found, sandbox, []).programs
        )
        return runner_for(programs[0], Limits(20, math.inf))

    yield make
    for program in programs:
        program.close()


def python(body):
    return "main.py", f"import datetime, os, random, secrets, sys, threading, time\n{body}"


LEAKS = {
    "a static": java("say(++runs); keys.next();", "static int runs;"),
    "a property": java('say(System.setProperty("seen", "yes")); keys.next();'),
    "a closed input": java('say("a"); keys.next(); keys.close(); say("b");'),
    "an exit": java('say("a"); keys.next(); try { System.exit(1); } finally { say("b"); }'),
    "a caught Throwable": java('while (true) try { say("a"); keys.next(); } catch (Throwable t) {}'),
    "a deaf thread": java(
        'for (Thread t : Thread.getAllStackTraces().keySet()) if (t.getName() == "deaf") say("old");'
        'Thread deaf = new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); }, "deaf");'
        "deaf.setDaemon(true); deaf.start(); keys.next();"
    ),
    "Java's files": java(
        'say(Files.readAllLines(Paths.get("scores.txt")) + " " + new File("new").mkdir());'
        'Files.write(Paths.get("scores.txt"), "1".getBytes()); keys.next();'
    ),
    "a module": python("print(getattr(os, 'seen', 0)); os.seen = 1; input()"),
    "Python's files": python(
        "path = os.path.join(os.path.dirname(__file__), 'scores.txt')\n"
        "print(open(path).read(), os.listdir()); open(path, 'w').write('1'); open('new', 'w'); input()"
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("leak", LEAKS)
def test_a_later_run_is_as_the_first(runner, leak, tmp_path):
    played = runner(*LEAKS[leak])
    runs = [played.start(seed).type("x").text_since() for seed in range(3)]
    assert runs == [runs[0]] * 3
    assert not re.search("Exception|Error|old", runs[0])
    assert (tmp_path / "student" / "scores.txt").read_text() == "0"


CHANCE = {
    "Java": java(
        "List<Integer> list = new ArrayList<>(); for (int i = 0; i < 20; i++) list.add(i);"
        "say(new Random().nextInt(1 << 30)); say(new Random().nextLong()); say(Math.random());"
        "Collections.shuffle(list); say(list); say(ThreadLocalRandom.current().nextInt(5, 1 << 30));"
        "say(new java.security.SecureRandom().nextLong()); say(new Dice().nextLong());"
        "Thread.sleep(99000); TimeUnit.HOURS.sleep(1);"
        "say(System.currentTimeMillis() / 1000); say(System.nanoTime()); say(new Date().getTime());"
        "switch (list.size()) { case 1: case 2: case 3: break; case 20: say(new Random().nextLong()); }",
        "static class Dice extends Random {}",
    ),
    "Python": python(
        "print(random.randrange(1 << 30), random.random(), random.Random().random(), sep='\\n')\n"
        "time.sleep(99); print(secrets.randbits(60), int(time.time()), datetime.datetime.now(), sep='\\n')\n"
        "random.seed(); print(random.randrange(1 << 30))"
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("language", CHANCE)
def test_a_seed_fixes_every_source_of_chance_and_sleeps_are_skipped(runner, language):
    played = runner(*CHANCE[language])
    one, other = played.start(42), played.start(43)
    assert played.repeats_in_a_new_process(one)
    assert one.text.startswith("781215565\n")  # as new Random(42) in any JVM
    lines = [*one.text.splitlines(), *other.text.splitlines()]
    assert len(set(lines)) == len(lines) >= 14, lines


@pytest.mark.slow
def test_a_fault_that_only_a_used_process_shows_is_not_reported(tmp_path):
    marker = tmp_path / "host"
    (tmp_path / "game").mkdir()
    plant(
        ("            return int(answer)\n", "            return int(answer)\n"
         f"        log = open({str(marker)!r} + str(__import__('os').getppid()), 'a')\n"
         "        log.write('x'); log.flush()\n        if answer == '9' and log.tell() > 2: return 8\n"),
        tmp_path / "game",
    )  # fmt: skip
    checks = check(tmp_path / "game", "--only", "invalid-input", "--no-sandbox")[1]
    assert having("pass", checks) == {"invalid-input"}, checks


@pytest.mark.slow
def test_boards_that_no_seed_fixes_are_marked_with_a_note(tmp_path):
    dice = "import _random\nrandrange = lambda n, dice=_random.Random(): int(dice.random() * n)"
    plant(("from random import randrange", dice), tmp_path)
    code, (found,) = submissions(tmp_path)
    assert (code, "--seed could not fix" in found["notes"][0]) == (0, True)


NOT_THEIR_FAULT = {
    "a library": (("Main.java", "import org.example.Board; class Main {}"), "library"),
    "another system": (java('new ProcessBuilder("no-such-shell", "/c", "cls").start();'), "system"),
    "a password": (java("System.console().readPassword();"), "terminal"),
    "Python 2": (("main.py", "print 'hello'"), "system"),
    "a file of ours": (
        ("main.py", "from boardgame import Boardgame\nBoardgame().run()"),
        "boardgame",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("lack", NOT_THEIR_FAULT)
def test_what_the_machine_lacks_is_unknown(jdk, tmp_path, lack, monkeypatch):
    (name, source), word = NOT_THEIR_FAULT[lack]
    (tmp_path / name).write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    checks = check(tmp_path)[1]
    assert (having("unknown", checks), word in checks["starts"]["evidence"]) == (set(checks), True)


@pytest.mark.slow
def test_newer_syntax_compiles_or_is_unknown_but_a_mistake_fails(jdk, tmp_path):
    (tmp_path / "Main.java").write_text('void main() { IO.println("Hello"); }')
    assert "compile" not in check(tmp_path)[1]["starts"]["evidence"]
    (tmp_path / "Main.java").write_text("class Main { void main() { int x = } }")
    starts = check(tmp_path)[1]["starts"]
    assert (starts["status"], "Main.java:1" in replayed(starts["evidence"])) == ("fail", True)


@pytest.mark.slow
def test_each_source_that_is_left_out_is_noted(jdk, tmp_path):
    shutil.copytree(SUBMISSIONS / "three-classes", tmp_path, dirs_exist_ok=True)
    (tmp_path / "Draft.java").write_text("class Draft {")
    (tmp_path / "Zip.java").write_bytes(b"PK\3\4\0\0")
    (tmp_path / "Tests.java").write_text("import org.junit.Test; class Tests {}")
    code, (found,) = submissions(tmp_path, "--only", "starts")
    left_out = {note.split()[0] for note in found["notes"]}
    assert (code, left_out) == (0, {"Draft.java", "Zip.java", "Tests.java"})


@pytest.mark.slow
def test_java_home_is_enough_and_the_teachers_options_do_no_harm(jdk, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(Path(shutil.which("javac")).resolve().parent.parent))
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -Xms512m -Duser.language=de")
    monkeypatch.setenv("PATH", "")
    assert_sound("design/java", "--only", "digits")


@needs_a_shell
def test_a_broken_jdk_marks_nobody(tmp_path, monkeypatch):
    (tmp_path / "javac").write_text("#!/bin/sh\necho Unable to locate a Java Runtime; exit 1")
    (tmp_path / "javac").chmod(0o755)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert_refused(
        minekit("check", "design/java", "--no-sandbox"), "JDK does not work", "Unable to locate"
    )


# Docker's default rights hide what a program waits for, and macOS its use of the processor too.
HIDDEN = {"Docker": ["is_reading"], "macOS": ["is_reading", "usage"]}


def blindly(system, *words):
    start = (
        "from minekit.classroom.running import procfs; from minekit.cli import tools;"
        f"vars(procfs).update(dict.fromkeys({HIDDEN[system]}, lambda *_: None)); tools.run()"
    )
    return run([sys.executable, "-c", start, *words, "--timeout=1"]).out


@pytest.mark.slow
@pytest.mark.parametrize("system", HIDDEN)
def test_a_hang_is_not_taken_for_a_wait_that_cannot_be_seen(system, tmp_path):
    hang = 'print("Please try again")', 'while answer == "9": pass'
    (tmp_path / "game.py").write_text(edited(SOUND, hang))
    out = blindly(system, "check", tmp_path, "--only=invalid-input", "--format=json")
    assert "it hangs" in by_id(json.loads(out)["submissions"][0])["invalid-input"]["evidence"]


@pytest.mark.parametrize("system", HIDDEN)
def test_java_says_when_it_waits(jdk, system, tmp_path):
    body = 'say("a"); System.in.read(); keys.nextLine(); keys.next(); say("Again:"); while (true);'
    (tmp_path / "Main.java").write_text(java(body)[1])
    out = blindly(system, "replay", tmp_path, "--type=x|y")
    assert out.split() == ["a", "x", "y", "Again:", "(it", "hangs)"]


SILENCES = {
    "input('Row: ')": "(it waits for input)",
    "print('Type a row'); input()": "(it waits for input)",
    "input()": "(it waits for input)",
    "time.sleep(99)": "a hang cannot be told from a wait",
    "print('Wrong (1-8)'); time.sleep(99)": "a hang cannot be told from a wait",
}


@pytest.mark.parametrize("code", SILENCES)
def test_a_commands_silence_is_a_wait_only_if_it_can_go_on(code, tmp_path):
    (tmp_path / "game.py").write_text(f"import time\ninput('Name: ')\n{code}")
    command = f'"{sys.executable}" "{tmp_path / "game.py"}"'
    assert SILENCES[code] in blindly("macOS", "replay", "--command", command, "--type=x")


def is_running(pid):
    for _ in range(100):
        try:
            if Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z":
                return False
        except OSError:
            return False
        time.sleep(0.05)
    return True


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("interrupt", [None, signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("copies", [1, 2])
def test_no_process_or_file_is_left_behind(tmp_path, interrupt, copies, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    pids = tmp_path / "pids"
    (tmp_path / "main.py").write_text(
        "import os, subprocess, tempfile\ntempfile.mkstemp()\n"
        "child = subprocess.Popen(['sleep', '60'], start_new_session=True)\n"
        "open('pids', 'w').write(f'{os.getpid()} {child.pid}')\n"
        f"__import__('shutil').move('pids', {str(pids)!r})\n"
        "child.wait()\n"
    )
    command = [*MINEKIT, "check", *[tmp_path] * copies, "--timeout", "50" if interrupt else "2"]
    command.append("--no-sandbox")  # in which it could not tell us its numbers
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as checker:
        while interrupt and not (pids.exists() and pids.read_text()):
            time.sleep(0.02)
        if interrupt:
            checker.send_signal(interrupt)
        assert checker.wait(40) == (130 if interrupt else 1)
    assert not any(map(is_running, pids.read_text().split()))
    assert not list((tmp_path / "temporary").iterdir())

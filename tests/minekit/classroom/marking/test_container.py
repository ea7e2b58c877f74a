"""--container, with a stand-in for the engine that runs the image's files on this machine."""

import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest

from tests.minekit.classroom.browser import Review
from tests.minekit.classroom.checking import by_id, having
from tests.minekit.classroom.downloads import FAULTY, JAVA, SOUND, unzipped, zipped
from tests.programs import MINEKIT, assert_refused, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")
# Like a container, it has its own JDK, no library and none of the teacher's folders.
ENGINE = """#!{python}
import os, shutil, sys
words, image = sys.argv[1:], {image!r}
if words[0] == "image":
    sys.exit(not os.path.exists(image))
if words[0] == "build":
    shutil.copytree(words[-1] + "/ours", image)
if words[0] == "run":
    with open(image + ".log", "a") as log:
        print(*words[:words.index("python")], file=log)
    inner = [word.replace("/opt/minekit", image) for word in words[words.index("python") + 1:]]
    os.chdir(image)
    os.execve(sys.executable, [sys.executable, "-S", *inner], {{"PATH": {path!r}}})
"""
STARTS = ["--only=starts", "--container"]


class Teacher:
    """Their machine has an engine, but no bubblewrap and no JDK."""

    def __init__(self, home):
        self.home, self.engine = home, home / "bin" / "podman"

    def __call__(self, *words):
        result = run([*MINEKIT, *words], cwd=self.home)
        assert "Traceback" not in result.err
        return result

    def marks(self, *words):
        return json.loads(self("check", *words, "--format=json").out)["submissions"]

    def has_a_container_that(self, does):
        self.engine.write_text(f'#!/bin/sh\nif [ "$1" = run ]; then {does}; fi')


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    script = ENGINE.format(
        python=sys.executable, image=str(tmp_path / "image"), path=os.environ["PATH"]
    )
    download = zipped({"ann_1_5_game.py": SOUND, "bo_2_6_mines.py": FAULTY})
    unzipped({"bin/podman": script, "all.zip": download, "own/game.py": SOUND}, tmp_path)
    (tmp_path / "bin/podman").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    return Teacher(tmp_path)


def test_a_class_gets_the_same_verdicts_and_its_commands_work(teacher):
    outside = teacher.marks("all.zip", "--no-sandbox")
    inside = teacher.marks("all.zip", "--container", "--output=marks")
    assert json.dumps(inside) == json.dumps(outside).replace("--no-sandbox", "--container").replace(
        '"none"', '"container"'
    )
    command = by_id(inside[1])["digits"]["evidence"].splitlines()[-1]
    shown = teacher(*command.replace("'", "").split()[3:])
    assert (shown.code, shown.err, "(it waits for input)" in shown.out) == (0, "", True)
    (feedback,) = (teacher.home / "marks/feedback").glob("bo*")
    assert re.findall("minekit replay|--container", feedback.read_text())[-1] == "minekit replay"


def test_each_student_has_a_container_with_no_network_and_no_folder_of_ours(teacher):
    teacher("check", "all.zip", *STARTS)
    runs = (teacher.home / "image.log").read_text().splitlines()
    assert ["--network=none" in each and "/" not in each for each in runs] == [True, True]


def test_folders_of_one_name_stay_two_students(teacher):
    unzipped({"ann/hw1/game.py": SOUND, "bob/hw1/game.py": FAULTY}, teacher.home)
    for path in ("ann/hw1", "bob/hw1"):
        teacher("check", path, "--output=marks", *STARTS)
    assert len(teacher.marks("--output=marks", *STARTS)) == 2


def test_java_needs_no_jdk_outside(jdk, teacher):
    unzipped({f"{name}.java": text for name, text in JAVA.items()}, teacher.home / "java")
    (marks,) = teacher.marks("java/Minesweeper.java", *STARTS)
    assert having("pass", by_id(marks)) == {"starts"}


@pytest.mark.parametrize(
    "words",
    [
        ["compare", "own", "--type=y|n|2|3|n"],
        ["replay", "own", "--main=other"],
        ["replay", "bin"],
        pytest.param(["assignment", "guess", "--from=own"], marks=pytest.mark.slow),
    ],
    ids=" ".join,
)
def test_a_command_says_the_same_inside(teacher, words):
    teacher("replay", "own", "--container")  # which builds the image, and says so
    assert teacher(*words, "--container") == teacher(*words, "--no-sandbox")


def test_the_review_page_plays_and_marks_again(teacher):
    teacher("check", "all.zip", "--output=marks", "--container")
    (result,) = (teacher.home / "marks/results").glob("bo*.json")
    shutil.move(teacher.home / "all.zip", teacher.home / "gone.zip")
    command = [*MINEKIT, "review", "marks", "--container", "--no-browser"]
    with subprocess.Popen(command, cwd=teacher.home, stdout=subprocess.PIPE, text=True) as process:
        try:
            review = Review(process)

            def asked(path, fields=None):
                return json.loads(review.ask(path, fields)[1])

            replay = asked("play?key=2", {"game": "a", "check": "digits", "replay": ""})
            (step,) = asked("type", {"game": "a", "line": replay["last"][0]})["steps"]
            found = {each["id"]: each for each in json.loads(result.read_text())["verdicts"]}
            assert review.mend(2, "mines.py", lambda text: SOUND) == 200
            while asked("stamp?key=2")["doing"]:
                time.sleep(0.1)
        finally:
            process.terminate()
    assert found["digits"]["evidence"]["printed"][-2] in step["text"]
    kept = json.loads(result.read_text())
    assert {each["status"] for each in kept["verdicts"]} == {"pass"}
    assert kept["sandbox"] == "container"


@pytest.mark.parametrize(
    ("does", "said"),
    [
        ("echo no space left >&2; exit 125", "no space left"),
        ("""echo '["answer", [{}, 7]]'""", "the container stopped"),
    ],
)
def test_a_container_that_fails_marks_nobody(teacher, does, said):
    teacher.has_a_container_that(does)
    assert_refused(teacher("check", "all.zip", "--container"), said)


def test_what_cannot_go_inside_is_refused(teacher):
    teacher.has_a_container_that("exit")
    assert_refused(teacher("check", "--command", sys.executable, *STARTS), "--command")
    assert_refused(teacher("check", "own", "--arguments=all.zip", *STARTS), "--arguments")


def test_without_an_engine_it_says_what_to_install(teacher):
    teacher.engine.unlink()
    assert_refused(teacher("check", "all.zip", "--output=marks", *STARTS), "Docker or Podman")
    assert not (teacher.home / "marks").exists()

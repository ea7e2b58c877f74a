"""The sandbox, tried with harmless programs on files and a listener of the test's own."""

import json
import os
import shlex
import shutil
import socket
import sys

import pytest

from tests.minekit.classroom.browser import reviewing
from tests.minekit.classroom.checking import by_id, having, submissions
from tests.minekit.classroom.downloads import unzipped
from tests.minekit.classroom.samples import GAME, java
from tests.programs import MINEKIT, assert_refused, minekit, run

TRIES = """
import os, socket
def tried(name, action):
    try:
        action()
        print(name, "worked")
    except (OSError, KeyError):
        print(name, "refused")
tried("read", lambda: open({secret!r}).read())
tried("write", lambda: open({secret!r} + ".new", "w"))
tried("connect", lambda: socket.create_connection(("127.0.0.1", {port}), 2))
tried("signal", lambda: os.kill({pid}, 0))
tried("variable", lambda: os.environ["TEST_PASSWORD"])
tried("own", lambda: open("own.txt", "w"))
"""
ATTEMPTS = ["read", "write", "connect", "signal", "variable"]


@pytest.fixture(scope="module")
def bubblewrap():
    """In CI, only a kernel that refuses it is a reason to skip."""
    if not shutil.which("bwrap"):
        (pytest.fail if os.environ.get("REQUIRE_SANDBOX") else pytest.skip)("needs bubblewrap")
    if run(["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]).code:
        pytest.skip("this kernel refuses bubblewrap")


@pytest.fixture
def prying(tmp_path, monkeypatch):
    """A program that tries each of the attempts."""
    monkeypatch.setenv("TEST_PASSWORD", "x")
    (tmp_path / "grades.txt").write_text("x")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port, secret = listener.getsockname()[1], str(tmp_path / "grades.txt")
        source = TRIES.format(secret=secret, port=port, pid=os.getpid())
        yield unzipped({"main.py": source}, tmp_path / "work")


def worked(out):
    assert "own worked" in out, out
    return [name for name in ATTEMPTS if f"{name} worked" in out]


def test_a_program_reaches_nothing_but_its_own_folder(bubblewrap, prying):
    result = minekit("replay", prying)
    assert (worked(result.out), result.err) == ([], "")


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 is no mere question there")
def test_without_the_sandbox_the_same_program_reaches_it_all(prying):
    assert worked(minekit("replay", prying, "--no-sandbox").out) == ATTEMPTS


def test_it_covers_check_compare_and_the_review_page(bubblewrap, prying, tmp_path):
    assert minekit("check", prying, "--output", tmp_path / "out").code == 1
    assert minekit("compare", prying).code == 1
    with reviewing(tmp_path / "out") as review:
        played = json.loads(review.ask("play?key=work", {"game": "a"})[1])
    assert worked(played["steps"][0]["text"]) == []
    assert not (tmp_path / "grades.txt.new").exists()
    (result,) = (tmp_path / "out" / "results").glob("*.json")
    assert json.loads(result.read_text())["sandbox"] == "bubblewrap"


def test_java_sees_its_arguments_but_no_other_file_or_submission(bubblewrap, jdk, tmp_path):
    body = (
        'File given = new File(words[0]), own = new File("").getAbsoluteFile().getParentFile();'
        'say(given.exists() + " " + given.canWrite() + " " + given.getParentFile().list().length);'
        "say(own.getParentFile().list().length);"  # itself and the launchers
    )
    unzipped({"work/Main.java": java(body)[1], "board.txt": "", "grades.txt": ""}, tmp_path)
    out = minekit("replay", tmp_path / "work", "--arguments", tmp_path / "board.txt").out
    assert out.split()[:4] == ["true", "false", "1", "2"]


def test_a_link_that_a_run_leaves_is_not_followed_when_its_folder_is_restored(bubblewrap, tmp_path):
    (tmp_path / "outside").mkdir()
    plant = f"import os, shutil\nshutil.rmtree('data'); os.symlink({str(tmp_path / 'outside')!r}, 'data')\n"
    unzipped({"game.py": plant + GAME, "data/a.txt": "x"}, tmp_path / "work")
    assert minekit("check", tmp_path / "work", "--rules", "flag", "--only", "flag").code == 0
    assert not list((tmp_path / "outside").iterdir())


# Each stops by itself, a little past the limit.
GREEDY = {
    "the disk": "for n in range(30): open(f'f{n}', 'wb').truncate(10**7)",
    "processes": "import subprocess\nfor n in range(130): subprocess.Popen(['sleep', '20'])",
}


@pytest.mark.sweep
@pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")
@pytest.mark.parametrize("what", GREEDY)
def test_a_greedy_program_is_stopped_and_costs_only_its_own_marks(what, tmp_path):
    unzipped({"a.py": GREEDY[what] + "\nwhile True: pass", "b.py": GAME}, tmp_path)
    files, started = [tmp_path / "a.py", tmp_path / "b.py"], ["--only", "starts"]
    greedy, sound = map(by_id, submissions(*files, "--rules", "flag", *started)[1])
    assert "fills the disk, or starts processes" in greedy["starts"]["evidence"]
    assert (having("fail", greedy), having("pass", sound)) == ({"starts"}, {"starts"})


@pytest.fixture
def no_sandbox(tmp_path, monkeypatch):
    """A sound game that leaves a file behind if it is ever run outside a sandbox."""
    game = f"open({str(tmp_path / 'ran')!r}, 'w')\n{GAME}"
    monkeypatch.setenv("PATH", "")
    unzipped({"a/game.py": game, "b/game.py": game, "all/ann_1_5_game.py": game}, tmp_path)
    monkeypatch.chdir(tmp_path)
    return lambda *words: run([*MINEKIT, *words], cwd=tmp_path)


STARTS = ["--rules", "flag", "--only", "starts"]


@pytest.mark.parametrize(
    "words", [["a", "b"], ["all"], ["all", "--student=1"], ["a", "--output=out"]]
)
def test_a_class_is_run_outside_a_sandbox_only_if_the_teacher_says_so(no_sandbox, words):
    remedy = "apt install bubblewrap" if sys.platform == "linux" else "--container"
    assert_refused(no_sandbox("check", *words, *STARTS), remedy, "--no-sandbox")
    assert sorted(os.listdir()) == ["a", "all", "b"]
    assert (no_sandbox("check", *words, *STARTS, "--no-sandbox").code, os.path.exists("ran")) == (
        0,
        True,
    )


HANDED_IN = {
    "a student of a download": ["replay", "all", "--student=1"],
    "a student of many": ["replay", "a", "b", "--student=a"],
    "a file of Canvas's": ["replay", "all/ann_1_5_game.py"],
    "a folder of Moodle's": ["check", "Bo_2_assignsubmission_file/game.py"],
    "compared": ["compare", "a", "all"],
    "as a model answer": ["assignment", "flag", "--from=all"],
    "a kept copy": ["replay", "out/submissions/ann-1"],
    "a kept file": ["check", "out/submissions/ann-1/game.py"],
    "by a command": ["replay", "--command", f'"{sys.executable}" out/submissions/ann-1/game.py'],
}


@pytest.mark.parametrize("way", HANDED_IN)
def test_no_command_runs_what_was_handed_in(no_sandbox, way, tmp_path):
    shutil.copytree("a", "Bo_2_assignsubmission_file")
    no_sandbox("check", "all", *STARTS, "--output=out", "--no-sandbox")
    os.remove("ran")
    assert_refused(no_sandbox(*HANDED_IN[way]), "needs a sandbox")
    assert not os.path.exists("ran")


def test_a_reports_command_runs_as_the_class_was_marked(no_sandbox, tmp_path):
    unzipped({"all/ann_1_5_game.py": "print(1 // 0)"}, tmp_path)
    report = json.loads(no_sandbox("check", "all", *STARTS, "--no-sandbox", "--format=json").out)
    command = by_id(report["submissions"][0])["starts"]["evidence"].splitlines()[-1]
    assert "ZeroDivisionError" in no_sandbox(*shlex.split(command)[3:]).out


def test_nor_is_it_reviewed(no_sandbox):
    no_sandbox("check", "all", *STARTS, "--output=out", "--no-sandbox")
    assert_refused(no_sandbox("review", "out", "--no-browser"), "needs a sandbox")


def test_ones_own_program_runs_anywhere(no_sandbox):
    for words in (["check", "a", *STARTS], ["replay", "a"]):
        result = no_sandbox(*words)
        assert (result.code, result.err.count("no sandbox")) == (0, 1)


def test_a_command_runs_inside_with_its_own_modules(bubblewrap, prying):
    (prying / "main.py").rename(prying / "tries.py")
    (prying / "main.py").write_text("import tries")
    result = minekit("replay", "--command", f'"{sys.executable}" "{prying / "main.py"}"')
    assert set(worked(result.out)) <= {"write"}  # into the sandbox's own /tmp
    assert (list(prying.parent.glob("*.new")), result.err) == ([], "")


def test_a_command_finds_its_classes_in_the_present_folder_and_no_other_file(
    bubblewrap, jdk, tmp_path
):
    main = "class Main { public static void main(String[] a) { Helper.look(); } }"
    helper = (
        'class Helper { static void look() { System.out.print(new java.io.File("%s").exists()); } }'
    )
    unzipped({"Main.java": main + helper % (tmp_path / "grades.csv"), "grades.csv": ""}, tmp_path)
    run(["javac", "Main.java"], cwd=tmp_path)
    assert run([*MINEKIT, "replay", "--command", "java Main"], cwd=tmp_path).out.startswith("false")


def test_a_command_that_lacks_a_hidden_file_has_not_failed(bubblewrap, tmp_path):
    unzipped(
        {"a.py": f"assert __import__('os').path.exists({str(tmp_path / 'b.txt')!r})", "b.txt": ""},
        tmp_path,
    )
    (marks,) = submissions(
        "--command", f'"{sys.executable}" "{tmp_path / "a.py"}"', "--only", "starts"
    )[1]
    assert (marks["checks"][0]["status"], marks["sandbox"]) == ("unknown", "bubblewrap")

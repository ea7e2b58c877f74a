"""A teacher who gives no option gets no wrong grade, and loses or leaks nothing."""

import json
import os
import sys

import pytest

from tests.faults import edited
from tests.minekit.classroom.checking import PLAIN, by_id, check, having, submissions
from tests.minekit.classroom.downloads import FAULTY, JAVA, SOUND, unzipped, zipped
from tests.minekit.classroom.school import STUCK, WORK, School
from tests.minekit.classroom.test_flag import GAME
from tests.programs import BARE_MINEKIT, assert_refused, minekit, run

WHOLE_GAME = "import java.util.*;\n" + "\n".join(
    line.removeprefix("public ") for text in JAVA.values() for line in text.splitlines()
    if not line.startswith("import ")
)  # fmt: skip
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs links or permissions")


def starts(*paths):
    return [each["checks"][0]["status"] for each in submissions(*paths, "--only", "starts")[1]]


def test_in_a_flat_folder_nobody_gets_a_classmates_program(jdk, tmp_path):
    work = {"Ann.java": "class Ann {}", "Minesweeper.java": WHOLE_GAME}
    work |= {"cy.py": "import di", "di.py": SOUND}
    flat, out = unzipped(work, tmp_path / "flat"), tmp_path / "out"
    assert starts(flat / "*", "--output", out) == ["fail", "pass", "unknown", "pass"]
    assert sorted(file.name for file in out.glob("submissions/*/[!.]*")) == sorted(work)
    assert starts(flat / "Ann.java") == ["fail"]


def test_a_named_file_still_brings_the_files_of_its_own_program(jdk, tmp_path):
    for student in ("ann", "bo"):
        unzipped({f"{name}.java": text for name, text in JAVA.items()}, tmp_path / student)
    assert starts(tmp_path / "ann/Minesweeper.java", tmp_path / "bo/Mine.java") == ["pass", "pass"]
    assert "fail" not in starts(tmp_path / "ann/Minesweeper.java", tmp_path / "ann/Boardgame.java")


def test_work_inside_other_work_is_refused_and_work_named_twice_counts_once(tmp_path):
    unzipped({"ann/game.py": SOUND}, tmp_path)
    assert_refused(minekit("check", tmp_path, tmp_path / "ann"), "lies inside")
    assert starts(tmp_path / "ann", tmp_path / "ann" / ".." / "ann") == ["pass"]


@posix_only
def test_a_link_to_a_classmates_file_is_not_followed(tmp_path):
    unzipped({"ann/main.py": "import game", "bo/game.py": SOUND}, tmp_path)
    (tmp_path / "ann/game.py").symlink_to(tmp_path / "bo/game.py")
    assert starts(tmp_path / "ann", tmp_path / "bo") == ["unknown", "pass"]
    assert starts(tmp_path / "ann/main.py") == ["unknown"]


def test_only_what_we_wrote_is_deleted(tmp_path):
    school = School(tmp_path).fill({"ekbo_2_52_game.py": STUCK})
    for name in ("results", "submissions"):
        (school.out / name).mkdir(parents=True)
    school.check()
    theirs = ["results/a.json", "submissions/ann/a.py", "minekit-results/b.json", "feedback/b.txt"]
    theirs += ["minekit-submissions/bo/b.py", "minekit-submissions/ekbo-2/notes.txt"]
    unzipped({name: name for name in theirs}, school.out)
    school.fill({"ekbo_2_52_game.py": STUCK + "\n"}).check()
    assert {name.encode() for name in theirs} <= set(school.files().values())
    assert (school.out / "your-edits/ekbo-2/notes.txt").exists()


def spoilt(data):
    return data[:60] + bytes(20) + data[80:]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-200], "cut off"),
        (lambda data: b"<html>Please log in</html>", "not a zip"),
        (spoilt, "damaged"),
        (lambda data: zipped({"inner.zip": data[:-200]}), "cut off"),
    ],
)
def test_a_damaged_download_is_refused_and_changes_nothing(school, damage, cause):
    before, download = school.files(), school.folder / "all.zip"
    download.write_bytes(damage(zipped(WORK)))
    assert_refused(minekit("check", download, "--output", school.out), "all.zip", cause)
    assert school.files() == before


def test_a_download_past_the_limit_is_refused(tmp_path):
    data = bytearray(zipped({f"a_1_{n}_a.py": "" for n in range(3)}))
    for start in (place for place in range(len(data)) if data.startswith(b"PK\1\2", place)):
        data[start + 24 : start + 28] = (2 * 10**9).to_bytes(4, "little")  # its size unpacked
    (tmp_path / "all.zip").write_bytes(data)
    assert_refused(minekit("check", tmp_path / "all.zip", "--output", tmp_path / "out"), "5000 MB")
    assert not (tmp_path / "out").exists()


def test_one_students_damaged_zip_costs_only_them_and_is_no_fail(tmp_path):
    parts = zipped({"game.py": SOUND, "main.py": "import os\nassert os.path.exists('game.py')"})
    unzipped(
        {"ann.zip": spoilt(parts), "bo.zip": b"PK", "cy.zip": zipped({"a.py": SOUND})}, tmp_path
    )
    assert starts(tmp_path / "*.zip") == ["unknown", "unknown", "pass"]


def test_everyone_has_the_same_maximum_so_leaving_a_part_out_never_pays(tmp_path):
    no_flood = edited(GAME, ("digit(square) == 0", "False"))
    unzipped({"ann/game.py": no_flood, "bo/game.py": GAME}, tmp_path)
    everyone = submissions(tmp_path / "*", "--rules", "flag", "--only", "starts,flood")[1]
    assert [(each["score"], each["max_score"]) for each in everyone] == [(1, 2), (2, 2)]
    assert by_id(everyone[0])["flood"]["status"] == "absent"


@posix_only
def test_the_folder_is_the_teachers_alone(school):
    assert [
        path for path in [school.out, *school.out.rglob("*")] if path.stat().st_mode & 0o77
    ] == []
    for path in [school.out, *school.out.rglob("*")]:  # as an earlier release left it
        path.chmod(path.stat().st_mode | 0o55)
    school.decide(2, "--adjust=1")
    assert [
        path for path in [school.out, *school.out.iterdir()] if path.stat().st_mode & 0o77
    ] == []


@posix_only
def test_a_folder_that_holds_other_things_keeps_its_own_permissions(tmp_path):
    unzipped({"ann/game.py": STUCK}, tmp_path).chmod(0o755)
    minekit("check", tmp_path / "ann", "--output", tmp_path)
    assert [os.stat(tmp_path / name).st_mode & 0o77 for name in ("", "marks.csv")] == [0o55, 0]


def test_the_output_names_the_column_that_was_filled(school):
    assert "fills the column 'Mines (8)' for 2 students" in school.check()[1]


def test_on_gradescope_what_is_undecided_is_not_failed_and_hides_the_total(tmp_path):
    unzipped({"stuck.py": STUCK, "faulty.py": FAULTY}, tmp_path)
    stuck, faulty = (
        json.loads(
            minekit("check", tmp_path / name, "--format=gradescope", "--only=starts,digits").out
        )
        for name in ("stuck.py", "faulty.py")
    )
    *shown, hidden = stuck["tests"]
    assert [test["name"] for test in shown] == ["starts: not yet marked", "digits: not yet marked"]
    assert [test for test in shown if test.keys() & {"score", "max_score", "status"}] == []
    assert (hidden["visibility"], stuck["score"], stuck["leaderboard"][0]["value"]) == (
        "hidden",
        0,
        2,
    )
    assert [(test["status"], "visibility" in test) for test in faulty["tests"]] == [
        ("passed", False),
        ("failed", False),
    ]


def test_a_bare_checkout_checks_one_program_and_says_what_a_class_needs(tmp_path):
    assert run([*BARE_MINEKIT, "check", PLAIN, "--only", "starts"]).code == 0
    for words in (
        ["check", PLAIN, "--output", tmp_path],
        ["decide", tmp_path],
        ["assignment", "guess"],
    ):
        assert_refused(run([*BARE_MINEKIT, *words]), "pip install .")


def test_the_csv_format_is_the_table_of_marks_csv(school):
    assert minekit(*school.command("--format", "csv")).out == school.read("marks.csv")


def test_java_in_a_code_page_passes_unless_its_letters_matter_and_then_is_unknown(jdk, tmp_path):
    (tmp_path / "Minesweeper.java").write_text(f"// caf\xe9\n{WHOLE_GAME}", "cp1252")
    assert starts(tmp_path) == ["pass"]
    (tmp_path / "Minesweeper.java").write_text(f"{WHOLE_GAME}\nclass Caf\xe9 {{}}", "cp1252")
    checks = check(tmp_path, "--only", "starts")[1]
    assert (having("unknown", checks), "UTF-8" in checks["starts"]["evidence"]) == (
        {"starts"},
        True,
    )

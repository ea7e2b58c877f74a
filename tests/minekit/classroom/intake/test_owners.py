"""Nobody gets a classmate's work, and a damaged download changes nothing."""

import pytest

from tests.minekit.classroom.checking import posix_only, starts
from tests.minekit.classroom.downloads import JAVA, SOUND, unzipped, zipped
from tests.minekit.classroom.samples import WHOLE_GAME
from tests.minekit.classroom.school import WORK
from tests.programs import assert_refused, minekit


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

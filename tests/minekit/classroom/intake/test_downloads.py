"""From a course site's download, or a repository, to each student's program."""

import io
import random
import zipfile

import pytest

from minekit.classroom.intake import archives
from minekit.classroom.intake.choosing import with_its_program
from minekit.classroom.intake.downloads import take_in
from minekit.classroom.languages.submission import from_path
from minekit.classroom.results.result import Told
from tests.minekit.classroom.checking import by_id, replayed, submissions
from tests.minekit.classroom.downloads import FAULTY, JAVA, SOUND, unzipped, zipped
from tests.minekit.classroom.school import School
from tests.programs import minekit


@pytest.fixture
def intake(tmp_path):
    def take(files, as_zip=True, known=None, program=None):
        path, notes = tmp_path / "given.zip", []
        if as_zip:
            path.write_bytes(zipped(files))
        else:
            path = unzipped(files, tmp_path / "given")
        (tmp_path / "scratch").mkdir()
        found = take_in(from_path(str(path)), tmp_path / "scratch", notes, known)
        return [with_its_program(each, Told(program)) for each in found], notes

    return take


def sources_of(found):
    return {each.student[:3]: [file.name for file in each.sources] for each in found}


@pytest.mark.parametrize("as_zip", [True, False])
def test_canvas_files_are_grouped_and_get_their_names_back(intake, as_zip):
    files = {f"adams_11_{n}_{name}-1.java": text for n, (name, text) in enumerate(JAVA.items(), 70)}
    files |= {
        "adams_11_60_Mine.java": "an earlier upload",
        "adams_11_90_design.docx": "",
        "de_la_cruz_LATE_12_91_game (1).PY": SOUND,
        "kim_13_92_work.zip": zipped({"week3/inner.zip": zipped({"game.py": SOUND})}),
        "ng_14_link.html": "",
        "LATE_anon_a7Qx2_93_main.py": SOUND,
        "readme.txt": "",
    }
    found, notes = intake(files, as_zip)
    assert sources_of(found) == {
        ("adams", "11", False): ["Boardgame.java", "Mine.java", "Minesweeper.java"],
        ("anon", "a7Qx2", True): ["main.py"],
        ("de_la_cruz", "12", True): ["game.py"],
        ("kim", "13", False): ["game.py"],
        ("ng", "14", False): [],
    }
    assert found[0].notes == ("Mine.java was skipped: there is a later Mine.java",)
    assert ("readme.txt" in notes[0], "link.html" in found[-1].notes[0]) == (True, True)


@pytest.mark.parametrize("as_zip", [True, False])
def test_moodle_folders_and_flat_files_are_one_student_each(intake, as_zip):
    files = {
        "Week 3/\u0141ukasz Nowak_7_assignsubmission_file_/main.py": SOUND,
        "Week 3/Ann Lee_8_assignsubmission_file/deep/er/game.py": SOUND,
        "Week 3/Ann Lee_8_assignsubmission_onlinetext/onlinetext.html": "",
        "Week 3/Bo_Ek_9_assignsubmission_file_mines.py": FAULTY,
    }
    assert sources_of(intake(files, as_zip)[0]) == {
        ("Ann Lee", "8", None): ["game.py"],
        ("Bo_Ek", "9", None): ["mines.py"],
        ("\u0141ukasz Nowak", "7", None): ["main.py"],
    }


def test_the_minesweeper_is_found_among_coursework_and_backups(intake):
    files = {f"repo/project2/src/{name}.java": text for name, text in JAVA.items()}
    files |= {f"repo/project2 backup/{name}.java": text for name, text in JAVA.items()}
    files["repo/lab1/Hello.java"] = (
        "class Hello { public static void main(String[] a) { int minimum; } }"
    )
    ((found,), _) = intake(files)
    assert {file.parent.name for file in found.sources} == {"src"}
    assert "marked is repo/project2/src/Minesweeper.java" in found.notes[0]


@pytest.mark.parametrize(
    "files",
    [
        {"ann/game.py": SOUND, "bo/deep/mines.py": FAULTY},
        {"ann.py": SOUND, "bo.py": FAULTY},
        {"ann.zip": zipped({"game.py": SOUND}), "bo/mines.py": FAULTY},
    ],
)
def test_several_peoples_work_is_never_marked_as_one(intake, files):
    ((found,), _) = intake(files, as_zip=False)
    assert all(word in found.obstacle for word in ("several", "ann", "bo"))


def test_a_hostile_or_broken_archive_costs_only_its_owner(intake, tmp_path, monkeypatch):
    link = zipfile.ZipInfo("secret.py")
    link.external_attr = 0o120777 << 16
    deep = zipped({"game.py": SOUND})
    for _ in range(5):
        deep = zipped({"again.zip": deep})
    monkeypatch.setattr("minekit.classroom.intake.gathering.A_STUDENT", archives.Allowance(1, 100))
    found, notes = intake(
        {
            "a_1_51_w.zip": zipped(
                {"../../out.py": "", "C:\\out.py": "", link: "/etc/hosts", "game.py": SOUND}
            ),
            "b_2_52_w.zip": b"PK\3\4 cut short",
            "c_3_53_w.zip": zipped({"zeros.txt": "0" * 2_000_000}),
            "d_4_54_w.zip": deep,
            "/out.py": "",
        }
    )
    causes = ["outside", "cut off", "limit of 1 MB", "inside 4"]
    assert [cause in each.notes[0] for cause, each in zip(causes, found, strict=True)] == [True] * 4
    assert ("link" in found[0].notes[2], "outside" in notes[0]) == (True, True)
    assert ([file.name for file in found[0].sources], list(tmp_path.rglob("out.py"))) == (
        ["game.py"],
        [],
    )


def handed_in_as(form, files):
    """The arguments of `intake` for one student's files."""
    return {
        "a folder": ({f"Ann_7_assignsubmission_file/{n}": c for n, c in files.items()}, False),
        "a zip": (files, True),
        "a zip in a download": ({"ann_7_70_work.zip": zipped(files)}, True),
    }[form]


@pytest.mark.parametrize("form", ["a folder", "a zip", "a zip in a download"])
@pytest.mark.parametrize("folder", [".venv", "game/venv", "node_modules", "env/site-packages"])
def test_a_tools_folder_counts_against_no_limit(intake, monkeypatch, form, folder):
    monkeypatch.setattr("minekit.classroom.intake.gathering.A_STUDENT", archives.Allowance(1, 5))
    monkeypatch.setattr("minekit.classroom.intake.downloads.A_CLASS", archives.Allowance(9, 5))
    files = {f"{folder}/{n}.py": random.Random(n).randbytes(200_000) for n in range(6)}
    ((found,), _) = intake(*handed_in_as(form, files | {"game.py": SOUND}))
    assert ([place.name for place in found.work], found.notes) == (["game.py"], ())


def test_work_that_was_skipped_is_listed_with_the_true_reason(tmp_path):
    many = zipped({f"{n}.txt": "" for n in range(archives.A_STUDENT.files)} | {"game.py": SOUND})
    work = {"a_1_51_big.zip": many, "b_2_52_cut.zip": many[:99], "c_3_53_game.rar": "Rar!"}
    school = School(tmp_path).fill(work)
    school.check()
    reasons = [
        "big.zip was skipped: it goes over the limit of 10000 files",
        "cut.zip was skipped: it is cut off, or not a zip file",
        "it holds no .java, .jar or .py file, but other files such as game.rar",
    ]
    for number, reason in zip("123", reasons, strict=True):
        assert f"unknown: {reason}" in " ".join(school.sheet()[number].values())


UUID = "3f2b8c1e-7a4d-4e0b-9c55-0d1e2f3a4b5c"


@pytest.mark.parametrize(
    ("name", "known", "student", "file"),
    [
        (f"ann_11_70_Mine-{UUID}.java", {}, ("ann", "11", False), "Mine.java"),
        ("\u0936\u0930\u094d\u092e\u093e_11_70_a.py", {}, ("\u0936\u0930\u094d\u092e\u093e", "11", False), "a.py"),
        ("team_7_4012_90_game.py", {}, ("team_7", "4012", False), "game.py"),
        ("team_7_LATE_4_90_game.py", {}, ("team_7", "4", True), "game.py"),
        ("team_7_4_90_Mine.java", {}, ("team_7", "4", False), "Mine.java"),
        ("team_7_4_90_game.py", {"7": "Ek, Bo", "4": "Lee, Ann"}, ("team_7", "4", False), "game.py"),
        ("leeann_4012_9000_2026_game.py", {}, ("leeann", "4012", False), "2026_game.py"),
        ("leeann_4_900_2_game.py", {"4": "Lee, Ann", "900": "Ek, Bo"}, ("leeann", "4", False), "2_game.py"),
    ],
)  # fmt: skip
def test_a_canvas_name_gives_the_right_student_and_file(intake, name, known, student, file):
    assert sources_of(intake({name: SOUND}, known=known)[0]) == {student: [file]}


def test_numbered_parts_of_a_homework_are_both_kept(intake):
    ((found,), _) = intake({"ann_1_50_hw3-1.py": SOUND, "ann_1_51_hw3-2.py": "print('primes')"})
    assert [file.name for file in found.sources] == ["hw3-1.py"]
    assert sorted(map(str, found.work)) == ["hw3-1.py", "hw3-2.py"]


@pytest.mark.parametrize(
    ("second", "program", "marked"),
    [(FAULTY, None, None), (SOUND.replace("\n", "\r\n"), None, "first try"), (FAULTY, "final - copy", "final - copy")],
    ids=["asked", "the same", "told"],
)  # fmt: skip
def test_a_folders_name_never_chooses_between_two_programs(intake, second, program, marked):
    files = {"first try/game.py": SOUND, "final - copy/game.py": second}
    ((found,), _) = intake(files, program=program)
    assert (None if "--program" in found.obstacle else found.path.name) == marked


@pytest.mark.parametrize("photos", [1, 3])
def test_photos_do_not_make_a_folder_a_download(intake, photos):
    files = {f"IMG_2026030{day}_0912_test.png": "" for day in range(photos)}
    ((found,), _) = intake({**files, "game.py": SOUND}, as_zip=False)
    assert (found.student, [file.name for file in found.sources]) == (None, ["game.py"])


@pytest.mark.parametrize(
    "method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
)
def test_a_zip_that_is_damaged_anywhere_is_whole_or_noted(intake, method):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("game.py", SOUND[:300])
    data = packed.getvalue()
    files = {f"s_{n}_1_w.zip": data[:n] + b"\xff" + data[n + 1 :] for n in range(0, len(data), 3)}
    found, _ = intake(files)
    assert len(found) == len(files)
    for each in found:
        assert each.notes or [file.read_text() for file in each.work.values()] in (
            [SOUND[:300]],
            [],
        )
    assert any("damaged" in note for each in found for note in each.notes)


@pytest.mark.slow
def test_a_download_is_marked_and_a_failure_in_it_can_be_replayed(jdk, tmp_path):
    files = {f"adams_11_{n}_{name}-2.java": text for n, (name, text) in enumerate(JAVA.items())}
    (tmp_path / "all.zip").write_bytes(zipped({**files, "bo_LATE_12_9_mines.py": FAULTY}))
    code, (adams, bo) = submissions(tmp_path / "all.zip", "--only", "starts,digits")
    fields = [
        [each[name] for name in ("student", "id", "late", "score", "max_score")]
        for each in (adams, bo)
    ]
    assert (code, fields) == (1, [["adams", "11", False, 2, 2], ["bo", "12", True, 1, 2]])
    assert "have a mine?" in replayed(by_id(bo)["digits"]["evidence"])
    assert "--student" in minekit("replay", tmp_path / "all.zip").err

"""The built packages work outside the checkout."""

import os
import sys

import pytest

from tests.programs import ROOT, play_in_process, run


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The source package, unpacked."""
    folder = tmp_path_factory.mktemp("source")
    built = run([sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder])
    assert built.code == 0, built.err
    (archive,) = folder.iterdir()
    assert run([sys.executable, "-m", "tarfile", "-e", archive, folder]).code == 0
    return folder / archive.name.removesuffix(".tar.gz")


def test_the_source_package_holds_all_that_its_tests_need(source):
    for folder in ("tests", "design"):
        ours = {f.relative_to(ROOT) for f in (ROOT / folder).rglob("*.*") if f.suffix != ".pyc"}
        assert [file for file in ours if not (source / file).exists()] == []
    assert (
        run([sys.executable, "-m", "pytest", "tests/minekit/test_java_random.py"], cwd=source).code
        == 0
    )


@pytest.mark.slow
def test_an_installed_wheel_works_beside_a_students_own_files(source, tmp_path):
    environment, student = tmp_path / "environment", tmp_path / "student"
    run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=source)
    run([sys.executable, "-m", "venv", "--without-pip", environment])
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--python", environment]
    assert run([*pip, "install", "--no-index", "--no-deps", *tmp_path.glob("*.whl")]).code == 0
    student.mkdir()
    for name in ("boardgame.py", "mine.py", "minesweeper.py", "argparse.py"):
        (student / name).write_text("raise SystemExit('the student\\'s file was run')")
    commands = environment / ("Scripts" if os.name == "nt" else "bin")
    played = run([commands / "minesweeper", "--seed", 42], ["y", "y"], cwd=student)
    assert played == play_in_process(["y", "y"], "--seed", 42)
    for minekit in ([commands / "minekit"], [commands / "python", "-m", "minekit"]):
        checked = run([*minekit, "check", source / "minesweeper.py", "--only", "hint"], cwd=student)
        assert "Score: 1 of 1" in checked.out, checked
    assert list(environment.rglob("review/templates/*.html"))
    assert list(environment.rglob("launchers/*.java"))
    assert list(environment.rglob("minekit/py.typed"))

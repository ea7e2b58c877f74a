"""The lesson stays true to the source. Its exercises run as a student copies them."""

import os
import re
import shutil
import sys
from unittest.mock import patch

import pytest

from tests.programs import ROOT, TWIN, compile_as_java_8, run

LESSON = (ROOT / "design" / "java-and-python.md").read_text()
SOURCES = {"java": TWIN.glob("*.java"), "python": ROOT.glob("*.py")}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", LESSON, re.DOTALL)


@pytest.mark.parametrize("language", SOURCES)
def test_each_excerpt_is_in_the_source(language):
    source = "".join(file.read_text() for file in SOURCES[language])
    assert len(blocks(language)) == 5
    for excerpt in blocks(language):
        first, *rest = map(re.escape, excerpt.splitlines())
        assert re.search("\n\\1".join([f"(?m)^( *){first}", *rest]), source), excerpt


def test_each_test_that_it_names_exists():
    tests = "".join(file.read_text("utf-8") for file in (ROOT / "tests").rglob("test_*.py"))
    named = re.findall(r"`(test_\w+)`", LESSON)
    assert named
    assert [name for name in named if f"def {name}(" not in tests] == []


def as_a_file(source, folder, *command, typed=b""):
    """Copied from the page into a file, beside the game."""
    shutil.copy(ROOT / "boardgame.py", folder)
    shutil.copy(ROOT / "mine.py", folder)
    (folder / "test_copy.py").write_text(source)
    with patch.dict(os.environ, PYTHONPATH=str(ROOT)):
        return run([sys.executable, *command, "test_copy.py"], typed, folder)


def test_the_first_exercise_is_java_that_counts(jdk, tmp_path):
    count = "System.out.print(new Boardgame().coveredSquares());"
    main = f"public static void main(String[] a) {{ {count} }}"
    source = (TWIN / "Boardgame.java").read_text().rstrip().removesuffix("}")
    (tmp_path / "Boardgame.java").write_text(f"{source}{blocks('text')[0]}{main}}}")
    compile_as_java_8(tmp_path, ["Boardgame.java", TWIN / "Mine.java"])
    assert run(["java", "-cp", tmp_path, "Boardgame"]).out == "64"


def test_the_second_exercise_plays_in_both_languages(jdk, tmp_path):
    (tmp_path / "Modest.java").write_text(blocks("text")[1])
    compile_as_java_8(tmp_path, ["Modest.java", TWIN / "Boardgame.java", TWIN / "Mine.java"])
    assert "10 mines are left." in run(["java", "-cp", tmp_path, "Modest"], ["y", "y"]).out
    assert "10 mines are left." in as_a_file(blocks("py")[0], tmp_path, typed=["y", "y"]).out


def test_the_third_exercise_fails_until_it_is_mended_as_the_answer_says(tmp_path):
    faulty, (bounds,) = blocks("py")[1], re.findall(r"`(0 <= r .*)`", LESSON)
    assert "Shorter(1, 2, 1)" in as_a_file(faulty, tmp_path).err
    mended = faulty.replace("r < self.rows and c < self.columns", bounds)
    assert as_a_file(mended, tmp_path).code == 0


def test_the_fourth_exercise_goes_as_its_answer_says_with_the_projects_settings(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    given, answer = blocks("py")[2:]
    command = "-m", "pytest", "-p", "no:xdist"
    assert "1 passed" in as_a_file(given, tmp_path, *command).out
    failed = as_a_file(given + answer, tmp_path, *command).out
    assert re.findall(r"`(Layout.*)`", LESSON)[0] in failed
    mended = given.replace("column + 1", "column + 2") + answer
    assert "2 passed" in as_a_file(mended, tmp_path, *command).out

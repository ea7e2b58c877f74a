"""design/java-and-python.md stays true to the source. Its Python answers run as doctests."""

import re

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


def test_its_java_exercises_run(jdk, tmp_path):
    method, subclass = blocks("text")
    main = """public static void main(String[] arguments) {
        System.out.print(new Modest().hint() + new Modest().coveredSquares()); }"""
    (tmp_path / "Modest.java").write_text(f"{subclass.rstrip()[:-1]}{method}{main}}}")
    compile_as_java_8(tmp_path, ["Modest.java", TWIN / "Boardgame.java", TWIN / "Mine.java"])
    assert run(["java", "-cp", tmp_path, "Modest"]).out == "10 mines are left.64"

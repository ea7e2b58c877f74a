"""Java that is not the student's fault, and Java that is."""

import re
import zipfile

import pytest

from minekit.classroom.dialect.starting import runner_for
from minekit.classroom.languages.building import Setting, built
from minekit.classroom.languages.submission import from_path
from minekit.classroom.marking.submission import mark
from minekit.classroom.rules.assignment import built_in
from minekit.classroom.running.steps import Limits
from tests.minekit.classroom.browser import reviewing
from tests.minekit.classroom.checking import check, having, starts
from tests.minekit.classroom.downloads import JAVA, SOUND, unzipped
from tests.minekit.classroom.samples import WHOLE_GAME
from tests.minekit.classroom.school import School


@pytest.fixture
def setting(tried_jdk):
    return Setting(built_in("guess"), tried_jdk.classes.parent, 1, 20, tried_jdk.sandbox, tried_jdk)


@pytest.fixture
def marked(setting, tmp_path):
    def verdict(files, check="starts", name=""):
        path = unzipped(files, tmp_path) / name
        return mark(from_path(str(path)), setting, (check,)).verdicts[check]

    return verdict


def game(top="", line=""):
    """A sound game, with `top` as line 1 of its main class and `line` as line 4."""
    main = f"""{top}
    import java.util.*; public class Minesweeper {{ public static void main(String[] words) {{
        new Boardgame().run(); }} void more(Scanner keys, String answer, List<String> list) {{
        {line}
    }} }}"""
    return {f"{name}.java": text for name, text in (JAVA | {"Minesweeper": main}).items()}


@pytest.mark.parametrize(
    "line",
    [
        "keys.nextline();",
        'answer.equal("y");',
        "answer.getFirst();",  # a later JDK has it, but in other types
        'new String[0].indexOf("y");',
        "list.length();",
        "java.io.BufferedReader reader = null; reader.readline();",
        "Math.randon();",
        "Scaner other;",
        'system.out.println("y");',
        "bord.cells.first.open();",
        "answer.charAt();",
    ],
)
def test_a_misspelt_name_fails_with_its_line(marked, line):
    found = marked(game(line=line))
    assert (found.status, found.evidence.place) == ("fail", "Minesweeper.java:4")


@pytest.mark.parametrize(
    ("since", "top", "line"),
    [
        (11, "", "answer.isBlank();"),
        (11, "", "list.removeIf(String::isBlank);"),
        (17, "", "new Random().nextInt(1, 9);"),
        (17, "import java.util.random.*;", "RandomGenerator.getDefault();"),
        (21, "", "list.getFirst();"),
        (21, "", "class Row extends ArrayList<String> {} new Row().getLast();"),
        (21, "", "SequencedCollection<String> row = list;"),
        (21, "", "Collections.shuffle(list, java.util.random.RandomGenerator.getDefault());"),
        (21, "import static java.lang.Math.*;", "clamp(1, 2, 3);"),
        (25, "", 'IO.println("y");'),
    ],
)
def test_a_name_of_a_later_jdk_is_a_doubt_until_that_jdk(marked, tried_jdk, since, top, line):
    found = marked(game(top, line))
    expected = ("unknown", True) if tried_jdk.version < since else ("pass", False)
    assert (found.status, "newer JDK" in found.evidence.text) == expected


@pytest.mark.parametrize(
    ("top", "line", "package"),
    [
        ("import lombok.Getter;", "@Getter int a;", "lombok"),
        ("import lombok.*;", "class A { @Getter int a; @Setter int b; @With int c; }", "lombok"),
        ("import static lombok.AccessLevel.NONE;", "", "lombok"),
        ("import static org.mockito.Mockito.*;", "", "org.mockito"),
        ("import javafx.util.Pair;", "", "javafx.util"),
        ("import javax.inject.Inject;", "", "javax.inject"),
        ("", "@lombok.Getter int a;", "lombok"),
        ("package edu.school.ann; import edu.school.tools.Keyboard;", "", "edu.school.tools"),
    ],
)
def test_a_missing_library_is_unknown(marked, top, line, package):
    found = marked(game(top, line))
    assert found.status == "unknown"
    assert found.evidence.text.startswith(f"it needs {package}, which is a library")


@pytest.mark.parametrize(
    "top",
    [
        "import java.utill.Scanner;",
        "import Java.util.*;",
        "import jav.util.*;",
        "import javax.swng.*;",
        "import java.util.random;",
        "import model.Mine;",
        "package game; import game.model.Square;",
    ],
)
def test_a_misspelt_package_or_one_of_their_own_fails(marked, top):
    found = marked(game(top))
    assert found.status == "fail"
    assert "Minesweeper.java:1: error" in found.evidence.text


def test_a_file_that_is_named_alone_is_not_blamed_for_the_package_beside_it(marked):
    files = game("package game; import game.model.Square;")
    files["model/Square.java"] = "package game.model; public class Square {}"
    assert marked(files, name="Minesweeper.java").status == "unknown"


def test_a_damaged_class_in_a_jar_is_unknown(setting, tmp_path):
    # The second entry of its pool is a method whose class is the first, a text.
    pool = b"\0\3" + b"\1\0\3abc" + b"\x0a\0\1\0\1"
    with zipfile.ZipFile(tmp_path / "game.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Main-Class: Main\n")
        jar.writestr("Main.class", b"\xca\xfe\xba\xbe\0\0\0\x34" + pool + bytes(14))
    found = mark(from_path(str(tmp_path)), setting, ("starts",)).verdicts["starts"]
    assert found.status == "unknown"
    assert found.evidence.text == "Main.class is not a class that can be read"


def with_dots(encoding):
    """The game keeps two letters in its squares that are not ASCII."""
    mine = "public class Mine { char symbol = '-'; char ground = '\xb7'; }"
    board = JAVA["Boardgame"].replace("square.armed = true", "square.ground = '\xa4'")
    board = re.sub(r"(square|board\[r]\[c])\.armed", "(\\1.ground == '\xa4')", board)
    return game() | {"Mine.java": mine.encode(encoding), "Boardgame.java": board.encode(encoding)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_letters_in_unicode_are_kept_apart(marked, encoding):
    assert marked(with_dots(encoding), "mine-count").status == "pass"


def test_letters_in_a_code_page_are_never_marked_as_others(marked):
    found = marked(with_dots("cp1252"), "mine-count")
    assert found.status == "unknown"
    assert re.search(r"not saved as UTF-8.*\n\w+\.java:\d+", found.evidence.text)


def test_a_text_block_is_no_comment(marked):
    files = game(line='answer = """\n// \xb7\n""";')
    found = marked({name: text.encode("cp1252") for name, text in files.items()})
    assert (found.status, "UTF-8" in found.evidence.text) == ("unknown", True)


def test_a_code_page_does_no_harm_in_a_comment_or_a_draft(marked):
    files = game("/* caf\xe9 */ // th\xe9") | {"Draft.java": "class Draft { char c = '\xe9'; }"}
    assert marked({name: text.encode("cp1252") for name, text in files.items()}).status == "pass"


@pytest.mark.parametrize(
    ("since", "generator"),
    [
        (8, "new java.util.SplittableRandom()"),
        (8, "java.security.SecureRandom.getInstanceStrong()"),
        (17, "RandomGenerator.getDefault()"),
        (17, 'RandomGenerator.of("L64X128MixRandom")'),
        (17, 'RandomGenerator.of("SecureRandom")'),
        (17, 'RandomGenerator.SplittableGenerator.of("L64X128MixRandom").split()'),
        (17, "RandomGeneratorFactory.getDefault().create()"),
    ],
)
def test_the_seed_fixes_every_generator(setting, tmp_path, since, generator):
    if setting.jdk.version < since:
        pytest.skip(f"needs JDK {since}")
    source = f"""{"import java.util.random.*;" * (since > 8)}
    class Main {{ public static void main(String[] words) throws Exception {{
        System.out.print((words.length > 0 ? null : {generator}).nextLong()); }} }}"""
    with built(from_path(str(unzipped({"Main.java": source}, tmp_path))), setting, []) as build:
        runner = runner_for(build.programs[0], Limits(20, float("inf")))
        plain = runner_for(build.programs[0].plain(), Limits(20, float("inf")))
        first, other, again = runner.start(1).text, runner.start(2).text, plain.start(1).text
    assert int(first) == int(again) != int(other)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first_lines", "encoding"),
    [("# coding: cp1252\n# \xb7\xa4", "cp1252"), ("# \xb7\xa4", "cp1252"), ("# \xb7", "utf-8-sig")],
)
def test_a_copy_that_is_mended_on_the_page_keeps_every_other_byte(tmp_path, first_lines, encoding):
    source = f"{first_lines}\n{SOUND}\nbroken(\n".replace("\n", "\r\n").encode(encoding)
    school = School(tmp_path).fill({"a_2_5_game.py": source})
    school.check()
    with reviewing(school.out) as review:
        assert review.mend(2, "game.py", lambda text: text.replace("broken(", "pass")) == 200
    copies = {file.read_bytes() for file in school.out.rglob("game.py")}
    assert copies == {source, source.replace(b"broken(", b"pass")}


def test_java_in_a_code_page_passes_unless_its_letters_matter_and_then_is_unknown(jdk, tmp_path):
    (tmp_path / "Minesweeper.java").write_text(f"// caf\xe9\n{WHOLE_GAME}", "cp1252")
    assert starts(tmp_path) == ["pass"]
    (tmp_path / "Minesweeper.java").write_text(f"{WHOLE_GAME}\nclass Caf\xe9 {{}}", "cp1252")
    checks = check(tmp_path, "--only", "starts")[1]
    assert (having("unknown", checks), "UTF-8" in checks["starts"]["evidence"]) == (
        {"starts"},
        True,
    )

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.boards import layouts
from tests.programs import assert_refused, play_inline

ROWS = ["*...", "..*.", "...."]
CLEAN = "\n".join(ROWS) + "\n"


def separated(separator, safe="."):
    return "".join(separator.join(c.replace(".", safe) for c in row) + "\n" for row in ROWS)


@pytest.fixture(scope="module")
def play_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("boards") / "board.txt"

    def play_file(content, typed=("y", "y"), *options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return play_inline(typed, "--board", path, *options)

    return play_file


def hinted(result):
    """The board that the game's last hint showed, as rows of * and ."""
    assert result.code == 0, result.err
    hint = result.out.split("hint? (y/n): ")[-1].split("Enter")[0]
    return hint.translate(str.maketrans("B-", "*.", " ")).splitlines()


FORMS = {
    "clean": CLEAN,
    "no last newline": CLEAN.strip(),
    "other symbols": "m-0.\n12x9\n----\n",
    "spaces": separated(" "),
    "tabs": separated("\t"),
    "commas": separated(", "),
    "empty cells": separated(",", ""),
    "empty cells and semicolons": separated(";", ""),
    "empty cells and tabs": separated("\t", ""),
    "counts and empty cells": "*,2,1,1\n1,2,*,1\n,1,1,1\n",
    "quoted cells": '"*","","",""\n"","","*",""\n"","","",""\n',
    "a sheet with a title": "Week 3,,,\n" + separated(",", ""),
    "a sheet with a margin": "Week 3,,,,\n,,,,\n,*,.,.,.\n,.,.,*,.\n,.,.,.,.\n,,,,\n",
    "excel's first line": "sep=;\n" + separated(";"),
    "a pasted hint": "A hint? (y/n): y\nB - - -\n- 2 B -\n- - - -\nEnter a row number: ",
    "a sheet's labels": ",1,2,3,4\n1,*,,,\n2,,,*,\n3,,,,\n",
    "a frame": "+----+\n|*...|\n|..*.|\n|....|\n+----+\n",
    "a list from 1": "Mines, from 1\n3 4 2\n1,1\n2,3\n",
    "kata": f"3 4\n{CLEAN}0 0\n",
    "kata, unclosed": f"3 4\n{CLEAN}",
    "kata with a title": f"Field #1:\n\n3 4\n{CLEAN}0 0\n\n",
    "spaces are safe": CLEAN.replace(".", " "),
    "spaces are safe, with a title": "Garden\n\n" + CLEAN.replace(".", " ") + "\n",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows title": f"Caf\xe9 board\r\n{CLEAN}".encode("cp1252"),
    "blank lines": f"\n  \n{CLEAN}\t\n\n",
    "indentation": "\t*...  \n    ..*.\t\n ....\n",
    "indented tabs": "".join(f"\t{line}\t\n" for line in separated("\t").splitlines()),
    "an underlined title": f"Quiz\n----\n{CLEAN}",
    "titles": f"Exam 2026-12-25, room 4\n=====\nQ1\n\n{CLEAN}",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_same_board(play_file, form):
    assert hinted(play_file(FORMS[form])) == ROWS


@given(layouts(), st.sampled_from(["", " ", "\t", ",", ";"]), st.sampled_from("*BMXbmx"), st.data())
def test_any_board_reads_back(play_file, layout, separator, mine, data):
    def character(square):
        return mine if square in layout.mines else safe or str(layout.count(square))

    safe = data.draw(st.sampled_from([".", "-", ""]))
    text = "\n".join(separator.join(row) for row in layout.draw(character))
    assert hinted(play_file(text)) == layout.draw(lambda s: "*" if s in layout.mines else ".")


@given(layouts(), st.sampled_from(["", " ", ","]), st.sampled_from("oOl#?_"), st.data())
def test_a_row_with_a_typo_is_never_dropped(play_file, layout, separator, typo, data):
    spot = data.draw(st.sampled_from(layout.squares))
    rows = layout.draw(lambda s: typo if s == spot else "*" if s in layout.mines else ".")
    assert_refused(play_file("\n".join(map(separator.join, rows))), f"line {spot[0] + 1}:", typo)


REFUSALS = {
    "ragged": ("*...\n...\n....\n", "line 2: this row has 3 squares"),
    "ragged first row": ("*..\n....\n....\n", "line 1: this row has 3 squares"),
    "comma for a dot": ("*...\n.,..\n....\n", "line 2: square 2 is ','"),
    "a word in a row": ("..oops.*\n*.......\n", "line 1: square 3 is 'o'"),
    "a remark after a row": ("*... the first row\n....\n", "line 1: square 5 is 't'"),
    "a row of letters": ("oooo\n*...\n", "line 1: square 1 is 'o'"),
    "a word in a sheet": (",oops,,\n*,,,\n", "line 1: square 2 is 'oops'"),
    "labels run together": ("1*.\n2..\n3..\n", "the first column may be squares with wrong"),
    "from 0 or from 1": ("3 4\n1\n1 2\n", "from 0 or from 1"),
    "a short list": ("3 4\n2\n0 2\n", "line 2: the count is 2"),
    "a game id": ("9x9:4,4,mb0a5c8d2f7e1\n", "a grid of 0 and 1"),
    "a year for a title": (f"2026\n{CLEAN}", "line 1: the first row may be squares with wrong"),
    "an escape": ("*.\x1b.\n....\n", "'\\x1b'"),
    "wrong header": (f"4 5\n{CLEAN}0 0\n", "line 1: the header says 4 rows and 5 columns"),
    "two boards": (f"{CLEAN}\n{CLEAN}", "line 5: a second board starts here; choose one with"),
    "two kata boards": (f"3 4\n{CLEAN}3 4\n{CLEAN}0 0\n", "line 5: a second board"),
    "no mine": ("...\n", "no mine"),
    "no safe square": ("**\n**\n", "no safe square"),
    "empty": ("\n", "no board"),
    "binary": (b"PK\x03\x04\x00", "binary"),
    "too wide": ("*" + "." * 500, "line 1: a board has at most 500"),
    "too tall": ("*.\n" * 501, "line 501: a board has at most 500"),
    "too large": ("." * 4_000_001, "4 MB"),
}


@pytest.mark.parametrize("fault", REFUSALS)
def test_a_bad_file_is_refused_with_its_name_line_and_cause(play_file, fault):
    content, cause = REFUSALS[fault]
    assert_refused(play_file(content), "board.txt", cause)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert_refused(play_inline([], "--board", tmp_path / "gone.txt"), "gone.txt", "cannot read")
    assert_refused(play_inline([], "--board", tmp_path), "cannot read")


def test_options_that_disagree_with_the_file_are_refused(play_file):
    assert_refused(play_file(CLEAN, [], "--rows", 8), "has 3 rows")


def test_a_replay_has_the_same_board(play_file):
    assert hinted(play_file(CLEAN, ["y", "n", 1, 1, "n", "y", "y"])) == ROWS


@pytest.mark.parametrize("text", ["*.\n\n{}\n*.", "1 2\n*.\n3 4\n{}0 0", "First\n*...\nSecond\n{}"])
def test_a_board_is_chosen_by_its_number(play_file, text):
    assert hinted(play_file(text.format(CLEAN), ["y", "y"], "--board-number", 2)) == ROWS
    assert_refused(play_file(text.format(CLEAN), [], "--board-number", 4), "no number 4")


def test_what_was_left_out_is_said_in_one_line(play_file):
    assert not play_file(CLEAN).err
    [line] = play_file("Week 3\n1 *...\n2 ..*.\n3 ....\n").err.splitlines()
    assert line.endswith("3 rows of 4 squares, with 2 mines; left out line 1, the left labels")


def test_an_mbf_file(tmp_path):
    (tmp_path / "a.mbf").write_bytes(bytes([4, 3, 0, 2, 0, 0, 2, 1]))
    assert hinted(play_inline(["y", "y"], "--board", tmp_path / "a.mbf")) == ROWS
    (tmp_path / "a.mbf").write_bytes(bytes([4, 3, 0, 2, 0, 0]))
    assert_refused(play_inline([], "--board", tmp_path / "a.mbf"), "not a whole .mbf")

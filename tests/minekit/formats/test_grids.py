"""A board or position in any form is read as itself or refused, and never as another."""

import json
import random
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minekit.formats.board_file import read_board
from minekit.formats.position_file import read_position
from minekit.formats.text_file import FileError
from minekit.solver import ImpossiblePosition, probabilities
from tests.boards import layouts
from tests.minekit.screen.driver import GAME_E, asynchronous, playing
from tests.programs import ROOT, assert_refused, minekit

CASES = (ROOT / "tests" / "data" / "awkward-files.jsonl").read_text("utf-8")
AWKWARD = [json.loads(line) for line in CASES.splitlines()]
TITLES = [
    "",
    "Week 3",
    "Quiz\n====",
    "Quiz\n****",
    "12-05-25",
    "2026",
    "Level 1-2",
    "Room 12, test #2\n",
    "Board one",
]
LABELS = {
    "from 1": lambda n: [str(i + 1) for i in range(n)],
    "from 0": lambda n: [str(i) for i in range(n)],
    "down": lambda n: [str(n - i) for i in range(n)],
    "padded": lambda n: [f"{i + 1:02}" for i in range(n)],
    "letters": lambda n: list(ascii_lowercase[:n]),
    "capitals down": lambda n: list(ascii_lowercase[:n].upper())[::-1],
}
many = settings(max_examples=2 * settings.default.max_examples)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("grids") / "grid.txt"

    def read(kind, text, mines=2):
        """None if it is refused."""
        path.write_bytes(text.encode())
        try:
            if kind == "board":
                return read_board(str(path))[0]
            view = read_position(str(path), mines).view
        except FileError:
            return None
        return [row.replace("?", "-").replace(".", "0") for row in view]

    return read


@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case["what"])
def test_an_awkward_file(read, case):
    assert read(case["kind"], case["text"]) in [case["right"]] + [None] * case["may_refuse"]


@st.composite
def written(draw, cells, separators):
    """The text, and whether it is bare."""
    separator, rows = draw(st.sampled_from(separators)), [list(row) for row in cells]
    sides = draw(st.sets(st.sampled_from(["top", "bottom", "left", "right"])))
    sides = sides if min(len(rows), len(rows[0])) > 2 else set()
    across = draw(st.sampled_from(list(LABELS.values())))(len(rows[0]))
    down = draw(st.sampled_from(list(LABELS.values())))(len(rows))
    lines = [("", across)] * ("top" in sides) + list(zip(down, rows, strict=True))
    lines += [("", across)] * ("bottom" in sides)
    pad = 0 if separator != " " else max(len(cell) for _, row in lines for cell in row)
    texts = []
    for label, row in lines:
        label = label.rjust(2) if separator in ("", " ") else label
        parts = [separator.join(cell.rjust(pad) for cell in row)]
        parts = [label] * ("left" in sides) + parts + [label] * ("right" in sides)
        texts.append((separator or " ").join(parts))
    above, below = draw(st.sampled_from(TITLES)), draw(st.sampled_from(TITLES[:2] + TITLES[4:]))
    return "\n".join(filter(None, [above, *texts, below])) + "\n", not (sides or above or below)


@many
@given(layouts(), st.sampled_from(["*.", "x-", "B0", "*#", "-#", "10", "x "]), st.data())
def test_a_board_is_itself_or_refused_and_a_bare_one_is_never_refused(read, layout, signs, data):
    def sign(square):
        if square in layout.mines:
            return "-1" if signs[0] == "-" else signs[0]
        return str(layout.count(square)) if signs[1] == "#" else signs[1].strip()

    cells = [[sign((r, c)) for c in range(layout.columns)] for r in range(layout.rows)]
    separators = [",", ";"] + [" ", "\t"] * (signs != "x ") + [""] * (signs not in ("x ", "-#"))
    text, is_bare = data.draw(written(cells, separators))
    right = layout.draw(lambda square: "*" if square in layout.mines else ".")
    assert read("board", text) in [right] + [None] * (not is_bare or layout.columns == 1), text


@many
@given(layouts(), st.sampled_from("-?H#"), st.sampled_from("0."), st.data())
def test_a_position_is_itself_or_refused(read, layout, covered, zero, data):
    view = layout.view(data.draw(st.sets(st.sampled_from(layout.squares))))
    cells = [row.replace("-", covered).replace("0", zero) for row in view]
    text, is_bare = data.draw(written(cells, ["", " ", ",", "\t"]))
    found = read("position", text, len(layout.mines))
    if found != view:
        assert not is_bare, text
        if found:  # then solve refuses it
            with pytest.raises(ImpossiblePosition):
                probabilities(found, len(layout.mines))


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("     \n1 1  \n- 1  \n", ["000", "110", "-10"]),
        ("    1 -\n    1 1\n  1 1 1\n  1 - -\n", None),  # a margin, or more zeros?
        ("- 1\n1 1\n\n1 1\n1 -\n", ["-1", "11", "00", "11", "1-"]),
        ("  1 2 3\nA - 1\nB 1 1\nC\n", ["-10", "110", "000"]),
        ("A B C\n     \n1 1  \n- 1  \n", ["000", "110", "-10"]),
        ("    - 1\n    1 1\n", ["-1", "11"]),
        ("\n  1 1\n  1 -\n1 2 -\n", None),  # a trimmed row of zeros, or a gap?
        ("*** Quiz ***\n1-\n--\nLevel 1-2\n", ["1-", "--"]),
        ("Quiz\n---\n1 - -\n- - -\n", ["1--", "---"]),
        ("abc\n---\n???\n11?\n", None),
        ("#1\n# 1\n# #\n", None),
    ],
)
def test_blank_rows_and_columns_count_and_titles_do_not(read, text, right):
    assert read("position", text) == right


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Quiz\n----\n000B\n0000\n", ["...*", "...."]),
        ("25/12/26\nD 0 0 0\nC 1 1 0\nB * 1 0\nA 1 1 0\n", ["...", "...", "*..", "..."]),
        ("2  2\n*  *\n2  2\n", ["..", "**", ".."]),
        ("Quiz\n,,\n,x,\n", ["...", ".*."]),
        (",1,\n,,\n", [".*.", "..."]),
        ("3x3\n*..\n..*\n...\n", ["*..", "..*", "..."]),
        ("3 x 2\n1 0 0\n0 0 1\n", ["*..", "..*"]),
        ("1x1\n111\n", [".*.", "..."]),
        ("----\n*...\n....\n----\n", None),
        ("+---+\n|*  |\n|   |\n+---+\n", ["*..", "..."]),
        ("x y, from 0\n3 2\n1\n1 0\n", [".*.", "..."]),
        ("010\n000\n123\n", [".*.", "..."]),
        ("2026\n1234\n----\n-x--\n", None),
    ],
)
def test_a_line_that_looks_like_both_a_row_and_a_title(read, text, right):
    assert read("board", text) == right


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (160, 45), (200, 55)])
@asynchronous
async def test_a_copy_of_the_full_screen_is_a_position(read, tmp_path, size):
    async with playing(tmp_path, *GAME_E, size=size) as player:
        await player.press("space", "i", "f", "i")
        view = [row.replace("?", "-").replace(".", "0") for row in player.game.view()]
        assert read("position", player.text, 99) == view


def test_a_mine_file_needs_no_count_and_other_files_do():
    assert "50%" in minekit("solve", "-", typed=b"4x2x2\nHHHH\n11HH\n").out
    assert_refused(minekit("solve", "-", typed=b"HHHH\n11HH\n"), "give --mines")
    assert_refused(minekit("solve", "-", "--mines", 3, typed=b"2x1x1\nHH\n"), "--mines is 3")


@pytest.mark.parametrize(
    ("position", "naming"),
    [(b"-10\n110\n", "Row 1"), (b"H10\n110\n", "(1,1)"), (b"-1\n11\n  \n", "(1,1)")],
)
def test_advice_is_for_the_game_that_the_signs_suggest(position, naming):
    assert naming in minekit("solve", "-", "--mines", 1, typed=position).out


def test_coordinates_with_no_count_are_told_so(tmp_path):
    (tmp_path / "mines.txt").write_text("8 8\n0 1\n2 3\n7 7\n")
    with pytest.raises(FileError, match="a size and then a count"):
        read_board(str(tmp_path / "mines.txt"))


def test_a_position_that_dots_make_impossible_says_so():
    assert_refused(minekit("solve", "-", "--mines", 2, typed=b"....\n11..\n"), "taken as open")


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("· · ·\n· f 1\n· · ·\n", ["---", "-F1", "---"]),
        ("a · · ·\nb · 1 ·\nc · · ·\n", ["---", "-1-", "---"]),
        ("· · ·\n· oops 1\n· · ·\n", None),
        ("· · · ·\n1 2 oops 1\n· · · ·\n", None),
        ("#1\n-1\n--\n", None),
    ],
)
def test_no_line_that_could_be_a_row_is_left_out(read, text, right):
    assert read("position", text) == right


def test_labels_beside_an_empty_corner_and_a_date_are_not_taken_for_squares(read):
    assert read("position", ",1,2\n1,#,#\n2,#,#\n") == ["--", "--"]
    assert read("position", "12-05-25\n##1##2##\n########\n") is None


def test_a_size_that_fits_only_one_way_round_is_read_that_way(read):
    assert read("board", "5 2\n0 1 0 0 0\n0 0 0 0 1\n") == [".*...", "....*"]


@many
@given(
    layouts(), st.sampled_from(["", " "]), st.booleans(), st.sampled_from(["", "    "]), st.data()
)
def test_a_position_with_blank_zeros_is_itself_or_refused(read, layout, gap, trims, indent, data):
    opened = data.draw(st.sets(st.sampled_from(layout.safe)))
    zeros = set()
    while more := {square for square in opened if not layout.count(square)} - zeros:
        zeros |= more
        opened |= {near for zero in more for near in layout.around(zero)}
    view = layout.view(opened)
    lines = [indent + gap.join(row.replace("0", " ")) for row in view]
    text = "\n".join(line.rstrip() if trims else line for line in lines) + "\n"
    # If trimming took every zero, the file is that of a smaller board, to the letter.
    if not trims or any("0" in row.rstrip("0") for row in view):
        assert read("position", text, len(layout.mines)) in (view, None), text


PIECES = [*"·-?#.*0112fFBxab|,;\t[]⚑é   \n\n\n", "-1", "2x2", "Quiz", "---"]
PIECES += ["\na ", "\nb ", "\n1 ", "\n2 "]


@pytest.mark.parametrize("kind", ["board", "position"])
def test_any_text_is_read_as_a_rectangle_or_refused(read, kind):
    dice = random.Random(kind)
    for _ in range(8 * settings.default.max_examples):
        some = [*dice.sample(PIECES, dice.randint(1, 7)), "\n"]
        text = "".join(dice.choices(some, k=dice.randint(1, 24)))
        rows = read(kind, text)
        assert rows is None or len(set(map(len, rows))) == 1, text

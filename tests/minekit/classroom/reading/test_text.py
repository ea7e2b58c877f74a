"""Boards, prompts and endings, read from text alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minekit.classroom.reading.drawing import digit_of
from minekit.classroom.reading.finding import find_drawing
from minekit.classroom.reading.last_words import crash_in, verdicts_in
from minekit.classroom.reading.locating import locate_drawings
from minekit.classroom.reading.numbering import ranked, trial_pair
from minekit.classroom.reading.offers import literals_in, menu_in, yes_and_no_in
from minekit.classroom.reading.text import plain, prompt_of


def header(columns, indent, width):
    return " " * indent + "".join(str(c).center(width) for c in range(columns))


def ruled(lines, rule):
    return [rule, *(each for line in lines for each in (line, rule))]


# name: (the covered symbols that it suits, how rows of cells become lines)
STYLES = {
    "spaced": ("-?#X.\0■", lambda rows: [" ".join(row) for row in rows]),
    "run together": ("-?.#", lambda rows: ["".join(row) for row in rows]),
    "tabs": ("-*", lambda rows: ["\t".join(row) + "\t" for row in rows]),
    "labels": (" -O", lambda rows: [header(len(rows[0]), 3, 3)] + [
        f"{r:<3}" + "".join(cell.center(3) for cell in row) for r, row in enumerate(rows)]),
    "labels that push the row": ("-", lambda rows: [f"{r + 5} " + " ".join(row) for r, row in enumerate(rows)]),
    "named rows": ("-", lambda rows: [f"Row {r}: " + " ".join(row) for r, row in enumerate(rows)]),
    "boxes": (" -?", lambda rows: ruled(
        ["| " + " | ".join(row) + " |" for row in rows], "+---" * len(rows[0]) + "+")),
    "bars between": (" #", lambda rows: [" | ".join(row) for row in rows]),
    "ruled with dashes": (" X", lambda rows: ruled(
        [f"{chr(65 + r)} |" + " |".join(row) + " |" for r, row in enumerate(rows)], "-" * 30)),
    "brackets": (" ?", lambda rows: ["".join(f"[{cell}]" for cell in row) for row in rows]),
    "lists": (" -", lambda rows: [str(list(row)) for row in rows]),
    "a frame of hashes": ("-", lambda rows: ruled(
        ["\n".join(" ".join(["#", *row, "#"]) for row in rows)], "# " * (len(rows[0]) + 2))),
    "a border of spaces": ("-", lambda rows: [
        " ".join([" ", *row, " "]) for row in ([" "] * len(rows[0]), *rows, [" "] * len(rows[0]))]),
    "spacers": (" ", lambda rows: [line for r, row in enumerate(rows) for line in (
        "   " + "|   " * len(row) + "|", f"{r}  " + "".join(f"| {c} " for c in row) + "|", "   " + "|___" * len(row) + "|")]),
    "a panel": ("o", lambda rows: [f"{r}: " + " ".join(row) + "    | Time: 0" * (r % 2) for r, row in enumerate(rows)]),
    "colour": ("-", lambda rows: [" ".join(f"\x1b[31m{cell}\x1b[0m" for cell in row) for row in rows]),
}  # fmt: skip


@pytest.mark.sweep
@pytest.mark.parametrize("style", STYLES)
@given(st.integers(5, 10), st.integers(5, 10), st.data())
def test_a_board_reads_as_it_was_drawn(style, rows, columns, data):
    symbols, draw = STYLES[style]
    covered = data.draw(st.sampled_from(symbols))
    squares = st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))
    shown = data.draw(st.dictionaries(squares, st.sampled_from(sorted(set(" 0138F") - {covered}))))

    def screen(view):
        cells = [[view.get((r, c), covered) for c in range(columns)] for r in range(rows)]
        return plain("\n".join(["Mines left: 10", "", *draw(cells), "", "Your move: "]))

    drawing = find_drawing(screen({}))
    assert (drawing.size, drawing.views_in(screen(shown))) == ((rows, columns), [shown])


def test_squares_that_show_their_addresses():
    def screen(opened):
        cells = [[opened.get((r, c), f"{c}{r}") for c in range(5)] for r in range(4)]
        return "\n".join("".join(f"| {cell:2} |" for cell in row) for row in cells)

    view = {(0, 0): "B2", (3, 1): " "}
    assert find_drawing(screen({})).views_in(screen(view)) == [view]


def test_a_first_board_may_have_an_open_square_and_boards_may_touch():
    first = "- - - -\n- 2 - -\n- - - -\n- - - -\n"
    hint = "  0 1 2 3\n0 * - - -\n1 - 2 - -\n2 - - - -\n3 - - - -\n"
    drawing = find_drawing(first)
    assert drawing.views_in(first + first) == [{(1, 1): "2"}] * 2
    assert drawing.views_in(hint) == [{(0, 0): "*", (1, 1): "2"}]


@pytest.mark.parametrize(
    "text", ["", "Hello\n" * 9, "=" * 40, "1 2 3 4 5\n" * 5, "- - - - -\n" * 3]
)
def test_other_text_is_no_board(text):
    assert find_drawing(text) is None


@pytest.mark.parametrize("style", STYLES)
def test_squares_are_located_by_what_changes_between_pictures(style):
    symbols, draw = STYLES[style]

    def picture(view):
        cells = [[view.get((r, c), symbols[-1]) for c in range(7)] for r in range(6)]
        return plain("\n".join(draw(cells)))

    views = [{(r, c): str(1 + (r + c) % 3)} for r in range(6) for c in range(7)]
    drawings = locate_drawings([picture(view).split("\n") for view in views])
    shown = {(0, 6): "2", (5, 0): "F"}
    assert ((6, 7), [shown]) in [(each.size, each.views_in(picture(shown))) for each in drawings]


def test_digits_of_any_kind():
    digits = {"3": 3, "B2": 2, "\uff15": 5, "-1": None, "12": 12, "F": None}
    assert {cell: digit_of(cell) for cell in digits} == digits


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Enter a row number: ", ()),
        ("Does row 2 and column 3 hold a bomb? (yes/no)", ("yes", "no")),
        ("Want to peek? 1 for yes, 2 for no\n", ("1", "2")),
        ("You lost.\nAnother round? [Y/N] ", ("Y", "N")),
        ("Otra vez (s/n): ", ("s", "n")),
        ("More? Yes (y) or No (n)?", ("y", "n")),
    ],
)
def test_a_prompt_proposes_its_yes_and_no(text, answers):
    assert yes_and_no_in(text) == answers


def test_a_menu_and_a_source_propose_answers():
    assert menu_in("Welcome\n1. Play\n2) Rules\n[q] Quit\n> ") == ["1", "2", "q"]
    assert menu_in("1) 8x8 (10 mines)\n2) Load a game\nInput: ") == ["1", "2"]
    assert literals_in('print("Hello"); if (word.equals("dig")) {}') == ["dig", "Hello"]


def test_a_prompt_is_the_same_whatever_its_figures_and_comes_with_its_sign():
    assert prompt_of("- - - -\nColumn for row 3: ") == prompt_of("Oops\nColumn for row 12:\n")
    assert prompt_of("Row?\n> ") != prompt_of("Column?\n> ")


@pytest.mark.parametrize(
    ("text", "won", "lost"),
    [
        ("Y O U  W O N", True, False),
        ("Boom!", False, True),
        ("Two more until you win", False, False),
    ],
)
def test_verdicts(text, won, lost):
    assert verdicts_in(text) == (won, lost)


def test_a_crash_is_told_by_the_programs_own_line():
    java = """Row: Exception in thread "main" java.util.InputMismatchException
\tat java.base/java.util.Scanner.throwFor(Scanner.java:939)
\tat lab.Board.ask(Board.java:41)
\tat lab.Main.main(Main.java:5)"""
    python = """Traceback (most recent call last):
  File "main.py", line 9, in <module>
  File "/usr/lib/random.py", line 300, in randrange
ValueError: empty range"""
    assert crash_in(java) == ("java.util.InputMismatchException", "Board.java:41")
    assert crash_in(python) == ("ValueError: empty range", "main.py:9")


@pytest.mark.parametrize("size", [(8, 8), (6, 9), (18, 25)])
def test_a_few_moves_tell_every_numbering_from_the_others(size):
    for _, truth in ranked(size[0], []):
        seen = []
        for pair in (trial_pair(size, index) for index in range(4)):
            row, column = truth.square(pair)
            assert (0 <= row < size[0], 0 <= column < size[1]) == (True, True)
            assert truth.pair((row, column)) == pair
            seen.append((pair, {(row, column)}))
        assert [way for misfits, way in ranked(size[0], seen) if not misfits] == [truth]

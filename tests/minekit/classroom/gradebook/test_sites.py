"""Gradebooks as sites and spreadsheets write them: the right grade, or none and the reason."""

import csv
import io

import pytest

from minekit.classroom.gradebook.matching import seats
from minekit.classroom.gradebook.sites import read_gradebook
from minekit.classroom.reports.upload import filled_gradebook
from minekit.classroom.results.decision import Decision, Kind
from minekit.classroom.results.files import Roster
from minekit.classroom.results.grading import grade_class
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.classroom.results.result import HandIn, Inputs, Result, Student
from minekit.classroom.results.scheme import Item, Scheme
from minekit.classroom.results.verdicts import Evidence, Verdict
from minekit.messages import UsageError

STATUSES = {".": "pass", "F": "fail", "?": "unknown"}
CANVAS = """Student,ID,Section,Quiz (5),Minesweeper (77),Final Score
    Points Possible,,,5.00,30.00,(read only)
"Ábel, Ann",1,A,4,{},80
"Bo, ""B.""\",2,A,,{},0
Cy,3,A,,EX,0
Di,4,A,,,0
Ed,5,A,,,0
"""
ANN = ("Abel Ann", 1, "..F")
EVERYONE = [ANN, ("Bo", 2, "..."), ("Cy", 3, "..."), ("Di", 4, ".?."), ("Flo", 6, "...")]


def filled(data, students, column=None, overwrite=False, late_penalty=0, decisions=()):
    """Each student has three checks. Gives the file, and why rows are left, by the names shown."""
    scheme = Scheme(tuple(Item(name, "", 1) for name in "abc"), late_penalty)
    hand_ins, results = [], {}
    for name, number, signs in students:
        hand_ins.append(
            HandIn(str(number), name, Student(name, str(number), None), Inputs("w"), ("x",))
        )
        pairs = zip("abc", signs, strict=True)
        results[str(number)] = Result(
            {c: Verdict(c, STATUSES[s], Evidence("why")) for c, s in pairs}
        )
    book = read_gradebook("g.csv", data if isinstance(data, bytes) else data.encode(), column)
    roster = Roster(hand_ins, scheme, {}, 10, overwrite=overwrite)
    overview = grade_class(
        roster, results, Ledger([Entry(1, "", "", decisions)]), seats(book, hand_ins)
    )
    written = filled_gradebook(overview, book)
    left = {overview.people[key].title: reason for key, reason in overview.withheld.items()}
    return written.decode(), left


def uploaded(*rows):
    return "".join(f"{row}\r\n" for row in rows)


def grades(written, column=-1):
    """Those in the file, in its order."""
    separator = ";" if ";" in written.partition("\n")[0] else ","
    return [row[column] for row in csv.reader(io.StringIO(written), delimiter=separator)][1:]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_canvas_gets_only_the_marked_column_and_the_rows_that_have_a_grade(encoding, end):
    saved = CANVAS.format("", "12").replace("\n", end).encode(encoding)
    titles = "\ufeff" * (encoding != "utf-8") + "Student,ID,Section,Minesweeper (77)"
    assert filled(saved, EVERYONE, "minesweeper") == (
        uploaded(titles, '"Ábel, Ann",1,A,20'),
        {
            'Bo, "B." (2)': "they have the mark '12' already; --overwrite replaces it with 30",
            "Cy (3)": "they are excused",
            "Di (4)": "b is unknown: why",
            "Flo": "there is no row for them",
            "Ed (5)": "nothing was handed in",
        },
    )
    assert grades(filled(saved, EVERYONE, "minesweeper", True)[0]) == ["20", "30"]


def test_canvas_gets_every_column_up_to_the_section_and_no_notes():
    text = "Student,ID,SIS User ID,Section,Notes,Mines (7)\n=Ann,1,s1,A,An old note,\n"
    assert filled(text, [ANN])[0] == uploaded(
        "Student,ID,SIS User ID,Section,Mines (7)", "'=Ann,1,s1,A,2"
    )


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван", "cp1251"), ("Ábel", "cp1252"), ("山田", "shift_jis")]
)
def test_a_name_is_right_or_the_file_is_refused_with_the_way_to_save_it(name, encoding):
    text = f"Student,ID,Mines (7)\n{name},1,\n"
    assert grades(filled(text, [ANN])[0], 0) == [name]
    with pytest.raises(UsageError, match=r"line 2: .*CSV UTF-8"):
        filled(text.encode(encoding), [ANN])


@pytest.mark.parametrize(
    ("most", "mark", "reason"),
    [("3E+01", "20", ""), ("", "2", ""), ("n/a", "", "not a number"), ("0.00", "", "extra credit")],
)
def test_a_maximum_is_read_or_the_mark_is_withheld(most, mark, reason):
    text = CANVAS.replace("30.00", most).replace(",1,A", ",1.0,A")
    data, left = filled(text.format("", ""), [ANN], "minesweeper")
    assert grades(data) == ([mark] if mark else [])
    assert reason in left.get("Ábel, Ann (1)", "")


@pytest.mark.parametrize(
    ("rows", "mark"),
    [
        ("Points Possible,,30\n", "20"),
        ("Average,,12\nPoints Possible,,30\n", "20"),
        ("    Mögliche Punkte,,30\n", "20"),
        ("Mögliche Punkte,,30\n", ""),
        ("Average,,12\n", ""),
    ],
)
def test_the_maximum_may_have_been_sorted_among_the_students(rows, mark):
    text = "Student,ID,Mines (7)\nAnn,1,{}\n" + rows + "Zoe,2,\n"
    data, left = filled(text.format(""), [ANN])
    assert ("".join(grades(data)), "maximum" in left.get("Ann (1)", "")) == (mark, not mark)


def test_the_maximum_is_found_without_the_column_of_names():
    text = "ID,Mines (7)\n,Manual Posting\n,30\n1,{}\n".replace("\n", ",A\n")
    assert grades(filled(text.format(""), [ANN])[0]) == ["20"]


PROGRAM = '"' + "int a; int b; say(a, b);\n" * 6000 + '"'
WORKSHEETS = {
    "German": ('ID,"Vollständiger Name",Status,Bewertung,Bestwertung\nTeilnehmer/in1,"Ann Ábel",Abgegeben,{},"100,00"\n', '"66,67"'),
    "Japanese": ("ID,フルネーム,ステータス,評点,最大評点\n参加者1,Ann Ábel,提出済み,{},100.00\n", "66.67"),
    "semicolons": ("Kennung;Name;Bewertung;Bestwertung\nTeilnehmer/in 1;Ann Ábel;{};100,00\n", "66,67"),
    "a program": (f"Identifier,Full name,Online text,Grade,Maximum Grade\nParticipant 1,Ann Ábel,{PROGRAM},{{}},3.00\n", "2"),
    "a title": ("Week 3,,,\n\nIdentifier,Full name,Grade,Maximum Grade\nParticipant 1,Ann Ábel,{},3.00\n", "2"),
}  # fmt: skip


@pytest.mark.parametrize("name", WORKSHEETS)
def test_a_moodle_worksheet_is_read(name):
    text, mark = WORKSHEETS[name]
    data, left = filled(text.format(""), [ANN])
    assert (grades(data), grades(data, 1), left) == ([mark.strip('"')], ["Ann Ábel"], {})


GROUPS = """Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed
Participant 1,Ann Lee,Submitted for grading,team_12,{},3.00,Yes
Participant 2,Bo Ek,Submitted for grading,team_12,{},3.00,Yes
Participant 3,Cy Ng,Submitted for grading - 2 days 3 hours late,team_21,{},3.00,Yes
Participant 4,Di Ox,Submitted for grading,team_21,,3.00,No
"""
TEAMS = [("team 12", 3, "..F"), ("team 21", 1, "...")]


def test_each_member_gets_the_groups_grade_though_its_id_is_somebodys():
    assert filled(GROUPS.format("", "", ""), TEAMS) == (
        uploaded(
            "Identifier,Full name,Grade",
            "Participant 1,Ann Lee,2",
            "Participant 2,Bo Ek,2",
            "Participant 3,Cy Ng,3",
        ),
        {"Di Ox (4)": "their grade is locked in Moodle"},
    )


def test_a_member_may_be_adjusted_and_a_late_group_pays():
    data, _ = filled(
        GROUPS.format("", "", ""),
        TEAMS,
        late_penalty=0.5,
        decisions=[Decision("2", "w", Kind.ADJUST, -1)],
    )
    assert grades(data) == ["2", "1", "2.5"]


def test_an_older_moodle_names_the_group_before_the_student():
    assert grades(filled(GROUPS.format("", "", ""), [("team 12-Bo Ek", 2, "..F")])[0], 1) == [
        "Bo Ek"
    ]


def test_another_name_under_the_same_number_is_no_match():
    assert (
        filled(GROUPS.format("", "", ""), [("Zoe", 1, "...")])[1]["Zoe"]
        == "there is no row for them"
    )


def test_moodle_takes_nothing_above_the_maximum():
    left = filled(
        GROUPS.format("", "", ""),
        [("Ann Lee", 1, "...")],
        decisions=[Decision("1", "w", Kind.ADJUST, 1)],
    )[1]
    assert "above the maximum" in left["Ann Lee (1)"]


def test_a_status_that_may_mean_late_needs_the_teacher_only_under_a_penalty():
    text = "ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in1,Ann Abel,Abgegeben - 2 Tage zu spät,{},3\n"
    assert grades(filled(text.format(""), [ANN])[0]) == ["2"]
    assert "on-time is unknown" in filled(text.format(""), [ANN], late_penalty=1)[1]["Ann Abel (1)"]
    late = Decision("1", "w", Kind.VERDICT, "fail", ("on-time",))
    assert grades(filled(text.format(""), [ANN], late_penalty=1, decisions=[late])[0]) == ["1"]


def test_a_cell_that_says_not_applicable_is_no_mark_and_takes_no_grade():
    data, left = filled("Student,ID,Mines (7)\nAnn,1,N/A\nBo,2,N/A\n", [ANN], overwrite=True)
    assert (grades(data), "not assigned to them" in left["Ann (1)"]) == ([], True)


@pytest.mark.parametrize(
    ("titles", "status"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade",
            "Draft (not submitted) - 2 days overdue",
        ),
        ("ID,Name,Status,Bewertung,Bestwertung", "Entwurf (nicht abgegeben)"),
        ("ID,Nom,Statut,Note,Note maximale", "Brouillon (non remis)"),
    ],
)
def test_a_draft_gets_no_grade_until_the_teacher_says_so(titles, status):
    text = f"{titles}\nParticipant 1,Ann Abel,{status},,3\n"
    data, left = filled(text, [ANN])
    assert (grades(data), "--accept-draft" in left["Ann Abel (1)"]) == ([], True)
    for work, expected in (("w", ["2"]), ("an earlier draft", [])):
        assert (
            grades(filled(text, [ANN], decisions=[Decision("1", work, Kind.DRAFT)])[0]) == expected
        )


@pytest.mark.parametrize(
    "titles", ["Identifier,Status,Grade,Maximum Grade", "ID,Statut,Note,Maximum"]
)
def test_an_anonymous_worksheet_has_no_names(titles):
    text = f"{titles}\nParticipant 1,Submitted,,3\nParticipant 2,Submitted - 2 days late,,3\n"
    data, left = filled(text, [("Participant", 1, "..F")])
    assert (data.split("\r\n")[1], list(left)) == ("Participant 1,2", ["Participant 2 (2)"])


def test_a_column_is_named_by_the_start_that_only_it_has():
    text = "Student,ID,Mines one (7),Mines two (8),Quiz (9)\nAnn,1,,,\n"
    assert filled(text, [ANN], "mines t")[0] == uploaded("Student,ID,Mines two (8)", "Ann,1,2")
    with pytest.raises(UsageError, match="is not one of"):
        filled(text, [ANN], "mines")


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, None, "give --column"),
        (CANVAS, "ID", "Quiz"),
        ("a,b\nc,d", None, "neither"),
        ("", None, "not a gradebook"),
        ("\0a\0", None, "not a gradebook"),
    ],
)
def test_an_unclear_gradebook_is_refused(text, column, cause):
    with pytest.raises(UsageError, match=cause):
        read_gradebook("g.csv", text.encode(), column)

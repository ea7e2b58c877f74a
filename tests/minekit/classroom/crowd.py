"""A marked class of any size, with made-up results, so that no program need be played."""

from dataclasses import replace

from minekit.classroom.checks import scheme_of
from minekit.classroom.marking.kept import read_class
from minekit.classroom.results.files import Roster, checksum_of, result_bytes
from minekit.classroom.results.folder import Folder
from minekit.classroom.results.result import HandIn, Inputs, Result, Student
from minekit.classroom.results.verdicts import Evidence, Exchange, Verdict
from minekit.classroom.rules.assignment import built_in
from tests.minekit.classroom.checking import PLAIN

NO_PROGRAM = "it holds no .java, .jar or .py file"
ODD_NAME = "=Łu & <b id=injected>"


def wrong_digit(number):
    rows = ["." * 29 + "*"] * 30
    return Evidence(
        expected=f'"{number % 3 + 1}"',
        actual='"0"',
        square=(2, 28),
        square_name="29,3",
        boards={"mines": rows, "shown": rows},
        dialogue=(Exchange("<i id=injected>Move:", "29,3"),) * 9,
        seed=1,
    )


def verdict_of(number, check):
    """Of each five students: one passes, one has no program, one fails all, two fail digits."""
    if number % 5 == 1:
        return Verdict(check, "unknown", Evidence(NO_PROGRAM))
    if number % 5 == 2 or (number % 5 and check in ("digits", "end-of-input")):
        return Verdict(check, "fail", wrong_digit(number))
    return Verdict(check, "pass", Evidence("it holds"))


def crowd(path, size):
    assignment, folder = built_in("guess", is_set=True), Folder(path, print)
    assignment.points["win"] = 2.5
    scheme, hand_ins = scheme_of(assignment, "guess"), []
    work = {PLAIN.relative_to(PLAIN.parent): PLAIN}
    inputs = Inputs(checksum_of(work))
    with folder.marking(), folder.changing() as changes:
        for number in range(size):
            key, name = str(number), f"Student {number} Longfamilyname" if number else ODD_NAME
            hand_in = HandIn(key, f"{name} ({key})", Student(name, key, False), inputs, ("a.zip",))
            hand_ins.append(hand_in := replace(hand_in, stem=key))
            verdicts = {item.id: verdict_of(number, item.id) for item in scheme.checks}
            result = Result(verdicts, inputs=inputs)
            changes.write(folder.result_file(hand_in), result_bytes(name, result), False)
            folder.copies.keep(changes, hand_in, work)
        rows = "".join(f"{each.student.name},{each.key},\n" for each in hand_ins)
        export = f"Student,ID,Mines (1)\n    Points Possible,,100\n{rows}"
        folder.keep_export(changes, export.encode())
        folder.keep_roster(changes, Roster(hand_ins, scheme, assignment.terms, 10))
    with folder.changing() as changes:
        read_class(folder).publish(changes)
    return path

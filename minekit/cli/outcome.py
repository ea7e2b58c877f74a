"""What `minekit check` prints."""

import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from minekit.classroom.marking.kept import KeptClass
from minekit.classroom.marking.listing import Batch, Listing
from minekit.classroom.marking.mending import edited_copy
from minekit.classroom.reports.feedback import Feedback, Reader
from minekit.classroom.reports.formats import as_json, as_sheet
from minekit.classroom.reports.gradescope import as_gradescope
from minekit.classroom.reports.text import class_table, summary
from minekit.classroom.reports.views import score_of
from minekit.classroom.results.folder import GRADEBOOK, PAGE
from minekit.classroom.results.grade import Grade
from minekit.classroom.results.overview import Overview
from minekit.classroom.results.result import HandIn, Result
from minekit.cli.console import notify, show_work, tell
from minekit.flag_game import count
from minekit.messages import printable, quoted


def reader_here(wants_all: bool, is_the_teacher: bool = False) -> Reader:
    """Windows' old console shows a colour's code, so it gets none. Its Terminal sets WT_SESSION."""
    is_able = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    has_colour = sys.stdout.isatty() and is_able and not os.environ.get("NO_COLOR")
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns - 1, 120))
    return Reader(True, is_the_teacher, wants_all, width, has_colour)


def print_progress(
    batch: Batch,
    titles: dict[str, str],
    numbers: Iterator[int],
    total: int,
    hand_in: HandIn,
    found: Result,
) -> None:
    show_work("")
    if total > 1:
        title = printable(titles.get(hand_in.key, hand_in.name))
        grade = Grade(hand_in, batch.scheme.only(batch.checks), found)
        notify(f"[{next(numbers)}/{total}] {title}", summary(grade))


def print_grades(overview: Overview, everyone: list[Grade], options: Namespace) -> None:
    if options.format == "json":
        print(as_json(everyone), end="")
    elif options.format == "csv":
        print(as_sheet(overview, everyone).replace("\r\n", "\n"), end="")
    elif options.format == "gradescope":
        print(as_gradescope(everyone[0]), end="")
    else:
        _print_reports(overview, everyone, options)


def _print_reports(overview: Overview, everyone: list[Grade], options: Namespace) -> None:
    reader = reader_here(wants_all=options.verbose or bool(options.only))
    if options.output:
        print(class_table(everyone))
    elif len(everyone) == 1:
        print(Feedback(everyone[0], reader).text(), end="")
    else:
        for grade in everyone:
            print(f"== {printable(grade.title)}\n{Feedback(grade, reader).text()}")
        print(class_table(everyone))
    if overview.roster.rules["game"] == "guess" and not overview.roster.rules["is_set"]:
        print("To have the classes checked too, add --assignment guess.")


def tell_notes(overview: Overview) -> None:
    for note in overview.notes():
        tell(note)


def tell_what_is_new(
    listing: Listing, folder: Path, titles: dict[str, str], unchanged: int
) -> None:
    for key in listing.asked:
        old, new = listing.known.get(key), listing.hand_ins[key]
        if old and old.inputs.work != new.inputs.work:
            tell(f"{titles[key]}: this work replaces what they handed in before")
    for key in listing.older:
        tell(
            f"{titles[key]}: the work that is marked stays, since this is older or you went back "
            f"from it; to mark this instead, give `decide {folder} STUDENT --go-back` first"
        )
    if unchanged:
        total = len(listing.submissions)
        tell(f"{unchanged} of {total} have not changed, and are not played again")
    if left_out := len(listing.hand_ins) - len(listing.asked):
        tell(f"{count(left_out, 'student')} marked before, and not given now, will stay")


def tell_where_it_stands(before: KeptClass | None, after: KeptClass) -> None:
    overview, folder = after.overview, after.folder.path
    tell_notes(overview)
    if before and _terms(before) != _terms(after):
        _tell_what_moved(before.overview, overview)
    for key, grade in overview.people.items():
        if key in overview.withheld:
            tell(f"not in {GRADEBOOK}: {grade.title}: {overview.withheld[key]}")
        if after.folder.copies.is_edited(grade.hand_in):
            tell(edited_copy(after.folder, grade))
        mended = grade.standing.mended_checksum
        if mended and not after.folder.copies.mended(grade.hand_in, mended).exists():
            tell(f"{grade.title}: your mended copy is gone; give --mended again, or --undo it")
        for reason in overview.unseen(grade):
            tell(f"{grade.title}: {reason}")
    if after.book:
        students = count(len(overview.cells), "student")
        tell(f"{GRADEBOOK} fills the column {quoted(after.book.title)} for {students}")
    tell(f"the marks are in {folder}: open {PAGE}")
    if waiting := len(overview.waiting()):
        tell(f"still to decide: {waiting}; `decide {folder}` says who, and why")


def _terms(kept: KeptClass) -> object:
    """Give all of the assignment that a grade depends on."""
    scheme = kept.roster.scheme
    return kept.roster.rules, scheme.late_penalty, {item.id: item.points for item in scheme.items}


def _tell_what_moved(before: Overview, after: Overview) -> None:
    moves = []
    for key, grade in after.people.items():
        old = before.people.get(key)
        if old and (old.work or old.standing) and score_of(old) != score_of(grade):
            moves.append(f"  {grade.title}: {score_of(old)} is now {score_of(grade)}")
    moved = count(len(moves), "grade")
    tell(f"the assignment has changed, for the whole class; that moves {moved}")
    for move in moves:
        tell(move)

"""A term's steps in any order. After each, the files hold the model's grade or a blank and why."""

import csv
import os
import shutil
import tempfile
from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.minekit.classroom.downloads import unzipped
from tests.minekit.classroom.quick import BROKEN_JDK, program, quickly
from tests.minekit.classroom.term_model import STYLE, Said, Term, Work

IDS = {"ann": "1", "bo": "2", "cy": "3", "di": "4"}
DIS_MARK = "0.01"  # which is there already, and which nothing below gives leave to replace
students, items = st.sampled_from(list(IDS)), st.sampled_from(["win", "digits"])
faults = st.tuples(st.sampled_from(["", "win"]), st.sampled_from(["", "digits"]), st.booleans())
kills = st.none() | st.none() | st.integers(0, 30)


def table(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines())) if file.exists() else None


class Teacher(RuleBasedStateMachine):
    """The class comes from Canvas or Moodle with a gradebook, or as a folder for each student."""

    def __init__(self):
        super().__init__()
        self.top = Path(tempfile.mkdtemp())
        self.handed_in, self.downloads, self.ledgers, self.steps = {}, [], [], 0
        self.out, self.inbox = self.top / "marks", self.top / "work"

    def teardown(self):
        shutil.rmtree(self.top)

    @initialize(
        site=st.sampled_from(["canvas", "moodle", "folders"]),
        first=st.lists(faults, min_size=2, max_size=4),
    )
    def start(self, site, first):
        self.site, self.term = site, Term(site)
        for student, each in zip(["di", "ann", "bo", "cy"], first, strict=False):
            self.hand_in(student, each)
        self.write_the_assignment(win=1, penalty=2)
        self.check(self.handed_in, "--assignment", self.top / "mine.toml", with_an_export=True)
        self.give_the_class_style(1)

    # ---- Students ----

    @rule(student=students, faults=faults)
    def hand_in(self, student, faults):
        self.steps += 1
        is_late = faults[2] and self.site != "folders"
        self.handed_in[student] = Work(*faults[:2], self.steps, is_late)

    # ---- Marking ----

    @rule(kill=kills, with_an_export=st.booleans())
    def mark(self, kill, with_an_export):
        self.check(self.handed_in, kill=kill, with_an_export=with_an_export)

    @rule(student=students, faults=faults, kill=kills)
    def mark_only_late_work(self, student, faults, kill):
        self.hand_in(student, faults)
        self.check({student: self.handed_in[student]}, kill=kill)

    @rule(data=st.data())
    def mark_an_earlier_download_again(self, data):
        self.check(data.draw(st.sampled_from(self.downloads)))

    @rule(win=st.sampled_from([1, 3]), penalty=st.sampled_from([1, 2]), data=st.data())
    def edit_the_assignment_and_mark_one_student(self, win, penalty, data):
        student, before = data.draw(st.sampled_from(sorted(self.handed_in))), deepcopy(self.term)
        self.write_the_assignment(win, penalty)
        said = self.check({student: self.handed_in[student]}, "--student", student)
        for each in before.work:
            if before.win != win and before.grade(each) is not None:
                assert each in said.partition("assignment has changed")[2].lower()

    @precondition(lambda self: self.site == "canvas")
    @rule()
    def mark_the_next_assignment_into_the_same_folder(self):
        other = ["--gradebook", self.top / "export.csv", "--column", "Flags"]
        self.refused("another --output", "check", *self.download(self.handed_in), *other)

    @rule(name=st.sampled_from(["marks.csv", "report.html"]))
    def edit_a_report_and_mark(self, name):
        note = f"my note {self.steps}"
        (self.out / name).write_text(note)
        self.check(self.handed_in)
        assert note in [file.read_text() for file in self.out.glob("your-edits/*")]

    @rule(with_the_work=st.booleans())
    def move_the_folder(self, with_the_work):
        self.steps += 1
        (self.top / str(self.steps)).mkdir()
        self.out = self.out.rename(self.top / str(self.steps) / "marks")
        self.inbox = self.out.with_name("work") if with_the_work else self.inbox

    # ---- Deciding ----

    @rule(student=students, item=items, share=st.sampled_from([0, 0.5, 1]), kill=kills)
    def overrule(self, student, item, share, kill):
        said = Said(student, item, share, self.term.graded_work(student), outlasts_a_mend=False)
        if share != 0.5:
            self.decide(student, ["--pass" if share else "--fail", item], [said], kill)
        elif item == "digits":
            self.decide(student, ["--points", "digits=0.5"], [said], kill)

    @rule(student=students, kill=kills)
    def fail_every_unknown(self, student, kill):
        self.decide(student, ["--fail", "unknown"], self.term.every_unknown_fails(student), kill)

    @rule(student=students, share=st.sampled_from([0.5, 1]), kill=kills)
    def give_style(self, student, share, kill):
        said = Said(student, "style", share)
        self.decide(student, ["--points", f"style={STYLE * share}"], [said], kill)

    @rule(student=students, points=st.sampled_from([-1, 0, 2]), kill=kills)
    def adjust_and_comment(self, student, points, kill):
        said = [Said(student, "adjust", points), Said(student, "comment", f"Note {points}")]
        self.decide(student, [f"--adjust={points}", "--comment", f"Note {points}"], said, kill)

    @rule(student=students)
    def excuse_lateness(self, student):
        """It is for the work at hand if that may be late, and otherwise for work to come."""
        chain = self.term.chain(student)
        work = self.term.graded_work(student) if chain and not self.term.timing(chain[-1]) else None
        self.decide(student, ["--pass", "on-time"], [Said(student, "on-time", 1, work)])

    @rule(student=students, partner=students, kill=kills)
    def give_a_partners_grade(self, student, partner, kill):
        has_work = isinstance(self.term.graded_work(partner), Work)
        if has_work and student not in self.term.chain(partner):
            self.decide(student, ["--same-as", partner], [Said(student, "same-as", partner)], kill)

    @rule(student=students)
    def clear(self, student):
        self.decide(student, ["--clear"], [Said(student, "clear")])

    @rule(item=items, share=st.sampled_from([0, 1]))
    def decide_for_the_class(self, item, share):
        said = [Said(each, item, share, work, True) for each, work in self.term.work.items()]
        self.decide_for_all(["--pass" if share else "--fail", item], said)

    @rule(share=st.sampled_from([0.25, 1]))
    def give_the_class_style(self, share):
        said = [Said(each, "style", share, None, True) for each in self.term.work]
        out = self.decide_for_all(["--points", f"style={STYLE * share}"], said)
        for each in self.term.work:
            if self.term.last(each, "style") is not None:
                assert each in out.partition("Left alone")[2].lower()

    @rule(student=students, kill=kills, is_marked=st.booleans())
    def mend_our_copy(self, student, kill, is_marked):
        if self.term.chain(student) == [student] and student in self.term.work:
            own, mended = self.edit_our_copy(student)
            said = Said(student, "mended", mended, self.term.work[student])
            self.decide(student, ["--mended", self.copy_of(student)], [said], kill)
            is_kept = self.term.mended(student) == mended
            assert self.copy_of(student).read_text() == (own if is_kept else mended)
            self.copy_of(student).write_text(own)
            if is_marked:
                self.check({})

    @rule(student=students)
    def go_back(self, student):
        works = [each[student] for each in self.downloads if student in each]
        if self.term.chain(student) == [student] and student in self.term.work:
            self.decide(student, ["--go-back"], [Said(student, "go-back", self.term.work[student])])
            self.check({student: works[0]})

    @precondition(lambda self: self.term.entries)
    @rule()
    def take_back(self):
        assert quickly("decide", self.out, "--undo").code == 0
        self.term.entries.pop()

    @rule(student=students)
    def remove_by_mistake(self, student):
        if work := self.term.work.pop(student, None):
            assert quickly("remove", self.out, student).code == 0
            assert quickly("decide", self.out, "--undo").code == 0
            self.term.had -= {each.get(student) for each in self.downloads}
            self.check({student: work})

    # ---- Commands that fail ----

    @rule(student=students)
    def mark_with_a_broken_jdk(self, student):
        work = self.download(self.handed_in | {student: Work(BROKEN_JDK, "", 10**6, False)})
        self.refused("JDK", "check", *work, "--same-assignment")

    @rule(student=students)
    def mend_with_a_misspelt_item(self, student):
        if self.term.chain(student) == [student] and student in self.term.work:
            own, _ = self.edit_our_copy(student)
            words = ["--mended", self.copy_of(student), "--points", "stile=1"]
            self.refused("did you mean style", "decide", self.out, student, *words)
            self.copy_of(student).write_text(own)

    @rule(files=st.integers(0, 1))
    def decide_on_a_full_disk(self, files):
        words = ["decide", self.out, "di", "--adjust=-1"]
        self.refused("No space left on device; nothing was changed", *words, full_after=files)

    @rule(tool=st.sampled_from(["replay", "compare"]), is_our_copy=st.booleans())
    def run_a_students_code_with_no_sandbox_here(self, tool, is_our_copy):
        work = [self.copy_of("di")]
        if self.site != "folders" and not is_our_copy:
            work = [*self.download(self.handed_in), "--student=4"]
        with patch.dict(os.environ, PATH=""):
            self.refused("needs a sandbox", tool, *work)

    @rule(data=st.data())
    def put_back_an_older_ledger_or_lose_it(self, data):
        ledger = self.out / "ledger.jsonl"
        older = data.draw(st.sampled_from([None, *self.ledgers]))
        if older != ledger.read_bytes():
            ledger.write_bytes(older) if older else ledger.unlink()
            self.refused("lacks decisions that you made: entry", "decide", self.out)
            self.refused("ledger-copy.jsonl", "check")
            shutil.copy(self.out / "results/ledger-copy.jsonl", ledger)

    # ---- What must hold ----

    @invariant()
    def the_files_hold_the_models_grades(self):
        assert table(self.out / "marks.csv") is not None
        assert (table(self.out / "gradebook.csv") is None) == (self.site == "folders")
        assert self.wrong_grades(self.term) == []

    def wrong_grades(self, term):
        """It looks at the files that are there."""
        sheet, cells, wrong = table(self.out / "marks.csv"), self.cells(), []
        for student in IDS:
            grade, found = term.grade(student), {}
            if sheet is not None:
                rows = [row for row in sheet if Path(row["student"]).name.lower() == student]
                assert len(rows) == 1 or (not rows and student not in term.work)
                assert all(row["score"] or row["needs"] for row in rows)
                found["marks.csv"] = rows[0]["score"] if rows else ""
            for file in self.out.glob("feedback/*.txt"):
                if student in file.stem.lower().split("-"):
                    first, text = file.read_text().split("\n", 1)
                    found["feedback"] = first.split()[1] if first.startswith("Score") else ""
                    if (term.last(student, "comment") or "") not in text:
                        wrong.append((student, text))
            expected = "" if grade is None else f"{grade:g}"
            is_too_high = self.site == "moodle" and grade and grade > term.maximum
            if cells is not None and student != "di" and not is_too_high:
                found["gradebook"] = cells.get(student, "")
            wrong += [(student, *each, expected) for each in found.items() if each[1] != expected]
        return wrong + ["di's mark is replaced"] * ("di" in (cells or {}))

    def cells(self):
        """Give what gradebook.csv has for each student, or None if there is no such file."""
        rows = table(self.out / "gradebook.csv")
        name, column = ("Student", "Mines (8)") if self.site == "canvas" else ("Full name", "Grade")
        return None if rows is None else {row[name].lower(): row[column] for row in rows}

    # ---- Running the commands ----

    def write_the_assignment(self, win, penalty):
        text = f"late_penalty = {penalty}\n[points]\nwin = {win}\n[by_hand]\nstyle = {STYLE}"
        (self.top / "mine.toml").write_text(f'game = "guess"\n{text}')
        self.terms = win, penalty

    def export(self):
        """Upload gradebook.csv, and then export the gradebook afresh."""
        self.steps += 1
        marks = (self.cells() or {}) | {"di": DIS_MARK}
        lines = ["Student,ID,Section,Mines (8),Flags (9)"]
        if self.site == "moodle":
            lines = ["Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)"]
        for student, number in IDS.items():
            work, mark = self.handed_in.get(student), marks.get(student, "")
            status = "Submitted - 2 days late" if work and work.is_late else "Submitted"
            moodle = f"Participant {number},{student},{status if work else 'No submission'}"
            canvas = f"{student},{number},A,{mark},"
            lines.append(canvas if self.site == "canvas" else f"{moodle},{mark},,{self.steps}")
        (self.top / "export.csv").write_text("\n".join(lines))
        column = ["--column", "Mines"] if self.site == "canvas" else []
        return ["--gradebook", self.top / "export.csv", *column]

    def download(self, works):
        shutil.rmtree(self.inbox, ignore_errors=True)
        for student, work in works.items():
            late, number = "LATE_" if work.is_late else "", IDS[student]
            names = {
                "canvas": f"{student}_{late}{number}_{100 + work.version}_a.py",
                "moodle": f"{student}_{number}_assignsubmission_file/a.py",
                "folders": f"{student}/a.py",
            }
            unzipped({names[self.site]: program(*work[:3])}, self.inbox)
        return (
            sorted(self.inbox.glob("*")) if self.site == "folders" else [self.inbox][: len(works)]
        )

    def check(self, works, *options, kill=None, with_an_export=False):
        """A run that is killed is made again, as the guide says."""
        with_an_export = with_an_export and self.site != "folders"
        words = ["check", *self.download(works), "--output", self.out, "--same-assignment"]
        words += [*options, *(self.export() if with_an_export else [])]
        before, term = deepcopy(self.term), self.term
        self.downloads += [dict(works)] if works else []
        for student, work in works.items():
            term.take(student, work)
        term.play(works if "--student" in options else term.work)
        term.win, term.penalty = self.terms
        if with_an_export:
            term.worksheet, term.after_the_worksheet = dict(self.handed_in), set()
        if kill is not None:
            quickly(*words, killed_at=kill)
            assert [] in (self.wrong_grades(before), self.wrong_grades(term))
        result = quickly(*words)
        assert result.code in (0, 1), result
        return result.err

    def decide(self, student, options, said, kill=None):
        if (self.site == "folders" and student not in self.term.work) or not self.term.chain(
            student
        ):
            return
        before, ledger = deepcopy(self.term), (self.out / "ledger.jsonl").read_bytes()
        result = quickly("decide", self.out, student, *options, killed_at=kill)
        self.term.entries.append(said)
        self.ledgers.append(ledger)
        if result.code is None:
            assert [] in (self.wrong_grades(before), self.wrong_grades(self.term))
            result = quickly("decide", self.out)
            if (self.out / "ledger.jsonl").read_bytes() == ledger:
                self.term = before
        assert result.code == 0, result

    def decide_for_all(self, options, said):
        result = quickly("decide", self.out, "--all", *options)
        assert result.code == 0, result
        self.term.entries.append(said)
        return result.out

    def refused(self, cause, *words, **troubles):
        before, output = self.files(), ["--output", self.out] if words[0] == "check" else []
        result = quickly(*words, *output, **troubles)
        assert (result.code, cause in result.err) == (2, True), result
        assert self.files() == before

    def files(self):
        """A result that waits for the end of a run is no part of any grade."""
        files = [file for file in self.out.rglob("*") if ".pending" not in file.parts]
        return {file: file.read_bytes() for file in files if file.is_file()}

    def copy_of(self, student):
        return next(self.out.glob(f"submissions/{student}*/a.py"))

    def edit_our_copy(self, student):
        """Give its text before and after."""
        self.steps += 1
        own, mended = self.copy_of(student).read_text(), program(version=f"mended {self.steps}")
        self.copy_of(student).write_text(mended)
        return own, mended


TestTerm = Teacher.TestCase
TestTerm.settings = settings(max_examples=settings().max_examples // 3, stateful_step_count=25)

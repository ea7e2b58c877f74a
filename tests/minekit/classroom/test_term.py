"""A term's steps in any order. After each, the files hold the model's grade or a blank and why."""

import csv
import shutil
import tempfile
from copy import deepcopy
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.minekit.classroom.quick import program, quickly
from tests.minekit.classroom.term_model import PENALTY, STYLE, Term, Work

IDS = {"ann": "1", "bo": "2", "cy": "3", "di": "4"}
# Di has a mark already, which nothing below gives leave to replace.
EXPORT = "Student,ID,Section,Mines (8),Flags (9)\nAnn,1,A,,\nBo,2,A,,\nCy,3,A,,\nDi,4,A,0.01,\n"
students, items = st.sampled_from(list(IDS)), st.sampled_from(["win", "digits"])
faults = st.tuples(st.sampled_from(["", "win"]), st.sampled_from(["", "digits"]), st.booleans())
kills = st.none() | st.none() | st.integers(0, 14)


def table(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines())) if file.exists() else None


class Teacher(RuleBasedStateMachine):
    """The class comes from Canvas with a gradebook, or as a folder for each student without one."""

    def __init__(self):
        super().__init__()
        self.top = Path(tempfile.mkdtemp())
        self.term, self.handed_in, self.steps = Term(), {}, 0
        self.out, self.inbox = self.top / "marks", self.top / "work"

    def teardown(self):
        shutil.rmtree(self.top)

    @initialize(is_canvas=st.booleans(), first=st.lists(faults, min_size=2, max_size=4))
    def start(self, is_canvas, first):
        self.is_canvas = is_canvas
        (self.top / "export.csv").write_text(EXPORT)
        for student, each in zip(["di", "ann", "bo", "cy"], first, strict=False):
            self.hand_in(student, each)
        gradebook = ["--gradebook", self.top / "export.csv", "--column", "Mines"]
        self.check(self.handed_in, *self.assignment(1), *(gradebook if is_canvas else []))
        for student in self.handed_in:
            self.give_style(student, 1, None)

    # ---- Students ----

    @rule(student=students, faults=faults)
    def hand_in(self, student, faults):
        self.steps += 1
        self.handed_in[student] = Work(*faults[:2], self.steps, faults[2] and self.is_canvas)

    # ---- Marking ----

    @rule(kill=kills)
    def mark(self, kill):
        self.check(self.handed_in, kill=kill)

    @rule(student=students, faults=faults, kill=kills)
    def mark_only_late_work(self, student, faults, kill):
        self.hand_in(student, faults)
        self.check([student], kill=kill)

    @rule(win=st.sampled_from([1, 3]), data=st.data())
    def change_the_points_for_one_student(self, win, data):
        student, before = data.draw(st.sampled_from(sorted(self.handed_in))), deepcopy(self.term)
        said = self.check([student], *self.assignment(win), "--student", student, win=win)
        for each in self.term.work:
            if before.win != win and before.grade(each) is not None:
                assert each in said.partition("assignment has changed")[2].lower()

    @precondition(lambda self: self.is_canvas)
    @rule()
    def mark_the_next_assignment_into_the_same_folder(self):
        other = ["--gradebook", self.top / "export.csv", "--column", "Flags"]
        result = quickly("check", *self.download(self.handed_in), "--output", self.out, *other)
        assert (result.code, "another --output" in result.err) == (2, True)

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

    @rule(student=students, item=items, share=st.sampled_from([0, 1]), kill=kills)
    def overrule(self, student, item, share, kill):
        said = (student, item, share, self.term.graded_work(student))
        self.decide(student, ["--pass" if share else "--fail", item], [said], kill)

    @rule(student=students, kill=kills)
    def give_half_a_point(self, student, kill):
        said = (student, "digits", 0.5, self.term.graded_work(student))
        self.decide(student, ["--points", "digits=0.5"], [said], kill)

    @rule(student=students, kill=kills)
    def fail_every_unknown(self, student, kill):
        said = self.term.every_unknown_fails(student) or [(student, "nothing", None, None)]
        self.decide(student, ["--fail", "unknown"], said, kill)

    @rule(student=students, share=st.sampled_from([0.5, 1]), kill=kills)
    def give_style(self, student, share, kill):
        said = (student, "style", share, None)
        self.decide(student, ["--points", f"style={STYLE * share}"], [said], kill)

    @rule(student=students, points=st.sampled_from([-1, 0, 2]), kill=kills)
    def adjust_and_comment(self, student, points, kill):
        said = [(student, "adjust", points, None), (student, "comment", f"Note {points}", None)]
        self.decide(student, [f"--adjust={points}", "--comment", f"Note {points}"], said, kill)

    @rule(student=students, partner=students, kill=kills)
    def give_a_partners_grade(self, student, partner, kill):
        if isinstance(self.term.graded_work(partner), Work) and student not in self.term.chain(
            partner
        ):
            self.decide(
                student, ["--same-as", partner], [(student, "same-as", partner, None)], kill
            )

    @rule(student=students)
    def clear(self, student):
        self.decide(student, ["--clear"], [(student, "clear", None, None)], None)

    @rule(item=items, share=st.sampled_from([0, 1]))
    def decide_for_the_class(self, item, share):
        own = [each for each in self.term.work if not self.term.last(each, "same-as")]
        if own:
            assert (
                quickly("decide", self.out, "--all", "--pass" if share else "--fail", item).code
                == 0
            )
            self.term.entries.append([(each, item, share, self.term.work[each]) for each in own])

    @precondition(lambda self: self.term.entries)
    @rule()
    def take_back(self):
        assert quickly("decide", self.out, "--undo").code == 0
        self.term.entries.pop()

    # ---- What must hold ----

    @invariant()
    def the_files_hold_the_models_grades(self):
        assert table(self.out / "marks.csv") is not None
        assert (table(self.out / "gradebook.csv") is not None) == self.is_canvas
        assert self.wrong_grades(self.term) == []

    def wrong_grades(self, term):
        """In the files that are there."""
        sheet, gradebook = table(self.out / "marks.csv"), table(self.out / "gradebook.csv")
        wrong = []
        for student, number in IDS.items():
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
                    wrong += (
                        [] if (term.last(student, "comment") or "") in text else [(student, text)]
                    )
            cells = [row["Mines (8)"] for row in gradebook or [] if row["ID"] == number]
            if student == "di":
                wrong += [(student, "replaced") for cell in cells if cell != "0.01"]
            elif gradebook is not None:
                found["gradebook"] = "".join(cells)
            expected = "" if grade is None else f"{grade:g}"
            wrong += [(student, *each, expected) for each in found.items() if each[1] != expected]
        return wrong

    # ---- Running the commands ----

    def assignment(self, win):
        text = f"late_penalty = {PENALTY}\n[points]\nwin = {win}\n[by_hand]\nstyle = {STYLE}"
        (self.top / "mine.toml").write_text(f'game = "guess"\n{text}')
        return "--assignment", self.top / "mine.toml"

    def download(self, who):
        shutil.rmtree(self.inbox, ignore_errors=True)
        for student in who:
            work = self.handed_in[student]
            late = "LATE_" if work.is_late else ""
            name = f"{student}_{late}{IDS[student]}_7_a.py" if self.is_canvas else f"{student}/a.py"
            (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
            (self.inbox / name).write_text(program(*work[:3]))
        return [self.inbox] if self.is_canvas else sorted(self.inbox.iterdir())

    def check(self, who, *options, win=None, kill=None):
        """A run that is killed is made again, as the guide says."""
        words = ["check", *self.download(who), "--output", self.out, "--same-assignment", *options]
        before = deepcopy(self.term)
        self.term.work |= {student: self.handed_in[student] for student in who}
        self.term.win = win or self.term.win
        if kill is not None:
            quickly(*words, killed_at=kill)
            assert [] in (self.wrong_grades(before), self.wrong_grades(self.term))
        result = quickly(*words)
        assert result.code in (0, 1), result
        return result.err

    def decide(self, student, options, said, kill):
        if not (self.is_canvas or student in self.term.work) or not self.term.chain(student):
            return
        entries = self.history() if kill is not None else None
        result = quickly("decide", self.out, student, *options, killed_at=kill)
        if result.code is None:
            is_kept = self.history() != entries
            self.term.entries += [said] if is_kept else []
            assert self.wrong_grades(self.term) == []
            assert quickly("decide", self.out).code == 0
        else:
            assert result.code == 0, result
            self.term.entries.append(said)

    def history(self):
        return [file.read_bytes() for file in self.out.glob("ledger.jsonl")]


TestTerm = Teacher.TestCase
TestTerm.settings = settings(max_examples=settings().max_examples // 4, stateful_step_count=20)

"""A student's report: the score, each fault once, and then a line for what passed."""

from textwrap import indent
from typing import NamedTuple

from minekit.classroom.reports.causes import Cause, causes_in, hanging_text, names_of
from minekit.classroom.reports.commands import command_for, own_command
from minekit.classroom.reports.evidence import WIDTH, describe, without_lines, wrapped
from minekit.classroom.reports.text import decided_text, facts_of, score_notes
from minekit.classroom.results.grade import CUT_SHORT, Grade, GradedItem
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Evidence
from minekit.messages import printable

MOST_CHANGES, MOST_OF_A_COMPILER = 24, 12  # lines
HOW_TO_RUN = "The commands are for your program's folder, once minekit is installed."
HOW_TO_READ = "Run check with --verbose to read it."
ON_A_COPY = "Passed on a copy in which we mended the faults above"
BOLD, RED, GREEN, YELLOW = 1, 31, 32, 33


class Reader(NamedTuple):
    """By default, a student who gets the report as a file."""

    ran_it: bool = False  # themselves, so the commands are for where they stand
    is_the_teacher: bool = False
    wants_all: bool = False  # advice in full, and what each pass rests on
    width: int = WIDTH
    has_colour: bool = False


IN_A_FILE = Reader()


class Feedback:
    """Its parts are lists of paragraphs, each of which is wrapped for the reader."""

    def __init__(self, grade: Grade, reader: Reader = IN_A_FILE) -> None:
        self.grade, self.reader = grade, reader
        self._scored = [each for each in grade.items if each.item.points]
        self._costly = _having(self._scored, FAIL, ABSENT)
        unknown = _having(self._scored, UNKNOWN)
        self._unknown = [each for each in unknown if not grade.blocker_of(each)]
        failed = _having(_without(grade.checks, self._scored), FAIL)
        self._advice = [each for each in failed if each.found.status == FAIL]
        self._told = self._to_tell()
        self.faults = causes_in(self._told)

    def _to_tell(self) -> list[GradedItem]:
        """Give the failures that the marker saw, and that the teacher has let stand."""
        grade = self.grade
        wanted = [grade.blocker_of(each) for each in grade.counted]  # advice may cost points so
        wanted += self._costly
        if self.reader.wants_all:
            wanted += self._advice
        seen = [each for each in grade.checks if each.found.status in (FAIL, ABSENT)]
        return [each for each in seen if each in wanted]

    def text(self) -> str:
        score = self._say(f"{score_text(self.grade)}.", BOLD)
        parts = [[score, *self.what_was_lost()], self._comment(), self._mending()]
        parts += [self.fault(cause) for cause in self.faults]
        if self.reader.ran_it:  # nobody else can do anything about a doubt
            parts += [self._doubt(cause) for cause in causes_in(self._unknown)]
        rest = self._the_rest()
        if not self.reader.ran_it and "python -m minekit" in _joined([*parts, rest]):
            rest.append(HOW_TO_RUN)
        return _joined([*parts, rest]) + "\n"

    def _say(self, text: str, colour: int = 0) -> str:
        paragraph = "\n".join(wrapped(printable(text), self.reader.width))
        if colour and self.reader.has_colour:
            return f"\x1b[{colour}m{paragraph}\x1b[0m"
        return paragraph

    def _list(self, title: str, items: list[GradedItem], colour: int = 0) -> list[str]:
        """Name the items after a title, or say nothing if there are none."""
        return [self._say(f"{title}: {names_of(items)}.", colour)] if items else []

    # ---- The score ----

    def what_was_lost(self) -> list[str]:
        grade = self.grade
        lost = _without(self._scored, _having(self._scored, PASS) + grade.open_items)
        lines = self._list("Points were lost in", lost)
        if not grade.author.hand_in.address:
            lines = ["Nothing was handed in."]
        if CUT_SHORT in grade.obstacles:
            lines.append(self._say("Time ran out while we looked for the lines of these faults."))
        documents = grade.author.hand_in.documents
        if missing := [kind for kind, files in documents.items() if not files]:
            lines.append(self._say(f"We found no file named as your {' or '.join(missing)}."))
        for note in score_notes(grade, is_for_them=not self.reader.is_the_teacher):
            lines.append(self._say(f"{note[0].upper()}{note[1:]}."))
        return lines

    def _comment(self) -> list[str]:
        lines = [self._say(line) for line in "\n".join(self.grade.comments).splitlines()]
        return ["From your teacher:", *lines] if lines else []

    def _mending(self) -> list[str]:
        mended = self.grade.author.standing.mended
        if not mended or self.grade.awaits_marking:
            return []
        lines = [f"  {printable(line.expandtabs(4))}"[: 2 * WIDTH] for line in mended.changes]
        if len(lines) > MOST_CHANGES:
            lines[MOST_CHANGES:] = [f"  ({len(lines) - MOST_CHANGES} more lines)"]
        return ["Your teacher changed these lines, and then marked it (- before, + after):", *lines]

    # ---- Faults and doubts ----

    def fault(self, cause: Cause) -> list[str]:
        first, grade = cause[0], self.grade
        earned, points = sum(each.earned for each in cause), sum(each.item.points for each in cause)
        worth = f"{earned:g} of {points:g}" if points else "advice"
        lines = self._evidence(first)
        if not first.found.evidence.dialogue:
            lines = lines[:MOST_OF_A_COMPILER]
        command = command_for if self.reader.ran_it else own_command
        if words := command(first, grade):
            lines += [f"To see it again{self._once(first)}:", f"  {printable(words)}"]
        blocked = [each for each in grade.checks if grade.blocker_of(each) in cause]
        lines += self._list("Until you mend this, these cannot be checked", blocked)
        if hanging := hanging_text(cause, grade):
            lines.append(self._say(f"{hanging}."))
        title = f"{names_of(cause)}: {worth}. The rule: {first.item.description}"
        return [self._say(title, RED if points else YELLOW), indent("\n".join(lines), "  ")]

    def _once(self, graded: GradedItem) -> str:
        """A fault that was seen on a mended copy may not show in their own files yet."""
        if graded.found.evidence.mended:
            return ", once you have mended the other faults"
        if self.grade.author.standing.mended:
            return ", once you have made your teacher's changes"
        return ""

    def _doubt(self, cause: Cause) -> list[str]:
        lines = self._evidence(cause[0])
        if command := command_for(cause[0], self.grade):
            lines += ["To tell the marker how to play, complete this:", f"  {printable(command)}"]
        return [*self._list("Not decided", cause, YELLOW), indent("\n".join(lines), "  ")]

    def shown(self, evidence: Evidence) -> Evidence:
        may_see = self.grade.scheme.show_lines or self.reader.ran_it
        return evidence if may_see else without_lines(evidence)

    def _evidence(self, graded: GradedItem) -> list[str]:
        evidence, reader = self.shown(graded.found.evidence), self.reader
        return describe(evidence, reader.width - 2, reader.is_the_teacher).split("\n")

    # ---- The rest ----

    def _the_rest(self) -> list[str]:
        on_a_copy = self.grade.brought_back
        lines = self._list("Your teacher marked", _without(self._costly, self._told))
        if not self.reader.ran_it:
            lines += self._list("Still to be marked by your teacher", self._unknown)
        lines += self._list("Passed", _without(_having(self._scored, PASS), on_a_copy), GREEN)
        lines += self._list(ON_A_COPY, on_a_copy, GREEN)
        if advice := _without(self._advice, self._told):
            text = f"Advice, which costs nothing: {names_of(advice)}. {HOW_TO_READ}"
            lines.append(self._say(text, YELLOW))
        return lines + self._how_it_was_marked()

    def _how_it_was_marked(self) -> list[str]:
        grade, facts = self.grade, []
        for graded in grade.checks if self.reader.wants_all else ():
            if graded.is_decided:
                facts.append(f"{graded.item.id}: {decided_text(graded)}")
            elif graded.status != FAIL:
                evidence = graded.found.evidence
                where = " on our mended copy" if evidence.mended else ""
                facts.append(f"{graded.item.id}, {graded.status}{where}: {evidence.text}")
        if self.reader.ran_it:
            facts += facts_of(grade, with_all=self.reader.wants_all)
        return [self._say(fact) for fact in facts]


def score_text(grade: Grade) -> str:
    points = f"{grade.score:g} of {grade.max_score:g}"
    if grade.is_partial or grade.awaits_marking:
        return "No score yet, since not every check has been run"
    if grade.obstacles:
        return f"No score yet, since a teacher has still to decide some of it. So far: {points}"
    return f"Score: {points}"


def _having(items: list[GradedItem], *statuses: str) -> list[GradedItem]:
    return [each for each in items if each.status in statuses]


def _without(items: list[GradedItem], others: list[GradedItem]) -> list[GradedItem]:
    return [each for each in items if each not in others]


def _joined(parts: list[list[str]]) -> str:
    return "\n\n".join("\n".join(part) for part in parts if part)

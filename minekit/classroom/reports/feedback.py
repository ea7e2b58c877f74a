"""A student's report: the score, each fault once, and then a line for what passed."""

from dataclasses import replace
from textwrap import indent, wrap
from typing import NamedTuple

from minekit.classroom.reports.causes import Cause, causes_in, hanging_text, names_of
from minekit.classroom.reports.commands import command_for, own_command
from minekit.classroom.reports.evidence import WIDTH, describe, without_lines
from minekit.classroom.reports.text import decided_text, facts_of, score_notes
from minekit.classroom.results.grade import CUT_SHORT, Grade, GradedItem
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN, Evidence
from minekit.messages import printable

MOST_CHANGES, MOST_OF_A_COMPILER = 24, 12  # lines
HOW_TO_RUN = "The commands are for your program's folder, once minekit is installed."
BOLD, RED, GREEN, YELLOW = 1, 31, 32, 33


class Reader(NamedTuple):
    """By default, a student who gets the report as a file."""

    ran_it: bool = False  # themselves, so the commands are for where they stand
    is_the_teacher: bool = False
    wants_all: bool = False  # advice in full, and what each pass rests on
    width: int = WIDTH
    has_colour: bool = False


class Feedback:
    def __init__(self, grade: Grade, reader: Reader | None = None) -> None:
        self.grade, self.reader = grade, reader or Reader()

    def text(self) -> str:
        parts = [[*self._say(f"{score_text(self.grade)}.", BOLD), *self.what_was_lost()]]
        parts += [self._comment(), self._mending()]
        parts += [self.fault(items) for items in self.faults()]
        parts += [self._doubt(cause) for cause in self._doubts()]
        parts.append(self._the_rest())
        has_commands = any("python -m minekit" in line for part in parts for line in part)
        if has_commands and not self.reader.ran_it:
            parts[-1].append(HOW_TO_RUN)
        return "\n\n".join("\n".join(part) for part in parts if part) + "\n"

    def _say(self, text: str, colour: int = 0) -> list[str]:
        how = {"subsequent_indent": "  ", "break_on_hyphens": False, "break_long_words": False}
        lines = wrap(printable(text), self.reader.width, **how) or [""]  # type: ignore[arg-type]
        if colour and self.reader.has_colour:
            return [f"\x1b[{colour}m{line}\x1b[0m" for line in lines]
        return lines

    # ---- The score ----

    def what_was_lost(self) -> list[str]:
        grade, lines = self.grade, []
        costly = [each for each in grade.items if _costs(each) or grade.blocker_of(each)]
        lost = [each for each in costly if each.item.points and each not in grade.open_items]
        if lost:
            lines += self._say(f"Points were lost in: {names_of(lost)}.")
        if CUT_SHORT in grade.obstacles:
            lines += self._say("Time ran out while we looked for the lines of these faults.")
        documents = grade.author.hand_in.documents
        if missing := [kind for kind, files in documents.items() if not files]:
            lines += self._say(f"No file's name says that it is your: {', '.join(missing)}.")
        for note in score_notes(grade, is_for_them=not self.reader.is_the_teacher):
            lines += self._say(f"{note[0].upper()}{note[1:]}.")
        return lines

    def _comment(self) -> list[str]:
        comments = "\n".join(self.grade.comments).splitlines()
        lines = [line for each in comments for line in self._say(each)]
        return ["From your teacher:", *lines] if lines else []

    def _mending(self) -> list[str]:
        mended = self.grade.author.standing.mended
        if not mended or self.grade.awaits_marking:
            return []
        lines = [f"  {printable(line.expandtabs(4))}"[: 2 * WIDTH] for line in mended.changes]
        if len(lines) > MOST_CHANGES:
            lines[MOST_CHANGES:] = [f"  ({len(lines) - MOST_CHANGES} more lines)"]
        return ["Your teacher changed these lines, and then marked it (- yours, + theirs):", *lines]

    # ---- Faults and doubts ----

    def faults(self) -> list[list[GradedItem]]:
        """Give those that the marker saw, and that the teacher has let stand."""
        grade = self.grade
        blockers = [grade.blocker_of(each) for each in grade.counted]  # advice may cost points so
        advice = self._advice() if self.reader.wants_all else []
        told = [each for each in grade.checks if _costs(each) or each in blockers + advice]
        seen = [each for each in told if each.found.status in (FAIL, ABSENT)]
        return [cause.items for cause in causes_in(seen)]

    def fault(self, items: list[GradedItem]) -> list[str]:
        first, grade = items[0], self.grade
        earned, points = sum(each.earned for each in items), sum(each.item.points for each in items)
        worth = f"{earned:g} of {points:g}" if points else "advice"
        lines = self._evidence(first)
        if not first.found.evidence.dialogue:
            lines = lines[:MOST_OF_A_COMPILER]
        command = command_for if self.reader.ran_it else own_command
        if words := command(first, grade):
            once = ", once you have mended the other faults" if first.found.evidence.mended else ""
            lines += [f"To see it again{once}:", f"  {printable(words)}"]
        if blocked := [each for each in grade.checks if grade.blocker_of(each) in items]:
            lines += self._say(
                f"Until you mend this, these cannot be checked: {names_of(blocked)}."
            )
        if hanging := hanging_text(Cause(items), grade):
            lines += self._say(f"{hanging}.")
        title = f"{names_of(items)}: {worth}. The rule: {first.item.description}"
        return self._say(title, RED if points else YELLOW) + [indent(each, "  ") for each in lines]

    def shown(self, evidence: Evidence) -> Evidence:
        may_see = self.grade.scheme.show_lines or self.reader.ran_it
        evidence = evidence if may_see else without_lines(evidence)
        return evidence if self.reader.ran_it else replace(evidence, tell=())

    def _evidence(self, graded: GradedItem) -> list[str]:
        evidence, reader = self.shown(graded.found.evidence), self.reader
        return describe(evidence, reader.width - 2, reader.is_the_teacher).split("\n")

    def _unknown(self) -> list[GradedItem]:
        grade = self.grade
        unknown = [each for each in grade.items if each.status == UNKNOWN and each.item.points]
        return [each for each in unknown if not grade.blocker_of(each)]

    def _doubts(self) -> list[Cause]:
        """Only somebody who can run the check again can do anything about them."""
        return causes_in(self._unknown()) if self.reader.ran_it else []

    def _doubt(self, cause: Cause) -> list[str]:
        lines = self._evidence(cause.first)
        if command := command_for(cause.first, self.grade):
            lines += ["To tell the marker how to play, complete this:", f"  {printable(command)}"]
        title = self._say(f"Not decided: {names_of(cause.items)}.", YELLOW)
        return title + [indent(each, "  ") for each in lines]

    # ---- The rest ----

    def _advice(self) -> list[GradedItem]:
        advice = [each for each in self.grade.checks if not each.item.points]
        return [each for each in advice if each.status == each.found.status == FAIL]

    def _the_rest(self) -> list[str]:
        told = [each for items in self.faults() for each in items]
        counted = [each for each in self.grade.items if each.item.points and each not in told]
        passed = [each for each in counted if each.status == PASS]
        on_a_copy = self.grade.brought_back
        groups = [
            ("Your teacher marked", [each for each in counted if _costs(each)], 0),
            ("Still to be marked by your teacher", [] if self._doubts() else self._unknown(), 0),
            ("Passed", [each for each in passed if each not in on_a_copy], GREEN),
            ("Passed on a copy in which we mended the faults above", on_a_copy, GREEN),
        ]
        lines = []
        for title, items, colour in groups:
            lines += self._say(f"{title}: {names_of(items)}.", colour) if items else []
        if advice := [each for each in self._advice() if each not in told]:
            how = "Run check with --verbose to read it."
            lines += self._say(f"Advice, which costs nothing: {names_of(advice)}. {how}", YELLOW)
        return lines + self._how_it_was_marked()

    def _how_it_was_marked(self) -> list[str]:
        grade, facts = self.grade, []
        for graded in grade.checks if self.reader.wants_all else ():
            if graded.is_decided:
                facts.append(f"{graded.item.id}: {decided_text(graded)}")
            elif graded.status != FAIL:
                facts.append(f"{graded.item.id}, {graded.status}: {graded.found.evidence.text}")
        if self.reader.ran_it:
            facts += facts_of(grade, with_all=self.reader.wants_all)
        return [line for fact in facts for line in self._say(fact)]


def score_text(grade: Grade) -> str:
    points = f"{grade.score:g} of {grade.max_score:g}"
    if grade.is_partial:
        return "No score yet, since not every check has been run"
    if grade.obstacles:
        return f"No score yet, since a teacher has still to decide some of it. So far: {points}"
    return f"Score: {points}"


def _costs(graded: GradedItem) -> bool:
    return graded.status in (FAIL, ABSENT) and graded.item.points > 0

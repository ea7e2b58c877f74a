"""What a student gets back: a page that opens with the score, and tells each fault once."""

from textwrap import indent, wrap

from minekit.classroom.reports.causes import Cause, causes_in, hanging_text, names_of
from minekit.classroom.reports.commands import own_command
from minekit.classroom.reports.evidence import WIDTH, describe
from minekit.classroom.reports.text import score_notes
from minekit.classroom.results.grade import Grade, GradedItem
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, UNKNOWN
from minekit.messages import printable

MOST_CHANGES, MOST_OF_A_COMPILER = 24, 12  # lines
HOW_TO_RUN = "The commands are for your program's folder, once minekit is installed."


def as_feedback(grade: Grade) -> str:
    parts = [[f"{score_text(grade)}.", *what_was_lost(grade)], _comment(grade), _mending(grade)]
    parts += [fault_text(items, grade).split("\n") for items in faults_of(grade)]
    parts.append(_the_rest(grade))
    if any("python -m minekit" in line for part in parts for line in part):
        parts[-1].append(HOW_TO_RUN)
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _wrapped(text: str) -> list[str]:
    return wrap(printable(text), WIDTH, subsequent_indent="  ", break_on_hyphens=False) or [""]


def score_text(grade: Grade) -> str:
    points = f"{grade.score:g} of {grade.max_score:g}"
    if grade.is_partial:
        return "No score yet, since not every check has been run"
    if grade.obstacles:
        return f"No score yet, since your teacher has still to mark it. So far: {points}"
    return f"Score: {points}"


def what_was_lost(grade: Grade) -> list[str]:
    unreached = [each for each in grade.counted if grade.blocker_of(each)]
    costly = [each for each in grade.items if _costs(each) or each in unreached]
    lost = [f"{each.item.id} ({_points(each)})" for each in costly if each not in grade.open_items]
    lines = _wrapped(f"Points were lost in: {', '.join(lost)}.") if lost else []
    if missing := [kind for kind, files in grade.author.hand_in.documents.items() if not files]:
        lines += _wrapped(
            f"No file was found whose name says that it is your: {', '.join(missing)}."
        )
    return lines + [f"{note.capitalize()}." for note in score_notes(grade, is_for_them=True)]


def _costs(graded: GradedItem) -> bool:
    return graded.status in (FAIL, ABSENT) and graded.item.points > 0


def _points(graded: GradedItem) -> str:
    return f"{graded.earned:g} of {graded.item.points:g}"


def _comment(grade: Grade) -> list[str]:
    lines = [line for each in "\n".join(grade.comments).splitlines() for line in _wrapped(each)]
    return ["From your teacher:", *lines] if lines else []


def _mending(grade: Grade) -> list[str]:
    mended = grade.author.standing.mended
    if not mended or grade.awaits_marking:
        return []
    lines = [f"  {printable(line.expandtabs(4))}"[: 2 * WIDTH] for line in mended.changes]
    if len(lines) > MOST_CHANGES:
        lines[MOST_CHANGES:] = [f"  ({len(lines) - MOST_CHANGES} more lines)"]
    return ["Your teacher changed these lines, and then marked it (- yours, + theirs):", *lines]


def faults_of(grade: Grade) -> list[list[GradedItem]]:
    """Those that the marker saw, and that the teacher has let stand."""
    blockers = [grade.blocker_of(each) for each in grade.counted]  # advice may cost through them
    costly = [each for each in grade.checks if _costs(each) or each in blockers]
    seen = [each for each in costly if each.found.status in (FAIL, ABSENT)]
    return [cause.items for cause in causes_in(seen)]


def fault_text(items: list[GradedItem], grade: Grade) -> str:
    first = items[0]
    earned, points = sum(each.earned for each in items), sum(each.item.points for each in items)
    title = f"{names_of(items)}: {earned:g} of {points:g}. The rule: {first.item.description}"
    lines = describe(first.found.evidence).split("\n")
    if not first.found.evidence.dialogue:
        lines = lines[:MOST_OF_A_COMPILER]
    if command := own_command(first, grade):
        lines += ["to see it again:", f"  {printable(command)}"]
    if blocked := [each for each in grade.checks if grade.blocker_of(each) in items]:
        lines += _wrapped(f"Until you mend this, these cannot be checked: {names_of(blocked)}.")
    if hanging := hanging_text(Cause(items), grade):
        lines += _wrapped(f"{hanging}.")
    body = "\n".join(line[: 2 * WIDTH - 2] for line in lines)
    return "\n".join([*_wrapped(title), indent(body, "  ")])


def _the_rest(grade: Grade) -> list[str]:
    counted = [each for each in grade.items if each.item.points]
    told = [each for items in faults_of(grade) for each in items]
    groups = {
        "Your teacher marked": [each for each in counted if _costs(each) and each not in told],
        "Still to be marked by your teacher": [
            each for each in counted if each.status == UNKNOWN and not grade.blocker_of(each)
        ],
        "Passed": [each for each in counted if each.status == PASS],
    }
    lines = [
        line
        for title, items in groups.items()
        if items
        for line in _wrapped(f"{title}: {names_of(items)}.")
    ]
    for graded in grade.checks:
        is_advice = not graded.item.points and graded not in told
        if is_advice and graded.status == graded.found.status == FAIL:
            lines += _wrapped(f"Advice, which costs nothing: {advice_text(graded)}")
    return lines


def advice_text(graded: GradedItem) -> str:
    evidence = graded.found.evidence
    where = f", at {evidence.place}" if evidence.place else ""
    return f"{graded.item.id}. Expected: {evidence.expected}. Actual: {evidence.actual}{where}."

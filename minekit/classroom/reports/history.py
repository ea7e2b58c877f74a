"""The ledger in words, for the day when a student appeals."""

from collections.abc import Sequence
from textwrap import shorten

from minekit.classroom.results.deciding import left_alone
from minekit.classroom.results.decision import RULINGS, Decision, Kind, rulings_text
from minekit.classroom.results.ledger import Entry
from minekit.classroom.results.overview import Overview
from minekit.flag_game import count

# What each kind of decision says, with its value and items filled in
WORDS = {
    Kind.MENDED: "the mended copy {value[0]:.8} is to be marked",
    Kind.ADD: "adjusted by {value:+g}",
    Kind.ADJUST: "adjusted by {value:+g}",
    Kind.COMMENT: 'comment "{value}"',
    Kind.TOLD: '--{items} "{value}"',
    Kind.REPLACE: 'the mark "{value}" in the gradebook is to be replaced',
    Kind.DRAFT: "the draft is to be graded",
    Kind.GO_BACK: "earlier work is to be marked in the place of this",
    Kind.CLEAR: "all that came before is taken back",
    Kind.REMOVE: "removed from the class",
    Kind.SEEN: "seen",
}
WITHOUT_A_VALUE = {
    Kind.ADD: "no adjustment",
    Kind.ADJUST: "no adjustment",
    Kind.TOLD: "no --{items}",
}


def history(overview: Overview, key: str | None = None) -> list[str]:
    """Give a line for each entry, or for each that touches one student."""
    ledger, lines = overview.ledger, []
    for entry in ledger.entries if key is None else ledger.history_of(key):
        when = entry.when[:16].replace("T", " ")
        line = f"{entry.number}. {when}, {entry.about}: {entry_text(overview, entry, key)}"
        if entry.number in ledger.taken_back:
            line += f" (taken back by entry {ledger.taken_back[entry.number]})"
        lines.append(line)
    return lines


def entry_text(overview: Overview, entry: Entry, key: str | None = None) -> str:
    """If the entry is about the class, `key` chooses one student's share."""
    if entry.takes_back:
        taken = overview.ledger.entries[entry.takes_back - 1]
        return f"takes back entry {taken.number} [{entry_text(overview, taken, key)}]"
    if entry.for_the_class and key is None:
        touched = {decision.student: decision.work for decision in entry.decisions}
        said = f"{rulings_text(entry.for_the_class)}, for {count(len(touched), 'student')}"
        absent = list(touched.values()).count("")
        return f"{said}, of whom {absent} handed in nothing" if absent else said
    decisions = [each for each in entry.decisions if key in (None, each.student)]
    return f"{_decisions_text(overview, decisions)} ({_work_text(overview, decisions[-1])})"


def what_was_said(overview: Overview, entry: Entry) -> str:
    """Give it in short, for a button or a message."""
    if entry.for_the_class:
        return entry_text(overview, entry)
    return shorten(_decisions_text(overview, entry.decisions), 150, placeholder=" ...")


def _decisions_text(overview: Overview, decisions: Sequence[Decision]) -> str:
    return "; ".join(_decision_text(overview, decision) for decision in decisions)


def left_alone_text(overview: Overview, entry: Entry) -> str:
    """Name those whom a ruling for the class does not reach, if there are any."""
    titles = "; ".join(grade.title for grade in left_alone(overview, entry.for_the_class or {}))
    return f"Left alone, since your decision about them stands: {titles}" if titles else ""


def _work_text(overview: Overview, decision: Decision) -> str:
    grade = overview.people.get(decision.student)
    said = f"on work {decision.work[:8]}" if decision.work else "when nothing was handed in"
    return said if grade and grade.work == decision.work else f"{said}, which has been replaced"


def _decision_text(overview: Overview, decision: Decision) -> str:
    kind, value, items = decision.kind, decision.value, ", ".join(decision.items)
    if kind in RULINGS:
        return rulings_text({items: "as found" if value is None else value})
    if kind is Kind.SAME_AS:
        partner = overview.people.get(value)
        return f"the same as {partner.title if partner else value or 'nobody'}"
    if kind is Kind.LEAVE:
        return "their row is left as it is" if value else "their row is filled as any other"
    words = WITHOUT_A_VALUE.get(kind, WORDS[kind]) if value is None else WORDS[kind]
    return words.format(value=value, items=items)

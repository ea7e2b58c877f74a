"""The assignment that a teacher's model answer describes."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from minekit.classroom.checks import checks_of, structure, wording
from minekit.classroom.checks.counting import counted
from minekit.classroom.checks.marker import Marker
from minekit.classroom.checks.set_up import mines_place, roles
from minekit.classroom.languages.building import Setting
from minekit.classroom.languages.submission import Build
from minekit.classroom.player.learning import learn
from minekit.classroom.player.setting_up import begin
from minekit.classroom.player.starting import learnt_subject
from minekit.classroom.player.subject import Subject
from minekit.classroom.reading.offers import range_in
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import ABSENT, FAIL, PASS, Undetermined, Verdict
from minekit.classroom.rules.assignment import Assignment
from minekit.classroom.rules.game import Span
from minekit.classroom.rules.terms import Rule

NOT_FOUND = "Not found in the model answer, so it is ours."
ANY_WORDS = "The model answer has no one message here, so any words will do."
# What an assignment may well do without, though ours asks for it
OPTIONAL = {Rule.SIZE_PROMPT.value, Rule.MINES_PROMPT.value, *structure.READINGS}


@dataclass
class Description:
    assignment: Assignment
    comments: dict[str, str] = field(default_factory=dict)  # by key, such as "messages.won"
    faults: list[Verdict] = field(default_factory=list)  # of the model answer itself


def described(build: Build, setting: Setting, told: Told) -> Description:
    """It is then marked by its own description. Raises Failed or Undetermined."""

    def marked(assignment: Assignment) -> Marker:
        subject = learnt_subject(build, replace(setting, assignment=assignment), told)
        learn(subject)
        return Marker(subject)

    ours = setting.assignment
    # With no words of ours, it is played by experiment, and no size of ours is held against it.
    blank = replace(ours, messages=dict.fromkeys(ours.messages, ""), is_set=False)
    subject = learnt_subject(build, replace(setting, assignment=blank), told)
    found = Description(replace(ours, spans=_spans(subject)))
    first = marked(replace(blank, spans=found.assignment.spans))
    _take_its_words(found, first)
    _take(found, "classes", structure.names_in(build))
    second = marked(found.assignment)
    unsteady = dict.fromkeys(wording.wrong_messages(second.subject, second.record), "")
    _take(found, "messages", found.assignment.messages | unsteady)
    _leave_out_what_it_lacks(found, build, marked(replace(found.assignment, is_set=True)))
    return found


def _spans(subject: Subject) -> dict[str, Span]:
    """A range, where it asks for the number and says what it takes."""
    rows, columns = learn(subject).drawing.size
    mines = max(len(dealt.mines) for dealt in counted(subject))
    spans = {"rows": (rows, rows), "columns": (columns, columns), "mines": (mines, mines)}
    if subject.assignment.fixes("rows"):
        return spans
    places = {"mines": mines_place(subject)}
    places["rows"] = next((role.place for role in roles(subject) if role.sets_the_size), None)
    places["columns"] = places["rows"]
    for name, place in places.items():
        if place is not None:
            prompt = begin(subject, learn(subject).set_up[:place], 0).text
            spans[name] = range_in(prompt) or subject.assignment.spans[name]
    return spans


def _take_its_words(found: Description, marker: Marker) -> None:
    subject, record = marker.subject, marker.record
    messages: dict[str, str] = {}
    for each in wording.occasions_of(subject, record):
        if each.name in found.assignment.messages and not messages.get(each.name):
            messages[each.name] = _with_braces(subject, each.name, each.counterpart)
    dialect, cues = learn(subject), subject.rules.cues(found.assignment.messages)
    forms = {line.form.replace("{b}", "{a}") for line in dialect.first + dialect.open}
    if not forms <= {cue.form.replace("{b}", "{a}") for cue in cues}:  # no prompt of ours fits
        messages |= {cue.name: "" for cue in cues}
    _take(found, "messages", messages)
    symbols = {}
    with suppress(Undetermined):
        symbols = dict(wording.symbols_of(subject, record))
    _take(found, "symbols", symbols)


def _with_braces(subject: Subject, name: str, text: str) -> str:
    """A number that changes from one move to the next cannot be required."""
    if name == "mine":
        for field_name, number in wording.typed_numbers(subject).items():
            text = re.sub(rf"(?<!\d){number}(?!\d)", field_name, text, count=1)
    return re.sub(r"\d+", "{number}", text) if name in ("won", "lost", "thanks") else text


def _take(found: Description, table: str, values: dict[str, str]) -> None:
    ours = getattr(found.assignment, table)
    for name in ours:
        if name not in values:
            found.comments[f"{table}.{name}"] = NOT_FOUND
        elif table == "messages" and not values[name]:
            found.comments[f"{table}.{name}"] = ANY_WORDS
    own = {name: values.get(name, text) for name, text in ours.items()}
    found.assignment = replace(found.assignment, **{table: own})  # type: ignore[arg-type]


def _leave_out_what_it_lacks(found: Description, build: Build, marker: Marker) -> None:
    """A fault in what it does have is for the teacher to mend."""
    checks = {check.id: check for check in checks_of(found.assignment)}
    verdicts = marker.verdicts(checks) + structure.verdicts(build, found.assignment, checks)
    lacks = OPTIONAL | {rule.value for rule in marker.record.lacks}
    lacks |= set() if learn(marker.subject).hint else {Rule.HINT.value}
    lacks |= {Rule.QUIT.value} if Rule.REPLAY.value in lacks else set()
    left_out = []
    for verdict in verdicts:
        is_advice = not checks[verdict.id].points
        if (verdict.status != PASS and verdict.id in lacks) or (
            verdict.status in (FAIL, ABSENT) and is_advice
        ):
            left_out.append(verdict.id)
        elif verdict.status != PASS and not is_advice:
            found.faults.append(verdict)
    found.assignment = replace(found.assignment, leave_out=tuple(left_out))
    if left_out:
        found.comments["leave_out"] = "The model answer does without these."

"""The assignment that a teacher's model answer describes."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from minekit.classroom.checks import checks_of, structure, wording
from minekit.classroom.dialect.learning import learn
from minekit.classroom.dialect.setting_up import begin
from minekit.classroom.dialect.starting import learnt_subject
from minekit.classroom.dialect.subject import Subject
from minekit.classroom.languages.building import Setting
from minekit.classroom.languages.submission import Build
from minekit.classroom.marker import mark
from minekit.classroom.observations import Lacks
from minekit.classroom.playing import occasions
from minekit.classroom.playing.numbers import mines_place, size_places
from minekit.classroom.playing.player import Player
from minekit.classroom.playing.trust import numbers_of_mines
from minekit.classroom.reading.offers import range_in
from minekit.classroom.results.result import Told
from minekit.classroom.results.verdicts import FAIL, PASS, Failed, Undetermined, Verdict
from minekit.classroom.rules.assignment import Assignment
from minekit.classroom.rules.game import Span
from minekit.classroom.rules.ways import WAYS

NOT_FOUND = "Not found in the model answer, so it is ours."
ANY_WORDS = "The model answer has no one message here, so any words will do."
# What an assignment may well do without, though ours asks for it
OPTIONAL = {"size-prompt", "mines-prompt"}


@dataclass
class Description:
    assignment: Assignment
    comments: dict[str, str] = field(default_factory=dict)  # by key, such as "messages.won"
    faults: list[Verdict] = field(default_factory=list)  # of the model answer itself


def described(build: Build, setting: Setting, told: Told) -> Description:
    """It is then marked by its own description. Raises Failed or Undetermined."""

    def player_for(assignment: Assignment) -> Player:
        subject = learnt_subject(build, replace(setting, assignment=assignment), told)
        learn(subject)
        return Player(build, assignment, subject)

    ours = setting.assignment
    # With no words of ours, it is played by experiment, and no size of ours is held against it.
    blank = replace(ours, messages=dict.fromkeys(ours.messages, ""), is_set=False)
    found = Description(replace(ours, spans=_spans(player_for(blank).subject)))
    first = player_for(replace(blank, spans=found.assignment.spans))
    _take_its_words(found, first)
    _take_its_win(found, first)
    _take(found, "classes", structure.names_in(build))
    _take(found, "messages", found.assignment.messages | _unsteady(player_for(found.assignment)))
    _leave_out_what_it_lacks(found, player_for(found.assignment))
    return found


def _spans(subject: Subject) -> dict[str, Span]:
    """Give a range, where it asks for the number and says what it takes."""
    rows, columns = learn(subject).drawing.size
    mines = max(numbers_of_mines(subject))
    spans = {"rows": (rows, rows), "columns": (columns, columns), "mines": (mines, mines)}
    if subject.assignment.fixes("rows"):
        return spans
    places = {"mines": mines_place(subject)}
    places["rows"] = next(iter(size_places(subject)), None)
    places["columns"] = places["rows"]
    for name, place in places.items():
        if place is not None:
            prompt = begin(subject, learn(subject).set_up[:place], 0).text
            spans[name] = range_in(prompt) or subject.assignment.spans[name]
    return spans


def _said(player: Player) -> dict[str, list[str]]:
    """Give the lines that play the part of each message, as far as the program can be played."""
    said: dict[str, list[str]] = {}
    for find in occasions.FINDERS:
        with suppress(Failed, Undetermined):
            for each in find(player):
                said[each.name] = [each.line]
    with suppress(Failed, Undetermined):
        said["invalid"] = [occasions.complaint_in(each) for each in occasions.refusals(player)]
    return {name: lines for name, lines in said.items() if lines}


def _take_its_words(found: Description, player: Player) -> None:
    """A message that it words in several ways is left free."""
    messages = {}
    for name, lines in _said(player).items():
        if name in found.assignment.messages:
            messages[name] = _with_braces(player, name, lines[0]) if len(set(lines)) == 1 else ""
    dialect, cues = player.dialect, player.rules.cues(found.assignment.messages)
    forms = {line.form.replace("{b}", "{a}") for line in dialect.first + dialect.open}
    if not forms <= {cue.form.replace("{b}", "{a}") for cue in cues}:  # no prompt of ours fits
        messages |= {cue.name: "" for cue in cues}
    _take(found, "messages", messages)
    symbols = {}
    with suppress(Failed, Undetermined):
        symbols = {name: own for name, own, _ in occasions.symbols(player)}
    _take(found, "symbols", symbols)


def _with_braces(player: Player, name: str, text: str) -> str:
    """A number that changes from one move to the next cannot be required."""
    if name == "mine":
        for field_name, number in occasions.typed_numbers(player).items():
            text = re.sub(rf"(?<!\d){number}(?!\d)", field_name, text, count=1)
    return re.sub(r"\d+", "{number}", text) if name in ("won", "lost", "thanks") else text


def _take_its_win(found: Description, player: Player) -> None:
    with suppress(Failed, Undetermined):
        keys = [key for key, ways in WAYS.items() if player.habits.way in ways]
        if keys and found.assignment.win not in keys:
            found.assignment = replace(found.assignment, win=keys[0])


def _unsteady(player: Player) -> dict[str, str]:
    """Give the messages that it does not say again when they are required, with no words."""
    said, required = _said(player), wording.required(player)
    names = required.keys() & said.keys()
    return {name: "" for name in names if not wording.is_in(required[name], said[name][0])}


def _take(found: Description, table: str, values: dict[str, str]) -> None:
    ours = getattr(found.assignment, table)
    for name in ours:
        if name not in values:
            found.comments[f"{table}.{name}"] = NOT_FOUND
        elif table == "messages" and not values[name]:
            found.comments[f"{table}.{name}"] = ANY_WORDS
    own = {name: values.get(name, text) for name, text in ours.items()}
    found.assignment = replace(found.assignment, **{table: own})  # type: ignore[arg-type]


def _leave_out_what_it_lacks(found: Description, player: Player) -> None:
    """A fault in what it does have is for the teacher to mend."""
    checks = checks_of(found.assignment)
    player, verdicts, observations = mark(player, checks)
    lacks = OPTIONAL | {check.id for check in checks if not check.plays}
    lacks |= set() if player.dialect.hint else {"hint"}
    left_out = []
    for check, verdict in zip(checks, verdicts.values(), strict=True):
        is_lacking = check.id in lacks or verdict.evidence.blocked_by in left_out
        if verdict.status == FAIL and not is_lacking:
            is_lacking = not check.points or Lacks in map(type, observations[check.id])
        if verdict.status != PASS and is_lacking:
            left_out.append(check.id)
        elif verdict.status != PASS and check.points:
            found.faults.append(verdict)
    found.assignment = replace(found.assignment, leave_out=tuple(left_out))
    if left_out:
        found.comments["leave_out"] = "The model answer does without these."

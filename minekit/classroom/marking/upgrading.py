"""Taking over a folder that an earlier release wrote."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from minekit.classroom.marking.kept import KeptClass, kept_book, read_class
from minekit.classroom.reports.written import Written
from minekit.classroom.results.changes import Changes
from minekit.classroom.results.decision import Decision, Kind, is_points
from minekit.classroom.results.files import Roster
from minekit.classroom.results.folder import DECISIONS, EARLIER, LEDGER, Folder
from minekit.classroom.results.ledger import Entry, Ledger
from minekit.classroom.results.result import HandIn, Inputs, Told
from minekit.classroom.results.verdicts import FAIL, PASS
from minekit.formats import storage
from minekit.formats.storage import Damaged, require
from minekit.formats.text_file import UNREADABLE, FileError, as_text

EMPTY: dict[str, Any] = {"name": "", "marks": {}, "adjust": 0, "comment": "", "same_as": ""}
EMPTY |= {"row": "", "told": {}, "work": ""}


def upgrade(folder: Folder) -> None:
    """Turn decisions.json into a ledger. Raises FileError, and then changes nothing."""
    with folder.editing():
        roster, file = folder.roster(), folder.path / DECISIONS
        if roster.version == 1:
            students = _read_decisions(file) if file.exists() else {}
            _recode_the_export(folder)
            with folder.changing() as changes:
                if students and not (folder.path / LEDGER).exists():
                    folder.keep_ledger(changes, _entries(read_class(folder), students, _when(file)))
                _put_away(changes, DECISIONS)
                folder.keep_roster(changes, _new_roster(folder, roster))
        elif file.exists():
            remedy = f"move it away, as {LEDGER} is the truth"
            raise FileError(str(file), f"it is no longer read; {remedy}")


def put_away_reports(folder: Folder, changes: Changes) -> None:
    """A folder with no list of its class has nothing to make its reports from again."""
    for name in Written(folder, changes).names():
        _put_away(changes, name)


def _put_away(changes: Changes, name: str) -> None:
    if changes.is_free(changes.top / EARLIER / name):
        changes.move_out(changes.top / name, changes.top / EARLIER / name)


def _when(file: Path) -> str:
    return datetime.fromtimestamp(file.stat().st_mtime).astimezone().isoformat(timespec="seconds")


def _recode_the_export(folder: Folder) -> None:
    """Release 1 read any file that is not Unicode as Windows' Western code page."""
    export = folder.export()
    if export and UNREADABLE in as_text(export):
        with folder.changing() as changes:
            folder.keep_export(changes, export.decode("cp1252", "replace").encode("utf-8-sig"))
        folder.notify("your gradebook was not saved as UTF-8; if a name looks wrong, give it again")


def _new_roster(folder: Folder, roster: Roster) -> Roster:
    """Those named by a path had the way to it from the folder as their key, which they keep."""
    hand_ins: list[HandIn] = []
    for old in roster.hand_ins:
        is_a_path = not old.student and "--command" not in old.address
        origin = Path(os.path.normpath(folder.path.resolve() / old.key)).as_posix()
        hand_ins.append(replace(old, origin=origin) if is_a_path else old)
    first = hand_ins[0].inputs if hand_ins else Inputs(seed=roster.seed)
    book = kept_book(folder, roster)
    roster = replace(roster, seed=first.seed, arguments=first.arguments)
    return replace(roster, hand_ins=hand_ins, column=book.title if book else None)


def _entries(kept: KeptClass, students: dict[str, dict[str, Any]], when: str) -> list[Entry]:
    partners = [Decision(key, "", Kind.SAME_AS, old["same_as"]) for key, old in students.items()]
    with_partners = replace(kept, ledger=Ledger([Entry(1, when, "", tuple(partners))]))
    entries: list[Entry] = []
    for key, old in students.items():
        if decisions := tuple(_decisions(with_partners, key, old)):
            entries.append(Entry(len(entries) + 1, when, old["name"] or key, decisions))
    return entries


def _decisions(kept: KeptClass, key: str, old: dict[str, Any]) -> Iterator[Decision]:
    """It named the student's own work, even if a partner's was graded, and none for an absence."""
    grade, items = kept.overview.people.get(key), kept.roster.scheme.items
    is_for_an_absence = not old["work"] and all(old["marks"].get(item.id) == FAIL for item in items)
    work = old["work"]
    if grade and work in ("", grade.hand_in.inputs.work) and not is_for_an_absence:
        work = grade.work
    for kind in (Kind.SAME_AS, Kind.ADJUST, Kind.COMMENT):
        if value := old[kind.name.lower()]:
            yield Decision(key, work, kind, value)
    for option, text in old["told"].items():
        yield Decision(key, work, Kind.TOLD, text, (option,))
    if old["row"] == "leave":
        yield Decision(key, work, Kind.LEAVE, True)
    elif old["row"] == "replace":
        yield Decision(key, work, Kind.REPLACE, grade.seat.mark if grade else "")
    by_hand = [item.id for item in items if item.is_by_hand and not is_for_an_absence]
    alike: dict[tuple[Kind, Any], list[str]] = {}
    for name, ruling in old["marks"].items():
        kind = Kind.LASTING if name in by_hand else Kind.VERDICT
        alike.setdefault((kind, ruling), []).append(name)
    for said, names in alike.items():
        yield Decision(key, work, *said, tuple(names))


def _read_decisions(file: Path) -> dict[str, dict[str, Any]]:
    """A person may have edited it, so every field is checked."""
    try:
        fields = storage.read_json(str(file), "minekit decisions", 1)
        students = storage.field(fields, "students", dict)
        json.loads(file.read_bytes(), object_pairs_hook=_refuse_repeats)
        return {key: _checked(storage.field(students, key, dict)) for key in students}
    except Damaged as cause:
        raise FileError(str(file), f"{cause}; nothing was changed") from None


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    for name, times in Counter(name for name, _ in pairs).items():
        if times > 1:
            raise Damaged(f"'{name}' is in it twice, so one would be lost; join the two")


def _checked(given: dict[str, Any]) -> dict[str, Any]:
    for name in given.keys() - EMPTY.keys():
        raise Damaged(f"'{name}' is none of {', '.join(EMPTY)}")
    fields = EMPTY | given
    for name in ("comment", "same_as", "name", "work"):
        storage.field(fields, name, str)
    require(fields["row"] in ("", "replace", "leave"), "row")
    require(is_points(fields["adjust"]), "adjust")
    for name, ruling in storage.field(fields, "marks", dict).items():
        require(ruling in (PASS, FAIL) or is_points(ruling, lowest=0), name)
    for name, text in storage.field(fields, "told", dict).items():
        require(name in Told._fields and isinstance(text, str), name)
    return fields

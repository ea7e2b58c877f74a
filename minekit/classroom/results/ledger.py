"""All that the teacher has decided, in order. Entries are only ever added."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from minekit.classroom.results.decision import (
    RULINGS,
    Decision,
    Kind,
    Ruling,
    Standing,
    standing_of,
)


class Entry(NamedTuple):
    """What was decided at one stroke, and is taken back at one stroke."""

    number: int  # from 1
    when: str
    about: str  # a student's name, or the class
    decisions: tuple[Decision, ...] = ()
    for_the_class: dict[str, Ruling] | None = None  # as the teacher said it
    takes_back: int | None = None  # the number of an earlier entry


class Ledger:
    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self.entries = list(entries)
        self.taken_back: dict[int, int] = {}  # an entry's number, and that of the one that did it
        for entry in reversed(self.entries):
            if entry.takes_back and entry.number not in self.taken_back:
                self.taken_back[entry.takes_back] = entry.number
        self.standing = [each for each in self.entries if each.number not in self.taken_back]
        # Each of these is by a student's key.
        self._histories: dict[str, dict[int, Entry]] = defaultdict(dict)
        self._comments: dict[str, set[str]] = defaultdict(set)
        self._decisions: dict[str, list[Decision]] = defaultdict(list)
        self._last_own: dict[str, Entry] = {}
        self._is_from_the_class: dict[str, dict[str, bool]] = defaultdict(dict)  # by item
        for entry in self.entries:
            for decision in self.first_of(entry).decisions:
                self._take_in(entry, decision)

    def _take_in(self, entry: Entry, decision: Decision) -> None:
        student = decision.student
        self._histories[student][entry.number] = entry
        if decision.kind is Kind.COMMENT:
            self._comments[student].add(decision.value)
        if entry.takes_back or entry.number in self.taken_back:
            return
        self._decisions[student].append(decision)
        if not entry.for_the_class:
            self._last_own[student] = entry
        if decision.kind in RULINGS and not decision.is_the_class:
            is_so = bool(entry.for_the_class) and decision.value is not None
            self._is_from_the_class[student] |= dict.fromkeys(decision.items, is_so)

    def new_entry(
        self,
        about: str,
        decisions: Sequence[Decision] = (),
        for_the_class: dict[str, Ruling] | None = None,
        takes_back: int | None = None,
    ) -> Entry:
        when = datetime.now().astimezone().isoformat(timespec="seconds")
        number = len(self.entries) + 1
        return Entry(number, when, about, tuple(decisions), for_the_class, takes_back)

    def with_entry(self, entry: Entry) -> "Ledger":
        return Ledger([*self.entries, entry])

    def first_of(self, entry: Entry) -> Entry:
        """Give the entry itself or, if it only takes another back, the one that began it."""
        while entry.takes_back:
            entry = self.entries[entry.takes_back - 1]
        return entry

    def students(self) -> list[str]:
        return list(self._decisions)

    def decisions_on(self, student: str) -> list[Decision]:
        """Give those that have not been taken back."""
        return self._decisions.get(student, [])

    def standing_of(self, student: str, work: str = "") -> Standing:
        """Give what their decisions come to. Those that outlast new work need no `work`."""
        return standing_of(self.decisions_on(student), work)

    def ruled_for_the_class(self, student: str) -> list[str]:
        """Give the items on which their own ruling came from an entry about the class.

        Version 1 made no other difference between the two, so a new decision must take these away.
        """
        return [item for item, is_so in self._is_from_the_class[student].items() if is_so]

    def last_about(self, student: str) -> Entry | None:
        """Give the last entry that stands, and that is about this student alone."""
        return self._last_own.get(student)

    def history_of(self, student: str) -> list[Entry]:
        """Give every entry that touches them, taken back or not."""
        return list(self._histories[student].values())

    def comments_on(self, student: str) -> set[str]:
        """Give every one that they were ever given."""
        return self._comments[student]

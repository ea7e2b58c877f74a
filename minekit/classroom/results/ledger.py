"""All that the teacher has decided, in order. Entries are only ever added."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from minekit.classroom.results.decision import RULINGS, Decision, Kind, Ruling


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
        self._decisions: dict[str, list[Decision]] = defaultdict(list)
        self._last_own: dict[str, Entry] = {}
        self._touching: dict[str, set[int]] = defaultdict(set)
        for entry in self.entries:
            for decision in self.first_of(entry).decisions:
                self._touching[decision.student].add(entry.number)
        for entry in self.standing:
            for decision in entry.decisions:
                self._decisions[decision.student].append(decision)
                if not entry.for_the_class:
                    self._last_own[decision.student] = entry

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

    def ruled_for_the_class(self, student: str) -> list[str]:
        """Give the items on which their own ruling came from an entry about the class.

        Version 1 made no other difference between the two, so a new decision must take these away.
        """
        last = self._last_rulings[student]
        return [
            item
            for item, (entry, each) in last.items()
            if entry.for_the_class and each.value is not None
        ]

    @cached_property
    def _last_rulings(self) -> dict[str, dict[str, tuple[Entry, Decision]]]:
        """Give each student's last own ruling on each item, with its entry."""
        last: dict[str, dict[str, tuple[Entry, Decision]]] = defaultdict(dict)
        for entry in self.standing:
            for each in entry.decisions:
                if each.kind in RULINGS and not each.is_the_class:
                    last[each.student] |= dict.fromkeys(each.items, (entry, each))
        return last

    def last_about(self, student: str) -> Entry | None:
        """Give the last entry that stands, and that is about this student alone."""
        return self._last_own.get(student)

    def history_of(self, student: str) -> list[Entry]:
        """Give every entry that touches them, taken back or not."""
        return [entry for entry in self.entries if entry.number in self._touching[student]]

    def comments_on(self, student: str) -> set[str]:
        """Give every one that they were ever given."""
        entries = [self.entries[number - 1] for number in self._touching[student]]
        decisions = [
            each for entry in entries if not entry.for_the_class for each in entry.decisions
        ]
        return {each.value for each in decisions if each.kind is Kind.COMMENT}

"""The folder of --output. A list of checksums tells our files in it from the teacher's."""

import csv
import hashlib
import io
import json
import re
from contextlib import suppress
from pathlib import Path

from minekit.classroom.reports.formats import as_feedback, as_text_cell
from minekit.classroom.reports.page import as_html
from minekit.classroom.verdicts import UNKNOWN, Marks
from minekit.messages import UsageError

WRITTEN = ".minekit-written.json"
GRADEBOOK = "gradebook.csv"
DEVICES = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")  # which Windows keeps for itself


class Folder:
    """It refuses before any marking is done, so that none is wasted."""

    def __init__(self, path: str, names: list[str], has_gradebook: bool, overwrite: bool) -> None:
        self.path, self._feedback, self._overwrite = Path(path), _file_names(names), overwrite
        self._names = ["marks.csv", "report.html", *self._feedback, *[GRADEBOOK] * has_gradebook]
        self._written: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            self._written = dict(json.loads((self.path / WRITTEN).read_bytes()))
        try:
            (self.path / "feedback").mkdir(parents=True, exist_ok=True)
            self._refuse_to_overwrite()
        except OSError as error:
            raise UsageError(f"--output {path}: {error.strerror}") from None

    def write(self, everyone: list[Marks], notes: list[str], gradebook: bytes | None) -> None:
        self._refuse_to_overwrite()
        contents = [
            _as_sheet(everyone).encode("utf-8-sig"),  # Excel needs the mark to read UTF-8
            as_html(everyone, notes).encode(),
            *(as_feedback(marks).encode() for marks in everyone),
            *([] if gradebook is None else [gradebook]),
        ]
        files = dict(zip(self._names, contents, strict=True))
        for stale in (self.path / "feedback").iterdir():
            if f"feedback/{stale.name}" not in files and self._is_ours(f"feedback/{stale.name}"):
                stale.unlink()
        try:
            for name, data in files.items():
                (self.path / name).unlink(missing_ok=True)  # it may be a link
                (self.path / name).write_bytes(data)
                self._written[name] = hashlib.sha256(data).hexdigest()
        except OSError as error:
            raise UsageError(f"{error.filename}: {error.strerror}") from None
        finally:
            (self.path / WRITTEN).write_text(json.dumps(self._written, indent=1))

    def _refuse_to_overwrite(self) -> None:
        for name in [] if self._overwrite else self._names:
            if (self.path / name).exists() and not self._is_ours(name):
                raise UsageError(
                    f"{self.path / name} is yours, or has been changed: move it, choose another "
                    "--output, or give --overwrite"
                )

    def _is_ours(self, name: str) -> bool:
        file = self.path / name
        return file.is_file() and hashlib.sha256(
            file.read_bytes()
        ).hexdigest() == self._written.get(name)


def _file_names(names: list[str]) -> list[str]:
    """Safe on any system, and different even where case is ignored."""
    taken: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"\W+", "-", name).strip("-")[-60:].strip("-") or "student"
        stem += "-" * bool(DEVICES.fullmatch(stem))
        free = next(
            s
            for n in range(1, len(names) + 2)
            if (s := stem + f"-{n}" * (n > 1)).casefold() not in taken
        )
        taken[free.casefold()] = f"feedback/{free}.txt"
    return list(taken.values())


def _as_sheet(everyone: list[Marks]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    ids = [verdict.id for verdict in everyone[0].verdicts]
    writer.writerow(["student", "id", "late", "score", "max_score", "unknown", *ids, "notes"])
    for marks in everyone:
        name, number, late = marks.student or (marks.name, "", None)
        counts = [f"{marks.score:g}", f"{marks.max_score:g}", marks.count(UNKNOWN)]
        statuses = [verdict.status for verdict in marks.verdicts]
        notes = as_text_cell("; ".join(marks.notes)[:30_000])  # a cell of Excel's holds little more
        writer.writerow(
            [as_text_cell(name), number, "late" * bool(late), *counts, *statuses, notes]
        )
    return text.getvalue()

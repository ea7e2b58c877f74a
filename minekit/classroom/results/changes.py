"""The one way to change a marked folder: all of a command's changes, or none of them.

New files are first written into a draft, which nothing reads. A full disk or a refusal at that
stage leaves the folder as it was. Then a list of moves is written, and the moves are made. If the
command is killed among them, the next command finds the list and makes the rest.
"""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from minekit.formats.storage import PRIVATE, json_bytes, read_json, write_whole

DRAFT, MOVES = ".minekit-draft", "moves.json"
KIND, VERSION = "minekit moves", 1

Move = tuple[Path, Path]


class Changes:
    """Use it while the folder is held for editing."""

    def __init__(self, top: Path) -> None:
        self.top, self._draft = top, top / DRAFT
        self._out: dict[Path, Path] = {}  # where each file that is taken away goes
        self._in: list[Move] = []
        self.notes: list[str] = []  # for the teacher, once the changes are made

    def write(self, place: Path, data: bytes, is_lasting: bool = True) -> None:
        """A file that can be made again is not `is_lasting`, and need not wait for the disk."""
        new = self._new_place()
        write_whole(str(new), data, PRIVATE, is_lasting)
        self.move_in(new, place)

    def copy(self, place: Path, files: Mapping[Path, Path]) -> None:
        """Make a folder there. `files` maps each place inside it to the original."""
        new = self._new_place()
        new.mkdir(0o700)
        for inside, original in files.items():
            _make_private((new / inside).parent)
            shutil.copyfile(original, new / inside)
            (new / inside).chmod(PRIVATE)
        self.move_in(new, place)

    def move_in(self, new: Path, place: Path) -> None:
        self._in.append((new, place))

    def delete(self, place: Path) -> None:
        self.move_out(place, self._new_place())

    def move_out(self, place: Path, to: Path) -> None:
        """What is not there, or is taken away already, is passed over."""
        if place.exists():
            self._out.setdefault(place, to)

    def is_free(self, place: Path) -> bool:
        """Tell whether nothing will be there once the changes are made."""
        return place in self._out or not (place.exists() or place in self._out.values())

    def make(self) -> None:
        """Raises OSError. A file that another program holds open stops it with nothing changed."""
        if not (self._out or self._in):
            return
        moves = {"out": self._names(list(self._out.items())), "in": self._names(self._in)}
        self._draft.mkdir(0o700, exist_ok=True)
        write_whole(str(self._draft / MOVES), json_bytes(KIND, VERSION, moves), PRIVATE)
        try:
            for place, to in self._out.items():
                _move(place, to)
        except OSError:
            for place, to in self._out.items():
                _move(to, place)
            (self._draft / MOVES).unlink()
            raise
        finish_changes(self.top)

    def discard(self) -> None:
        """Clear the draft away, unless its moves have begun."""
        if not (self._draft / MOVES).exists():
            finish_changes(self.top)

    def what_went_wrong(self, error: OSError) -> tuple[str, str]:
        """Give the file to name, and the cause with its outcome."""
        place = Path(error.filename or self.top)
        has_begun = (self._draft / MOVES).exists()
        outcome = "the next command finishes this one" if has_begun else "nothing was changed"
        return str(self.top if DRAFT in place.parts else place), f"{error.strerror}; {outcome}"

    def _new_place(self) -> Path:
        self._draft.mkdir(0o700, exist_ok=True)
        return self._draft / str(len(self._out) + len(self._in))

    def _names(self, moves: list[Move]) -> list[list[str]]:
        return [[place.relative_to(self.top).as_posix() for place in move] for move in moves]


def finish_changes(top: Path) -> None:
    """Make the moves that are listed and not yet made, and clear the draft away."""
    listed = top / DRAFT / MOVES
    if listed.exists():
        moves = read_json(str(listed), KIND, VERSION)
        for place, to in moves["out"]:
            if not (top / to).exists():
                _move(top / place, top / to)
        for new, place in moves["in"]:
            _move(top / new, top / place)
        listed.unlink()
    shutil.rmtree(top / DRAFT, ignore_errors=True)


def _move(source: Path, target: Path) -> None:
    if not source.exists():
        return
    _make_private(target.parent)
    if target.is_symlink():  # the teacher may keep the ledger on another drive
        write_whole(str(target), source.read_bytes())
    else:
        os.replace(source, target)


def _make_private(folder: Path) -> None:
    """Make it and those above it, to which mkdir(parents=True) would not give the mode."""
    if not folder.exists():
        _make_private(folder.parent)
        folder.mkdir(0o700)

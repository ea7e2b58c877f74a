"""Unpacking strangers' archives, within limits and never outside their folder."""

import os
import re
import shutil
import stat
import zipfile
from contextlib import suppress
from errno import EISDIR, ENAMETOOLONG, ENOTDIR
from pathlib import Path
from typing import NamedTuple

from minekit.classroom.languages.sources import DEEPEST_FOLDER, is_never_used, is_ours, walk
from minekit.formats.storage import stop_if_the_disk_is_full

DEEPEST = 4  # archives inside archives
UTF8_NAME = 0x800
DAMAGE = Exception  # each kind of compression has errors of its own, and new kinds come
CUT_OFF = "it is cut off, or not a zip file"
DAMAGED = "it is damaged, encrypted or cannot be written"
TOO_DEEP = f"it is over {DEEPEST_FOLDER} folders deep"


class Allowance(NamedTuple):
    megabytes: int
    files: int


A_CLASS, A_STUDENT = Allowance(5000, 200_000), Allowance(200, 10_000)


class Skipped(NamedTuple):
    name: str  # as its archive has it
    reason: str
    is_damage: bool = False  # to the archive, which might have held more

    def __str__(self) -> str:
        return f"{self.name} was skipped: {self.reason}"


class Unpacker:
    """All that it unpacks counts against one set of limits."""

    def __init__(self, limits: Allowance) -> None:
        self.limits, self.skipped = limits, list[Skipped]()
        self._bytes, self._files = 0, 0

    def unpack(self, archive: Path, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with zipfile.ZipFile(archive) as opened:
                entries = [entry for entry in opened.infolist() if _is_wanted(entry)]
                if excess := self._take(sum(entry.file_size for entry in entries), len(entries)):
                    self.skipped.append(Skipped(archive.name, excess, is_damage=True))
                    return
                for entry in entries:
                    if reason := _extract(opened, entry, folder):
                        self.skipped.append(Skipped(_name_of(entry), reason, reason == DAMAGED))
        except DAMAGE as error:
            stop_if_the_disk_is_full(error)
            self.skipped.append(Skipped(archive.name, CUT_OFF, is_damage=True))

    def unpack_inside(self, folder: Path, depth: int = 1) -> None:
        """Each archive in the folder becomes a folder of its name."""
        for archive in sorted(walk(folder, is_archive)):
            place = unused(archive.with_name(archive.stem))
            if depth > DEEPEST:
                self.skipped.append(Skipped(archive.name, f"it is inside {DEEPEST} others"))
            else:
                self.unpack(archive, place)
                self.unpack_inside(place, depth + 1)
            archive.unlink()

    def copy(self, source: Path, copy: Path) -> None:
        """Copy a file or a folder, as if it came out of an archive.

        A zip counts once it is unpacked.
        """
        try:
            if source.is_symlink():
                self.skipped.append(Skipped(source.name, "it is a link"))
            elif is_ours(source):
                return
            elif len(copy.parts) > 2 * DEEPEST_FOLDER:
                self.skipped.append(Skipped(source.name, TOO_DEEP))
            elif source.is_dir():
                copy.mkdir(parents=True, exist_ok=True)
                for inner in sorted(source.iterdir()):
                    if not (is_never_used(inner.name) and inner.is_dir()):
                        self.copy(inner, copy / inner.name)
            elif excess := self._take(0 if is_archive(source) else source.stat().st_size, 1):
                self.skipped.append(Skipped(source.name, excess))
            elif source.is_file():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, copy)
        except OSError as error:
            stop_if_the_disk_is_full(error)
            self.skipped.append(Skipped(source.name, error.strerror or "it cannot be read"))

    def _take(self, size: int, files: int) -> str | None:
        if self._bytes + size > self.limits.megabytes * 10**6:
            return f"it goes over the limit of {self.limits.megabytes} MB unpacked"
        if self._files + files > self.limits.files:
            return f"it goes over the limit of {self.limits.files} files"
        self._bytes, self._files = self._bytes + size, self._files + files
        return None


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def first_name_in(archive: Path) -> str:
    """A zip's list of contents comes last, but one that was cut off still starts with a name."""
    with archive.open("rb") as file:
        header = file.read(30)  # its bytes 26 and 27 are the name's length
        return file.read(int.from_bytes(header[26:28], "little")).decode(errors="replace")


def unused(path: Path) -> Path:
    while os.path.lexists(path):
        path = path.with_name(path.name + "_")
    return path


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 without saying so, and Windows' own once wrote backslashes."""
    name = entry.filename
    if not entry.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _is_wanted(entry: zipfile.ZipInfo) -> bool:
    *folders, _ = _name_of(entry).split("/")
    return not any(is_never_used(name) for name in folders if name not in (".", ".."))


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path) -> str | None:
    """Returns the reason if the entry is skipped."""
    name = _name_of(entry)
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if name.startswith("/") or ".." in parts or re.match(r"[A-Za-z]:", name):
        return "it would land outside its folder"
    if len(parts) > DEEPEST_FOLDER:
        return TOO_DEEP
    if stat.S_ISLNK(entry.external_attr >> 16):
        return "it is a link"
    if os.name == "nt":
        parts = [re.sub(r'[<>:"|?*\0-\x1f]|[. ]$', "_", part) for part in parts]
    place = folder.joinpath(*parts)
    try:
        if name.endswith("/"):
            place.mkdir(parents=True, exist_ok=True)
        else:
            place.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(entry) as packed, place.open("xb") as file:
                shutil.copyfileobj(packed, file)
    except FileExistsError:
        return "there is another of that name"
    except DAMAGE as error:
        stop_if_the_disk_is_full(error)
        with suppress(OSError):
            place.unlink()
        is_its_name = isinstance(error, OSError) and error.errno in (ENAMETOOLONG, ENOTDIR, EISDIR)
        return "no file can have that name here" if is_its_name else DAMAGED
    return None

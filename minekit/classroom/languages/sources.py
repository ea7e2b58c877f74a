"""Which of a submission's files are its program, and which it needs beside it to run."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from minekit.classroom.results.folder import OURS, ROSTER

MOST = 300
SUFFIXES = (".java", ".py", ".jar")
SKIPPED_FOLDERS = {"__MACOSX", "__pycache__", "venv", "node_modules", "site-packages"}
DATA_SUFFIXES = {".txt", ".csv", ".json", ".properties", ".ini", ".dat", ".cfg", ".toml", ".xml"}
MOST_DATA, LARGEST_DATA = 100, 1_000_000
MOST_KEPT, LARGEST_KEPT = 10_000, 200_000_000


def walk(folder: Path) -> Iterator[Path]:
    """Its files, without hidden ones and those of tools."""
    for place, folders, names in os.walk(folder):
        shown = (name for name in folders if name[0] != "." and name not in SKIPPED_FOLDERS)
        folders[:] = sorted(name for name in shown if not is_ours(Path(place, name)))
        files = (Path(place, name) for name in sorted(names) if name[0] != ".")
        yield from filter(Path.is_file, files)


def is_ours(folder: Path) -> bool:
    """The folder of --output may lie inside the one that is marked."""
    return os.path.exists(folder / OURS) or os.path.exists(folder / ROSTER)


def handed_in(root: Path) -> dict[Path, Path]:
    """A folder's files, or one file and what it needs, by their places."""
    if root.is_file():
        files = [root, *beside(root)] if root.suffix == ".java" else [root]
        return {Path(file.name): file for file in files} | needed_to_run(root, [root])
    files = [file for file in islice(walk(root), MOST_KEPT) if file.suffix != ".class"]
    kept = [f for f in files if os.access(f, os.R_OK) and f.stat().st_size <= LARGEST_KEPT]
    return {file.relative_to(root): file for file in kept}


def of(path: Path) -> list[Path]:
    """The files of one language, nearest the top first. The nearest decides the language."""
    found = [file for file in ([path] if path.is_file() else walk(path)) if file.suffix in SUFFIXES]
    found.sort(key=lambda file: (file.suffix == ".jar", len(file.parts), file.suffix, file))
    return [file for file in found if file.suffix == found[0].suffix]


def beside(source: Path) -> list[Path]:
    others = sorted(source.parent.glob(f"*{source.suffix}"))
    return [file for file in others if file != source and file.name[0] != "."][:MOST]


def needed_to_run(path: Path, files: list[Path]) -> dict[Path, Path]:
    """Python's sources, and data files, by their places in the program's folder."""
    top = path if path.is_dir() else path.parent
    if files[0].suffix == ".py" and path.is_file():
        files = _imported_from(path)
    words = " ".join(map(text_of, files))
    data = [
        file
        for file in (islice(walk(top), 5000) if path.is_dir() else top.iterdir())
        if (file.name in words or (path.is_dir() and file.suffix in DATA_SUFFIXES))
        and file.suffix not in ("", ".class", *SUFFIXES)
        and file.is_file()
        and file.stat().st_size < LARGEST_DATA
    ]
    data.sort(key=lambda file: (file.name not in words, len(file.parts)))
    needed = [file for file in files if file.suffix == ".py"] + data[:MOST_DATA]
    return {file.relative_to(top): file for file in needed}


def _imported_from(main: Path) -> list[Path]:
    """The file, and the modules and packages beside it that it imports in turn."""
    files, followed = [main], {main.stem}
    for file in files:
        for name in sorted(imports(text_of(file)) - followed):
            followed.add(name)
            place = main.with_name(name)
            package = [f for f in islice(walk(place), 5000) if f.suffix == ".py"][:MOST]
            files += filter(Path.is_file, (place.with_suffix(".py"), *package))
    return files


def imports(code: str) -> set[str]:
    lines = re.findall(r"(?m)^[ \t]*(?:from +(\w+)|import +([\w., ]+))", code)
    return {name for line in lines for name in re.findall(r"(?:^|,) *(\w+)", "".join(line))}


def python_mains(files: list[Path]) -> list[Path]:
    """The files at the top that no other imports or, failing that, all of them."""
    top = [file for file in files if file.parent == files[0].parent]
    imported = imports("\n".join(text_of(f) for f in top if "test" not in f.stem.lower()))
    mains = [file for file in top if file.stem not in imported] or top
    return sorted(mains, key=lambda file: unlikeliness(file.stem))


def unlikeliness(name: str) -> tuple[bool, bool]:
    return "test" in name.lower(), not re.search("sweep|main", name.lower().rpartition(".")[2])


def text_of(file: Path) -> str:
    with file.open(encoding="utf-8-sig", errors="replace") as opened:
        return opened.read(200_000)

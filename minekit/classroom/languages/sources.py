"""Which of a submission's files are its program, and which it needs beside it to run."""

import ast
import json
import os
import re
import tokenize
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from minekit.classroom.results.folder import OURS, ROSTER

MOST = 300
LONGEST_SOURCE = 200_000
SUFFIXES = (".java", ".py", ".jar")
SKIPPED_FOLDERS = {"__MACOSX", "__pycache__", "venv", "node_modules", "site-packages"}
DATA_SUFFIXES = {".txt", ".csv", ".json", ".properties", ".ini", ".dat", ".cfg", ".toml", ".xml"}
MOST_DATA, LARGEST_DATA = 100, 1_000_000
DEEPEST_FOLDER = 40
MOST_KEPT, LARGEST_KEPT = 10_000, 200_000_000


def is_own_file(file: Path) -> bool:
    """A link may lead to a classmate's work, or to the teacher's."""
    return file.is_file() and not file.is_symlink()


def walk(folder: Path, wanted: Callable[[Path], bool] = is_own_file) -> Iterator[Path]:
    """Give its own files, without hidden ones and those of tools."""
    for place, folders, names in os.walk(folder):
        shown = (name for name in folders if not is_never_used(name))
        folders[:] = sorted(name for name in shown if not is_ours(Path(place, name)))
        if len(Path(place).parts) - len(folder.parts) >= DEEPEST_FOLDER:
            folders.clear()
        files = (Path(place, name) for name in sorted(names) if name[0] != ".")
        yield from filter(wanted, files)


def is_never_used(folder_name: str) -> bool:
    """Hidden folders and those of tools are not read or unpacked, and count against no limit."""
    return folder_name.startswith(".") or folder_name in SKIPPED_FOLDERS


def is_ours(folder: Path) -> bool:
    """The folder of --output may lie inside the one that is marked."""
    return os.path.exists(folder / OURS) or os.path.exists(folder / ROSTER)


def handed_in(folder: Path) -> dict[Path, Path]:
    """Give its files, by their places."""
    kept = {}
    for file in islice(walk(folder), MOST_KEPT):
        is_readable = os.access(file, os.R_OK) and file.stat().st_size <= LARGEST_KEPT
        if is_readable and file.suffix != ".class":
            kept[file.relative_to(folder)] = file
    return kept


def of(path: Path) -> list[Path]:
    """Give the files of one language, nearest the top first. The nearest decides the language."""
    found = [file for file in ([path] if path.is_file() else walk(path)) if file.suffix in SUFFIXES]
    found.sort(key=lambda file: (file.suffix == ".jar", len(file.parts), file.suffix, file))
    return [file for file in found if file.suffix == found[0].suffix]


def data_files(folder: Path, files: list[Path]) -> list[Path]:
    """Give those in a student's folder that these sources may read, the likeliest first."""
    words = " ".join(map(text_of, files))
    found = filter(is_data, islice(walk(folder), 5000))
    data = [file for file in found if file.name in words or file.suffix in DATA_SUFFIXES]
    data.sort(key=lambda file: (file.name not in words, len(file.parts)))
    return data[:MOST_DATA]


def is_data(file: Path) -> bool:
    return file.suffix not in ("", ".class", *SUFFIXES) and file.stat().st_size < LARGEST_DATA


def imports(code: str) -> set[str]:
    lines = re.findall(r"(?m)^[ \t]*(?:from +(\w+)|import +([\w., ]+))", code)
    return {name for line in lines for name in re.findall(r"(?:^|,) *(\w+)", "".join(line))}


def python_mains(files: list[Path]) -> list[Path]:
    """Give the files at the top that no other imports, and then the others that read input."""
    top = [file for file in files if file.parent == files[0].parent]
    top.sort(key=lambda file: unlikeliness(file.stem))
    imported = imports("\n".join(text_of(f) for f in top if "test" not in f.stem.lower()))
    mains = [file for file in top if file.stem not in imported] or top
    others = [file for file in top if re.search(r"__main__|\binput\b|\bstdin\b", text_of(file))]
    found = list(dict.fromkeys(mains + others))
    return [file for file in found if _does_something(text_of(file))] or found


def _does_something(code: str) -> bool:
    """A file that only defines things is no program, even if nothing imports it."""
    try:
        statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True  # running it will say what is wrong
    run = [each for each in statements if not isinstance(each, ast.FunctionDef | ast.ClassDef)]
    return any(isinstance(node, ast.Call) for node in ast.walk(ast.Module(run, [])))


def unlikeliness(name: str) -> tuple[bool, bool]:
    return "test" in name.lower(), not re.search("sweep|main", name.lower().rpartition(".")[2])


def text_of(file: Path, most: int = LONGEST_SOURCE) -> str:
    """Give its first characters, with Unix's line ends."""
    with file.open(encoding=encoding_of(file), errors="replace") as source:
        return source.read(most)


def encoding_of(file: Path) -> str:
    """Python's own rules say how Python is read. Any other file is read as `as_text` reads it."""
    if file.suffix == ".py":
        with suppress(SyntaxError, UnicodeError, LookupError), tokenize.open(file) as source:
            source.read(LONGEST_SOURCE)  # which raises if the encoding that it names is wrong
            return source.encoding
    with file.open("rb") as opened:
        return json.detect_encoding(opened.read(4))

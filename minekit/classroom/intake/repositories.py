"""Finding the Minesweeper in a folder that may hold other coursework, backups or other people's."""

import re
from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from minekit.classroom.running import sources
from minekit.classroom.running.java import MAIN, without_comments
from minekit.classroom.verdicts import Undetermined

MOST_SOURCES = 5000
IS_ABOUT_MINES = re.compile(
    r"(?:(?<![A-Za-z])[mb]|[MB])(?i:ine[sn]?|inas?|omb(?:s|as?|es?|en)?|ay[i\u0131]n\w*|ijnen)(?![a-z])"
    r"|(?i:sweeper|\u043c\u0438\u043d[\u0430\u044b])|\u96f7"
)
SET_ASIDE = re.compile(
    r"(?i)(?<![a-z])(backups?|bak|old|copy|drafts?|tests?|unused|build|target)(?![a-z])"
)


class Found(NamedTuple):
    folder: Path  # in which it runs
    files: tuple[Path, ...]
    main: Path


def find_minesweeper(root: Path) -> tuple[Found | None, bool]:
    """The program, if it has a main, and whether there were others. Raises if it is unclear."""
    files = [
        file
        for file in islice(sources.walk(root), 20 * MOST_SOURCES)
        if file.suffix in (".java", ".py")
    ]
    if len(files) > MOST_SOURCES:
        raise Undetermined(f"it has over {MOST_SOURCES} source files")
    texts = {file: sources.text_of(file) for file in files}
    programs = [
        found for group in _projects(root, texts).items() for found in _programs(*group, texts)
    ]
    games = [found for found in programs if _is_about_mines(found, texts)] or programs
    kept = [found for found in games if not _is_set_aside(found.main.relative_to(root))] or games
    if len(kept) > 1:
        names = ", ".join(found.main.relative_to(root).as_posix() for found in kept)
        raise Undetermined(
            f"it seems to hold several submissions or versions: {names}. Name the one to mark, or "
            "each one, as in FOLDER/*"
        )
    return (kept[0] if kept else None), len(programs) > 1


def _is_set_aside(place: Path) -> bool:
    return bool(SET_ASIDE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", place.as_posix())))


def _is_about_mines(found: Found, texts: dict[Path, str]) -> bool:
    return (
        sum(len(IS_ABOUT_MINES.findall(file.stem + " " + texts[file])) for file in found.files) > 2
    )


def _projects(root: Path, texts: dict[Path, str]) -> dict[tuple[Path, str], list[Path]]:
    """Sources by the folder from which their packages are counted, and by language."""
    projects = defaultdict(list)
    imported: dict[Path, set[str]] = defaultdict(set)
    for file, text in texts.items():
        imported[file.parent] |= sources.imports(text) if file.suffix == ".py" else set()
    for file, text in texts.items():
        top = file.parent
        if file.suffix == ".java":
            package = re.search(r"\bpackage\s+([\w.]+)\s*;", without_comments(text))
            for part in reversed(package[1].split(".") if package else []):
                top = top.parent if top.name == part and top != root else top
        else:
            inside = [folder for folder in file.parents if root in folder.parents]
            top = next((f.parent for f in reversed(inside) if f.name in imported[f.parent]), top)
        projects[top, file.suffix].append(file)
    return projects


def _programs(key: tuple[Path, str], files: list[Path], texts: dict[Path, str]) -> list[Found]:
    """Mains that share a file are one program."""
    top, suffix = key
    if suffix == ".java":
        code = {file: without_comments(texts[file]) for file in files}
        names = {file: set(re.findall(r"\w+", code[file])) for file in files}
        mains = [file for file in files if MAIN.search(code[file])]
    else:
        names = {file: sources.imports(texts[file]) for file in files}
        mains = sources.python_mains(sorted(files, key=lambda file: len(file.parts)))
    by_name = defaultdict(list)
    for file in files:
        by_name[
            file.stem if suffix == ".java" else file.relative_to(top).parts[0].removesuffix(".py")
        ].append(file)
    found: list[Found] = []
    for main in sorted(
        mains, key=lambda file: (_is_set_aside(Path(file.name)), sources.unlikeliness(file.stem))
    ):
        used = [main]
        for file in used:
            used += [
                f for name in names[file] & by_name.keys() for f in by_name[name] if f not in used
            ]
        shares = next((i for i, other in enumerate(found) if set(other.files) & set(used)), None)
        if shares is None:
            found.append(Found(top, tuple(sorted(used)), main))
        else:
            found[shares] = found[shares]._replace(
                files=tuple(sorted({*found[shares].files, *used}))
            )
    return [found[0]._replace(files=tuple(files))] if len(found) == 1 else found

"""Finding the Minesweeper in a folder that may hold other coursework, backups or other people's."""

import re
from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from minekit.classroom.intake.companions import reached
from minekit.classroom.languages import sources
from minekit.classroom.languages.java import MAIN, without_comments
from minekit.classroom.results.verdicts import Undetermined

MOST_SOURCES = 5000
IS_ABOUT_MINES = re.compile(
    r"(?:(?<![A-Za-z])[mb]|[MB])(?i:ine[sn]?|inas?|omb(?:s|as?|es?|en)?|ay[i\u0131]n\w*|ijnen)(?![a-z])"
    r"|(?i:sweeper|\u043c\u0438\u043d[\u0430\u044b])|\u96f7"
)
SET_ASIDE = re.compile(
    r"(?i)(?<![a-z])(backups?|bak|old|copy|drafts?|tests?|unused|build|target)(?![a-z])"
)
TOOLS_FOLDERS = {"test", "tests", "build", "target"}


class Candidate(NamedTuple):
    folder: Path  # in which it runs
    files: tuple[Path, ...]
    main: Path

    def place(self, root: Path) -> str:
        return self.main.relative_to(root).as_posix()


def find_minesweeper(root: Path, chosen: str | None = None) -> tuple[Candidate | None, bool]:
    """Give the program, if it has a main, and whether there were others.

    Raises if it is unclear.
    """
    listed = islice(sources.walk(root), 20 * MOST_SOURCES)
    files = [file for file in listed if file.suffix in (".java", ".py")]
    if len(files) > MOST_SOURCES:
        raise Undetermined(f"it has over {MOST_SOURCES} source files")
    texts = {file: sources.text_of(file) for file in files}
    programs = []
    for (top, _), project in _projects(root, texts).items():
        programs += _programs(top, project, texts)
    if chosen is not None:
        games = [found for found in programs if _is_at(found, root, chosen)]
        if not games:
            raise Undetermined(f"it has no program at {chosen}, only {_listed(programs, root)}")
    else:
        games = [found for found in programs if _is_about_mines(found, texts)] or programs
        games = [found for found in games if not _is_a_tools(found, root)] or games
    # A name such as "copy" or "final" says nothing sure, so it only orders copies of one program.
    if len({_essence(found, texts) for found in games}) > 1:
        raise Undetermined(
            f"it seems to hold several submissions or versions: {_listed(games, root)}. Choose one "
            "with --program, or name each, as in FOLDER/*"
        )
    first = min(games, key=lambda found: _is_set_aside(found.place(root)), default=None)
    return first, len(programs) > 1


def _is_at(found: Candidate, root: Path, chosen: str) -> bool:
    """Any part of its path will do."""
    part = f"/{Path(chosen).as_posix()}/"
    return any(part in f"/{file.relative_to(root).as_posix()}/" for file in found.files)


def _listed(programs: list[Candidate], root: Path) -> str:
    return ", ".join(found.place(root) for found in programs) or "none"


def _essence(found: Candidate, texts: dict[Path, str]) -> tuple[str, ...]:
    """Give its code, whatever its files are called and their lines end in."""
    return tuple(sorted(texts[file].lstrip("\ufeff").strip() for file in found.files))


def _is_a_tools(found: Candidate, root: Path) -> bool:
    """Tell whether it is a test, or something that a build has copied."""
    *folders, name = found.main.relative_to(root).parts
    is_a_test = re.search(r"^test_|_test\.py$|Tests?\.java$", name)
    return bool(is_a_test or TOOLS_FOLDERS.intersection(folders))


def _is_set_aside(place: str) -> bool:
    return bool(SET_ASIDE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", place)))


def _is_about_mines(found: Candidate, texts: dict[Path, str]) -> bool:
    counts = [len(IS_ABOUT_MINES.findall(f"{file.stem} {texts[file]}")) for file in found.files]
    return sum(counts) > 2


def _projects(root: Path, texts: dict[Path, str]) -> dict[tuple[Path, str], list[Path]]:
    """Give sources by the folder from which their packages are counted, and by language."""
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


def _programs(top: Path, files: list[Path], texts: dict[Path, str]) -> list[Candidate]:
    """Give the programs of one project. Mains that share a file are one program."""
    mains, names = [], {}  # the names that each file uses
    by_name = defaultdict(set)
    if files[0].suffix == ".java":
        for file in files:
            code = without_comments(texts[file])
            names[file] = set(re.findall(r"\w+", code))
            by_name[file.stem].add(file)
            if MAIN.search(code):
                mains.append(file)
    else:
        mains = sources.python_mains(sorted(files, key=lambda file: len(file.parts)))
        for file in files:
            names[file] = sources.imports(texts[file])
            by_name[file.relative_to(top).parts[0].removesuffix(".py")].add(file)

    def used_by(file: Path) -> set[Path]:
        return {other for name in names[file] & by_name.keys() for other in by_name[name]}

    mains.sort(key=lambda file: (_is_set_aside(file.name), sources.unlikeliness(file.stem)))
    programs: dict[Path, set[Path]] = defaultdict(set)  # the files of each, by its first main
    for main in mains:
        used = set(reached([main], used_by))
        first = next((other for other in programs if programs[other] & used), main)
        programs[first] |= used
    if len(programs) == 1:
        return [Candidate(top, tuple(files), mains[0])]
    return [Candidate(top, tuple(sorted(used)), main) for main, used in programs.items()]

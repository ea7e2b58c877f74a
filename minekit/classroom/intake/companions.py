"""What comes with a source file that was named by itself: the files beside it that it uses."""

import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from minekit.classroom.languages import sources
from minekit.classroom.languages.complaints import declared_in
from minekit.classroom.languages.java import MAIN, without_comments


def companions(source: Path) -> tuple[Path, ...]:
    if source.suffix not in (".java", ".py") or source.is_dir():
        return ()
    neighbours = sorted(filter(sources.is_own_file, source.parent.glob("[!.]*")))
    files = _imported_from(source) if source.suffix == ".py" else _java_with(source, neighbours)
    words = " ".join(map(sources.text_of, files))
    data = [file for file in neighbours if file.name in words and sources.is_data(file)]
    return (*files[1:], *data[: sources.MOST_DATA])


def _imported_from(main: Path) -> list[Path]:
    """Give the file, and the modules and packages beside it that it imports in turn."""
    files, followed = [main], {main.stem}
    for file in files:
        for name in sorted(sources.imports(sources.text_of(file)) - followed):
            followed.add(name)
            place = main.with_name(name)
            inside = [] if place.is_symlink() else islice(sources.walk(place), 5000)
            package = [each for each in inside if each.suffix == ".py"][: sources.MOST]
            files += filter(sources.is_own_file, (place.with_suffix(".py"), *package))
    return files


def _java_with(source: Path, neighbours: list[Path]) -> list[Path]:
    """Give the file and the classes that it uses. If it has no main, those that use it come too."""
    others = [file for file in neighbours if file.suffix == ".java"][: sources.MOST]
    code = {file: without_comments(sources.text_of(file)) for file in (source, *others)}
    words = {file: set(re.findall(r"\w+", text)) - declared_in(text) for file, text in code.items()}

    def users_of(file: Path) -> set[Path]:
        return {other for other in others if file.stem in words[other]}

    def used_by(file: Path) -> set[Path]:
        return {other for other in others if other.stem in words[file]}

    starts = [source] if MAIN.search(code[source]) else reached([source], users_of)
    return reached(starts, used_by)


def reached(starts: list[Path], links: Callable[[Path], set[Path]]) -> list[Path]:
    """Give these files, and all to which their links lead in turn."""
    files = list(starts)
    for file in files:
        files += sorted(links(file).difference(files))
    return files

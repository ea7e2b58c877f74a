"""A --command as a program, and what of this machine the sandbox must show it."""

import os
import re
import site
from collections.abc import Iterator
from pathlib import Path

from minekit.classroom.languages import sources
from minekit.classroom.running.hosts import Command
from minekit.classroom.running.process import Launch
from minekit.classroom.running.sandbox import Sandbox, installation, is_private, python_files
from minekit.classroom.running.workspace import Workspace

OURS = ("boardgame", "mine", "minekit")
LIBRARIES = ("node_modules", "package.json")  # which are used without being named


def command_program(name: str, words: list[str], scratch: Path, sandbox: Sandbox) -> Command:
    """It runs in a scratch folder, but `java Main` and `python -m game` look in ours."""
    workspace, stubs = Workspace(scratch / "run", {}, sandbox), scratch / "stubs"
    search = [os.getcwd()] if "-m" in words else []
    if any(word.endswith(".py") for word in words):
        # These come after the script's own folder, and before what is installed.
        stubs.mkdir()
        for module in OURS:
            missing = f"raise ModuleNotFoundError(\"No module named '{module}'\")"
            (stubs / f"{module}.py").write_text(missing)
        search.append(str(stubs))
    variables = workspace.own_home() | {
        "CLASSPATH": os.environ.get("CLASSPATH", os.getcwd()),
        "PYTHONPATH": search_path(os.environ.get("PYTHONPATH", ""), *search),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUNBUFFERED": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    readable = [stubs, *python_files(), *installation(Path(words[0])), *_its_files(words)]
    return Command(name, Launch(words, variables, readable), workspace)


def search_path(*folders: str) -> str:
    return os.pathsep.join(filter(None, folders))


def _its_files(words: list[str]) -> list[Path]:
    """Give what the command names and, in turn, the code beside each file that the file names."""
    places = [place for word in words[1:] for place in named_by(word) if not is_private(place)]
    if Path(words[0]).parent.name not in ("bin", "shims"):
        places.append(Path(words[0]))  # it is the student's own
    for file in places:
        if file.is_file() and file.suffix and len(places) < sources.MOST:
            places += [other for other in _code_beside(file) if other not in places]
    return places + [place.with_name(name) for place in places[:1] for name in LIBRARIES]


def named_by(word: str) -> Iterator[Path]:
    """Give a path, each of a class path, or a class or a module of the present folder."""
    for part in word.rpartition("=")[2].split(os.pathsep):
        if part and os.path.exists(part):
            yield Path(os.path.abspath(part))
    if re.fullmatch(r"[\w.]+", word):
        top = word.partition(".")[0]
        yield from (Path(os.path.abspath(top + suffix)) for suffix in ("", ".class", ".py"))


def _code_beside(file: Path) -> Iterator[Path]:
    """Give files of its own kind, and folders of them, whose names are among its words."""
    with file.open("rb") as opened:
        text = opened.read(sources.LONGEST_SOURCE).decode(errors="replace")
    for other in sorted(file.parent.glob("[!.]*")):
        if re.search(rf"\b{re.escape(other.stem)}\b", text) and not other.is_symlink():
            is_a_package = other.is_dir() and any(other.glob(f"*{file.suffix}"))
            if other.suffix == file.suffix or (is_a_package and not sources.is_ours(other)):
                yield other

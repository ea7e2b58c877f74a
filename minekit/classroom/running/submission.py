"""From a path or a command to something that can be started."""

import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from minekit.classroom.running import java
from minekit.classroom.running.process import Process
from minekit.classroom.verdicts import Failed, Undetermined
from minekit.messages import UsageError

MOST_SOURCES = 300
MOST_MAINS = 4  # how many possible starting points are tried
SKIPPED_FOLDERS = {"__MACOSX", "__pycache__", "venv", "node_modules", "site-packages"}
DATA_SUFFIXES = {".txt", ".csv", ".json", ".properties", ".ini"}


@dataclass(frozen=True)
class Program:
    """One way to start a submission. `command` takes a seed, or None for no fixed seed."""

    command: Callable[[int | None], list[str]]
    scratch: Path
    launched: bool = True  # by a launcher of ours, which announces waits and can fix the seed
    data: tuple[Path, ...] = ()

    def start(self, seed: int | None) -> Process:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for file in self.data:
            shutil.copyfile(file, folder / file.name)
        return Process(self.command(seed), folder, self.launched)


@dataclass(frozen=True)
class Submission:
    name: str
    path: Path | None = None
    words: tuple[str, ...] = ()  # of a --command

    def programs(self, scratch: Path, patch: java.SeedPatch) -> list[Program]:
        """Build it. Returns the ways to start it, likeliest first."""
        if self.path is None:
            return [Program(lambda seed: list(self.words), scratch, launched=False)]
        commands = _commands(self.path, scratch, patch)
        if not commands:
            raise Failed("it has no main program")
        files = sorted(self.path.iterdir()) if self.path.is_dir() else []
        data = [
            f for f in files if f.suffix in DATA_SUFFIXES and f.is_file() and f.stat().st_size < 1e6
        ]
        return [
            Program(command, scratch, data=tuple(data[:20])) for command in commands[:MOST_MAINS]
        ]


def from_path(text: str) -> Submission:
    if not text or not os.path.exists(text):
        raise UsageError(f"{text}: there is no such file or folder")
    path = Path(text).resolve()
    if any(source.suffix != ".py" for source in _sources(path)):
        java.require_jdk()
    return Submission(text.rstrip("/\\") or text, path)


def from_command(text: str) -> Submission:
    try:
        words = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise UsageError(f"--command: {error}") from None
    program = shutil.which(words[0]) if words else None
    if not program:
        raise UsageError(f"--command: there is no program called '{words[0] if words else ''}'")
    # It runs in a scratch folder, so a path among its arguments is made absolute.
    arguments = [os.path.abspath(word) if os.path.exists(word) else word for word in words[1:]]
    return Submission(text, words=(os.path.abspath(program), *arguments))


def python_command(file: Path, seed: int | None, *arguments: str) -> list[str]:
    launcher = java.LAUNCHERS / "python_launcher.py"
    return [sys.executable, str(launcher), str(seed).lower(), str(file), *arguments]


def _java_command(main: str, scratch: Path, patch: java.SeedPatch, seed: int | None) -> list[str]:
    classes = os.pathsep.join(str(scratch / name) for name in ("classes", "program.jar"))
    flags = [] if seed is None else patch.flags(seed)
    return [*java.JAVA, *flags, "-cp", classes, "minekit.Launcher", main]


def _commands(
    path: Path, scratch: Path, patch: java.SeedPatch
) -> list[Callable[[int | None], list[str]]]:
    sources = _sources(path)
    if not sources:
        raise Undetermined("it holds no .java, .jar or .py file")
    if len(sources) > MOST_SOURCES:
        raise Undetermined(f"it has over {MOST_SOURCES} source files")
    if path.is_dir() and _is_a_class_folder(path, sources):
        raise Undetermined("it seems to hold several submissions; name each one, as in FOLDER/*")
    if sources[0].suffix == ".py":
        return [partial(python_command, file) for file in _python_mains(sources)]
    if sources[0].suffix == ".jar":
        mains = java.open_jar(sources[0], scratch)
    elif path.is_dir():
        mains = java.compile_sources(sources, None, scratch)
    else:
        beside = [
            file for file in sorted(path.parent.glob("*.java")) if not file.name.startswith(".")
        ]
        mains = java.compile_sources([path, *beside[:MOST_SOURCES]], path, scratch)
    return [
        partial(_java_command, main, scratch, patch) for main in sorted(mains, key=_unlikeliness)
    ]


def _sources(path: Path) -> list[Path]:
    """The files of one language, nearest the top first. The nearest decides the language."""
    found = [path] if path.is_file() else []
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if name[0] != "." and name not in SKIPPED_FOLDERS]
        found += [Path(folder, name) for name in names if name[0] != "."]
    found = [file for file in found if file.suffix in (".java", ".py", ".jar") and file.is_file()]
    found.sort(key=lambda file: (file.suffix == ".jar", len(file.parts), file.suffix, file))
    return [file for file in found if file.suffix == found[0].suffix]


def _is_a_class_folder(path: Path, sources: list[Path]) -> bool:
    tops = {source.relative_to(path).parts[0] for source in sources}
    if len(tops) < 2 or sources[0].parent == path:
        return False
    mains = [source for source in sources if re.search(r"void\s+main|input\(", _text(source))]
    return len({main.relative_to(path).parts[0] for main in mains} - {"test", "tests"}) > 1


def _python_mains(sources: list[Path]) -> list[Path]:
    """The files at the top that no other imports or, failing that, all of them."""
    top = [file for file in sources if file.parent == sources[0].parent]
    code = "\n".join(_text(file) for file in top if "test" not in file.stem.lower())
    imported = re.findall(r"(?m)^[ \t]*(?:from|import) +(\w+)", code)
    mains = [file for file in top if file.stem not in imported] or top
    return sorted(mains, key=lambda file: _unlikeliness(file.stem))


def _unlikeliness(name: str) -> tuple[bool, bool]:
    return "test" in name.lower(), not re.search("sweep|main", name.lower())


def _text(file: Path) -> str:
    with file.open(encoding="utf-8", errors="replace") as opened:
        return opened.read(200_000)

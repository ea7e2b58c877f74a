"""From a path or a command to something that can be started."""

import os
import shlex
import shutil
import site
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from minekit import java_random
from minekit.classroom.languages import sources
from minekit.classroom.languages.classfile import ClassFile
from minekit.classroom.languages.command import command_program, search_path
from minekit.classroom.languages.java import JavaBuild
from minekit.classroom.languages.jdk import Jdk
from minekit.classroom.results.result import Student, Told
from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined
from minekit.classroom.running.hosts import LAUNCHERS, Hosted, Plain, Program
from minekit.classroom.running.process import Launch
from minekit.classroom.running.sandbox import Sandbox, python_files
from minekit.classroom.running.workspace import Workspace
from minekit.messages import UsageError

MOST_MAINS = 8  # how many possible starting points are tried


@dataclass
class Build:
    """A submission that is ready to run."""

    programs: list[Program] = field(default_factory=list)  # the likeliest first
    classes: list[ClassFile] = field(default_factory=list)  # of Java, as compiled
    code: str = ""  # of Java, without comments and strings
    modules: list[Path] = field(default_factory=list)  # of Python
    arguments: tuple[str, ...] = ()
    texts: dict[str, str] = field(default_factory=dict)  # of its sources, as a trace names them
    java: JavaBuild | None = None

    @cached_property
    def source(self) -> str:
        """Give all of it, for the words that it may take."""
        return "\n".join(self.texts.values())

    def line_at(self, place: str) -> str:
        """Give the line at a place such as Boardgame.java:78."""
        name, _, number = place.rpartition(":")
        lines = self.texts.get(name, "").split("\n")
        is_there = number.isdecimal() and 1 <= int(number) <= len(lines)
        return lines[int(number) - 1].strip() if is_there else ""


@dataclass(frozen=True)
class Submission:
    name: str
    path: Path | None = None
    words: tuple[str, ...] = ()  # of a --command
    arguments: tuple[str, ...] = ()
    address: tuple[str, ...] = ()  # what names it on a command line of ours
    student: Student | None = None
    files: tuple[Path, ...] = ()  # its sources, if they are not all that `path` holds
    notes: tuple[str, ...] = ()
    obstacle: str = ""  # why it cannot be marked
    root: Path | None = None  # all that was handed in; `path` is where its program lies
    is_unpacked: bool = False  # into a folder of ours
    told: Told = field(default_factory=Told)
    beside: tuple[Path, ...] = ()  # what comes with a file that was named
    doubt: str = ""  # why it may not be the student's fault if it does not start

    @property
    def work(self) -> dict[Path, Path]:
        """Give each file that was handed in, by its place in a copy."""
        if self.root and self.root.is_file():
            return {file.relative_to(self.root.parent): file for file in (self.root, *self.beside)}
        return sources.handed_in(self.root) if self.root else {}

    @property
    def sources(self) -> list[Path]:
        nearest_first = sorted(self.files, key=lambda file: (len(file.parts), file))
        return nearest_first or (sources.of(self.path) if self.path else [])

    @property
    def needs_jdk(self) -> bool:
        return not self.obstacle and any(file.suffix != ".py" for file in self.sources[:1])

    def build(self, scratch: Path, jdk: Jdk | None, sandbox: Sandbox, notes: list[str]) -> Build:
        """Raises Failed or Undetermined. What was left out is added to the notes."""
        if self.path is None:
            words = [*self.words, *self.arguments]
            return Build([command_program(self.name, words, scratch, sandbox)])
        if self.obstacle:
            raise Undetermined(self.obstacle)
        files = self.sources
        if not files:
            others = ", ".join(place.name for place in list(self.work)[:3])
            but = f", but other files such as {others}" if others else ""
            raise Undetermined(self.doubt or f"it holds no .java, .jar or .py file{but}")
        if len(files) > sources.MOST:
            raise Undetermined(f"it has over {sources.MOST} source files")
        top, needed = self._needed(self.path, files)
        copies = {f.relative_to(top): f for f in needed if f.suffix not in (".java", ".jar")}
        workspace = Workspace(scratch / "run", copies, sandbox)
        if files[0].suffix == ".py":
            build = self._python(top, files, workspace)
        else:
            assert jdk
            build = self._java(self.path, needed, workspace, JavaBuild(jdk, scratch, notes))
        if not build.programs:
            raise Failed(Evidence("it has no main program"))
        build.programs, build.arguments = build.programs[:MOST_MAINS], self.arguments
        return build

    def _needed(self, path: Path, files: list[Path]) -> tuple[Path, list[Path]]:
        """Give the program's folder, and the sources and data files that it needs from there."""
        if path.is_file():
            return path.parent, [path, *self.beside]
        return path, files + sources.data_files(path, files)

    def _python(self, top: Path, files: list[Path], workspace: Workspace) -> Build:
        mains = [workspace.folder / main.relative_to(top) for main in sources.python_mains(files)]
        programs = [python_program(main, workspace, *self.arguments) for main in mains]
        modules = {place: file for place, file in workspace.files.items() if file.suffix == ".py"}
        texts = {str(place): sources.text_of(file) for place, file in modules.items()}
        return Build(programs, modules=sorted(modules.values()), texts=texts)

    def _java(self, path: Path, files: list[Path], workspace: Workspace, java: JavaBuild) -> Build:
        if files[0].suffix == ".jar":
            mains = java.unpack(files[0])
        else:
            mains = java.compile([file for file in files if file.suffix == ".java"], path)
        code = "\n".join(java.code.values())
        programs = [
            _java_program(main, workspace, java, self.arguments)
            for main in sorted(mains, key=sources.unlikeliness)
        ]
        texts = {file.name: sources.text_of(file) for file in java.code}
        return Build(programs, classes=java.classes, code=code, texts=texts, java=java)


def _named_by(arguments: Iterable[str]) -> list[Path]:
    return [Path(word) for word in arguments if os.path.isabs(word)]


def python_program(main: Path, workspace: Workspace, *arguments: str) -> Program:
    # Python gives a compiler's warning only until it has cached the module, so runs would differ.
    python = [sys.executable, "-u", "-W", "ignore"]
    variables = workspace.own_home() | {"PYTHONUSERBASE": site.getuserbase()}
    if workspace.folder not in main.parents:  # our own port
        variables |= {"PYTHONDONTWRITEBYTECODE": "1", "MINEKIT_PRELOAD": "minekit.cli.game"}
    readable = [*python_files(), LAUNCHERS, Path(java_random.__file__), *_named_by(arguments)]
    words = [str(main), *arguments]
    hosted = Launch([*python, str(LAUNCHERS / "python_host.py"), *words], variables, readable)
    path = search_path(str(LAUNCHERS / "plain"), os.environ.get("PYTHONPATH", ""))
    plain = Launch([*python, *words], variables | {"PYTHONPATH": path}, readable)
    return Hosted(main.name, hosted, workspace, Plain(main.name, plain, workspace))


def _java_program(
    main: str, workspace: Workspace, java: JavaBuild, arguments: tuple[str, ...]
) -> Program:
    """An IDE puts resources on the class path, from whichever folder is their root."""
    roots = sorted({root for place in workspace.files for root in place.parents})
    classes = [java.rewired, *(workspace.folder / root for root in roots)]
    is_raw = any("FileDescriptor" in code for code in java.code.values())
    host = [f"-Dminekit.unbuffered={is_raw}", "minekit.Host", os.pathsep.join(map(str, classes))]
    readable = [java.rewired, *_named_by(arguments)]
    hosted = java.jdk.launch(workspace, [], [*host, main, *arguments], readable)
    plain = java.jdk.launch(workspace, classes, ["minekit.Plain", main, *arguments], readable)
    return Hosted(main, hosted, workspace, Plain(main, plain, workspace))


def from_path(text: str, arguments: tuple[str, ...] = ()) -> Submission:
    if not text or not os.path.exists(text):
        raise UsageError(f"{text}: there is no such file or folder")
    name = text.rstrip("/\\") or text
    address = os.path.join(os.curdir, name) if name.startswith("-") else name
    return Submission(name, Path(text).resolve(), arguments=arguments, address=(address,))


def from_command(text: str, arguments: tuple[str, ...] = ()) -> Submission:
    first, *rest = _split("--command", text) or [""]
    if not (program := shutil.which(first)):
        raise UsageError(f"--command: there is no program called '{first}'")
    words = (os.path.abspath(program), *_with_full_paths(rest))
    return Submission(text, words=words, arguments=arguments, address=("--command", text))


def split_words(option: str, text: str) -> list[str]:
    return _with_full_paths(_split(option, text))


def _split(option: str, text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise UsageError(f"{option}: {error}") from None


def _with_full_paths(arguments: list[str]) -> list[str]:
    """The program runs in a scratch folder, so a path among its arguments is made absolute."""
    return [os.path.abspath(word) if os.path.exists(word) else word for word in arguments]

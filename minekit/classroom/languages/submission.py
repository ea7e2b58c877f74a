"""From a path or a command to something that can be started."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from minekit.classroom.languages import sources
from minekit.classroom.languages.classfile import ClassFile
from minekit.classroom.languages.java import JavaBuild
from minekit.classroom.languages.jdk import Jdk
from minekit.classroom.results.result import Student, Told
from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined
from minekit.classroom.running.hosts import LAUNCHERS, Command, Hosted, Program
from minekit.classroom.running.workspace import Workspace
from minekit.messages import UsageError

MOST_MAINS = 4  # how many possible starting points are tried
OURS = ("boardgame", "mine", "minekit")


@dataclass
class Build:
    """A submission that is ready to run."""

    programs: list[Program] = field(default_factory=list)  # the likeliest first
    classes: list[ClassFile] = field(default_factory=list)  # of Java, as compiled
    code: str = ""  # of Java, without comments and strings
    modules: list[Path] = field(default_factory=list)  # of Python
    arguments: tuple[str, ...] = ()
    source: str = ""  # in either language, for the words that it may take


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

    @property
    def work(self) -> dict[Path, Path]:
        """Each file that was handed in, by its place in a copy."""
        return sources.handed_in(self.root) if self.root else {}

    @property
    def sources(self) -> list[Path]:
        nearest_first = sorted(self.files, key=lambda file: (len(file.parts), file))
        return nearest_first or (sources.of(self.path) if self.path else [])

    @property
    def needs_jdk(self) -> bool:
        return not self.obstacle and any(file.suffix != ".py" for file in self.sources[:1])

    def build(self, scratch: Path, jdk: Jdk | None, notes: list[str]) -> Build:
        """Raises Failed or Undetermined. What was left out is added to the notes."""
        if self.path is None:
            return Build([self._command(scratch)])
        if self.obstacle:
            raise Undetermined(self.obstacle)
        files = self.sources
        if not files:
            raise Undetermined("it holds no .java, .jar or .py file")
        if len(files) > sources.MOST:
            raise Undetermined(f"it has over {sources.MOST} source files")
        workspace = Workspace(scratch / "run", sources.needed_to_run(self.path, files))
        if files[0].suffix == ".py":
            build = self._python(self.path, files, workspace)
        else:
            assert jdk
            build = self._java(self.path, files, workspace, JavaBuild(jdk, scratch, notes))
        if not build.programs:
            raise Failed(Evidence("it has no main program"))
        build.programs, build.arguments = build.programs[:MOST_MAINS], self.arguments
        return build

    def _python(self, path: Path, files: list[Path], workspace: Workspace) -> Build:
        top = path if path.is_dir() else path.parent
        mains = [workspace.folder / main.relative_to(top) for main in sources.python_mains(files)]
        programs = [python_program(main, workspace, *self.arguments) for main in mains]
        modules = sorted(workspace.folder.rglob("*.py"))
        return Build(programs, modules=modules, source=_text_of(modules))

    def _java(self, path: Path, files: list[Path], workspace: Workspace, java: JavaBuild) -> Build:
        if files[0].suffix == ".jar":
            mains = java.unpack(files[0])
        elif path.is_dir():
            mains = java.compile(files, None)
        else:
            mains = java.compile([path, *sources.beside(path)], path)
        host = java.jdk.command("Host", workspace.folder, str(java.rewired))
        programs: list[Program] = [
            Hosted(main, [*host, main, *self.arguments], workspace)
            for main in sorted(mains, key=sources.unlikeliness)
        ]
        code = "\n".join(java.code.values())
        return Build(programs, classes=java.classes, code=code, source=_text_of(java.code))

    def _command(self, scratch: Path) -> Command:
        """It runs in a scratch folder, but `java Main` and `python -m game` look in ours."""
        search = [os.getcwd()] if "-m" in self.words else []
        if any(word.endswith(".py") for word in self.words):
            # These come after the script's own folder, and before what is installed.
            for name in OURS:
                missing = f"raise ModuleNotFoundError(\"No module named '{name}'\")"
                (scratch / f"{name}.py").write_text(missing)
            search.append(str(scratch))
        return Command(
            self.name,
            [*self.words, *self.arguments],
            Workspace(scratch / "run", {}),
            CLASSPATH=os.environ.get("CLASSPATH", os.getcwd()),
            PYTHONPATH=os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), *search])),
            PYTHONUNBUFFERED="1",
            PYTHONDONTWRITEBYTECODE="1",
        )


def _text_of(files: Iterable[Path]) -> str:
    return "\n".join(file.read_text("utf-8", "replace") for file in files)


def python_program(main: Path, workspace: Workspace, *arguments: str) -> Program:
    command = [sys.executable, str(LAUNCHERS / "python_host.py"), str(main), *arguments]
    if workspace.folder in main.parents:
        return Hosted(main.name, command, workspace)
    port = {"PYTHONDONTWRITEBYTECODE": "1", "MINEKIT_PRELOAD": "minekit.cli.game"}
    return Hosted(main.name, command, workspace, **port)


def from_path(text: str, arguments: tuple[str, ...] = ()) -> Submission:
    if not text or not os.path.exists(text):
        raise UsageError(f"{text}: there is no such file or folder")
    name = text.rstrip("/\\") or text
    address = os.path.join(os.curdir, name) if name.startswith("-") else name
    return Submission(name, Path(text).resolve(), arguments=arguments, address=(address,))


def from_command(text: str, arguments: tuple[str, ...] = ()) -> Submission:
    first, *rest = split_words("--command", text, but_the_first=True) or [""]
    if not (program := shutil.which(first)):
        raise UsageError(f"--command: there is no program called '{first}'")
    words = (os.path.abspath(program), *rest)
    return Submission(text, words=words, arguments=arguments, address=("--command", text))


def split_words(option: str, text: str, but_the_first: bool = False) -> list[str]:
    """The program runs in a scratch folder, so a path among its arguments is made absolute."""
    try:
        words = shlex.split(re.sub(r"\\", r"\\\\", text) if os.name == "nt" else text)
    except ValueError as error:
        raise UsageError(f"{option}: {error}") from None
    rest = [os.path.abspath(w) if os.path.exists(w) else w for w in words[but_the_first:]]
    return words[:but_the_first] + rest

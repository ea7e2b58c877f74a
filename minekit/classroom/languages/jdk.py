"""Finding the teacher's JDK, trying it once, and compiling with it."""

import os
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from minekit.classroom.results.verdicts import Undetermined
from minekit.classroom.running.hosts import LAUNCHERS, Hosted, State
from minekit.classroom.running.process import NOT_INHERITED, Launch
from minekit.classroom.running.sandbox import Sandbox, java_files
from minekit.classroom.running.workspace import Workspace
from minekit.formats.storage import write_whole
from minekit.messages import UsageError

FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms32m", "-Xmx256m"]
FLAGS += ["-Djava.awt.headless=true", "-Djdk.console=java.base"]
FLAGS += ["-Duser.language=en", "-Duser.country=US"]
FLAGS += [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr", "sun.stdout")]
# Strings joined inline start faster, and each program starts many times.
JAVAC = ["-proc:none", "-encoding", "UTF-8", "-nowarn", "-XDstringConcat=inline"]
FILE_NAMES = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}  # which may have accents
COMPILE_SECONDS = 120
ONE_AT_A_TIME = threading.Lock()  # the threads of the review page share one compiler


class Jdk(NamedTuple):
    java: str
    version: int
    classes: Path  # of our launchers
    sandbox: Sandbox

    def __str__(self) -> str:
        return f"JDK {self.version} ({Path(self.java).parent.parent})"

    def launch(
        self, workspace: Workspace, classes: list[Path], words: list[str], readable: list[Path]
    ) -> Launch:
        """`words` come after the class path, which has our launchers and these classes."""
        places = [f"-Djava.io.tmpdir={workspace.temporary}", f"-Duser.home={workspace.home}"]
        path = os.pathsep.join(map(str, [self.classes, *classes]))
        command = [self.java, *FLAGS, *places, "-cp", path, *words]
        readable = [*java_files(self.java), self.classes, *readable]
        return Launch(command, workspace.own_home() | FILE_NAMES, readable)

    def compile(self, *arguments: str | Path) -> str:
        """Give the compiler's complaints, or nothing if it succeeds."""
        with ONE_AT_A_TIME:
            return _compiler(self).compile([*JAVAC, *map(str, arguments)])


def find_jdk(scratch: Path, sandbox: Sandbox) -> Jdk:
    """Raises UsageError if there is none that works, which is no student's fault."""
    home = os.environ.get("JAVA_HOME", "").strip('"')
    javac = (home and shutil.which("javac", path=Path(home, "bin"))) or shutil.which("javac")
    if not javac:
        raise UsageError("a Java program needs a JDK, but javac is not on the PATH or in JAVA_HOME")
    programs = _home_of(javac) / "bin"  # another java on the PATH may be older
    javac, java = shutil.which("javac", path=programs), shutil.which("java", path=programs)
    if not (javac and java):
        raise _broken(str(programs), "it lacks java or javac")
    classes = scratch / "launchers"
    _fetch_the_launchers(javac, classes)
    jdk = Jdk(os.path.realpath(java), 0, classes, sandbox)
    try:
        return jdk._replace(version=_compiler(jdk).version())
    except Undetermined as cause:
        stop_compiler(jdk)
        raise _broken(jdk.java, str(cause)) from None


def _home_of(javac: str) -> Path:
    """A wrapper script or a shim lies outside its JDK, which is then asked where it lives."""
    home = Path(javac).resolve().parent.parent
    if (home / "release").is_file():
        return home
    settings = _javac(javac, ["-J-XshowSettings:properties", "-version"])
    found = re.search(r"java\.home = (.+)", settings)
    if not found:
        raise _broken(javac, "it does not say where its JDK is")
    home = Path(found[1].strip())
    return home.parent if home.name == "jre" else home  # as in JDK 8


def _fetch_the_launchers(javac: str, classes: Path) -> None:
    """They are compiled once for each JDK, and kept where Python keeps its compiled modules."""
    sources, compiler = sorted(LAUNCHERS.glob("*.java")), Path(javac).resolve()
    inputs = [compiler, compiler.stat().st_mtime_ns, *(source.read_bytes() for source in sources)]
    kept = LAUNCHERS / "__pycache__" / f"java-{sha256(repr(inputs).encode()).hexdigest()[:16]}.zip"
    with suppress(OSError, zipfile.BadZipFile):
        shutil.unpack_archive(kept, classes)
        return
    classes.mkdir(exist_ok=True)
    _javac(javac, ["-cp", str(classes), "-d", str(classes), *map(str, sources)])
    with suppress(OSError):  # where we are installed read-only, each run compiles them
        kept.parent.mkdir(exist_ok=True)
        write_whole(str(kept), Path(shutil.make_archive(str(classes), "zip", classes)).read_bytes())


def _javac(javac: str, arguments: list[str]) -> str:
    try:
        done = subprocess.run(
            [javac, *(f"-J{flag}" for flag in FLAGS), *JAVAC, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={name: os.environ[name] for name in os.environ.keys() - NOT_INHERITED},
            timeout=COMPILE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _broken(javac, getattr(error, "strerror", None) or "it gave no answer") from None
    said = done.stdout.decode(errors="replace")
    if done.returncode:
        raise _broken(javac, said)
    return said


def _broken(program: str, said: str) -> UsageError:
    cause = " ".join(said.split())[:300] or "it failed, and printed nothing"
    return UsageError(f"the JDK does not work, so nothing was marked: {program}: {cause}")


class _Compiler(Hosted):
    """It exits when its input closes, which is when we do."""

    def version(self) -> int:
        """Start it."""
        self._process = self._launch()
        text, state, _ = self.read(COMPILE_SECONDS)
        number = text.rpartition("\n")[2].removeprefix("1.")
        if state is not State.WAITING or not number.isdecimal():
            raise Undetermined(text)
        return int(number)

    def compile(self, arguments: list[str]) -> str:
        if not self._process:
            self.version()
        assert self._process
        self._process.write("\0".join(arguments) + "\n")
        text, state, _ = self.read(COMPILE_SECONDS)
        complaints, _, status = text.rpartition("\nstatus ")
        if state is State.WAITING and status in ("0", "1"):  # any other is javac's own failure
            return "" if status == "0" else complaints.strip()
        self.close()
        raise Undetermined(f"the compiler failed, or ran out of time or memory: {text[:300]}")


def _compiler(jdk: Jdk) -> _Compiler:
    return _compiler_of(jdk._replace(version=0), os.getpid())


@cache
def _compiler_of(jdk: Jdk, process: int) -> _Compiler:
    """It runs none of a student's code, so one serves a class, and may write in all its scratch."""
    workspace = Workspace(jdk.classes.with_name(f"compiler-{process}"), {}, Sandbox())
    launch = jdk.launch(workspace, [], ["minekit.Compiler"], [])
    readable = [*java_files(jdk.java), LAUNCHERS]
    command = jdk.sandbox.around(launch.command, [jdk.classes.parent], readable)
    return _Compiler("javac", launch._replace(command=command), workspace)


def stop_compiler(jdk: Jdk) -> None:
    _compiler(jdk).close()

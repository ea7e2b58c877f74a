"""Compiling a Java submission in a scratch folder, and fixing its seed."""

import re
import shutil
import subprocess
import threading
import zipfile
from pathlib import Path

from minekit.classroom.verdicts import Failed, Undetermined
from minekit.formats.text_file import decode, read_bytes
from minekit.java_random import JavaRandom
from minekit.messages import UsageError

LAUNCHERS = Path(__file__).parent / "launchers"
QUICK = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
JAVA = ["java", *QUICK, "-Xmx256m", "-Djava.awt.headless=true"]
JAVA += [f"-D{stream}.encoding=UTF-8" for stream in ("file", "stdout", "stderr")]
COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
MAIN = re.compile(r"\bvoid\s+main\s*\(")
COMPILE_SECONDS = 120


def require_jdk() -> None:
    if not (shutil.which("javac") and shutil.which("java")):
        raise UsageError("a Java program needs a JDK, but javac is not on the PATH")


def compile_sources(sources: list[Path], chosen: Path | None, scratch: Path) -> list[str]:
    """Compile into scratch/classes, and name the classes that have a main()."""
    copies = _copy_sources(sources, scratch)
    mains = [copy for source, copy, has_main in copies if has_main and chosen in (None, source)]
    everything = [copy for _, copy, _ in copies]
    # A stray draft beside the program need not compile, so each main file is tried alone too.
    attempts = [*([main] for main in mains[:5]), everything]
    errors = []
    for files in attempts if chosen else attempts[::-1]:
        errors.append(_javac(scratch, "-sourcepath", "src", LAUNCHERS / "Launcher.java", *files))
        if not errors[-1] and (files is everything or len(mains) == 1):
            return _main_classes(scratch / "classes", chosen)
    if re.search(r"package \w+\.\S+ does not exist|preview feature|not supported in", errors[0]):
        raise Undetermined(f"it needs a library or a newer JDK:\n{errors[0]}")
    if not all(errors):
        raise Undetermined(f"it holds several programs, and not all of them compile:\n{errors[0]}")
    raise Failed(f"it does not compile:\n{errors[0]}")


def open_jar(jar: Path, scratch: Path) -> list[str]:
    try:
        with zipfile.ZipFile(jar) as archive, archive.open("META-INF/MANIFEST.MF") as file:
            manifest = re.sub(r"\r?\n ", "", file.read(100_000).decode(errors="replace"))
    except (OSError, KeyError, RuntimeError, zipfile.BadZipFile):
        raise Failed("it is not a runnable .jar file") from None
    shutil.copy(jar, scratch / "program.jar")
    if error := _javac(scratch, LAUNCHERS / "Launcher.java"):
        raise Undetermined(f"the JDK does not work:\n{error}")
    return re.findall(r"(?m)^Main-Class: *(\S+)", manifest)


def _copy_sources(sources: list[Path], scratch: Path) -> list[tuple[Path, Path, bool]]:
    """Copy each source as UTF-8 to where its package says: (source, copy, has a main)."""
    copies = []
    for source in sources:
        try:
            text = decode(source.name, read_bytes(str(source)))
        except UsageError as error:
            raise Undetermined(str(error)) from None
        code = COMMENT.sub("", text)
        package = re.search(r"\bpackage\s+(\w+(?:\.\w+)*)\s*;", code)
        copy = Path("src", *(package[1].split(".") if package else []), source.name)
        if "org.junit" in code or source.name == "module-info.java" or (scratch / copy).exists():
            continue
        (scratch / copy).parent.mkdir(parents=True, exist_ok=True)
        (scratch / copy).write_bytes(text.encode())
        copies.append((source, copy, bool(MAIN.search(code))))
    return copies


def _main_classes(classes: Path, chosen: Path | None) -> list[str]:
    names = []
    for file in sorted(classes.rglob("*.class")):
        name, code = ".".join(file.relative_to(classes).with_suffix("").parts), file.read_bytes()
        if b"\1\0\4main" in code and name != "minekit.Launcher":  # the name, as a class file has it
            names.append(
                (name, chosen is not None and chosen.name.encode(errors="replace") in code)
            )
    return [name for name, is_chosen in names if is_chosen] or [name for name, _ in names]


def _javac(scratch: Path, *arguments: str | Path) -> str:
    """The compiler's first complaints, or nothing if it succeeds."""
    command = ["javac", *(f"-J{flag}" for flag in QUICK), "-J-Dfile.encoding=UTF-8", "-proc:none"]
    command += [
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-Xmaxerrs",
        "3",
        "-cp",
        "classes",
        "-d",
        "classes",
    ]
    command += ["-XDstringConcat=inline"]  # which starts faster, and each program starts many times
    done = _run([*command, *arguments], scratch)
    return ((done.stdout + done.stderr).strip()[:2000] or "javac failed") if done.returncode else ""


def _run(command: list[str | Path], folder: Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            stdin=subprocess.DEVNULL,
            timeout=COMPILE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Undetermined(f"{command[0]} took over {COMPILE_SECONDS} seconds") from None


class SeedPatch:
    """A copy of the JDK's own Random that takes its default seed from us. Built on first use."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()
        self._works: bool | None = None

    def flags(self, seed: int) -> list[str]:
        """The flags that fix a JVM's seed; none if this JDK cannot be patched."""
        with self._lock:
            if self._works is None:
                self._works = self._build()
        return self._flags(seed) if self._works else []

    def _flags(self, seed: int) -> list[str]:
        return ["--patch-module", f"java.base={self._folder / 'classes'}", f"-Dminekit.seed={seed}"]

    def _build(self) -> bool:
        random = self._folder / "classes" / "java" / "util" / "Random.class"
        random.parent.mkdir(parents=True)
        shutil.copy(LAUNCHERS / "Seeded.java", self._folder)
        _javac(self._folder, "--patch-module", "java.base=.", "Seeded.java")
        seeded: list[str | Path] = [*JAVA, *self._flags(42), "java.lang.Seeded"]
        if _run([*seeded, random], self._folder).returncode:
            return False
        random.write_bytes(random.read_bytes().replace(b"java/lang/System", b"java/lang/Seeded"))
        # A JVM ignores a bad patch in silence, so it is tried before it is trusted.
        return _run(seeded, self._folder).stdout == str(JavaRandom(42).next_int(1000000007))

"""Building a Java submission in a scratch folder."""

import os
import re
import zipfile
from functools import cached_property, lru_cache
from pathlib import Path
from unicodedata import normalize

from minekit.classroom.languages.classfile import MALFORMED, ClassFile
from minekit.classroom.languages.complaints import objection, shortened
from minekit.classroom.languages.jdk import Jdk
from minekit.classroom.languages.rewiring import rewired
from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined
from minekit.formats.text_file import as_text, read_bytes
from minekit.messages import UsageError

NOT_CODE = re.compile(
    r'(?P<block>""")(?:\\.|[^\\])*?"""|(?P<string>")(?:\\.|[^"\\\n])*"'
    r"|'(?:\\.|[^'\\\n])'|(?P<comment>//[^\r\n]*|/\*.*?(?:\*/|\Z))",
    re.S,
)
MAIN = re.compile(r"\bvoid\s+main\s*\(")
MOST_UNPACKED = 100_000_000  # bytes of a .jar


class JavaBuild:
    """Its classes as javac made them are in `compiled`, and as they are run in `rewired`."""

    def __init__(self, jdk: Jdk, scratch: Path, notes: list[str]) -> None:
        self.jdk, self.notes = jdk, notes
        self.sources, self.compiled, self.rewired = (
            scratch / name for name in ("sources", "compiled", "rewired")
        )
        self.compiled.mkdir()
        self.code: dict[Path, str] = {}  # each copy of a source, without comments and strings
        self.classes: list[ClassFile] = []

    def compile(self, sources: list[Path], named: Path) -> list[str]:
        """Name the classes that have a main(). `named` is their folder, or the main source."""
        copies = {source: copy for source in sources if (copy := self._copy(source))}
        if not copies:
            raise Undetermined("none of its .java files can be used")
        mains = [copy for copy in copies.values() if MAIN.search(self.code[copy])]
        if copies.get(named) in mains:
            mains, complaints = [copies[named]], self._javac([copies[named]])
        elif complaints := self._javac(list(copies.values())):
            complaints = self._without_drafts(mains, complaints)
        if complaints:
            raise objection(complaints, "\n".join(self.code.values()), self.jdk, named.is_dir())
        self._rewire()
        names = [code.name.replace("/", ".") for code in self.classes if _has_main(code)]
        stems = {main.stem for main in mains}
        return [name for name in names if name.rpartition(".")[2] in stems] or names

    def unpack(self, jar: Path) -> list[str]:
        try:
            with zipfile.ZipFile(jar) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
                    raise Undetermined(f"it unpacks to over {MOST_UNPACKED // 10**6} MB")
                manifest = archive.read("META-INF/MANIFEST.MF").decode(errors="replace")
                archive.extractall(self.compiled)
        except Undetermined:
            raise
        except Exception:  # each kind of compression has errors of its own
            raise Failed(Evidence("it is not a runnable .jar file")) from None
        self._rewire()
        return re.findall(r"(?m)^Main-Class: *(\S+)", re.sub(r"\r?\n ", "", manifest))

    # ---- Editing the copy ----

    @cached_property
    def texts(self) -> dict[str, str]:
        """Give the sources that were compiled, by their names. Ask before the first edit."""
        return {name: copy.read_text("utf-8") for name, copy in self._used.items()}

    def write(self, texts: dict[str, str]) -> None:
        for name, text in texts.items():
            self._used[name].write_bytes(text.encode())

    def compile_again(self) -> list[tuple[str, int]]:
        """Give the file and the line of each error."""
        if errors := self._with_what_is_used("again"):
            places = re.findall(r"(?m)([^/\\\n]+\.java):(\d+): error", errors)
            return [(file, int(line)) for file, line in places] or [("", 0)]
        self._rewire()
        return []

    def nodes(self) -> list[str]:
        """Give the lines of launchers/Nodes.java."""
        return [line for line in self._with_what_is_used("nodes").split("\n") if "\t" in line]

    @cached_property
    def _used(self) -> dict[str, Path]:
        return {copy.name: copy for copy in self.code if self._is_compiled(copy)}

    def _with_what_is_used(self, task: str) -> str:
        options = ["-cp", str(self.jdk.classes), "-d", str(self.compiled)]
        return self.jdk.compile(*options, f"--{task}", *self._used.values())

    # ---- Compiling ----

    def _is_compiled(self, copy: Path) -> bool:
        return (self.compiled / copy.relative_to(self.sources)).with_suffix(".class").exists()

    def _copy(self, source: Path) -> Path | None:
        """Copy it as UTF-8 to where its package says.

        On the student's own bytes, javac would refuse what their IDE takes: a byte-order mark, or
        an accent in a comment that was saved in a code page. Any other byte that is not UTF-8 is
        kept, so javac refuses it, and no program is marked with letters that are not its own.
        """
        try:
            text = as_text(read_bytes(str(source)), "surrogateescape")
        except UnicodeError:
            return self._leave_out(source, "it is a binary file")
        except UsageError as error:
            return self._leave_out(source, str(error).rpartition(": ")[2])
        if "\0" in text:
            return self._leave_out(source, "it is a binary file")
        code, name = without_comments(text), normalize("NFC", source.name)  # macOS parts accents
        package = re.search(r"\bpackage\s+(\w+(?:\.\w+)*)\s*;", code)
        copy = Path(self.sources, *(package[1].split(".") if package else []), name)
        if source.name in ("module-info.java", "package-info.java"):
            return None
        if re.search(r"\bimport\s+(static\s+)?(org\.)?junit\b", code):
            return self._leave_out(source, "it is a JUnit test")
        if copy.exists():
            return self._leave_out(source, f"there is another {source.name}")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(NOT_CODE.sub(_legible, text).encode(errors="surrogateescape"))
        self.code[copy] = code
        return copy

    def _leave_out(self, source: Path, reason: str) -> Path | None:
        self.notes.append(f"{source.name} was left out: {reason}")
        return None

    def _javac(self, files: list[Path]) -> str:
        places = ["-sourcepath", self.sources, "-cp", self.compiled, "-d", self.compiled]
        options = ["-Xmaxerrs", "50", "-Xdiags:verbose", "-Xprefer:source"]
        said = self.jdk.compile(*options, *map(str, [*places, *files]))
        return said.replace(f"{self.sources}{os.sep}", "")

    def _without_drafts(self, mains: list[Path], complaints: str) -> str:
        """A stray draft need not compile, so each main file is tried with only what it uses."""
        said = {main: self._javac([main]) for main in mains[:8]}
        if all(said.values()):
            return said[mains[0]] if len(mains) == 1 else complaints
        broken = [main for main, text in said.items() if text]
        if any(re.search(r"(?i)sweep|\bmines?\b", main.stem + self.code[main]) for main in broken):
            said_first = shortened(complaints)
            raise Undetermined(f"it has several programs, and not all compile:\n{said_first}")
        for copy in self.code:
            if not self._is_compiled(copy):
                self._leave_out(copy, "the program does not use it, and not every file compiles")
        return ""

    def _rewire(self) -> None:
        self.classes = []
        for file in sorted(path for path in self.compiled.rglob("*") if path.is_file()):
            data, copy = file.read_bytes(), self.rewired / file.relative_to(self.compiled)
            if file.suffix == ".class":
                try:
                    code, data = _read_and_rewired(data)
                    self.classes.append(code)
                except MALFORMED:
                    raise Undetermined(f"{file.name} is not a class that can be read") from None
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(data)


@lru_cache(maxsize=32)
def _read_and_rewired(data: bytes) -> tuple[ClassFile, bytes]:
    """An edit changes few of a program's classes."""
    return ClassFile(data), rewired(data)


def without_comments(source: str) -> str:
    return NOT_CODE.sub(lambda found: found["block"] or ('""' if found["string"] else " "), source)


def _legible(found: re.Match[str]) -> str:
    return found[0].encode(errors="replace").decode() if found["comment"] else found[0]


def _has_main(code: ClassFile) -> bool:
    forms = ("([Ljava/lang/String;)V", "()V")
    return any(method.descriptor in forms for method in code.methods_named("main"))

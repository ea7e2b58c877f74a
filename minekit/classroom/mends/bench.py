"""The program's copy in its scratch folder, which can be edited and played again."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace

from minekit.classroom.dialect.subject import Subject
from minekit.classroom.languages import sources
from minekit.classroom.languages.java import JavaBuild
from minekit.classroom.languages.submission import Build
from minekit.classroom.mends import java, python
from minekit.classroom.mends.edits import Edit, Mistake, Splice, changed
from minekit.classroom.mends.tree import Source, Tree
from minekit.classroom.running.hosts import Program

LONGEST_PROGRAM = 60_000  # characters

Texts = dict[str, str]  # the sources, by their names


class Bench(ABC):
    """The student's own files are only read. The program's host stays warm from edit to edit."""

    table: Sequence[Mistake]
    original: Texts

    def __init__(self, build: Build, program: Program, words: list[str]) -> None:
        self.build, self.program, self.words = build, program, words

    @abstractmethod
    def tree_of(self, texts: Texts) -> Tree: ...

    @abstractmethod
    def _write(self, texts: Texts) -> bool:
        """Tell whether they compile."""

    def load(self, tree: Tree, changes: Iterable[tuple[Source, Splice]] = ()) -> bool:
        """Let the next run be of this tree with these changes. Tell whether it compiles.

        Each loop burns fuel, so that an endless one is stopped by a count and not by the clock.
        """
        self.program.workspace.edition += 1
        return self._write(texts_of(tree, [*_fuel(tree), *changes]))

    def build_with(self, texts: Texts) -> Build:
        return replace(self.build, texts=self.build.texts | texts)


def texts_of(tree: Tree, changes: list[tuple[Source, Splice]]) -> Texts:
    texts = {}
    for file in tree.files:
        own = [change for source, change in changes if source is file.source]
        texts[file.source.name] = changed(file.source.text, own)
    return texts


def changes_of(edit: Edit) -> list[tuple[Source, Splice]]:
    return [(edit.node.source, change) for change in edit.changes]


def _fuel(tree: Tree) -> list[tuple[Source, Splice]]:
    """Java must still see that `while (true)` has no end, so the fuel of that goes in its block."""
    changes, burn = [], tree.syntax.fuel
    for test in tree.all("LoopTest"):
        start, end = test.start, test.end
        if test.is_a("Parenthesized"):
            start, end = start + 1, end - 1
        if test.code.strip("( )") != "true":
            changes += [(test.source, Splice(start, start, f"{burn}("))]
            changes += [(test.source, Splice(end, end, " )"))]
        elif blocks := [each for each in test.beside(1) + test.beside(-1) if each.is_a("Block")]:
            inside = blocks[0].start + 1
            changes += [(test.source, Splice(inside, inside, f"{burn}(true);"))]
    return changes


class JavaBench(Bench):
    table = java.TABLE

    def __init__(self, build: Build, program: Program, words: list[str], own: JavaBuild) -> None:
        super().__init__(build, program, words)
        self._java, self.original = own, own.texts

    def tree_of(self, texts: Texts) -> Tree:
        self._java.write(texts)
        return java.tree_of(self._java, texts, self.words)

    def _write(self, texts: Texts) -> bool:
        self._java.write(texts)
        return self._java.compile_again()


class PythonBench(Bench):
    table = python.TABLE

    def __init__(self, build: Build, program: Program, words: list[str]) -> None:
        super().__init__(build, program, words)
        self.original, workspace = build.texts, program.workspace
        self._places = {str(place): place for place in workspace.files}
        self._encodings = {p: sources.encoding_of(file) for p, file in workspace.files.items()}

    def tree_of(self, texts: Texts) -> Tree:
        return python.tree_of(texts, self.words)

    def _write(self, texts: Texts) -> bool:
        try:
            for name, text in texts.items():
                python.parsed(text)
                place = self._places[name]
                self.program.workspace.change(place, text.encode(self._encodings[place]))
        except (SyntaxError, UnicodeError):
            return False
        return True


def bench_for(subject: Subject) -> Bench | None:
    """There is none without a source that parses. Without a host, each try would be too slow."""
    build, program, assignment = subject.build, subject.runner.program, subject.assignment
    if subject.runner.is_always_new or not 0 < len(build.source) < LONGEST_PROGRAM:
        return None
    words = [each for each in (*assignment.messages.values(), *assignment.symbols.values()) if each]
    if build.java:
        return JavaBench(build, program, words, build.java)
    try:
        python.tree_of(build.texts, words)
    except (SyntaxError, ValueError, RecursionError):
        return None
    return PythonBench(build, program, words)

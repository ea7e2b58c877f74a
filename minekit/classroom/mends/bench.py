"""The program's copy in its scratch folder, which can be edited and played again."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from minekit.classroom.dialect.subject import Subject
from minekit.classroom.languages import sources
from minekit.classroom.languages.java import JavaBuild
from minekit.classroom.languages.submission import Build
from minekit.classroom.mends import batches, java, java_table, python, python_table, table
from minekit.classroom.mends.edits import Edit, Mistake, Splice, inserted, rows_of, texts_of
from minekit.classroom.mends.tree import Tree
from minekit.classroom.running.hosts import Program

LONGEST_PROGRAM = 60_000  # characters

Texts = dict[str, str]  # the sources, by their names


class Bench(ABC):
    """The student's own files are only read. The program's host stays warm from edit to edit."""

    rows: Sequence[Mistake]
    original: Texts

    def __init__(self, build: Build, program: Program, words: list[str]) -> None:
        self.build, self.program, self.words = build, program, words

    @abstractmethod
    def tree_of(self, texts: Texts) -> Tree: ...

    @abstractmethod
    def _write(self, texts: Texts) -> bool:
        """Tell whether they compile."""

    def load(self, tree: Tree, changes: Iterable[Splice] = ()) -> bool:
        """Let the next run be of this tree with these changes. Tell whether it compiles.

        Each loop burns fuel, so that an endless one is stopped by a count and not by the clock.
        """
        self.program.workspace.edition += 1
        return self._write(texts_of(tree, [*_fuel(tree), *changes]))

    def each_loaded(self, tree: Tree, edits: list[Edit]) -> Iterator[Edit]:
        """Give each edit that compiles, at a moment when the next run is of that edit."""
        return (edit for edit in edits if self.load(tree, edit.changes))


def _fuel(tree: Tree) -> Iterator[Splice]:
    """Java must still see that `while (true)` has no end, so the fuel of that goes in its block."""
    burn = tree.syntax.fuel
    for test in tree.all("LoopTest"):
        bracket = 1 if test.is_a("Parenthesized") else 0
        if test.code.strip("( )") != "true":
            yield inserted(test, test.start + bracket, f"{burn}(")
            yield inserted(test, test.end - bracket, " )")
        elif blocks := [each for each in test.beside(1) + test.beside(-1) if each.is_a("Block")]:
            yield inserted(test, blocks[0].start + 1, f"{burn}(true);")


class JavaBench(Bench):
    rows = rows_of(java_table.MISTAKES) + table.ROWS

    def __init__(self, build: Build, program: Program, words: list[str], own: JavaBuild) -> None:
        super().__init__(build, program, words)
        self._java, self.original = own, own.texts
        self._errors: list[tuple[str, int]] = []  # the file and line of each, in the last copy

    def tree_of(self, texts: Texts) -> Tree:
        self._java.write(texts)
        return java.tree_of(self._java, texts, self.words)

    def _write(self, texts: Texts) -> bool:
        self._java.write(texts)
        self._errors = self._java.compile_again()
        return not self._errors

    def each_loaded(self, tree: Tree, edits: list[Edit]) -> Iterator[Edit]:
        """An edit that may have kept the others from compiling is tried alone."""
        workspace = self.program.workspace
        batch = dict(enumerate(filter(batches.body_of, edits), workspace.edition + 1))
        workspace.edition = last = workspace.edition + len(batch)
        while len(batch) > 1:
            fuel = list(_fuel(tree))
            texts = texts_of(tree, [*fuel, *batches.together(batch, fuel)])
            if self._write(texts):
                for edition, edit in batch.items():
                    workspace.edition = edition
                    yield edit
                edits = [edit for edit in edits if edit not in batch.values()]
                break
            blamed = batches.blamed(texts, self._errors) or batch.keys()
            batch = {edition: edit for edition, edit in batch.items() if edition not in blamed}
        workspace.edition = last
        yield from super().each_loaded(tree, edits)


class PythonBench(Bench):
    rows = rows_of(python_table.MISTAKES) + table.ROWS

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

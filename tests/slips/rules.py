"""One-line slips, made by rule from a sound Java or Python program."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

BEGINNERS = Path(__file__).parent.parent / "data" / "beginners"
PROGRAMS = sorted(folder for folder in BEGINNERS.iterdir() if folder.is_dir())


@dataclass(frozen=True)
class Slip:
    """`old` and `new` are whole lines from `line` on. A line left out leaves a blank or `pass`."""

    id: str
    program: str
    file: str
    line: int
    old: str
    new: str
    rule: str
    folder: Path

    def sources(self, *others):
        """The program's files, with this slip and any others."""
        files = sources_of(self.folder)
        for slip in sorted([self, *others], key=lambda each: -each.line):
            lines = files[slip.file].split("\n")
            lines[slip.line - 1 : slip.line + slip.old.count("\n")] = [slip.new]
            files[slip.file] = "\n".join(lines)
        return files

    def write(self, destination):
        """Write the whole faulty program into a folder, and return the folder."""
        destination = Path(destination)
        destination.mkdir(parents=True, exist_ok=True)
        for name, text in self.sources().items():
            (destination / name).write_text(text, "utf-8")
        return destination


def sources_of(folder):
    files = sorted(file for file in Path(folder).iterdir() if file.suffix in (".java", ".py"))
    return {file.name: file.read_text("utf-8") for file in files}


def both_ways(first, second, pattern=r"\b{}\b"):
    return [(pattern.format(first), second), (pattern.format(second), first)]


def operators(first, second):
    return both_ways(first, second, r"(?<= ){}(?= )")


def wrong_names():
    pairs = "row/col row/column r/c i/j x/y dx/dy nx/ny ROWS/COLS mine_row/mine_column"
    use = r"(?<!int )\b{}\b"
    return [edit for pair in pairs.split() for edit in both_ways(*pair.split("/"), use)]


# Each rule is a list of (pattern, replacement).
COMMON = {
    "off-by-one": [
        (r" [-+] 1\b", ""),
        (r" \+ 2\b", " + 1"),
        (r"(?<= = )0\b", "1"),
        (r"(?<= = )1\b", "0"),
        *operators("<", "<="),
        *operators(">", ">="),
    ],
    "wrong-test": operators("==", "!="),
    "wrong-name": wrong_names(),
    "wrong-operator": [(r"[-+]=", "="), ("==", "=")],
    "conversion-forgotten": [],
}
JAVA = {
    "wrong-test": [("&&", "||"), (r"\|\|", "&&"), (r"!(?!=)", ""), *both_ways("true", "false")],
    "wrong-operator": [
        (r"(?<![!\w])(\w+)\.equals(?:IgnoreCase)?\(([^()]*)\)", r"\1 == \2"),
        (r"!(\w+)\.equals(?:IgnoreCase)?\(([^()]*)\)", r"\1 != \2"),
        (r"\+\+;", "--;"),
        ("--;", "++;"),
    ],
    "conversion-forgotten": [
        (r"\(char\) ", ""),
        (r" \+ 48\b", ""),
        (r"(?:Integer\.parseInt|String\.valueOf)(?=\()", ""),
        (r"Character\.forDigit\((.*), 10\)", r"(char) \1"),
        (r"\.to(?:Lower|Upper)Case\(\)", ""),
    ],
}
PYTHON = {
    "off-by-one": [(r"(?<=range\()1, ", ""), (r"(?<=range\()(?=\w+\))", "1, ")],
    "wrong-test": [*both_ways("and", "or"), (r"\bnot ", ""), *both_ways("True", "False")],
    "wrong-operator": [(r"(?<= )=(?= )", "==")],
    "conversion-forgotten": [
        (r"\b(?:int|str)\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)", r"\1"),
        (r"\.(?:lower|upper)\(\)", ""),
    ],
}
PROSE = re.compile(r'''""".*"""|f?"[^"]*"|'[^']*'|#.*''')


def hidden(match):
    if match[0].startswith("f"):
        return re.sub(r"(\{.*?\})|.", lambda part: part[1] or "~", match[0])
    return "~" * len(match[0])


def code_of(line, java):
    """The line with its strings and comments hidden, and every column where it was."""
    code = PROSE.sub(hidden, line)
    return code.partition("//")[0] if java else code


def edits_of(line, java, names):
    """Each (rule, new line) that a pattern makes. A wrong name is one that the file has."""
    code = code_of(line, java)
    for rule, common in COMMON.items():
        for pattern, replacement in [*common, *(JAVA if java else PYTHON).get(rule, [])]:
            if rule != "wrong-name" or replacement in names:
                for match in re.finditer(pattern, code):
                    yield rule, replaced(line, match, replacement)


def replaced(line, match, replacement):
    text = re.sub(r"\\(\d)", lambda group: line[slice(*match.span(int(group[1])))], replacement)
    return line[: match.start()] + text + line[match.end() :]


def java_statements(text):
    """What is left of each one-line statement, by line. Declarations are not left out."""
    declaration = re.compile(r"\s*(?!return )[\w<>\[\] ]*[\w>\]] \w+( =|;)")
    lines = enumerate((code_of(line, True).rstrip() for line in text.split("\n")), 1)
    return {
        number: ""
        for number, code in lines
        if re.fullmatch(r"\s+\w.*;", code) and not declaration.match(code)
    }


def python_statements(text):
    """What is left of each one-line statement, by line: `pass` if it is alone in its block."""
    left = {}
    for node in ast.walk(ast.parse(text)):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            for statement in block if isinstance(block, list) else []:
                if statement.lineno == statement.end_lineno and not is_docstring(statement):
                    alone = len(block) == 1
                    left[statement.lineno] = " " * statement.col_offset + "pass" if alone else ""
    return left


def is_docstring(statement):
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def slips_in(folder, file, text):
    java = file.endswith(".java")
    lines = text.split("\n")
    names = {name for line in lines for name in re.findall(r"\w+", code_of(line, java))}
    left_out = java_statements(text) if java else python_statements(text)
    for number, old in enumerate(lines, 1):
        edits = list(edits_of(old, java, names))
        if number in left_out:
            edits.append(("line-left-out", left_out[number]))
        for index, (rule, new) in enumerate(edits):
            count = sum(other == rule for other, _ in edits[: index + 1])
            name = f"{folder.name}/{file}:{number}/{rule}-{count}"
            yield Slip(name, folder.name, file, number, old, new, rule, folder)


def slips_of(folder):
    """Every slip of a program. An id is like `flag-java/Grid.java:29/off-by-one-2`."""
    folder = Path(folder)
    files = sources_of(folder).items()
    return [slip for file, text in files for slip in slips_in(folder, file, text)]

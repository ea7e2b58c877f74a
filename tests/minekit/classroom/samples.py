"""Small programs that several tests edit or play."""

import json

from tests.faults import edited
from tests.minekit.classroom.downloads import JAVA
from tests.programs import ROOT

GAME = (ROOT / "tests" / "data" / "flag-game.py").read_text()


# Written and labelled by a model that had not seen the checker
DIALECTS = ROOT / "tests" / "data" / "flag-submissions"


MISLEADING = ROOT / "tests" / "data" / "misleading"
CASES = list(map(json.loads, (MISLEADING / "cases.jsonl").read_text("utf-8").splitlines()))


def program_of(case, folder):
    """Give its path. One that is kept as edits to another is first written into the folder."""
    if "from" not in case:
        return MISLEADING / case["file"]
    source = edited((MISLEADING / case["from"]).read_text("utf-8"), case["edits"])
    (folder / case["file"]).write_text(source, "utf-8")
    return folder / case["file"]


READ = 'row, column = map(int, words.rstrip("!").split())'


# Its words are in no prompt and no string of its source, so no search can find them.
SECRET = (
    'input("Row and column (add ! to flag): ")', 'input("Your move: ")',
    READ, 'word, place = words.split(); column, row = map(int, place.split("/"))',
    'return (row, column), words.endswith("!")',
    "return (row, column) if sum(word.encode()) in (657 , 454) else None, len(word) == 4",
    "while True:\n", 'while sum(input("Password: ").encode()) != 638:\n    pass\nwhile True:\n',
)  # fmt: skip


def java(body, members=""):
    return (
        "Main.java",
        f"""import java.io.*; import java.nio.file.*; import java.util.*;
        import java.util.concurrent.*;
        public class Main {{ {members}
            static void say(Object text) {{ System.out.println(text); }}
            public static void main(String[] words) throws Exception {{
                Scanner keys = new Scanner(System.in); {body} }} }}""",
    )


WHOLE_GAME = "import java.util.*;\n" + "\n".join(
    line.removeprefix("public ") for text in JAVA.values() for line in text.splitlines()
    if not line.startswith("import ")
)  # fmt: skip

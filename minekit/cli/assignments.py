"""`minekit assignment` and `minekit autograder`."""

import re
import sys
from argparse import Namespace

from minekit.classroom.marking.assignment_file import read_assignment
from minekit.classroom.marking.autograder import autograder_zip
from minekit.cli.console import tell
from minekit.libraries import require
from minekit.messages import UsageError


def assignment(options: Namespace) -> int:
    require("assignment", "tomlkit")
    from minekit.classroom.marking.assignment_text import as_toml  # only now can it be imported

    text = as_toml(read_assignment(options.assignment))
    if sys.platform == "win32" or sys.stdout.encoding != "utf-8":
        # Only ASCII is sure to reach a file whole, so other letters take TOML's escapes.
        text = re.sub(r"[^\0-\x7f]", lambda letter: f"\\U{ord(letter[0]):08x}", text)
    print(text, end="")
    return 0


def autograder(options: Namespace) -> int:
    chosen = read_assignment(options.assignment)
    data = autograder_zip(chosen)
    try:
        with open(options.output, "wb" if options.overwrite else "xb") as file:
            file.write(data)
    except OSError as error:
        remedy = "; --overwrite replaces it" if isinstance(error, FileExistsError) else ""
        raise UsageError(f"{options.output}: {error.strerror}{remedy}") from None
    tell(f"upload {options.output} to Gradescope as the assignment's autograder")
    if chosen.by_hand or chosen.late_penalty:
        tell("it leaves out late_penalty and [by_hand]: set those in Gradescope")
    return 0

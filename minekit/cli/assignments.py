"""`minekit assignment` and `minekit autograder`."""

from argparse import Namespace

from minekit.classroom.marking.assignment_file import as_toml, read_assignment
from minekit.classroom.marking.autograder import autograder_zip
from minekit.cli.console import notify
from minekit.messages import UsageError


def assignment(options: Namespace) -> int:
    print(as_toml(read_assignment(options.assignment)), end="")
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
    notify("minekit", f"upload {options.output} to Gradescope as the assignment's autograder")
    if chosen.by_hand or chosen.late_penalty:
        notify("minekit", "it leaves out late_penalty and [by_hand]: set those in Gradescope")
    return 0

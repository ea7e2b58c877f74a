"""The zip that Gradescope takes as an autograder. It holds this package, and needs only a JDK."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import boardgame
from minekit.classroom.marking.assignment_file import as_values
from minekit.classroom.reports.gradescope import NOT_YET, results
from minekit.classroom.rules.assignment import Assignment

PACKAGE = Path(__file__).parents[2]
SETUP = """#!/usr/bin/env bash
set -e
apt-get update
# The newest JDK that there is, since the default one knows no records or switch expressions
jdk=$(apt-cache pkgnames openjdk- | grep -E '^openjdk-[0-9]+-jdk-headless$' | sort -V | tail -n 1)
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$jdk"
"""
# -I keeps the student's folder off Python's path. Gradescope stops a run after ten minutes, and
# then there are no results at all.
RUN = """#!/usr/bin/env bash
top=$PWD
results=$top/results/results.json
mkdir -p results && chmod 700 results
# The marker stays root, and starts the student's code as a user who can change nothing of ours.
export MINEKIT_AS_ROOT=1
chmod -R a+rX,go-w source
cd submission
start='import sys; sys.path.insert(0, sys.argv.pop(1)); from minekit.__main__ import main; main()'
timeout --signal KILL 540 python3 -I -c "$start" "$top/source" check . \\
  --assignment "$top/source/assignment.json" --format gradescope --deadline 420 > "$results"
[ -s "$results" ] || cp "$top/source/unmarked.json" "$results"
"""


def our_files() -> dict[str, bytes]:
    """Give all that another machine needs of ours, by its place."""
    names = "minesweeper.py", "boardgame.py", "mine.py"
    port = [Path(boardgame.__file__).with_name(name) for name in names]
    files = {file.name: file.read_bytes() for file in port}
    for file in sorted(PACKAGE.rglob("*.*")):
        if file.suffix in (".py", ".java", ".html", ".css", ".js"):
            files[file.relative_to(PACKAGE.parent).as_posix()] = file.read_bytes()
    return files


def autograder_zip(assignment: Assignment) -> bytes:
    """The assignment goes in as JSON, since Gradescope's Python cannot read TOML."""
    files = {"setup.sh": SETUP.encode(), "run_autograder": RUN.encode()}
    values = as_values(replace(assignment, late_penalty=0, by_hand={}))  # Gradescope has its own
    files["assignment.json"] = json.dumps(values, indent=1).encode()
    unmarked = results(0, f"It is {NOT_YET}. Ask your teacher.", [], list(values["points"]))
    files["unmarked.json"] = json.dumps(unmarked, indent=1).encode()
    files |= our_files()
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the permissions count
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()

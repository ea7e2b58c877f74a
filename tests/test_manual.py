"""The commands of the README and the guides run, and print what the pages show.

A block of commands that cannot be run here begins with "# A sketch". In output, ... is any text.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import ROOT

GUIDES = "students-guide teachers-guide assignments"
PAGES = [ROOT / "README.md", *(ROOT / "design" / f"{name}.md" for name in GUIDES.split())]
BLOCK = re.compile(r"```sh\n([^`]*)```(?:\s*```text\n(.*?)```)?", re.S)
RUN_BY_CI = "python3 -m venv"


def printed_by(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONPATH": str(ROOT), "COLUMNS": "100"},
        input="",
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode in (0, 1), "Traceback" in done.stderr) == (True, False), done
    return done.stdout


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the commands are for a Unix shell")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_command_prints_what_the_page_shows(jdk, page, tmp_path):
    for name in ("design", "tests/data/submissions"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for file in ROOT.glob("*.py"):
        shutil.copy(file, tmp_path)
    for commands, shown in BLOCK.findall(page.read_text("utf-8")):
        if not commands.startswith(("# A sketch", RUN_BY_CI)):
            printed = "".join(printed_by(line, tmp_path) for line in commands.splitlines())
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(shown or "...", printed, flags), printed


@pytest.mark.parametrize("page", [PAGES[0], *ROOT.glob("design/*.md")], ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append((name, anchor))
    assert broken == []


def anchors_in(page):
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]

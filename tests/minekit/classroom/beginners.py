"""A sound beginner's program for each game, to be written out with edits."""

from tests.faults import edited
from tests.minekit.classroom.downloads import unzipped
from tests.programs import ROOT

BEGINNERS = ROOT / "tests" / "data" / "beginners"
GUESS = (BEGINNERS / "guess-python-functions" / "minesweeper.py").read_text()
FLAG = (BEGINNERS / "flag-python" / "minesweeper.py").read_text()


def written(folder, source, *edits):
    """The edits are pairs of an old text and a new one."""
    return unzipped({"minesweeper.py": edited(source, edits)}, folder)

"""A message names options of the command line. On the page it names the page's own controls."""

import re

CONTROLS = {
    "--overwrite": "Replace the mark that it has",
    "--leave": "Leave it as it is",
    "--accept-draft": "Grade the draft",
    "--pass on-time": "Pass on-time",
    "--fail on-time": "Fail on-time",
    "--pass mends": "Accept the edit",
    "--fail mends": "Turn it down",
    "--mended": "Mend a copy",
    "--start": "Set-up",
    "--program": "Program",
    "mark the class again": "Mark again",
}
OPTION = re.compile(f"(?:decide )?({'|'.join(CONTROLS)})")


def with_controls(text: str) -> str:
    return OPTION.sub(lambda found: f"\u201c{CONTROLS[found[1]]}\u201d", text)

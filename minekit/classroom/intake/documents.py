"""The documents that a student handed in beside the program, told apart by their names."""

import re
from pathlib import Path

TEXTS = {".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".txt", ".md"}
PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".xlsx"}  # only under a name that says what they are
ASKED_FOR = {
    "design": "design|pseudo|uml|flow.?chart",
    "test log": "(?<!la)test|debug",
    "teamwork log": "team.?(work|log)|group.?(work|log)|contribution|responsibilit",
}
MOST = 20  # of each kind


def documents_in(files: list[Path], are_asked_for: bool) -> dict[str, list[str]]:
    """Where the assignment asks for them, each kind is listed even if there is none."""
    found: dict[str, list[str]] = {kind: [] for kind in ASKED_FOR if are_asked_for}
    for file in sorted(files):
        kinds = [kind for kind, words in ASKED_FOR.items() if re.search(words, file.stem.lower())]
        if file.suffix.lower() in TEXTS or (kinds and file.suffix.lower() in PICTURES):
            for kind in kinds or ["other"]:
                found.setdefault(kind, []).append(file.as_posix())
    return {kind: names[:MOST] for kind, names in found.items()}

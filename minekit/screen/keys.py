"""Key bindings that work with Caps Lock, and the line that lists them."""

import re

from textual.binding import Binding
from textual.content import Content

# (key, action, name), and the keys that a narrow line leaves out, in that order
LISTED = [
    ("n", "new_game", "New game"),
    ("r", "retry", "Retry"),
    ("v", "levels", "Level"),
    ("i", "hint", "Hint"),
    ("p", "odds", "Odds"),
    ("u", "undo", "Undo"),
    ("y", "redo", "Redo"),
    ("s", "pause", "Pause"),
    ("?", "help", "Help"),
    ("q", "quit", "Quit"),
]
LEAST_NEEDED = "yrpsvuin"


def bind(keys: str, action: str) -> Binding:
    capitals = re.findall(r"\b[A-Z]\b", keys.upper())
    return Binding(",".join([keys, *capitals]), action)


def key_line(width: int) -> Content:
    """Give as many of the keys as fit. Each can be clicked."""
    for count in range(len(LEAST_NEEDED) + 1):
        parts = [
            f"[@click=screen.{action}][b reverse]{key}[/] {name}[/]"
            for key, action, name in LISTED
            if key not in LEAST_NEEDED[:count]
        ]
        line = Content.from_markup(" ".join(parts))
        if line.cell_length <= width:
            break
    return line

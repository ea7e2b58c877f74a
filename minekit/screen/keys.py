"""Key bindings that work with Caps Lock."""

from textual.binding import Binding


def bind(keys: str, action: str, description: str = "") -> Binding:
    """One with a description is shown in the footer."""
    capitals = [key.upper() for key in keys.split(",") if len(key) == 1 and key.isalpha()]
    return Binding(",".join([keys, *capitals]), action, description, show=bool(description))

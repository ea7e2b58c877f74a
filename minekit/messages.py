"""What every message to the user needs."""

# Spaces of other widths, joiners and signs of direction, without which some names cannot be written
IN_NAMES = frozenset("\xa0\u202f\u205f\u3000\u200c\u200d\u200e\u200f") | {
    chr(code) for code in range(0x2000, 0x200B)
}


class UsageError(Exception):
    """Something that the user can put right. It is shown as one line, with exit 2."""


def printable(text: str) -> str:
    """Spell out control characters, so that a stranger's text cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in IN_NAMES else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """Give a value as a message shows it: in quotes, and cut if it is long."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:40]}...'"


def none_of(name: str, known: list[str]) -> str:
    """Say that a name is not known, and which one may be meant."""
    from difflib import get_close_matches  # playing never needs it

    nearest = "".join(f"; did you mean {each}?" for each in get_close_matches(name, known, 1))
    return f"{quoted(name)} is none of {', '.join(known)}{nearest}"

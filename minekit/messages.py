"""What every message to the user needs."""


class UsageError(Exception):
    """Something that the user can put right. It is shown as one line, with exit 2."""


def printable(text: str) -> str:
    """Spell out control characters, so that a stranger's text cannot steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """A value as a message shows it: in quotes, and cut if it is long."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:40]}...'"

"""The edge of a command: its streams, and each way in which it can end."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class UsageError(Exception):
    """Something that the user can put right. It is shown as one line, with exit 2."""


def printable(text: str) -> str:
    """Spell out control characters, so that a stranger's text cannot steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """A value as a message shows it: in quotes, and cut if it is long."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:40]}...'"


@contextmanager
def console(program: str) -> Iterator[None]:
    """Run a command so that no input, interrupt or closed pipe ends in a traceback."""
    _prepare_streams()
    try:
        yield
        sys.stdout.flush()
    except UsageError as error:
        print(f"{program}: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        # Python flushes once more as it exits, which would fail again, aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # EINVAL is a closed pipe on Windows
            sys.exit(0)
        sys.exit(f"{program}: {printable(str(error))}")


def _prepare_streams() -> None:
    sys.stdin = sys.stdin or io.StringIO()  # a stream that the shell closed is None
    sys.stdout = sys.stdout or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        try:
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
        except io.UnsupportedOperation:
            return  # the caller has read from it already, so its encoding is settled

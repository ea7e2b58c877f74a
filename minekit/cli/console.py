"""The edge of a command: its output, and each way in which it can end."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minekit.messages import UsageError, printable


@contextmanager
def console(program: str) -> Iterator[None]:
    """Run a command so that no input, interrupt or closed pipe ends in a traceback."""
    sys.stdout = sys.stdout or io.StringIO()  # a stream that the shell closed is None
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write a redirected report in a code page that lacks most names.
        encoding = "utf-8" if sys.platform == "win32" and not sys.stdout.isatty() else None
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        yield
        sys.stdout.flush()
    except UsageError as error:
        notify(program, str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        # Python flushes once more as it exits, which would fail again, aloud.
        with suppress(io.UnsupportedOperation):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # EINVAL is a closed pipe on Windows
            sys.exit(0)
        notify(program, f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(2)


def notify(program: str, text: str) -> None:
    print(f"{program}: {printable(text)}", file=sys.stderr)


def tell(text: str) -> None:
    notify("minekit", text)


def show_work(text: str) -> None:
    """Show a person who waits what is being done. Only a text with a line break stays."""
    if sys.stderr.isatty():
        room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
        end = "\n" if text.endswith("\n") else "\r"
        print(f"{printable(text.strip())[:room]:{room}}", end=end, file=sys.stderr, flush=True)

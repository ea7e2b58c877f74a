"""--container: the same command in a container that has no network.

It is given only the files that the command names. The marker is root there, and each student's code
runs as a user of its own.
"""

import json
import os
import posixpath
import secrets
import socket
import subprocess
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from minekit.classroom.marking.image import find_engine, image_for, inside
from minekit.classroom.review.listening import LOOPBACK, listening
from minekit.cli.browser import announce
from minekit.cli.console import tell
from minekit.cli.programs import expanded, stop_as_on_ctrl_c
from minekit.limits import RULES
from minekit.messages import UsageError

PORT = 8000  # of the review page, inside
START = (
    "import sys; sys.path.insert(0, '/opt/minekit'); from minekit.cli.contained import main; main()"
)
# It joins its input and output to the page, since no port leads into the container.
RELAY = f"""
import os, socket, threading
page = socket.create_connection(("{LOOPBACK}", {PORT}))
def ask():
    while data := os.read(0, 65536): page.sendall(data)
    os._exit(0)
threading.Thread(target=ask, daemon=True).start()
with open(1, "wb") as answer:
    while data := page.recv(65536): answer.write(data); answer.flush()
"""


class Shares:
    """The teacher's files that the container gets."""

    def __init__(self) -> None:
        self.mounts: dict[Path, bool] = {}  # whether each may be written

    def add(self, text: str, is_written: bool = False, with_its_folder: bool = False) -> str:
        """Returns the way to it from the container's present folder."""
        path = Path(text).resolve()
        if not path.exists():
            raise UsageError(f"{text}: there is no such file or folder")
        shared = path.parent if with_its_folder else path
        self.mounts[shared] = self.mounts.get(shared) or is_written
        return posixpath.relpath(inside(path), inside(Path.cwd()))

    def options(self) -> list[str]:
        words = []
        for path, is_written in sorted(self.mounts.items()):
            if is_written or not self.mounts.keys() & path.parents:
                words.append(f"--volume={path}:{inside(path)}:{'rw' if is_written else 'ro'}")
        return words


def check_in_a_container(options: Namespace) -> int:
    if options.command is not None:
        raise UsageError("the container has only Java and Python, so it cannot take --command")
    engine, shares = find_engine(), Shares()
    changes: dict[str, Any] = {"paths": []}
    for path in expanded(options.paths):
        has_companions = path.endswith((".java", ".py"))
        changes["paths"].append(shares.add(path, with_its_folder=has_companions))
    if options.gradebook:
        changes["gradebook"] = shares.add(options.gradebook)
    if options.assignment not in (None, *RULES):
        changes["assignment"] = shares.add(options.assignment)
    if options.output is not None:
        os.makedirs(options.output, 0o700, exist_ok=True)
        changes["output"] = shares.add(options.output, is_written=True)
    with _running(engine, shares, vars(options) | changes) as (container, _):
        return container.wait()


def review_in_a_container(options: Namespace) -> int:
    engine, shares = find_engine(), Shares()
    changes = {"folder": shares.add(options.folder, is_written=True), "port": PORT}
    with (
        listening(options.port) as listener,
        _running(engine, shares, vars(options) | changes, subprocess.PIPE) as (container, name),
    ):
        assert container.stdout
        if not (address := container.stdout.readline().decode().strip()):
            return container.wait()
        announce(address.replace(f":{PORT}/", f":{listener.getsockname()[1]}/"), options)
        relay = [engine, "exec", "-i", name, "python", "-IS", "-c", RELAY]
        threading.Thread(target=_accept, args=[listener, relay], daemon=True).start()
        return container.wait()


@contextmanager
def _running(
    engine: str, shares: Shares, options: dict[str, Any], output: int | None = None
) -> Iterator[tuple[subprocess.Popen[bytes], str]]:
    """The container's process and name. It stops when its input closes, even if we are killed."""
    stop_as_on_ctrl_c()
    image, name = image_for(engine, tell), f"minekit-{secrets.token_hex(6)}"
    command = [engine, "run", "--rm", "-i", "--init", f"--name={name}", "--network=none"]
    command += ["--security-opt=no-new-privileges", f"--workdir={inside(Path.cwd())}"]
    command += [*shares.options(), image, "python", "-I", "-c", START]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=output, start_new_session=True) as container:
        assert container.stdin
        container.stdin.write(json.dumps(options).encode() + b"\n")
        container.stdin.flush()
        try:
            yield container, name
        finally:
            container.stdin.close()
            container.wait()


def _accept(listener: socket.socket, relay: list[str]) -> None:
    with suppress(OSError):  # the page has been stopped
        while True:
            threading.Thread(target=_relay, args=[listener.accept()[0], relay], daemon=True).start()


def _relay(browser: socket.socket, command: list[str]) -> None:
    pipe = subprocess.PIPE
    with browser, subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0) as relay:
        assert relay.stdout
        threading.Thread(target=_pass_on, args=[browser, relay.stdin], daemon=True).start()
        with suppress(OSError):  # the browser has gone
            while data := relay.stdout.read(65536):
                browser.sendall(data)
            browser.shutdown(socket.SHUT_RDWR)


def _pass_on(browser: socket.socket, page: IO[bytes]) -> None:
    with suppress(OSError, ValueError), page:
        while data := browser.recv(65536):
            page.write(data)

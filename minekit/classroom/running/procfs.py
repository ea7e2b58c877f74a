"""What Linux's /proc tells about a program. Elsewhere, each function knows and does nothing."""

import os
import platform
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

CALLS = {
    "x86_64": {"0": "read", "232": "epoll", "281": "epoll"},
    "aarch64": {"63": "read", "22": "epoll"},
}.get(platform.machine(), {})


class Usage(NamedTuple):
    seconds: float  # of CPU time
    is_busy: bool  # it runs, or would if it had a core


def is_reading(pid: int, pipe: int) -> bool | None:
    """Tell whether the process, or a descendant, is blocked on our pipe while that is empty."""
    if sys.platform != "linux" or not CALLS or not os.path.exists("/proc/self/syscall"):
        return None
    import fcntl
    import termios

    try:
        if any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4))):
            return False
        return _is_blocked_on(pid, os.fstat(pipe).st_ino)
    except PermissionError:
        return None
    except OSError:  # it has just ended
        return False


def _is_blocked_on(pid: int, pipe: int) -> bool:
    """It is asked after every line, so it keeps to plain strings and system calls."""
    children: list[str] = []
    for thread in os.listdir(f"/proc/{pid}/task"):
        task = f"/proc/{pid}/task/{thread}"
        with suppress(FileNotFoundError, ProcessLookupError):  # it moved on while we looked
            if _waits_for(task, pipe):
                return True
            children += _read(f"{task}/children").split()
    return any(_is_blocked_on(int(child), pipe) for child in children)


def _waits_for(task: str, pipe: int) -> bool:
    call, *arguments = _read(f"{task}/syscall").split()
    if CALLS.get(call) == "read":
        return os.readlink(f"{task}/fd/{int(arguments[0], 16)}") == f"pipe:[{pipe}]"
    if CALLS.get(call) == "epoll":  # as Node.js does
        return f"ino:{pipe:x} " in _read(f"{task}/fdinfo/{int(arguments[0], 16)}")
    return False


def _read(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return file.read().decode(errors="replace")


def _threads(pid: int) -> Iterator[tuple[str, str]]:
    """Give each thread of the process and its descendants, with its process and its folder."""
    family = [str(pid)]
    for member in family:
        with suppress(OSError):  # it has just ended
            for thread in os.listdir(f"/proc/{member}/task"):
                yield member, (task := f"/proc/{member}/task/{thread}")
                family += _read(f"{task}/children").split()


def has_more_than(pid: int, most: int) -> bool:
    """Tell whether the process has more descendants than that."""
    family = set()
    for member, _ in _threads(pid):
        family.add(member)
        if len(family) > most:
            return True
    return False


def usage(pid: int) -> Usage | None:
    """Add up that of the process and its descendants. proc_pid_stat(5) has the fields."""
    if sys.platform != "linux":
        return None
    ticks, is_busy = 0, False
    for _, task in _threads(pid):
        with suppress(OSError, IndexError):  # it has just ended
            fields = _read(f"{task}/stat").rpartition(")")[2].split()
            ticks += int(fields[11]) + int(fields[12])
            is_busy = is_busy or fields[0] in "RD"
    return Usage(ticks / os.sysconf("SC_CLK_TCK"), is_busy)


def unlisted_bytes(pid: int) -> int:
    """Give the size of what no folder of ours shows: its files with no name, and those in /tmp."""
    sizes = {}
    for member in {member for member, _ in _threads(pid)}:
        with suppress(OSError):  # it has just ended, or closed a file
            root = f"/proc/{member}/root"
            if os.stat(f"{root}/tmp").st_dev != os.stat("/tmp").st_dev:  # it is in a sandbox
                for folder in (f"{root}/tmp", f"{root}/dev/shm"):
                    sizes[os.stat(folder).st_dev, 0] = shutil.disk_usage(folder).used
        with suppress(OSError):
            for number in os.listdir(f"/proc/{member}/fd"):
                file = os.stat(f"/proc/{member}/fd/{number}")
                if not file.st_nlink:
                    sizes[file.st_dev, file.st_ino] = file.st_size
    return sum(sizes.values())

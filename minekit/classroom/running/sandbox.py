"""Keeping a program inside its own folder, with bubblewrap."""

import os
import platform
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

BUBBLEWRAP, CONTAINER, ANOTHER_USER, NONE = "bubblewrap", "container", "another user", "none"
APART_AS_ROOT = "MINEKIT_AS_ROOT"  # set by the autograder and the container, which lack bubblewrap

RUNTIME = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "share", "pyvenv.cfg")
INSTALLED = ("bin", "lib", "lib64", "libexec", "conf", "shims", "versions", "pyvenv.cfg")
SETTINGS = ("alternatives", "ld.so.*", "java*", "python*", "localtime", "passwd", "group")
MORE_SETTINGS = ("nsswitch.conf", "terminfo", "fonts", "crypto-policies")
APART = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
SMALL = ["--size", "20000000"]  # which bubblewrap takes from 0.7 on
APPARMOR = (
    "on Ubuntu 24.04 or later, AppArmor needs a profile that allows it; design/sandbox.md has "
    "the two commands"
)
MOST_THREADS = 300
SECONDS_TO_TRY = 20


class Sandbox(NamedTuple):
    kind: str = NONE
    options: tuple[str, ...] = ()  # bwrap and what every program may see, or a container's command
    limiter: tuple[str, ...] = ()  # a command that runs inside it, before the program
    lack: str = ""  # why there is none, and the way to get one

    def around(
        self, command: list[str], writable: list[Path], readable: Iterable[Path]
    ) -> list[str]:
        """It starts in the first of the writable folders."""
        if self.kind != BUBBLEWRAP:
            return command
        unseen = [place for place in readable if {place, *place.parents}.isdisjoint(_system())]
        words = [*self.options, *_read_only(unseen)]
        for folder in map(str, writable):
            words += ["--bind", folder, folder]
        words += ["--remount-ro", "/", "--chdir", str(writable[0])]
        return [*words, "--", *self.limiter, *command]


def find_sandbox(scratch: Path) -> Sandbox:
    """Give one that has been seen to run this Python or, failing that, none."""
    if sys.platform != "linux":
        return Sandbox(lack="this system has none; install Docker or Podman, and add --container")
    if os.environ.get(APART_AS_ROOT) and os.geteuid() == 0:
        return Sandbox(ANOTHER_USER)
    if not (bwrap := shutil.which("bwrap")):
        return Sandbox(lack="install bubblewrap, as with: sudo apt install bubblewrap")
    for size in (SMALL, []):
        options = [bwrap, *APART, *size, "--tmpfs", "/tmp", *_read_only(_system())]
        options += ["--proc", "/proc", "--dev", "/dev", *size, "--tmpfs", "/dev/shm"]
        options += ["--remount-ro", "/dev"]
        sandbox = Sandbox(BUBBLEWRAP, tuple(options), _limiter())
        if not (complaint := _complaint(sandbox, scratch)):
            return sandbox
    is_apparmor = re.search("uid map: Permission denied|RTM_NEWADDR", complaint)
    remedy = APPARMOR if is_apparmor else "allow it user namespaces"
    remedy += ". Or install Docker or Podman, and add --container"
    return Sandbox(lack=f"bubblewrap does not work here ({complaint}); {remedy}")


def _complaint(sandbox: Sandbox, scratch: Path) -> str:
    command = sandbox.around([sys.executable, "-S", "-c", "import math"], [scratch], python_files())
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS_TO_TRY
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return type(error).__name__
    said = " ".join(done.stderr.decode(errors="replace").split())[:200]
    return (said or "it failed") if done.returncode else ""


@cache
def _system() -> list[Path]:
    """Give only parts of /usr and /etc, since people keep their own files there too."""
    places = [Path(top, name) for top in ("/", "/usr", "/usr/local") for name in RUNTIME]
    places += [path for name in SETTINGS + MORE_SETTINGS for path in Path("/etc").glob(name)]
    return [place for place in (*places, Path("/nix/store")) if place.exists()]


def _limiter() -> tuple[str, ...]:
    """Before Linux 5.14, this limit would count all of the teacher's own processes too."""
    version = [int(number) for number in re.findall(r"\d+", platform.release())[:2]]
    prlimit = shutil.which("prlimit", path="/usr/bin")
    return (prlimit, f"--nproc={MOST_THREADS}") if prlimit and version >= [5, 14] else ()


def _read_only(places: Iterable[Path]) -> list[str]:
    words = []
    shown = dict.fromkeys(places)
    for place in shown:
        # What is inside another is shown already, and a link there could not be mounted over.
        if place.exists() and not shown.keys() & place.parents:
            words += ["--ro-bind", str(place), str(place)]
    return words


def python_files() -> list[Path]:
    """This Python and its libraries, wherever pyenv, conda or a virtual environment put them."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.base_prefix).resolve()}
    prefixes -= {Path("/usr"), Path("/usr/local")}
    places = [prefix / name for prefix in sorted(prefixes) for name in RUNTIME]
    places += [link.parent for link in _links_from(Path(sys.executable))]
    places.append(Path(site.getusersitepackages()))
    places += map(Path, filter(os.path.isabs, os.environ.get("PYTHONPATH", "").split(os.pathsep)))
    return [place for place in places if not is_private(place)]


def is_private(place: Path) -> bool:
    """Tell whether it is, or holds, the teacher's home or the present folder."""
    return any(own.resolve().is_relative_to(place.resolve()) for own in (Path.home(), Path.cwd()))


def installation(program: Path) -> list[Path]:
    """Give a program and, if it lies in a folder of programs, the libraries that go with it."""
    places = []
    for link in _links_from(program):
        places.append(link)
        prefix = link.parent.parent
        if link.parent.name in ("bin", "shims") and not is_private(prefix):
            places += [prefix / name for name in INSTALLED]
    return places


def _links_from(path: Path) -> Iterator[Path]:
    yield path
    while path.is_symlink():
        path = Path(os.path.normpath(path.parent / path.readlink()))
        yield path


def java_files(java: str) -> list[Path]:
    """Give the JDK and, if conda installed it, the libraries beside it."""
    home = Path(java).resolve().parent.parent
    environments = [folder for folder in home.parents if (folder / "conda-meta").is_dir()]
    places = [home / "lib", home / "conf", home / "jre", Path(java)] if is_private(home) else [home]
    return [folder / "lib" for folder in environments[:1]] + places

"""The container that marks a class where there is no bubblewrap, as on macOS and Windows."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from minekit.classroom.marking.autograder import our_files
from minekit.classroom.running.workspace import scratch_folder
from minekit.messages import UsageError

# Docker Desktop lets any user open a shared file, so they all lie under a folder of root's alone.
SHARED = PurePosixPath("/teacher")
RECIPE = f"""FROM python:3.12-slim
RUN apt-get update && apt-get install -y --no-install-recommends default-jdk-headless
RUN pip install --no-cache-dir jinja2 tomlkit "flask>=3.1,<4" pygments
RUN mkdir -m 700 {SHARED}
COPY ours /opt/minekit
RUN chmod -R a+rX /opt/minekit && python -m compileall -q /opt/minekit
ENV MINEKIT_AS_ROOT=1
"""


def find_engine() -> str:
    """Raises UsageError."""
    for engine in filter(None, map(shutil.which, ("docker", "podman"))):
        if subprocess.run([engine, "info"], capture_output=True).returncode == 0:
            return engine
    raise UsageError("--container needs Docker or Podman: install one, and start it")


def image_for(engine: str, notify: Callable[[str], None]) -> str:
    """Its name. It is built once for each version of ours. Raises UsageError."""
    files = {f"ours/{name}": data for name, data in our_files().items()}
    files["Dockerfile"] = RECIPE.encode()
    image = "minekit:" + hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    if subprocess.run([engine, "image", "inspect", image], capture_output=True).returncode == 0:
        return image
    notify("building the container; the first time, this needs the internet and a few minutes")
    with scratch_folder() as folder:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        built = subprocess.run([engine, "build", "-q", "-t", image, folder], stdout=sys.stderr)
    if built.returncode:
        raise UsageError("the container could not be built, for the reason above")
    return image


def inside(path: Path) -> PurePosixPath:
    """Where the container has a file of this machine's. A drive becomes a folder."""
    whole = path.resolve()
    return SHARED.joinpath("".join(filter(str.isalnum, whole.drive)), *whole.parts[1:])

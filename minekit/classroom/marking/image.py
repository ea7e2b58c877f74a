"""The image in which programs run where there is no bubblewrap, as on macOS and Windows."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable

from minekit.classroom.marking.autograder import our_files
from minekit.classroom.running.sandbox import APART_AS_ROOT, CONTAINER, Sandbox
from minekit.classroom.running.workspace import scratch_folder
from minekit.messages import UsageError

START = (
    "import sys; sys.path.insert(0, '/opt/minekit'); from minekit.classroom.marking import inside"
)
# Podman needs an image's whole name. The last step saves each container from compiling our Java.
RECIPE = f"""FROM docker.io/library/python:3.12-slim
COPY --from=docker.io/library/eclipse-temurin:25-jdk /opt/java/openjdk /opt/java/openjdk
ENV JAVA_HOME=/opt/java/openjdk {APART_AS_ROOT}=1
COPY ours /opt/minekit
RUN chmod -R a+rX /opt/minekit && python -m compileall -q /opt/minekit
RUN python -I -c "{START}; inside.try_the_jdk()"
"""
RUN = ["run", "--rm", "-i", "--init", "--network=none", "--security-opt=no-new-privileges"]
RUN += ["--pull=never", "--log-driver=none"]  # a log would keep students' results


def find_container(notify: Callable[[str], None]) -> Sandbox:
    """Its options are the command that starts a new container. Raises UsageError."""
    engine = _engine()
    start = ["python", "-I", "-c", f"{START}; inside.main()"]
    return Sandbox(CONTAINER, (engine, *RUN, _image(engine, notify), *start))


def _engine() -> str:
    for engine in filter(None, map(shutil.which, ("docker", "podman"))):
        if subprocess.run([engine, "info"], capture_output=True).returncode == 0:
            return engine
    raise UsageError("--container needs Docker or Podman: install one, and start it")


def _image(engine: str, notify: Callable[[str], None]) -> str:
    """Give its name. It is built once for each version of ours."""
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

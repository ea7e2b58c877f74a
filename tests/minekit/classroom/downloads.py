"""Downloads as Canvas and Moodle make them."""

import io
import zipfile

from tests.minekit.classroom.checking import PLAIN, SUBMISSIONS

SOUND = PLAIN.read_text()
FAULTY = (SUBMISSIONS / "overlapping-mines" / "mines.py").read_text()
JAVA = {file.stem: file.read_text() for file in (SUBMISSIONS / "three-classes").glob("*.java")}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def canvas_class(programs, size):
    """Students 1000, 1001... take these folders in turn."""
    files = {}
    for number in range(size):
        folder, late = programs[number % len(programs)], "LATE_" * (number % 7 == 3)
        sources = {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.*")}
        files[f"student{number + 1:02}_{late}{1000 + number}_{5000 + number}_work.zip"] = zipped(
            sources
        )
    return zipped(files)

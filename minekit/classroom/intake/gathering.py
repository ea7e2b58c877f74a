"""One student's uploads in a folder of their own, unpacked and under their own names."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from minekit.classroom.intake.archives import A_STUDENT, Skipped, Unpacker
from minekit.classroom.intake.names import Label, as_written
from minekit.classroom.languages import sources
from minekit.classroom.languages.submission import Submission


class Upload(NamedTuple):
    path: Path
    label: Label

    @property
    def name(self) -> str:
        return self.label.file or "file"

    @property
    def plain_name(self) -> str:
        return as_written(self.name, by_canvas=self.label.late is not None)


def gathered(
    submission: Submission, uploads: list[Upload], folder: Path, skipped: list[Skipped]
) -> Submission:
    unpacker, replaced = Unpacker(A_STUDENT), []
    folder.mkdir()
    names = _names([upload for upload in uploads if not upload.path.is_dir()])
    for upload in sorted(uploads, key=lambda each: -each.label.order):
        name = names.get(upload, "")
        if name and (folder / name).exists():
            replaced.append(Skipped(upload.name, f"there is a later {name}"))
        else:
            unpacker.copy(upload.path, folder / name)
    unpacker.unpack_inside(folder)
    for file in list(sources.walk(folder)):
        plain = file.with_name(as_written(file.name))
        if not plain.exists() or file.samefile(plain):  # as it is where case is ignored
            file.rename(plain)
    losses = skipped + unpacker.skipped
    doubt = str(max(losses, key=lambda loss: loss.is_damage, default=""))
    notes = tuple(map(str, losses + replaced))
    return replace(submission, path=folder, root=folder, notes=notes, doubt=doubt, is_unpacked=True)


def _names(uploads: list[Upload]) -> dict[Upload, str]:
    """hw3-1.py and hw3-2.py are two files. They are copies of one only if its name is needed."""
    counts = Counter(upload.plain_name for upload in uploads)
    modules = [u.path for u in uploads if u.plain_name.endswith(".py") and u.path.is_file()]
    imported = sources.imports("\n".join(sources.text_of(file) for file in modules))
    needed, names = {f"{name}.py" for name in imported}, {}
    for upload in uploads:
        plain = upload.plain_name
        is_needed = plain.endswith(".java") or plain in needed
        names[upload] = plain if counts[plain] == 1 or is_needed else upload.name
    return names

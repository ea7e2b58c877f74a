"""--container, with a stand-in for the engine that records how it is called."""

import json
import sys

import pytest

from tests.minekit.classroom.downloads import SOUND, unzipped
from tests.programs import MINEKIT, assert_refused, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")
ENGINE = f"""#!{sys.executable}
import json, sys
if sys.argv[1] == "run":
    print(json.dumps([sys.argv[2:], json.loads(input())]))
    sys.exit(1)
"""
WORDS = ["check", "work/all", "--gradebook", "g.csv", "--output", "marks", "--container"]


@pytest.fixture
def home(tmp_path, monkeypatch):
    unzipped(
        {"bin/podman": ENGINE, "work/all/a_1_5_a.py": SOUND, "g.csv": "", "diary.txt": ""}, tmp_path
    )
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path.resolve()


def test_it_has_no_network_and_can_write_only_the_marks(home):
    (home / "bin/podman").chmod(0o755)
    result = run([*MINEKIT, *WORDS], cwd=home)
    words, options = json.loads(result.out)
    assert (result.code, "--network=none" in words, options["paths"]) == (1, True, ["work/all"])
    assert [word for word in words if word.startswith("--volume")] == [
        f"--volume={home / name}:/teacher{home / name}:{mode}"
        for name, mode in (("g.csv", "ro"), ("marks", "rw"), ("work/all", "ro"))
    ]


def test_without_an_engine_it_says_what_to_install(home):
    assert_refused(run([*MINEKIT, *WORDS], cwd=home), "Docker or Podman")

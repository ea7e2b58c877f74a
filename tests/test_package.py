"""The built package plays outside the checkout."""

import os
import shutil
import sys

from tests.programs import ROOT, play_in_process, run


def test_an_installed_wheel_plays_outside_the_checkout(tmp_path):
    source, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "mutants", "*-info"))
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    built = run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source])
    assert built.code == 0, built.err
    run([sys.executable, "-m", "venv", "--without-pip", environment])
    wheel = next(tmp_path.glob("*.whl"))
    assert run([*pip, "--python", environment, "install", "--no-index", wheel]).code == 0
    commands = environment / ("Scripts" if os.name == "nt" else "bin")
    played = run([commands / "minesweeper", "--seed", 42], ["y", "y"], cwd=tmp_path)
    assert played == play_in_process(["y", "y"], "--seed", 42)
    compared = run([commands / "minekit", "compare", source / "minesweeper.py"], cwd=tmp_path)
    assert compared.out.endswith("No difference.\n")
    assert len(list(environment.rglob("launchers/*.java"))) == 2

"""Running `minekit check` from a test, and reading its marks."""

import json
import shlex
import sys

import pytest

from tests.programs import ROOT, minekit

# Written and labelled by a model that had not seen the checker
SUBMISSIONS = ROOT / "tests" / "data" / "submissions"
LABELS = json.loads((SUBMISSIONS / "expected.json").read_text())
PLAIN = next((SUBMISSIONS / "plain-functions").glob("*.py"))


def submissions(*arguments, mends=False):
    """Most tests are of the verdicts themselves, which a search for mends would only slow down."""
    result = minekit("check", "--format", "json", *arguments, *([] if mends else ["--no-mends"]))
    assert result.out, result.err
    assert "could not follow" not in result.out, result.out
    return result.code, json.loads(result.out)["submissions"]


def check(*arguments, mends=False):
    """The exit code, and each check of the first submission by its id."""
    code, (first, *_) = submissions(*arguments, mends=mends)
    return code, by_id(first)


def by_id(marks):
    return {found["id"]: found for found in marks["checks"]}


def having(status, checks):
    return {name for name, found in checks.items() if found["status"] == status}


def undecided(checks):
    """Those that are unknown, and not through a fault that was reported."""
    excuses = tuple(f"the fault in {name} " for name in having("fail", checks))
    unknown = having("unknown", checks)
    return {name for name in unknown if not checks[name]["evidence"].startswith(excuses)}


def assert_sound(*arguments):
    code, checks = check(*arguments)
    assert (code, having("pass", checks)) == (0, set(checks)), checks


def replayed(evidence):
    """What the command at the end of a failure prints."""
    python, dash_m, module, *words = shlex.split(evidence.splitlines()[-1])
    assert (python, dash_m, module) == ("python", "-m", "minekit")
    return minekit(*words).out


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs links or permissions")


def starts(*paths):
    return [each["checks"][0]["status"] for each in submissions(*paths, "--only", "starts")[1]]

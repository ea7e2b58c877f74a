import os
import shutil

import pytest

from minekit.classroom.languages.jdk import find_jdk, stop_compiler
from minekit.classroom.running.sandbox import find_sandbox
from minekit.formats.locks import locked
from tests.minekit.classroom.browser import Tab, chromium, firefox, reviewing
from tests.minekit.classroom.school import School


@pytest.fixture(scope="session")
def marked_once(tmp_path_factory):
    """Pytest's workers share it, and take turns."""
    base = tmp_path_factory.getbasetemp()
    first = School((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "school")
    first.folder.mkdir(exist_ok=True)
    with locked(str(first.folder / "g.csv"), patience=300):
        if not first.out.exists():
            assert first.fill().check()[0] == ["1", "2", "3"]
    return first


@pytest.fixture
def school(marked_once, tmp_path):
    """A class that has been marked: 14 of 14, 12 of 14, all unknown, and nothing handed in."""
    shutil.copytree(marked_once.folder, tmp_path, dirs_exist_ok=True)
    return School(tmp_path)


@pytest.fixture(scope="session")
def driver():
    with chromium() as started:
        yield started


@pytest.fixture
def tab(driver):
    yield Tab(driver)
    driver.get("about:blank")


@pytest.fixture(scope="session")
def other_driver():
    with firefox() as started:
        yield started


@pytest.fixture(
    params=["driver", pytest.param("other_driver", marks=pytest.mark.slow)],
    ids=["chromium", "firefox"],
)
def any_tab(request):
    driver = request.getfixturevalue(request.param)
    yield Tab(driver)
    driver.get("about:blank")


@pytest.fixture
def review(school):
    with reviewing(school.out) as running:
        yield running


@pytest.fixture(scope="session")
def tried_jdk(jdk, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("jdk")
    found = find_jdk(scratch, find_sandbox(scratch))
    yield found
    stop_compiler(found)

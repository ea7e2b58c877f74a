import compileall
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.programs import ROOT, compile_twin, has_jdk, play_in_process, play_inline

compileall.compile_dir(ROOT / "minekit", quiet=2)  # since it is started hundreds of times

# A job in the background ignores Ctrl-C, and so would each program that a test sends it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The same examples on every run. HYPOTHESIS_PROFILE=deep searches new ones for longer.
settings.register_profile(
    "quick",
    max_examples=100,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "deep", settings.get_profile("quick"), max_examples=2000, derandomize=False
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    """This is not in pyproject.toml, where it would stop a pytest that has no xdist."""
    if config.getoption("dist", "no") == "load":
        config.option.dist = "worksteal"


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two more than the cores, since many tests wait for another program."""
    return min(8, (os.cpu_count() or 1) + 2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    seen = set()
    for item in items:
        if sweep := item.get_closest_marker("sweep"):
            kinds = [table[name] for table in sweep.args for name in item.callspec.params.values()]
            if (item.path, item.originalname, *kinds) in seen:
                item.add_marker(pytest.mark.slow)
            seen.add((item.path, item.originalname, *kinds))


@pytest.fixture(params=[play_in_process, play_inline], ids=["process", "inline"])
def play(request):
    """Play a dialogue in a real process, and again inline, where mutmut can follow it."""
    return request.param


@pytest.fixture(scope="session")
def jdk():
    """Skip a test that needs a JDK where there is none, unless REQUIRE_JDK is set."""
    if not has_jdk():
        stop = pytest.fail if os.environ.get("REQUIRE_JDK") else pytest.skip
        stop("needs a JDK: javac is missing")


@pytest.fixture(scope="session")
def twin(jdk, tmp_path_factory):
    """The command that starts the Java twin."""
    return compile_twin(tmp_path_factory.mktemp("twin"))

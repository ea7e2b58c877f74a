import os

import pytest
from hypothesis import HealthCheck, settings

from tests.programs import play_in_process, play_inline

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


@pytest.fixture(params=[play_in_process, play_inline], ids=["process", "inline"])
def play(request):
    """Play a dialogue in a real process, and again inline, where mutmut can follow it."""
    return request.param

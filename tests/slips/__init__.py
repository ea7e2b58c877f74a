"""Beginners' slips in the sound programs of tests/data/beginners, and what each one changes.

The programs are model-written. Nothing here imports the marker, so the results can test it.
Run `python -m tests.slips` after changing a program, a rule or the oracle.
"""

import json
from pathlib import Path

from .classics import CLASSICS
from .rules import PROGRAMS, slips_of

CHANGES = Path(__file__).with_name("changes.json")


def all_slips():
    return [slip for folder in PROGRAMS for slip in slips_of(folder)] + CLASSICS


def slips_with(*results):
    changes = json.loads(CHANGES.read_text("utf-8"))
    return [slip for slip in all_slips() if changes[slip.id] in results]


def faulty_slips():
    """The slips that break a rule or a required message of their assignment."""
    return slips_with("behaviour")


def changed_slips():
    """The slips that run, and print something other than the sound program does."""
    return slips_with("behaviour", "words")

"""The options that tell the marker how to play."""

from argparse import Namespace

from minekit.classroom.dialect.telling import check_told
from minekit.classroom.results.result import Told


def told_in(options: Namespace) -> Told:
    told = Told(*(getattr(options, name) for name in Told._fields))
    check_told(told)
    return told

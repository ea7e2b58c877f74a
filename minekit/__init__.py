"""Everything that the assignment's three classes have no place for."""

import sys

__version__ = "3.0.0"

if sys.version_info < (3, 10):  # noqa: UP036 - macOS supplies 3.9, on which only the plain game runs
    print("minekit: this needs Python 3.10 or later; see python.org/downloads", file=sys.stderr)
    sys.exit(2)

"""Everything that the assignment's three classes have no place for."""

__version__ = "2.0.0"

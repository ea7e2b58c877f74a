"""Marking other people's programs. design/design.md has the path that a submission takes."""

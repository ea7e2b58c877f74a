"""Saying what to install, for the tools that need more than the standard library."""

from importlib.util import find_spec

from minekit.messages import UsageError


def require(purpose: str, *modules: str, extra: str = "") -> None:
    """Raises UsageError if one is missing, as it is in a bare checkout."""
    if missing := [name for name in modules if not find_spec(name)]:
        package = f'".[{extra}]"' if extra else "."
        raise UsageError(
            f"{purpose} needs {' and '.join(missing)}; in the project's folder: "
            f"pip install {package}"
        )

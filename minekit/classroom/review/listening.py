"""The port of the review page, which only this machine can reach."""

import socket

from minekit.messages import UsageError

LOOPBACK = "127.0.0.1"


def listening(port: int) -> socket.socket:
    """On any free port, if it is 0. Raises UsageError."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        raise UsageError(f"port {port} is in use or not allowed; give another --port") from None

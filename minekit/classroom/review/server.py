"""Serving the page to one browser on this machine, and to nobody else."""

import hmac
import logging
import re
import secrets
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from flask import Flask, Request, Response
from werkzeug.serving import make_server

from minekit.classroom.results.folder import Folder
from minekit.classroom.review.desk import Desk
from minekit.classroom.review.programs import Programs
from minekit.classroom.review.site import site
from minekit.classroom.running.sandbox import Sandbox
from minekit.messages import UsageError

LOOPBACK = "127.0.0.1"
THIS_MACHINE = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")  # on a forwarded port too
REFUSAL = "Open the address that minekit review printed.\n"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; frame-src blob:; connect-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """The secret is the first part of each address. A cookie would also go to other ports."""

    def __init__(self, app: Flask) -> None:
        self.app, self.secret = app, secrets.token_urlsafe(24)

    def __call__(self, environ: dict[str, Any], respond: Any) -> Iterable[bytes]:
        request = Request(environ)
        secret, _, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        is_ours = hmac.compare_digest(secret.encode(), self.secret.encode())
        host = request.headers.get("Host", "")
        changes = request.method not in ("GET", "HEAD")
        if (
            not is_ours
            or not THIS_MACHINE.fullmatch(host)
            or (changes and request.origin != f"http://{host}")
        ):
            return Response(REFUSAL, 403, mimetype="text/plain")(environ, respond)
        return self.app(environ | {"SCRIPT_NAME": f"/{secret}", "PATH_INFO": f"/{rest}"}, respond)


@contextmanager
def serving(
    folder: Folder, scratch: Path, sandbox: Sandbox, port: int
) -> Iterator[tuple[str, Callable[[], None]]]:
    """Give the address, and what serves it until Ctrl-C."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # or it would print each request
    desk = Desk(folder)
    with closing(Programs(desk, scratch, sandbox)) as programs:
        app = site(desk, programs)
        app.after_request(_with_headers)
        guard = Guard(app)
        with _listening(port) as listener:
            server = make_server(LOOPBACK, port, guard, threaded=True, fd=listener.fileno())
            yield f"http://{LOOPBACK}:{server.port}/{guard.secret}/", server.serve_forever


def _listening(port: int) -> socket.socket:
    """With the port 0, any free one is taken."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        raise UsageError(f"port {port} is in use or not allowed; give another --port") from None


def _with_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response

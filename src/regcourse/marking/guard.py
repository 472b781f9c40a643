"""Who may ask: whoever has the token, through a loopback address, from this page itself."""

import secrets
from typing import Any

from tornado.web import HTTPError, RequestHandler

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")  # on any port, since a tunnel may use another
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; "
    "img-src data: blob:; frame-src blob:; form-action 'none'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


class Guarded(RequestHandler):
    """The token travels in a header, never in a cookie: other ports would be sent a cookie too."""

    is_entrance = False  # the page itself, which a link from anywhere may open

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        if self.request.host_name not in _LOOPBACK:
            raise HTTPError(403, "The marking page answers only at 127.0.0.1 or localhost.")
        if self._is_from_elsewhere():
            raise HTTPError(403, "The marking page takes no requests from other pages.")
        if not secrets.compare_digest(self._token().encode(), self.settings["token"].encode()):
            raise HTTPError(
                403, "Open the whole link that `regcourse mark` printed, token and all."
            )

    def _is_from_elsewhere(self) -> bool:
        headers, own = self.request.headers, f"http://{self.request.host}"
        if headers.get("Origin", own) != own:
            return True
        if self.is_entrance and headers.get("Sec-Fetch-Mode") == "navigate":
            return False
        return headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")

    def _token(self) -> str:
        in_header = self.request.headers.get("Authorization", "").removeprefix("token ")
        return self.get_query_argument("token", in_header) if self.is_entrance else in_header

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", (None, None))[1]
        explained = error.get_message() if isinstance(error, HTTPError) else repr(error)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(explained or self._reason)

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, HTTPError):  # a refusal's address could hold a token
            super().log_exception(kind, error, traceback)

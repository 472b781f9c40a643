"""Where the page is served. The link stays the same, so that open pages outlive a restart."""

import errno
import secrets
import socket
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from tornado.netutil import bind_sockets

from regcourse.errors import CourseError

HOST = "127.0.0.1"
USUAL_PORT = 8750


class Address:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)
        self._file = folder / "link"
        self.link = self._file.read_text().strip() if self._file.exists() else ""
        stored = parse_qs(urlsplit(self.link).query).get("token")
        self.token = stored[0] if stored else secrets.token_hex(24)

    def listen(self, port: int | None) -> list[socket.socket]:
        """With no `port`: the last one used, or else the usual one, or else any that is free."""
        try:
            wanted = urlsplit(self.link).port or USUAL_PORT if port is None else port
            sockets = bind_sockets(wanted, HOST)
        except OSError as error:
            if port is not None:
                cause = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
                raise CourseError(f"Port {port} {cause}. Choose another with --port.") from error
            sockets = bind_sockets(0, HOST)
        self.link = f"http://{HOST}:{sockets[0].getsockname()[1]}/?token={self.token}"
        self._file.write_text(self.link + "\n")
        return sockets

    def for_browser(self) -> str:
        """A file that leads to the link: other users can read a browser's command line."""
        file = self._file.with_name("open.html")
        file.write_text(
            f'<meta http-equiv="refresh" content="0;url={self.link}"><a href="{self.link}">Mark</a>'
        )
        return file.as_uri()

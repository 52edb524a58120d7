"""The Hub and its storage host on two loopback ports, for the files of a folder."""

import hashlib
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

MODEL, FORMER_NAME, COMMIT, TOKEN = "acme/model", "acme/renamed", "c0ffee" * 6 + "abcd", "hf_" + "t" * 34
PAGE = 2


@dataclass
class Hub:
    folder: Path
    endpoint: str = ""
    storage: str = ""
    # One of public, gated and private.
    access: str = "public"
    # So many requests get 429 first, each with this many seconds to wait.
    refusals: int = 0
    reset_after: int = 0
    ignores_ranges: bool = False
    tokens_at_storage: list[str] = field(default_factory=list)
    bytes_sent: int = 0


class _Handler(BaseHTTPRequestHandler):
    hub: Hub

    def log_message(self, *_: Any) -> None:
        pass

    def reply(self, status: int, headers: dict[str, str] | None = None, body: bytes = b"") -> None:
        self.send_response(status)
        for name, value in ({"Content-Length": str(len(body))} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        try:
            for start in range(0, len(body) if self.command == "GET" else 0, 65536):
                self.hub.bytes_sent += self.wfile.write(body[start : start + 65536])
        except ConnectionError:
            pass

    def send_file(self, name: str, headers: dict[str, str]) -> None:
        content = (self.hub.folder / name).read_bytes()
        if "Range" not in self.headers or self.hub.ignores_ranges:
            return self.reply(200, headers, content)
        first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
        last = min(last, len(content) - 1)
        self.reply(206, headers | {"Content-Range": f"bytes {first}-{last}/{len(content)}"}, content[first : last + 1])

    def do_HEAD(self) -> None:
        self.do_GET()

    def do_GET(self) -> None:
        hub, address = self.hub, urlsplit(self.path)
        path = unquote(address.path)
        if path.startswith("/signed/"):
            hub.tokens_at_storage += self.headers.get_all("Authorization", [])
            return self.send_file(path.removeprefix("/signed/"), {})
        if hub.refusals > 0:
            hub.refusals -= 1
            return self.reply(429, {"RateLimit": f'"api";r=0;t={hub.reset_after}'})
        if FORMER_NAME in path:
            return self.reply(307, {"Location": self.path.replace(FORMER_NAME, MODEL)})
        is_known = self.headers.get("Authorization") == f"Bearer {TOKEN}"
        if MODEL not in path or (hub.access == "private" and not is_known):
            return self.reply(404 if is_known else 401, {"X-Error-Code": "RepoNotFound"})
        kind, revision, name = [*path.partition(MODEL)[2].split("/", 3)[1:], "", "", ""][:3]
        if revision not in ("", "main", COMMIT):
            return self.reply(404, {"X-Error-Code": "RevisionNotFound"})
        if kind == "resolve" and hub.access == "gated" and not is_known:
            return self.reply(401, {"X-Error-Code": "GatedRepo"})
        if kind == "resolve":
            return self.resolve(name)
        if kind == "tree":
            return self.list_page(int(parse_qs(address.query).get("cursor", ["0"])[0]))
        siblings = [{"rfilename": file.name} for file in hub.folder.iterdir()]
        self.reply(200, {}, json.dumps({"id": MODEL, "sha": COMMIT, "siblings": siblings}).encode())

    def list_page(self, start: int) -> None:
        files = sorted(self.hub.folder.iterdir())
        following = f'<{self.hub.endpoint}/api/models/{MODEL}/tree/{COMMIT}?cursor={start + PAGE}>; rel="next"'
        page = [_entry(file) for file in files[start : start + PAGE]]
        self.reply(200, {"Link": following} if start + PAGE < len(files) else {}, json.dumps(page).encode())

    def resolve(self, name: str) -> None:
        if not (self.hub.folder / name).is_file():
            return self.reply(404, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": COMMIT})
        entry = _entry(self.hub.folder / name)
        if "lfs" not in entry:
            return self.send_file(name, {"X-Repo-Commit": COMMIT, "ETag": f'"{entry["oid"]}"'})
        linked = {"X-Linked-Etag": f'"{entry["lfs"]["oid"]}"', "X-Linked-Size": str(entry["size"])}
        self.reply(302, linked | {"X-Repo-Commit": COMMIT, "Location": f"{self.hub.storage}/signed/{name}?Expires=1"})


def _entry(file: Path) -> dict[str, Any]:
    content = file.read_bytes()
    entry = {"type": "file", "path": file.name, "size": len(content), "oid": hashlib.sha1(content).hexdigest()}
    large = {"oid": hashlib.sha256(content).hexdigest(), "size": len(content), "pointerSize": 130}
    return entry if file.suffix == ".json" else entry | {"lfs": large}


@contextmanager
def serving(folder: Path) -> Iterator[Hub]:
    hub = Hub(folder)
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"hub": hub})) for _ in range(2)]
    hub.endpoint, hub.storage = (f"http://127.0.0.1:{server.server_port}" for server in servers)
    for server in servers:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
    try:
        yield hub
    finally:
        for server in servers:
            server.shutdown()
            server.server_close()

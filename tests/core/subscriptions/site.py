"""A real web server on loopback, and the feeds that it serves."""

import threading
from contextlib import suppress
from email.utils import format_datetime
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape


class Site(ThreadingHTTPServer):
    """Serves what `put` gave it, with an ETag, and notes each request as (path, status)."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes = {}
        self.log = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def url(self, path):
        return f"http://127.0.0.1:{self.server_port}{path}"

    def put(self, path, body="", status=200, **headers):
        """Serve `body` at `path`; a function is given the request and answers by itself."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.routes[path] = (
            body if callable(body) else (status, headers, body.encode() if isinstance(body, str) else body)
        )
        return self.url(path)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        route = self.server.routes.get(self.path, (404, {}, b""))
        with suppress(OSError):
            if callable(route):
                return route(self)
            status, headers, body = route
            etag = f'"{sha1(body).hexdigest()}"'
            if status == 200 and self.headers["If-None-Match"] == etag:
                status, body = 304, b""
            self.server.log.append((self.path, status))
            self.send_response(status)
            for name, value in {"ETag": etag, "Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)
        return None

    def log_message(self, *_):
        pass


def endless(request):
    request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n<rss>")
    while not request.server.closing.is_set():
        request.wfile.write(b" " * 500_000)


def dripping(request):
    request.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
    while not request.server.closing.wait(0.02):
        request.wfile.write(b"z")


def item(title, text="", *, at=None, guid=None, link=None):
    """An RSS item. Its link follows from its title, unless it is given or empty."""
    link = f"https://example.org/{sha1(title.encode()).hexdigest()[:8]}" if link is None else link
    fields = {"title": title, "description": text, "guid": guid, "link": link, "pubDate": at and format_datetime(at)}
    return f"<item>{''.join(f'<{name}>{escape(value)}</{name}>' for name, value in fields.items() if value)}</item>"


def rss(*items, title="A feed", encoding="utf-8"):
    channel = f"<channel><title>{title}</title><link>https://example.org/</link>{''.join(items)}</channel>"
    return f'<?xml version="1.0" encoding="{encoding}"?><rss version="2.0">{channel}</rss>'.encode(encoding)

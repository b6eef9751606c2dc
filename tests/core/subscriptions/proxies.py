"""A SOCKS5 and HTTP proxy on loopback, which joins every request to one `Site`, whatever host it names."""

import select
import socket
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Proxy(ThreadingTCPServer):
    """Notes in `hosts` each host that it was asked for."""

    daemon_threads = True

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.hosts = site, []
        self.address = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        first = self.rfile.read(1)
        host, opening = self.greet_socks() if first == b"\5" else self.greet_http(first)
        self.server.hosts.append(host)
        with socket.create_connection(self.server.site.server_address) as site:
            site.sendall(opening)
            other = {site: self.request, self.request: site}
            while (ready := select.select(list(other), [], [], 5)[0]) and (data := ready[0].recv(65536)):
                other[ready[0]].sendall(data)

    def greet_socks(self):
        self.rfile.read(self.rfile.read(1)[0])
        self.wfile.write(b"\5\0")
        host = self.rfile.read(self.rfile.read(5)[4] + 2)[:-2]
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        return host.decode(), b""

    def greet_http(self, first):
        method, target, _ = (first + self.rfile.readline()).decode().split()
        if method != "CONNECT":
            return urlsplit(target).hostname, f"GET {urlsplit(target).path} HTTP/1.1\r\n".encode()
        while self.rfile.readline().strip():
            pass
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return target.partition(":")[0], b""

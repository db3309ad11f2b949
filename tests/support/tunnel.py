"""A proxy on loopback that does what a quick tunnel does: it passes a response on only once it has ended."""

import select
import socket
import threading
from contextlib import suppress
from http.client import parse_headers
from socketserver import StreamRequestHandler, ThreadingTCPServer


class _Visit(StreamRequestHandler):
    def handle(self):
        tunnel = self.server
        if not (asked := self.rfile.readline()):
            return
        headers = parse_headers(self.rfile)
        body = self.rfile.read(int(headers.get("Content-Length", 0)))
        ours = {
            "Connection": "close",
            "X-Forwarded-For": ",".join([*headers.get_all("X-Forwarded-For", []), self.client_address[0]]),
            "X-Forwarded-Proto": tunnel.scheme,
        }
        kept = {name: value for name, value in headers.items() if name.title() not in ours}
        head = "".join(f"{name}: {value}\r\n" for name, value in (kept | ours).items())
        tunnel.asked.append((asked.split()[1].decode(), headers))
        tunnel.in_flight.add(self)
        with suppress(OSError):
            self.wfile.write(self._whole_answer(asked + head.encode("latin1") + b"\r\n" + body))
        tunnel.in_flight.discard(self)

    def _whole_answer(self, request):
        answer = b""
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.behind)) as server:
            server.sendall(request)
            # The visitor has nothing more to say, unless it is to hang up.
            while self.connection not in select.select([server, self.connection], [], [])[0]:
                if not (part := server.recv(2**16)):
                    break
                answer += part
        down = b"HTTP/1.1 %d Down\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        return answer or down % self.server.when_down


class Tunnel(ThreadingTCPServer):
    """`with Tunnel(port) as tunnel`. Chromium takes every name under .localhost to be loopback."""

    daemon_threads = True
    request_queue_size = 128
    when_down = 502

    def __init__(self, behind, scheme="http"):
        super().__init__(("127.0.0.1", 0), _Visit)
        self.behind, self.scheme, self.port = behind, scheme, self.server_address[1]
        self.asked, self.in_flight = [], set()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def url(self, name="tonight"):
        return f"{self.scheme}://{name}.localhost:{self.port}"

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

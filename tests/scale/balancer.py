"""A load balancer that is as far from sticky as can be: each request goes to the next server."""

import re
import socket
from contextlib import contextmanager, suppress
from itertools import cycle
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit


@contextmanager
def balancing(urls):
    ports = cycle([urlsplit(url).port for url in urls])

    class Passing(StreamRequestHandler):
        def handle(self):
            head = b"".join(iter(lambda: self.rfile.readline().removeprefix(b"\r\n"), b""))
            if head and not re.search(rb"(?im)^upgrade:", head):
                head = re.sub(rb"(?im)^connection:.*\n", b"", head) + b"Connection: close\r\n"
            with suppress(OSError), socket.create_connection(("127.0.0.1", next(ports))) as server:
                server.sendall(head + b"\r\n")
                Thread(target=_pour, args=(self.rfile.read1, server), daemon=True).start()
                _pour(server.recv, self.connection)

    with ThreadingTCPServer(("127.0.0.1", 0), Passing) as balancer:
        balancer.daemon_threads = True
        Thread(target=balancer.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{balancer.server_address[1]}"
        balancer.shutdown()


def _pour(read, sink):
    with suppress(OSError, ValueError):
        while chunk := read(1 << 16):
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_RDWR)

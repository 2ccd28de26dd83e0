"""Stands between a startd and its collector, and can hold the startd's ads back."""

import contextlib
import socket
import threading


class Relay:
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.config = f"STARTD.COLLECTOR_HOST = 127.0.0.1:{self.listener.getsockname()[1]}\n"
        self.is_open = threading.Event()

    def lead_to(self, pool):
        self.is_open.set()
        port = int(pool.address.rpartition(":")[2])
        threading.Thread(target=self._accept, args=(port,), daemon=True).start()

    def _accept(self, port):
        with contextlib.suppress(OSError):
            while True:
                ends = self.listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for source, sink in (ends, reversed(ends)):
                    threading.Thread(target=self._copy, args=(source, sink), daemon=True).start()

    def _copy(self, source, sink):
        with contextlib.suppress(OSError), source:
            while data := source.recv(1 << 16):
                self.is_open.wait()
                sink.sendall(data)

"""Chooses a port on 127.0.0.1 for a server that must be told its port before it starts."""

import os
import socket

# Linux hands out the ports from 32768 up to any socket that asks for none in particular,
# so one of those can be taken again before the server binds it.
PORTS = range(10000, 32768)
STRIDE = 3001


def is_unused(port: int) -> bool:
    # HTCondor's daemons bind both protocols.
    for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
        with socket.socket(type=kind) as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                return False
    return True


def unused_port(nth: int = 0) -> int:
    """A process that needs several ports before it binds any gives each its own `nth`."""
    # Starting from the process id keeps tests that run at once apart.
    first = (os.getpid() + nth * STRIDE) % len(PORTS)
    for port in (*PORTS[first:], *PORTS[:first]):
        if is_unused(port):
            return port
    raise OSError(f"no port from {PORTS[0]} to {PORTS[-1]} can be bound on 127.0.0.1")


if __name__ == "__main__":
    print(unused_port())

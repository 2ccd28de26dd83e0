"""What the kernel does to keep the daemons to themselves: a network and a user of their own."""

import ctypes
import fcntl
import os
import pwd
import secrets
import socket
import struct
from pathlib import Path

CLONE_NEWUSER, CLONE_NEWNET = 0x10000000, 0x40000000
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
# Kept free of accounts by convention. `nobody` would not do, as a pool's jobs may run under it.
SPARE_IDS = range(61184, 65520)


def enter_private_network() -> None:
    """Leaves this process and its children a loopback that nobody else can reach, and no other network.

    The process must have one thread. Raises OSError where the system forbids it.
    """
    user, group = os.geteuid(), os.getegid()
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWNET | (CLONE_NEWUSER if user else 0)) != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    if user:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


class DaemonUser:
    """The caller, or in place of root an id that has no account."""

    def __init__(self) -> None:
        self._id = None
        while os.geteuid() == 0 and self._id is None:
            candidate = secrets.choice(SPARE_IDS)
            try:
                pwd.getpwuid(candidate)
            except KeyError:
                self._id = candidate

    def give(self, path: Path) -> None:
        if self._id is not None:
            os.chown(path, self._id, self._id, follow_symlinks=False)

    def launcher(self) -> list[str]:
        """Runs a program as this user, and kills it if the thread that started it dies first."""
        change = [] if self._id is None else [f"--reuid={self._id}", f"--regid={self._id}", "--clear-groups"]
        return ["setpriv", *change, "--no-new-privs", "--pdeathsig=KILL", "--"]

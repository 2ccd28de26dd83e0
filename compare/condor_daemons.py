"""Starts HTCondor's tools and daemons on 127.0.0.1, and talks to them."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import long_ads
from failure import Failure
from isolation import DaemonUser
from knobs import Knobs, as_literal
from long_ads import Ad
from plain_cedar import LOOPBACK, Channel, pack_ad, pack_int

# Linux's limit on one variable of the environment.
MAX_KNOB_BYTES = 128 * 1024
_PLACES = ("LOCAL_DIR", "LOG", "SPOOL", "LOCK", "RUN", "ETC", "TMP_DIR", "SEC_PASSWORD_DIRECTORY")
_LEVELS = (
    "DEFAULT",
    "CLIENT",
    "READ",
    "WRITE",
    "DAEMON",
    "NEGOTIATOR",
    "ADVERTISE_STARTD",
    "ADVERTISE_SCHEDD",
)
_CONFINED = {
    **dict.fromkeys(("NETWORK_INTERFACE", "CONDOR_HOST"), LOOPBACK),
    **dict.fromkeys(("BIND_ALL_INTERFACES", "ENABLE_IPV6", "USE_SHARED_PORT", "CONDOR_FSYNC"), "false"),
    **dict.fromkeys(("WANT_UDP_COMMAND_SOCKET", "SEC_USE_FAMILY_SESSION", "CREATE_CORE_FILES"), "false"),
    **dict.fromkeys(("CONDOR_DEVELOPERS", "CONDOR_DEVELOPERS_COLLECTOR"), "NONE"),
    **dict.fromkeys(("DENY_ADMINISTRATOR", "DENY_CONFIG"), "*"),
    **{f"ALLOW_{level}": LOOPBACK for level in _LEVELS},
    **{
        f"SEC_{level}_{feature}": "NEVER"
        for level in _LEVELS
        for feature in ("NEGOTIATION", "AUTHENTICATION", "ENCRYPTION", "INTEGRITY")
    },
    "NETWORK_HOSTNAME": "localhost",
    "COLLECTOR_HOST": f"{LOOPBACK}:0",
    "MAIL": "/bin/true",
    "MAX_DEFAULT_LOG": "0",
    "DEBUG_TIME_FORMAT": "%s ",
}


class Condor:
    """HTCondor's programs in a new folder. They read no configuration file, and none of our environment."""

    def __init__(self, sbin: Path, folder: Path) -> None:
        self.sbin = sbin
        self.folder = folder
        self.user = DaemonUser()
        folder.mkdir(mode=0o700)
        self.user.give(folder)

    def write(self, name: str, content: bytes) -> Path:
        """A new file that the daemons can read."""
        path = self.folder / name
        with path.open("xb") as file:
            file.write(content)
        self.user.give(path)
        return path

    def environment(self, settings: Knobs) -> dict[str, str]:
        variables = {"CONDOR_CONFIG": "ONLY_ENV", "PATH": os.defpath}
        # Expressions can read the local time.
        variables |= {"TZ": os.environ["TZ"]} if "TZ" in os.environ else {}
        for name, value in (_CONFINED | dict.fromkeys(_PLACES, str(self.folder)) | settings).items():
            variable, literal = f"_CONDOR_{name}", as_literal(value)
            if len(os.fsencode(f"{variable}={literal}")) >= MAX_KNOB_BYTES:
                raise Failure(f"{name} is longer than the limit of {MAX_KNOB_BYTES // 1024} KiB for a knob")
            variables[variable] = literal
        return variables

    def program(self, name: str) -> Path:
        for folder in (self.sbin, self.sbin.parent / "bin"):
            if (folder / name).is_file():
                return folder / name
        raise Failure(f"{name} is neither in {self.sbin} nor in {self.sbin.parent / 'bin'}")

    def tool(self, name: str, *arguments: str, given: bytes = b"") -> str:
        command = [*self.user.launcher(), str(self.program(name)), *arguments]
        done = subprocess.run(
            command, input=given, env=self.environment({}), cwd=self.folder, capture_output=True
        )
        if done.returncode:
            raise Failure(f"{name}: {(done.stderr or done.stdout).decode(errors='replace').strip()}")
        return done.stdout.decode(errors="replace")

    def evaluate(self, ads: list[Ad], expression: str) -> list[str]:
        if not ads:
            return []
        value = expression.replace("\n", " ")
        numbered = long_ads.as_bytes(ad | {"row_": str(row), "value_": value} for row, ad in enumerate(ads))
        rows = self.tool("condor_status", "-ads", "-", "-af", "row_", "value_", given=numbered).splitlines()
        values = dict(row.split(" ", 1) for row in rows)
        if len(values) != len(ads):
            raise Failure(f"HTCondor cannot evaluate this in every job: {expression}")
        return [values[str(row)].strip() for row in range(len(ads))]

    @contextlib.contextmanager
    def daemon(self, name: str, settings: Knobs, program: Path | None = None) -> Iterator[Daemon]:
        daemon = Daemon(self, name, settings, program or self.program(f"condor_{name}"))
        try:
            yield daemon
        finally:
            daemon.process.kill()
            daemon.process.wait()


class Daemon:
    def __init__(self, condor: Condor, name: str, settings: Knobs, program: Path) -> None:
        self.name = name
        self.log = condor.folder / f"{name.title()}Log"
        self._output = condor.folder / f"{name}.out"
        self._address = condor.folder / f"{name}.address"
        prefix = name.upper()
        own = {
            f"{prefix}_LOG": str(self.log),
            f"{prefix}_ADDRESS_FILE": str(self._address),
            f"MAX_{prefix}_LOG": "0",
        }
        with self._output.open("x") as output:
            self.process = subprocess.Popen(
                [*condor.user.launcher(), str(program), "-f"],
                env=condor.environment(settings | own),
                cwd=condor.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def log_tail(self, size: int = 1 << 14, after: int = 0) -> str:
        if not self.log.exists():
            return ""
        with self.log.open("rb") as file:
            file.seek(max(after, self.log.stat().st_size - size))
            return file.read().decode(errors="replace")

    def _last_words(self) -> str:
        lines = (self.log_tail() + self._output.read_text(errors="replace")).splitlines()
        return "\n".join([line for line in lines if "ERROR" in line][-3:] or lines[-8:])

    def wait_until(self, ready: Callable[[], bool]) -> None:
        for attempt in itertools.count():
            if ready():
                return
            if self.process.poll() is not None:
                raise Failure(f"the {self.name} stopped:\n{self._last_words()}")
            time.sleep(0.005 if attempt < 200 else 0.1)

    def port(self) -> int:
        self.wait_until(self._address.exists)
        return int(re.findall(r":(\d+)", self._address.read_text())[0])

    def tell(self, messages: Iterable[bytes]) -> None:
        with Channel.connect(self.port()) as channel:
            for message in messages:
                channel.send(message)
            channel.drain()

    def query(self, command: int, ad_type: str) -> list[Ad]:
        with Channel.connect(self.port()) as channel:
            channel.send(
                pack_int(command)
                + pack_ad(['MyType = "Query"', f'TargetType = "{ad_type}"', "Requirements = true"])
            )
            reply = channel.receive()
        if reply is None:
            raise Failure(f"the {self.name} did not answer a query:\n{self.log_tail(800)}")
        return [ad for ad, _ in reply.ad_list()]

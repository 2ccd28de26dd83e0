"""Starts HTCondor's tools and daemons on 127.0.0.1, and talks to them."""

import contextlib
import itertools
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import long_ads
from long_ads import Ad
from plain_cedar import LOOPBACK, Channel, pack_ad, pack_int

TOOLS = Path(__file__).resolve().parent.parent
NOBODY = 65534


class Failure(Exception):
    pass


class Condor:
    """HTCondor's programs, confined to one folder and to loopback whatever the given config says."""

    def __init__(self, folder: Path, config_lines: list[str]) -> None:
        self.folder = folder
        self.root = Path(subprocess.check_output([TOOLS / "get-htcondor"], text=True).strip())
        self.config = folder / "condor_config"
        self.config.write_text("\n".join(["LOCAL_CONFIG_FILE =", "LOCAL_CONFIG_DIR =", *config_lines, ""]))
        self.forced = {
            **dict.fromkeys(("LOCAL_DIR", "LOG", "SPOOL", "LOCK", "RUN"), str(folder)),
            **dict.fromkeys(("NETWORK_INTERFACE", "CONDOR_HOST"), LOOPBACK),
            **dict.fromkeys(
                ("CCB_ADDRESS", "CONDOR_VIEW_HOST", "TCP_FORWARDING_HOST", "PRIVATE_NETWORK_NAME"), ""
            ),
            **dict.fromkeys(
                ("BIND_ALL_INTERFACES", "ENABLE_IPV6", "USE_SHARED_PORT", "CONDOR_FSYNC"), "false"
            ),
            **dict.fromkeys(("CONDOR_DEVELOPERS", "CONDOR_DEVELOPERS_COLLECTOR"), "NONE"),
            "SEC_USE_FAMILY_SESSION": "false",
            "NETWORK_HOSTNAME": "localhost",
            "COLLECTOR_HOST": f"{LOOPBACK}:0",
            "MAIL": "/bin/true",
            "MAX_DEFAULT_LOG": "0",
            "DEBUG_TIME_FORMAT": "%s ",
        }
        for level in (
            "DEFAULT",
            "CLIENT",
            "READ",
            "WRITE",
            "DAEMON",
            "NEGOTIATOR",
            "ADVERTISE_STARTD",
            "ADVERTISE_SCHEDD",
        ):
            for feature in ("NEGOTIATION", "AUTHENTICATION", "ENCRYPTION", "INTEGRITY"):
                self.forced[f"SEC_{level}_{feature}"] = "NEVER"
            self.forced[f"ALLOW_{level}"] = LOOPBACK
            self.forced[f"DENY_{level}"] = ""

    def environment(self, settings: dict[str, str] | None = None, use_config: bool = False) -> dict[str, str]:
        variables = {"CONDOR_CONFIG": str(self.config) if use_config else "ONLY_ENV", "PATH": os.defpath}
        if os.geteuid() == 0:
            variables["CONDOR_IDS"] = f"{NOBODY}.{NOBODY}"
        for name, value in (self.forced | (settings or {})).items():
            variables[f"_CONDOR_{name}"] = variables[f"_CONDOR_NEGOTIATOR.{name}"] = value
        return variables

    def tool(self, name: str, *arguments: str | Path, use_config: bool = False) -> str:
        command = [self.root / "usr/bin" / name, *arguments]
        done = subprocess.run(
            command, env=self.environment(use_config=use_config), capture_output=True, text=True
        )
        if done.returncode and "Not defined" not in done.stdout + done.stderr:
            raise Failure(f"{name}: {(done.stderr or done.stdout).strip()}")
        return done.stdout

    def knobs(self, *names: str) -> dict[str, str]:
        output = self.tool(
            "condor_config_val", "-subsystem", "NEGOTIATOR", "-verbose", *names, use_config=True
        )
        found = re.findall(r"^(?:NEGOTIATOR\.)?(\w+) = (.+)", output, re.MULTILINE | re.IGNORECASE)
        return {name.upper(): value for name, value in found}

    def evaluate(self, ads: list[Ad], expression: str) -> list[str]:
        if not ads:
            return []
        path = self.folder / "evaluate.ads"
        numbered = (ad | {"row_": str(row), "value_": expression} for row, ad in enumerate(ads))
        path.write_text(long_ads.long_form(numbered))
        rows = self.tool("condor_status", "-ads", path, "-af", "row_", "value_").splitlines()
        values = dict(row.split(" ", 1) for row in rows)
        return [values[str(row)].strip() for row in range(len(ads))]

    def long_form(self, path: Path) -> Path:
        with path.open(errors="replace") as file:
            start = "".join(file.read(4096).split())
        if not start.startswith(("[", "{", "<")):
            return path
        with tempfile.NamedTemporaryFile("w", dir=self.folder, suffix=".ads", delete=False) as converted:
            if start.startswith(("[{", "[]", '{"')):  # condor_status 23.9.6 would read only the first JSON ad
                converted.write(long_ads.long_form(long_ads.read_json_ads(path)))
            else:
                converted.write(
                    self.tool("condor_status", "-ads:xml" if start[0] == "<" else "-ads:new", path, "-long")
                )
        return Path(converted.name)

    @contextlib.contextmanager
    def daemon(
        self, name: str, settings: dict[str, str], use_config: bool = False, program: Path | None = None
    ) -> Iterator["Daemon"]:
        daemon = Daemon(self, name, settings, use_config, program or self.root / f"usr/sbin/condor_{name}")
        try:
            yield daemon
        finally:
            daemon.process.kill()
            daemon.process.wait()


class Daemon:
    def __init__(
        self, condor: Condor, name: str, settings: dict[str, str], use_config: bool, program: Path
    ) -> None:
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
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                [program, "-f"],
                env=condor.environment(settings | own, use_config),
                cwd=condor.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def log_tail(self, size: int = 1 << 14, after: int = 0) -> str:
        if not self.log.exists():
            return ""
        with self.log.open("rb") as file:
            file.seek(max(after, self.log.stat().st_size - size))
            return file.read().decode(errors="replace")

    def wait_until(self, ready: Callable[[], bool]) -> None:
        for attempt in itertools.count():
            if ready():
                return
            if self.process.poll() is not None:
                raise Failure(f"the {self.name} stopped:\n{self._output.read_text()}{self.log_tail(800)}")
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

    def cpu_seconds(self) -> float:
        """User and system time so far. This is the clock that clock_getcpuclockid(3) names."""
        return round(time.clock_gettime((~self.process.pid << 3) | 2), 4)

    def peak_rss_mb(self) -> float:
        return round(
            int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0])
            / 1024,
            1,
        )

"""A private HTCondor pool on 127.0.0.1 with parleyd beside it, driven through HTCondor's own tools.

With PARLEY_LIVE_REFERENCE=1 the real condor_negotiator takes parleyd's place, which shows whether a test asks
only for what HTCondor does:

    PARLEY_LIVE_REFERENCE=1 ctest --test-dir build -R live.layouts
"""

import contextlib
import math
import os
import pwd
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

TOOLS = Path(__file__).resolve().parent.parent
POOL_TOOL = str(TOOLS / "htcondor-pool")
# These only end a case that has gone wrong, so they leave room for a very busy machine.
CASE_SECONDS = 400
WAIT_SECONDS = 120
CLEANUP_SECONDS = 20
USER = ("nobody" if os.geteuid() == 0 else pwd.getpwuid(os.geteuid()).pw_name) + "@example.org"
IS_REFERENCE = os.environ.get("PARLEY_LIVE_REFERENCE") == "1"
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.upper().startswith(("_CONDOR_", "CONDOR_"))
}

BASE = """
DAEMON_LIST = MASTER, COLLECTOR, SCHEDD, STARTD
UPDATE_INTERVAL = 2
SCHEDD_INTERVAL = 2
NEGOTIATOR_INTERVAL = 2
NEGOTIATOR_UPDATE_INTERVAL = 2
# Started by hand, condor_negotiator would invent a family session and keep offering it to the collector.
NEGOTIATOR.SEC_USE_FAMILY_SESSION = false
"""
OPEN = """
SEC_DEFAULT_AUTHENTICATION = NEVER
SEC_DEFAULT_ENCRYPTION = NEVER
SEC_DEFAULT_INTEGRITY = NEVER
SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION = false
# A schedd always wants to know who submits.
TOOL.SEC_CLIENT_AUTHENTICATION = OPTIONAL
SUBMIT.SEC_CLIENT_AUTHENTICATION = OPTIONAL
SCHEDD.SEC_WRITE_AUTHENTICATION = OPTIONAL
"""
GRANTS = (TOOLS.parents[1] / "packaging/99-parley-grants.conf").read_text()
FEATURES = ("AUTHENTICATION", "ENCRYPTION", "INTEGRITY")
# Anyone may read from the collector, so that even a tool without credentials finds the negotiator.
OPEN_COLLECTOR = "".join(f"COLLECTOR.SEC_READ_{feature} = OPTIONAL\n" for feature in FEATURES)
STATIC_SLOTS = "NUM_SLOTS_TYPE_1 = 8\nSLOT_TYPE_1 = cpus=1\nSLOT_TYPE_1_PARTITIONABLE = false\n"


def secure(method: str, trusted: str) -> str:
    lines = [f"SEC_DEFAULT_{feature} = REQUIRED" for feature in FEATURES]
    lines += [f"SEC_{level}_AUTHENTICATION_METHODS = {method}" for level in ("DEFAULT", "CLIENT")]
    lines += [f"ALLOW_{level} = {trusted}" for level in ("DAEMON", "NEGOTIATOR", "ADMINISTRATOR")]
    return "\n".join(lines) + "\n"


def htcondor_program(name: str) -> Path:
    return Path(subprocess.check_output([TOOLS / "get-htcondor"], text=True).strip()) / "usr/sbin" / name


class Failure(Exception):
    """What the program under test did wrong."""


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


def living_processes() -> dict[int, tuple[int, str]]:
    """Maps each process id to its parent and its start time."""
    found = {}
    # glob() would itself look at each file, and fail on a process that is just ending.
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            if fields[0] != "Z":
                found[int(pid)] = (int(fields[1]), fields[19])
    return found


def family(ancestors: list[int]) -> dict[int, str]:
    """The start times of the given processes and of all their descendants."""
    processes, members = living_processes(), list(ancestors)
    for member in members:
        members += [pid for pid, (parent, _) in processes.items() if parent == member]
    return {pid: processes[pid][1] for pid in members if pid in processes}


def survivors(members: dict[int, str]) -> list[int]:
    return [pid for pid, (_, started) in living_processes().items() if members.get(pid) == started]


def send_signal(pid: int, number: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, number)


class Pool:
    """One case's pool, with the program under test beside it."""

    def __init__(self, folder: Path, binary: Path) -> None:
        self.folder = folder
        self.program = folder / "parleyd"
        self.deadline = time.monotonic() + CASE_SECONDS
        self.daemon: subprocess.Popen[bytes] | None = None
        self.children: list[subprocess.Popen[bytes]] = []
        self.tool_settings: dict[str, str] = {}
        self.address = ""
        folder.chmod(0o755)
        shutil.copyfile(htcondor_program("condor_negotiator") if IS_REFERENCE else binary, self.program)
        self.program.chmod(0o755)

    def start(self, config: str) -> None:
        # Daemons that start before any signing key exists never get token authentication right.
        for name in ("passwords.d", "other-keys"):
            (self.folder / name).mkdir()
            (self.folder / name / "POOL").touch(mode=0o600)
            (self.folder / name / "POOL").write_bytes(os.urandom(64))
        (self.folder / "case.config").write_text(BASE + config)
        started = self.execute([POOL_TOOL, "start", str(self.folder), str(self.folder / "case.config")])
        expect(started.returncode == 0, f"the pool did not start: {started.stderr.strip()}")
        self.address = started.stdout.strip()

    def stop(self) -> None:
        masters = [int(pid) for pid in self.read("run/master.pid").split()]
        pool = family(masters)
        for pid in family([child.pid for child in self.children if child.poll() is None]):
            send_signal(pid, signal.SIGKILL)
        for pid in set(masters) & set(pool):
            send_signal(pid, signal.SIGQUIT)
        limit = time.monotonic() + CLEANUP_SECONDS
        while survivors(pool) and time.monotonic() < limit:
            time.sleep(0.2)
        for pid in family(survivors(pool)):
            send_signal(pid, signal.SIGKILL)
        for child in self.children:
            child.wait()

    def configure(self, lines: str) -> None:
        with open(self.folder / "condor_config", "a") as config:
            config.write(lines)

    def log_tails(self) -> list[str]:
        logs = ("parleyd.out", "NegotiatorLog")
        return [f"{log}: {line[:300]}" for log in logs for line in self.read(f"log/{log}").splitlines()[-8:]]

    def read(self, name: str) -> str:
        path = self.folder / name
        return path.read_text(errors="replace") if path.exists() else ""

    def execute(
        self, command: list[str], text: str = "", settings: dict[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        environment = ENVIRONMENT | {f"_CONDOR_{name}": value for name, value in (settings or {}).items()}
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self.folder,
            env=environment,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                output, errors = process.communicate(text, timeout=max(1.0, self.deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                raise Failure(f"no answer to: {' '.join(command[3:])}") from None
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
        return subprocess.CompletedProcess(command, process.returncode, output, errors)

    def attempt(self, *command: str, text: str = "", **settings: str) -> subprocess.CompletedProcess[str]:
        return self.execute(
            [POOL_TOOL, "run", str(self.folder), *command], text, self.tool_settings | settings
        )

    def tool(self, *command: str, text: str = "", **settings: str) -> str:
        result = self.attempt(*command, text=text, **settings)
        expect(
            result.returncode == 0, f"{' '.join(command)} failed: {(result.stderr + result.stdout).strip()}"
        )
        return result.stdout

    def rows(self, *command: str) -> list[list[str]]:
        """The lines that a tool prints, split into words; none if it fails."""
        result = self.attempt(*command)
        return (
            [line.split() for line in result.stdout.splitlines() if line.strip()]
            if result.returncode == 0
            else []
        )

    def wait(self, what: str, probe: Callable[[], object], wanted: object = True) -> None:
        limit = min(self.deadline, time.monotonic() + WAIT_SECONDS)
        while (seen := probe()) != wanted:
            if self.daemon and self.daemon.poll() is not None:
                raise Failure(f"parleyd exited with status {self.daemon.returncode} before {what}")
            expect(
                time.monotonic() < limit,
                f"timed out waiting until {what}" + ("" if wanted is True else f"; saw {seen}"),
            )
            time.sleep(0.5)

    def spawn(self, name: str, *command: str) -> subprocess.Popen[bytes]:
        """Starts a program as the pool's user. Its id goes to run/NAME.pid, its output to log/NAME.out."""
        script = f'echo $$ >run/{name}.pid; exec "$@"'
        with open(self.folder / f"log/{name}.out", "a") as output:
            child = subprocess.Popen(
                [POOL_TOOL, "run", str(self.folder), "sh", "-c", script, "sh", *command],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=self.folder,
                env=ENVIRONMENT,
                start_new_session=True,
            )
        self.children.append(child)
        return child

    def start_daemon(self) -> None:
        self.daemon = self.spawn("parleyd", str(self.program), "-f")
        self.wait_for_ad()

    def stop_daemon(self) -> None:
        assert self.daemon
        send_signal(int(self.read("run/parleyd.pid")), signal.SIGTERM)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.daemon.wait(timeout=CLEANUP_SECONDS)
        expect(
            self.daemon.returncode == 0,
            f"SIGTERM should end parleyd with status 0, not {self.daemon.returncode}",
        )
        self.daemon = None

    def advertised(self, attribute: str) -> list[str]:
        return [row[0] for row in self.rows("condor_status", "-negotiator", "-af", attribute)]

    def wait_for_ad(self) -> None:
        self.wait("the collector has one Negotiator ad", lambda: len(self.advertised("Name")) == 1)

    def master_log(self, pattern: str) -> list[str]:
        return re.findall(pattern, self.read("log/MasterLog"))

    def make_token(self, name: str, identity: str, *options: str, **settings: str) -> dict[str, str]:
        """Stores a new token in folder `name`; returns settings under which a tool has only that token."""
        token = self.tool(
            "condor_token_create",
            "-identity",
            identity,
            *options,
            **{"SEC_PASSWORD_DIRECTORY": str(self.folder / "passwords.d"), **settings},
        )
        self.tool("sh", "-c", 'umask 077; mkdir -p "$0"; cat >"$0/token"', name, text=token)
        return {
            "SEC_TOKEN_DIRECTORY": str(self.folder / name),
            "SEC_PASSWORD_DIRECTORY": str(self.folder / "no-keys"),
        }

    def submit(self, count: int, seconds: int, *lines: str, **settings: str) -> str:
        description = [
            "executable = /bin/sleep",
            "transfer_executable = false",
            f"arguments = {seconds}",
            "request_memory = 16",
            "request_disk = 16",
            *lines,
            f"queue {count}\n",
        ]
        self.wait("the schedd answers", lambda: self.attempt("condor_q", **settings).returncode == 0)
        jobs = self.tool("condor_submit", "-terse", "-", text="\n".join(description), **settings)
        return jobs.partition(".")[0].strip()

    def running(self, attribute: str = "AcctGroup") -> dict[str, int]:
        """How many running jobs have each value of the attribute."""
        rows = self.rows("condor_q", "-constraint", "JobStatus == 2", "-af", attribute)
        return dict(Counter(row[0] for row in rows))

    def wait_for_slots(self, count: int) -> None:
        self.wait(
            f"the pool has {count} slots", lambda: len(self.rows("condor_status", "-af", "Name")), count
        )

    def completed(self, cluster: str) -> int:
        return self.rows("condor_history", cluster, "-af", "JobStatus", "ExitCode").count(["4", "0"])

    def run_jobs(self) -> None:
        cluster = self.submit(3, 0)
        self.wait("3 jobs have completed", lambda: self.completed(cluster), 3)

    def account(self, name: str, attribute: str, source: str = "-negotiator") -> float:
        """One number from condor_userprio, or NaN."""
        for row in self.rows("condor_userprio", source, "-af", "Name", attribute):
            with contextlib.suppress(ValueError):
                if row[0] == name:
                    return float(row[1])
        return math.nan

    def factor(self, name: str, source: str = "-negotiator") -> float:
        return round(self.account(name, "PriorityFactor", source), 3)


def client_wishes(wish: str) -> dict[str, str]:
    return {f"SEC_CLIENT_{feature}": wish for feature in FEATURES}


def check_refused(pool: Pool, client: str, name: str, settings: dict[str, str]) -> None:
    """The factor of `name` is 250, and this client's attempt to change it must fail."""
    result = pool.attempt("condor_userprio", "-setfactor", name, "7", **settings)
    expect("locate" not in result.stderr, f"{client} never reached the daemon: {result.stderr.strip()}")
    expect(result.returncode != 0, f"-setfactor reported success to {client}")
    expect(pool.factor(name) == 250, f"after -setfactor by {client} the factor is {pool.factor(name)}")


def start_token_pool(pool: Pool, config: str) -> None:
    pool.start(secure("IDTOKENS", "condor@example.org") + "USE_SHARED_PORT = true\n" + config)
    pool.make_token("tokens.d", "condor@example.org")
    pool.tool_settings = pool.make_token("user-tokens", USER)
    pool.start_daemon()


@contextlib.contextmanager
def fresh_pool(binary: Path, keep_logs: Path | None = None) -> Iterator[Pool]:
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    # Directly under /tmp: the pool's user must reach it, and the paths of its sockets must stay short.
    with tempfile.TemporaryDirectory(prefix="parley-pool-", dir="/tmp", ignore_cleanup_errors=True) as folder:
        pool = Pool(Path(folder), binary)
        try:
            yield pool
        finally:
            pool.stop()
            if keep_logs and (pool.folder / "log").is_dir():
                shutil.copytree(pool.folder / "log", keep_logs, dirs_exist_ok=True)

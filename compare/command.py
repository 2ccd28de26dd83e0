"""parley-compare: its options, its progress and how it ends."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from both_cycles import BothCycles
from comparison import compare, htcondor_version
from condor_daemons import Condor
from failure import Failure, OutOfTime
from isolation import enter_private_network
from parley_program import Parley
from pool_inputs import prepare
from report import Report, as_json, as_text, printable

STATUSES = {"agree": 0, "explained": 3, "unexplained": 4}
SNAPSHOT_FILES = {
    "config": "negotiator.conf",
    "slots": "slots.ads",
    "jobs": "jobs.ads",
    "priorities": "priorities.ads",
    "submitters": "submitters.ads",
}
REQUIRED = ("config", "slots", "jobs")
HEARTBEAT_SECONDS = 30
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="parley-compare",
        usage="%(prog)s [OPTION]... [SNAPSHOT]",
        description="Runs a saved pool through condor_negotiator and Parley, and shows where they differ.",
        epilog="Exit status: 0 they agree, 3 they differ for known causes, 4 something is unexplained, "
        "1 a failure, 2 a bad command line.",
    )
    add = parser.add_argument
    add("snapshot", nargs="?", type=Path, metavar="SNAPSHOT", help="a folder that `parley snapshot` wrote")
    for kind, name in SNAPSHOT_FILES.items():
        add(f"--{kind}", type=Path, metavar="FILE", help=f"in place of the snapshot's {name}")
    add("--local-name", metavar="NAME", help="the negotiator's local name in the configuration")
    add("--now", type=int, metavar="EPOCH", help="the time that expressions see; by default the slot ads'")
    add("--htcondor", type=Path, metavar="DIR", help="the folder that holds condor_negotiator")
    add("--timeout", type=int, default=3600, metavar="SECONDS", help="give up after this long; default 3600")
    add("--keep", type=Path, metavar="DIR", help="work in this new folder, and keep HTCondor's logs there")
    add(
        "--shared-loopback", action="store_true", help="do without a private network; other users can connect"
    )
    add("--json", action="store_true", help="print JSON")
    add("--quiet", action="store_true", help="show no progress")
    options = parser.parse_args()
    if options.snapshot is None and not all(getattr(options, kind) for kind in REQUIRED):
        parser.error("name a snapshot's folder, or give --config, --slots and --jobs")
    if options.timeout < 1:
        parser.error("--timeout takes a number of seconds from 1 up")
    return options


def input_files(options: argparse.Namespace) -> dict[str, Path]:
    if options.snapshot and not options.snapshot.is_dir():
        raise Failure(f"{options.snapshot} is not a folder; `parley snapshot DIR` makes one")
    files = {}
    for kind, name in SNAPSHOT_FILES.items():
        if getattr(options, kind):
            files[kind] = getattr(options, kind)
        elif options.snapshot and (kind in REQUIRED or (options.snapshot / name).exists()):
            files[kind] = options.snapshot / name
    for kind, path in files.items():
        if not path.is_file():
            problem = "is not a plain file" if path.exists() else "does not exist"
            raise Failure(f"{path} {problem}; name the file with --{kind}")
    return files


def find_htcondor(named: Path | None) -> Path:
    """The folder of condor_negotiator. The knob NEGOTIATOR is no guide, as it may name parleyd."""
    if named:
        folders = [named, named / "sbin", named / "usr/sbin"]
    else:
        # A user's PATH often has the tools without the daemons.
        on_path = [Path(each) for each in os.get_exec_path() if os.path.isabs(each)]
        folders = [*on_path, *(each.parent / "sbin" for each in on_path), Path("/usr/sbin")]
    if found := shutil.which("condor_negotiator", path=os.pathsep.join(map(str, folders))):
        # The program itself may be a link to parleyd, so its neighbour tells the folder.
        collector = Path(found).with_name("condor_collector")
        return collector.resolve().parent
    where = f"in {named}" if named else "on the PATH or in /usr/sbin"
    raise Failure(f"there is no condor_negotiator {where}; name its folder with --htcondor")


class Progress:
    """Says what is being done, repeats it while that lasts, and ends a run that is out of time."""

    def __init__(self, timeout: int, is_quiet: bool) -> None:
        self._timeout, self._is_quiet = timeout, is_quiet
        self._started = time.monotonic()
        self._step = "starting"
        signal.signal(signal.SIGALRM, self._tick)
        signal.alarm(min(timeout, HEARTBEAT_SECONDS))

    def announce(self, step: str) -> None:
        self._step = step
        self._say(step)

    def _say(self, text: str) -> None:
        if not self._is_quiet:
            # A signal's handler may not use the buffer of sys.stderr.
            os.write(2, f"parley-compare: {time.monotonic() - self._started:4.0f} s  {text}\n".encode())

    def _tick(self, *_: object) -> None:
        left = round(self._timeout - (time.monotonic() - self._started))
        if left <= 0:
            raise OutOfTime(f"gave up after {self._timeout} s, while {self._step}; --timeout allows longer")
        self._say(f"still {self._step}")
        signal.alarm(min(left, HEARTBEAT_SECONDS))


def ignore_signals() -> None:
    for number in (*STOP_SIGNALS, signal.SIGALRM):
        signal.signal(number, signal.SIG_IGN)


def stop(number: int, _: object) -> None:
    ignore_signals()
    sys.exit(128 + number)


@contextlib.contextmanager
def work_folder(kept: Path | None) -> Iterator[Path]:
    if kept:
        kept.mkdir()
    folder = (kept or Path(tempfile.mkdtemp(prefix="parley-compare-"))).resolve()
    try:
        # Root's daemons run as another user, who must reach their own folders inside.
        folder.chmod(0o711 if os.geteuid() == 0 else 0o700)
        yield folder
    finally:
        ignore_signals()
        if not kept:
            shutil.rmtree(folder)


def isolate() -> None:
    try:
        enter_private_network()
    except OSError as error:
        raise Failure(
            f"cannot make a private network for HTCondor's daemons: {error.strerror}. Run as root outside a "
            "container, or pass --shared-loopback if you trust this machine's other users."
        ) from None


def run(options: argparse.Namespace, parley: Parley) -> Report:
    files, sbin = input_files(options), find_htcondor(options.htcondor)
    progress = Progress(options.timeout, options.quiet)
    with work_folder(options.keep) as folder:
        config = files.pop("config")
        knobs = parley.knobs(config, options.local_name)
        progress.announce("reading the ads")
        # Only a cycle finds some mistakes, and this one names the user's own files.
        naming = [f"--local-name={options.local_name}"] if options.local_name else []
        parley.cycle([f"--config={config}", *naming, *(f"--{kind}={path}" for kind, path in files.items())])
        for warning in parley.warnings:
            print(printable(warning), file=sys.stderr)
        if not options.shared_loopback:
            isolate()
        condor = Condor(sbin, folder / "tools")
        version = htcondor_version(condor)
        inputs = prepare(parley, files, options.now, folder)
        cycles = BothCycles(parley, sbin, inputs, folder, progress.announce, keeps_logs=bool(options.keep))
        return compare(cycles, condor, version, knobs, knobs_are_snapshots=options.config is None)


def main(parley_program: Path) -> int:
    options = parse_arguments()
    os.umask(0o077)
    # Each schedd takes a few descriptors.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 16384), most))
    for number in STOP_SIGNALS:
        signal.signal(number, stop)
    try:
        report = run(options, Parley(parley_program))
    except (Failure, OSError, ValueError) as error:
        print(f"parley-compare: {printable(str(error))}", file=sys.stderr)
        return 1
    for number in (*STOP_SIGNALS, signal.SIGPIPE):
        signal.signal(number, signal.SIG_DFL)
    print(json.dumps(as_json(report), indent=2) if options.json else as_text(report))
    return STATUSES[report.findings.verdict]

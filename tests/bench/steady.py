"""What a live cycle costs once parleyd knows the pool, beside its first, against a real collector."""

import collections
import contextlib
import dataclasses
import itertools
import re
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import synthetic
from live_pool import htcondor_program

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "compare"))
import long_ads  # noqa: E402
from condor_daemons import Condor, Daemon  # noqa: E402
from long_ads import Ad  # noqa: E402
from plain_cedar import LOOPBACK, Message, pack_ad, pack_int  # noqa: E402
from pool_ads import slot_updates  # noqa: E402
from reference_cycle import FOREVER, RESCHEDULE, UPDATE_SUBMITTOR_AD  # noqa: E402
from reference_cycle import await_cycle, negotiator_settings, serving  # noqa: E402
from scripted_schedd import IDLE, SLOT_USER, ScriptedSchedd, submitter_of  # noqa: E402
from submitter_ads import made_up_ad  # noqa: E402

Row = str | tuple[list[str], bool]
INVALIDATE_STARTD_ADS = 13
SLOTS, NEW_JOBS, CHANGED_SHARE = 100_000, 1000, 0.01
LATER_CYCLES = 15
# Longer than the overlap of parleyd's queries, so that each change is fetched once.
PAUSE_SECONDS = 4


@dataclasses.dataclass
class Timing:
    summary: str  # from the log
    matches: int
    seconds: float
    delivered: float  # seconds until the schedd had its last match


class Machines:
    """The pool's startds. Those that were matched report it, and a tenth of all change in turn."""

    def __init__(self, collector: Daemon, slots: Path, port: int) -> None:
        self.collector, self.port = collector, port
        self.cores_held: collections.Counter[str] = collections.Counter()
        self.serials = itertools.count(1000)
        self.changing: collections.deque[list[Ad]] = collections.deque()
        self.parents: dict[str | None, list[Ad]] = {}  # each after its children, or just their names
        collector.tell(self.first_updates(slots))

    def first_updates(self, slots: Path) -> Iterator[bytes]:
        machines = itertools.groupby(long_ads.read_ads(slots), key=lambda ad: ad["machine"])
        for index, (_, ads) in enumerate(machines):
            machine = list(ads)
            for ad in machine:
                if holder := long_ads.text_of(ad, *SLOT_USER):
                    self.cores_held[holder] += int(ad["cpus"])
            yield from self.updates(machine, machine)
            if index % 10 == 0:
                self.changing.append(machine)
            else:
                children = machine[:-1]
                machine[:-1] = (
                    {key: ad[key] for key in ad.keys() & {"name", "dynamicslot"}} for ad in children
                )
            self.parents[long_ads.text_of(machine[-1], "name")] = machine

    def updates(self, machine: list[Ad], ads: list[Ad]) -> Iterator[bytes]:
        """With new claim ids."""
        children = ", ".join(ad["name"] for ad in machine if "dynamicslot" in ad)
        ads = [ad | {"childname": f"{{ {children} }}"} if "partitionableslot" in ad else ad for ad in ads]
        fresh = b">#%d#" % next(self.serials)
        return (update.replace(b">#1#", fresh) for update in slot_updates(ads, self.port, None, {}))

    def change(self, count: int, matched: set[str | None]) -> None:
        """On each machine whose turn it is, a dynamic slot goes, another comes, and all report a new load."""
        machines = (self.parents[name] for name in matched)
        messages = [update for machine in machines for update in self.updates(machine, machine[-1:])]
        count -= len(messages)
        while count > 0:
            self.changing.rotate()
            machine, serial = self.changing[0], next(self.serials)
            if child := next((ad for ad in machine if "dynamicslot" in ad), None):
                gone = [f"Name = {child['name']}", f'MyAddress = "<{LOOPBACK}:{self.port}>"']
                messages.append(pack_int(INVALIDATE_STARTD_ADS) + pack_ad(['TargetType = "Machine"', *gone]))
                child["name"] = re.sub(r"_\d+@", f"_{serial}@", child["name"])
            for ad in machine:
                ad["loadavg"] = f"0.{serial}"
            messages += self.updates(machine, machine)
            count -= len(machine)
        self.collector.tell(messages)


class BusySchedd(ScriptedSchedd):
    """Gets new jobs for each cycle, and drops those that are left."""

    def __init__(self, pool: Path) -> None:
        super().__init__(pool / "new-jobs.ads", lambda ads, _: ["1"] * len(ads), None, {})
        idle = (job for job in long_ads.read_ads(pool / "jobs.ads") if job["jobstatus"] == IDLE)
        self.to_come = list(itertools.islice(idle, NEW_JOBS * (1 + LATER_CYCLES)))
        self.last_match = 0.0

    def submit(self, cores_held: collections.Counter[str]) -> Iterator[bytes]:
        """Gives the submitter ads."""
        jobs, self.to_come = self.to_come[:NEW_JOBS], self.to_come[NEW_JOBS:]
        self._jobs.write_bytes(long_ads.as_bytes(jobs))
        self._queues, self.matches = None, []
        idle = collections.defaultdict(list)
        for job in jobs:
            idle[submitter_of(job)].append(int(job["requestcpus"]))
        for name in {*cores_held, *idle}:
            ad = made_up_ad(name, "", {"mytype": '"Submitter"', "submittertag": '""'})
            ad |= dict.fromkeys(("myaddress", "scheddipaddr"), f'"{self.address}"')
            ad |= dict.fromkeys(("runningjobs", "weightedrunningjobs"), str(cores_held[name]))
            ad |= {"idlejobs": str(len(idle[name])), "weightedidlejobs": str(sum(idle[name]))}
            yield pack_int(UPDATE_SUBMITTOR_AD) + pack_ad(long_ads.lines(ad))

    def _record(self, submitter: str, message: Message) -> None:
        super()._record(submitter, message)
        self.last_match = time.monotonic()


class BusyPool:
    def __init__(self, stack: contextlib.ExitStack, pool: Path) -> None:
        pool.chmod(0o711)  # The daemons run as another user.
        self.stack, self.errors = stack, list[Exception]()
        self.condor = Condor(htcondor_program("condor_collector").parent, pool / "daemons")
        self.schedd = BusySchedd(pool)
        port = stack.enter_context(serving(self.schedd.listener, self.schedd.serve, self.errors))
        self.collector = stack.enter_context(self.condor.daemon("collector", {"CLASSAD_LIFETIME": FOREVER}))
        self.machines = Machines(self.collector, pool / "slots.ads", port)
        lines = (line.partition("=") for line in (pool / "condor_config").read_text().splitlines())
        self.settings = {knob.strip(): value.strip() for knob, _, value in lines}
        self.settings |= negotiator_settings(self.condor.folder, self.collector.port(), full_log=False)

    def first_cycle(self, parleyd: Path) -> Timing:
        program = self.condor.write("parleyd", parleyd.read_bytes())
        program.chmod(0o700)
        self.submit()
        begun = time.monotonic()
        self.negotiator = self.stack.enter_context(self.condor.daemon("negotiator", self.settings, program))
        return self.timing(begun, 0)

    def next_cycle(self, changed: int) -> Timing:
        self.machines.change(changed, {match["slot"] for match in self.schedd.matches})
        self.submit()
        begun, log_offset = time.monotonic(), self.negotiator.log.stat().st_size
        self.negotiator.tell([pack_int(RESCHEDULE)])
        return self.timing(begun, log_offset)

    def submit(self) -> None:
        self.collector.tell(self.schedd.submit(self.machines.cores_held))
        time.sleep(PAUSE_SECONDS)

    def timing(self, begun: float, log_offset: int) -> Timing:
        await_cycle(self.negotiator, log_offset, self.errors)
        log = self.negotiator.log_tail(after=log_offset)
        [(summary, matches, seconds)] = re.findall(r"cycle: (.* (\d+) matches in (\S+) s.*)", log)
        self.negotiator.wait_until(lambda: bool(self.errors) or len(self.schedd.matches) == int(matches))
        return Timing(summary, len(self.schedd.matches), float(seconds), self.schedd.last_match - begun)

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.negotiator.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def steady(programs: Path) -> Iterator[Row]:
    yield "Cycles | Matches | Until delivered | Whole cycle | The slowest | Of the first | Peak memory"
    with synthetic.pool("site", SLOTS, 1) as folder, contextlib.ExitStack() as stack:
        pool = BusyPool(stack, folder)
        first = pool.first_cycle(programs / "parleyd")
        cells = ["The first", f"{first.matches:,}", f"{first.delivered:.2f} s", f"{first.seconds:.2f} s"]
        yield [*cells, "", "", f"{pool.peak_mb():.0f} MB"], first.matches > 0

        later = [pool.next_cycle(int(SLOTS * CHANGED_SHARE)) for _ in range(LATER_CYCLES)]
        lists = sum("listed all slots" in cycle.summary for cycle in later)
        matches = statistics.mean(cycle.matches for cycle in later)
        seconds = statistics.mean(cycle.seconds for cycle in later)
        ratio, peak = seconds / first.seconds, pool.peak_mb()
        cells = [
            f"The mean of the next {len(later)}, of which {lists} list all names",
            f"{matches:,.0f}",
            f"{statistics.mean(cycle.delivered for cycle in later):.2f} s",
            f"{seconds:.2f} s",
            f"{max(cycle.seconds for cycle in later):.2f} s",
            f"{ratio:.2f}",
            f"{peak:.0f} MB",
        ]
        # As many slots come as go, so one that is kept for too long would show.
        is_right = all(cycle.summary.startswith(f"{SLOTS} slots") and cycle.matches > 0 for cycle in later)
        yield cells, is_right and matches >= NEW_JOBS / 2 and ratio <= 1 / 5 and peak < 1000

"""The part of the benchmark that replays weeks of a busy pool."""

import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import invented_ads as ads
import synthetic
from hard import Row
from invented_ads import NOW, Ad, Expr
from pool_shapes import site

MACHINES, CORES = 250, 40
JOBS, SECONDS = 500_000, 28 * 86_400
LOAD = 0.85
TIMING = "NEGOTIATOR_INTERVAL = 60\nNEGOTIATOR_MIN_INTERVAL = 60\n"
SLOWER = {
    "Under a slot constraint": "NEGOTIATOR_SLOT_CONSTRAINT = true",
    "With preemption": "PREEMPTION_REQUIREMENTS = TotalJobRunTime < 600"
    " && RemoteUserPrio > SubmitterUserPrio * 1.2",
}
# A real ad in a history has about 120 attributes, of which these differ from job to job.
COUNTERS = """ActivationDuration BlockReadKbytes BlockWriteKbytes BytesRecvd BytesSent CommittedSlotTime
    CpusUsage CumulativeRemoteSysCpu CumulativeRemoteUserCpu CumulativeSlotTime DiskUsage_RAW ImageSize_RAW
    JobFinishedHookDone LastJobLeaseRenewal LastMatchTime RemoteSysCpu RemoteUserCpu ResidentSetSize_RAW
    StatsLifetimeStarter""".split()
CONSTANTS = "".join(f"UsualAttribute{number} = {number % 3}\n" for number in range(80))


class Cluster(NamedTuple):
    ad: Ad
    seconds: list[int]


def workload(rng: random.Random, users: list[str], jobs: int, period: int) -> list[Cluster]:
    """Clusters of 1 to 2,000 jobs at random times, which together would use LOAD of the pool."""
    drafts = []
    while jobs > 0:
        size = min(jobs, 2000, 1 + int(rng.lognormvariate(2.7, 1.5)))
        usual = min(5.0, rng.lognormvariate(0, 0.8))
        request = ads.request(rng, rng.choice([1, 1, 1, 4, 8]))
        request["RequestMemory"] = request["RequestCpus"] * rng.randrange(900, 2400)
        drafts.append((rng.randrange(period), request, [usual * rng.uniform(0.5, 1.5) for _ in range(size)]))
        jobs -= size
    scale = LOAD * MACHINES * CORES * period / sum(ad["RequestCpus"] * sum(runs) for _, ad, runs in drafts)
    clusters = []
    for number, (second, request, runs) in enumerate(sorted(drafts, key=lambda draft: draft[0]), 1):
        user = ads.skewed(rng, users)
        owner = {"AccountingGroup": user, "User": f"{user.rpartition('.')[2]}@{ads.DOMAIN}"}
        ad = request | owner | {"ClusterId": number, "QDate": NOW + second, "JobUniverse": 5, "JobPrio": 0}
        clusters.append(Cluster(ad, [int(run * scale) + 1 for run in runs]))
    return clusters


def job_text(rng: random.Random, shared: str, cluster: Ad, proc: int, status: int, seconds: int) -> str:
    counters = "".join(f"{name} = {rng.getrandbits(24)}\n" for name in COUNTERS)
    own = {"ProcId": proc, "JobStatus": status, "RemoteWallClockTime": float(seconds)}
    own["GlobalJobId"] = f"submit.{ads.DOMAIN}#{cluster['ClusterId']}.{proc}#{cluster['QDate']}"
    return f"{shared}{ads.text(own)}{counters}{CONSTANTS}\n"


class Study:
    """A pool with the groups of make-pool's `site`, and its history."""

    def __init__(self, folder: Path, jobs: int, period: int):
        self.folder, self.period, self.rng = folder, period, random.Random(1)
        shape = site(self.rng, 0, submitters=60)
        users = [user for user in shape.submitters if ".test." not in user]
        # Preemption is considered, as by default.
        lines = [line for line in shape.config if "CONSIDER_PREEMPTION" not in line]
        (folder / "condor_config").write_text(TIMING + "\n".join(lines) + "\n")
        whole = {"Cpus": CORES, "Memory": CORES * 3000, "Disk": CORES * 20 * 10**6}
        self.machines = [
            ads.slot(self.rng, ads.machine(self.rng, index), "slot1", 1, PartitionableSlot=True, **whole)
            | {"Arch": "X86_64", "Start": Expr("TARGET.JobUniverse == 5")}
            for index in range(MACHINES)
        ]
        (folder / "slots.ads").write_text("".join(ads.text(machine) + "\n" for machine in self.machines))
        self.clusters = workload(self.rng, users, jobs, period)
        with open(folder / "history.ads", "w") as history:
            for cluster, seconds in self.clusters:
                shared = ads.text(cluster)
                history.writelines(
                    job_text(self.rng, shared, cluster, i, 4, run) for i, run in enumerate(seconds)
                )

    def simulate(self, parley: Path, *options: str) -> dict[str, Any]:
        """The run's JSON, plus `wall` and `rss_mb` of the whole command."""
        files = ["--config", "condor_config", "--slots", "slots.ads", "--history", "history.ads"]
        command = ["/usr/bin/time", "-f", "%M", "-o", "peak", parley, "simulate", *files, "--json", *options]
        started = time.perf_counter()
        [run] = json.loads(subprocess.check_output(command, cwd=self.folder))["runs"]
        peak = int((self.folder / "peak").read_text())
        return run | {"wall": time.perf_counter() - started, "rss_mb": peak / 1024}

    def dump(self, starts: Path, folder: Path) -> None:
        """Writes the pool as the simulation had it in the middle of the period."""
        now, slots = NOW + self.period // 2, []
        left = {machine["Name"]: machine | {"NumDynamicSlots": 0} for machine in self.machines}
        with open(starts) as lines, open(folder / "jobs.ads", "w") as jobs:
            for start in map(json.loads, lines):
                if not start["submitted"] <= now < start["end"]:
                    continue
                number, proc = map(int, start["job"].partition("#")[2].split("."))
                cluster, is_running = self.clusters[number - 1].ad, start["start"] <= now
                jobs.write(job_text(self.rng, ads.text(cluster), cluster, proc, 2 if is_running else 1, 0))
                if is_running:
                    parent = left[start["slot"]]
                    taken = {name: cluster[f"Request{name}"] for name in ("Cpus", "Memory", "Disk")}
                    parent |= {name: parent[name] - amount for name, amount in taken.items()}
                    parent["NumDynamicSlots"] += 1
                    name = parent["Name"].replace("@", f"_{parent['NumDynamicSlots']}@")
                    child = {"Name": name, "PartitionableSlot": False, "DynamicSlot": True}
                    slots.append(parent | child | taken | ads.claimed(self.rng, cluster["AccountingGroup"]))
        (folder / "slots.ads").write_text("".join(ads.text(slot) + "\n" for slot in [*left.values(), *slots]))
        (folder / "condor_config").write_text((self.folder / "condor_config").read_text())


def simulation(programs: Path) -> Iterator[Row]:
    parley = programs.resolve() / "parley"
    with tempfile.TemporaryDirectory(prefix="pool-") as name:
        folder, dump = Path(name), Path(name) / "dump"
        dump.mkdir()
        study = Study(folder, JOBS // 10, SECONDS // 10)
        small, slower = study.simulate(parley), {}
        config = (folder / "condor_config").read_text()
        for title, knob in SLOWER.items():
            (folder / "condor_config").write_text(f"{config}{knob}\n")
            slower[title] = study.simulate(parley)
        study = Study(folder, JOBS, SECONDS)
        large = study.simulate(parley, "--starts", "starts")
        study.dump(folder / "starts", dump)
        cycles = [synthetic.cycle([str(parley), "cycle", "--plain-pslots"], dump) for _ in range(9)]
    one = statistics.median(cycle["wall"] for cycle in cycles)
    yield "Jobs, days | Cycles | Time | Memory | For each cycle | `parley cycle` | Times less | Growth"
    for run, days in ((small, SECONDS / 864_000), (large, SECONDS / 86_400)):
        each, growth = run["wall"] / run["cycles"], run["wall"] / small["wall"]
        cells = [
            f"{run['jobs']:,}, {days:g}",
            f"{run['cycles']:,}",
            f"{run['wall']:.1f} s",
            f"{run['rss_mb']:.0f} MB",
        ]
        cells += [f"{each * 1000:.2f} ms", f"{one * 1000:.0f} ms", f"{one / each:.0f}", f"{growth:.1f}"]
        yield cells, run["finished"] == run["jobs"] and run[
            "rss_mb"
        ] < 2000 and one >= 20 * each and growth <= 15
    yield "The smaller run | For each cycle | Times as long"
    for title, run in slower.items():
        yield [
            title,
            f"{run['wall'] / run['cycles'] * 1000:.1f} ms",
            f"{run['wall'] / small['wall']:.0f}",
        ], True

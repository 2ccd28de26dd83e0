"""What the record of the past costs a cycle, and how a question's time grows with the record."""

import json
import random
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import synthetic
from invented_ads import DOMAIN, NOW, machine, partitioned, text
from pool_folder import input_options

NO_RECORD = "PARLEY_HISTORY_DAYS=0"


def write_empty_pool(folder: Path, machines: int, cores: int) -> None:
    """Empty machines, and a job for each core. A cycle then does little but make matches."""
    rng = random.Random(1)
    hosts = (machine(rng, index) for index in range(machines))
    slots = (text(ad) for host in hosts for ad in partitioned(rng, host, cores, 0, []))
    job = {"JobStatus": 1, "RequestCpus": 1, "RequestMemory": 1024, "RequestDisk": 1024, "Requirements": True}
    ids = (divmod(number, 100) for number in range(machines * cores))
    jobs = (
        text({"ClusterId": cluster, "ProcId": proc, "User": f"user{cluster % 50}@{DOMAIN}"} | job)
        for cluster, proc in ids
    )
    (folder / "slots.ads").write_text("\n".join(slots))
    (folder / "jobs.ads").write_text("\n".join(jobs))
    (folder / "condor_config").write_text("")


def live_cycle(parleyd: Path, pool: Path, *settings: str) -> dict[str, float]:
    """The matches and seconds of one cycle against a scripted schedd, and the seconds of its phases."""
    kept = pool / "live"
    options = [word for setting in settings for word in ("--set", setting)]
    options += ["--parleyd", str(parleyd), "--keep", str(kept)]
    run = synthetic.cycle([*synthetic.REFERENCE, *options], pool)
    logs = "".join(path.read_text() for path in kept.rglob("*egotiator*") if path.is_file())
    phases = re.findall(r"matches in \S+ s \((.*)\)", logs)[-1]
    shutil.rmtree(kept)
    figures = {name: float(seconds) for name, seconds in map(str.split, phases.split(", "))}
    return figures | {"matches": len(run["matches"]), "cycle": run["seconds"]["cycle"]}


def live_cost(parleyd: Path, pool: Path) -> dict[str, float]:
    """Whole cycles vary by more than the record costs, so the phases that write it are compared."""
    pairs = [(live_cycle(parleyd, pool), live_cycle(parleyd, pool, NO_RECORD)) for _ in range(3)]
    return {
        "matches": pairs[0][0]["matches"],
        "bare": statistics.median(off["cycle"] - off["match_log"] for _, off in pairs),
        "record": statistics.median(on["store"] - off["store"] for on, off in pairs),
        "log": statistics.median(on["match_log"] for on, _ in pairs),
    }


class Record:
    """A database that `parley cycle` fills. Each cycle has the same slots and new clusters."""

    def __init__(self, parley: Path, pool: Path, matches: int) -> None:
        self.parley, self.database = parley, pool / f"{matches}.db"
        self.cycles = self.matches = 0
        jobs = (pool / "jobs.ads").read_bytes().split(b"\n\n")
        while self.matches < matches:
            self.cycles += 1
            queue = b"\n\n".join(jobs[: matches - self.matches]) + b"\n"
            renamed = queue.replace(b"ClusterId = ", b"ClusterId = %d" % (1000 + self.cycles))
            inputs = [*input_options(pool), "--jobs", "-", "--now", str(NOW + self.cycles)]
            output = subprocess.check_output([parley, "cycle", *inputs, "--db", self.database], input=renamed)
            self.matches += int(re.findall(rb"Matches: (\d+)", output)[0])

    def ask(self, *words: str) -> str:
        return subprocess.check_output([self.parley, *words, "--db", self.database, "--json"], text=True)

    def questions(self) -> dict[str, list[str]]:
        """They are about a match of the first cycle, which is the same in every record."""
        first = ["--since", str(NOW + 1), "--until", str(NOW + 2)]
        matches = json.loads(self.ask("history", *first))["matches"]
        job, slot = (matches[len(matches) // 2][key] for key in ("job", "slot"))
        return {
            "`why JOB --at`": ["why", job, "--at", str(NOW + 1)],
            "`history --job`": ["history", "--job", job],
            "`history --slot`, the first cycle": ["history", "--slot", slot, *first],
            "`history --slot`, all time": ["history", "--slot", slot],
        }

    def seconds(self, words: list[str]) -> float:
        started = time.perf_counter()
        self.ask(*words)
        return time.perf_counter() - started


def question_times(small: Record, large: Record) -> Iterator[tuple[str, float, float]]:
    """Each question's median seconds in both records, which are asked by turns."""
    for (name, of_small), of_large in zip(small.questions().items(), large.questions().values()):
        pairs = [(small.seconds(of_small), large.seconds(of_large)) for _ in range(51)]
        few, many = map(statistics.median, zip(*pairs))
        yield name, few, many

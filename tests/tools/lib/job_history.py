"""The cores and GPUs that jobs really held, by their schedd's records."""

import time
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from live_pool import Pool

FIELDS = ("GlobalJobId", "AcctGroup", "CpusProvisioned", "GPUsProvisioned ?: 0", "JobCurrentStartDate")


class Run(NamedTuple):
    group: str
    cores: int
    gpus: int
    start: int
    end: int


def runs_of(pool: Pool, **settings: str) -> list[Run]:
    """Every job that has started. One that still runs ends in the next second."""

    def ask(command: str, end: str) -> dict[str, Run]:
        text = pool.tool(command, "-constraint", "CpusProvisioned > 0", "-af", *FIELDS, end, **settings)
        rows = [line.split() for line in text.splitlines() if "undefined" not in line.split()[2:]]
        return {job: Run(group, *map(int, numbers)) for job, group, *numbers in rows}

    # A job that ends between the two questions is in both answers, and the later one counts.
    in_queue = ask("condor_q", f"JobStatus == 2 ? {int(time.time()) + 1} : EnteredCurrentStatus")
    return list((in_queue | ask("condor_history", "EnteredCurrentStatus")).values())


def cores_by_second(runs: Iterable[Run], group: str) -> Counter[int]:
    held: Counter[int] = Counter()
    for run in runs:
        if run.group == group:
            held.update(dict.fromkeys(range(run.start, run.end), run.cores))
    return held


def most_cores(runs: Iterable[Run], group: str) -> int:
    return max(cores_by_second(runs, group).values(), default=0)


def most_gpus(runs: Iterable[Run], group: str) -> int:
    return most_cores((run._replace(cores=run.gpus) for run in runs), group)

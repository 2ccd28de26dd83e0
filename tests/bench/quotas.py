"""One workload in real pools: how much of the pool is used, and how far hard quotas are passed."""

import time
from pathlib import Path

from job_history import cores_by_second, most_cores, runs_of
from live_pool import OPEN, fresh_pool

QUOTAS = {"physics": 10, "biology": 22}
SECONDS = 180
POOL = f"""{OPEN}
NEGOTIATOR_CYCLE_DELAY = 2
NUM_CPUS = 32
NUM_SLOTS_TYPE_1 = 2
SLOT_TYPE_1 = cpus=16
SLOT_TYPE_1_PARTITIONABLE = true
GROUP_NAMES = {", ".join(QUOTAS)}
""" + "".join(
    f"GROUP_QUOTA_{group} = {quota}\n" for group, quota in QUOTAS.items()
)
# 10 to 30 seconds, on 1, 2 or 4 cores.
JOBS = (
    "arguments = $$([10 + ProcId * 8 % 21])",
    "size = $(Process) % 4",
    "request_cpus = $CHOICE(size, 1,2,1,4)",
)


def measure(parleyd: Path, negotiator: str, config: str) -> tuple[float, int]:
    """The share of the cores that ran jobs, and the most cores by which a group passed its quota."""
    with fresh_pool(parleyd) as pool:
        pool.start(POOL + config)
        for group in QUOTAS:
            pool.submit(500, 0, f"accounting_group = {group}", "accounting_group_user = ada", *JOBS)
        pool.wait_for_slots(2)
        submitters = ("condor_status", "-submitters", "-af", "Name")
        pool.wait("both groups are known", lambda: len(pool.rows(*submitters)), 2)
        started = int(time.time())
        pool.spawn("negotiator", str(pool.program) if negotiator == "parleyd" else negotiator, "-f")
        time.sleep(SECONDS)
        runs = runs_of(pool)
    held = [cores_by_second(runs, group) for group in QUOTAS]
    used = sum(cores[started + second] for cores in held for second in range(SECONDS))
    overshoot = max(most_cores(runs, group) - quota for group, quota in QUOTAS.items())
    return used / SECONDS / sum(QUOTAS.values()), max(0, overshoot)

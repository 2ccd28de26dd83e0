"""What the live tests of grants share. Their execute points have default settings."""

import time

from job_history import most_cores, runs_of
from live_case import LiveCase
from live_pool import GRANTS, OPEN

QUOTAS = "GROUP_NAMES = physics, biology\nGROUP_QUOTA_physics = 10\nGROUP_QUOTA_biology = 22\n"
PHYSICS = ("accounting_group = physics", "accounting_group_user = ada")
BIOLOGY = ("accounting_group = biology", "accounting_group_user = bo")
ADA, BO = PHYSICS[1], BIOLOGY[1]


class GrantCase(LiveCase):
    def start(self, config, machines=2, cores=16, grants=GRANTS):
        self.pool.start(
            f"{OPEN}NEGOTIATOR_CYCLE_DELAY = 2\nNUM_CPUS = {machines * cores}\n"
            f"NUM_SLOTS_TYPE_1 = {machines}\nSLOT_TYPE_1 = cpus={cores}\nSLOT_TYPE_1_PARTITIONABLE = true\n"
            f"{config}{grants}"
        )

    def start_daemon(self, slots=2, submitters=2):
        """Returns the time just before its first cycle."""
        self.pool.wait_for_slots(slots)
        self.wait_for_submitters(submitters)
        started = int(time.time())
        self.pool.start_daemon()
        return started

    def cores(self, **settings):
        """The cores that each group's running jobs have."""
        held = {}
        query = ("condor_q", "-run", "-constraint", "CpusProvisioned > 0")
        for line in self.pool.tool(*query, "-af", "AcctGroup", "CpusProvisioned", **settings).splitlines():
            group, cores = line.split()
            held[group] = held.get(group, 0) + int(cores)
        return held

    def check_physics_stays_at(self, quota):
        self.pool.submit(30, 900, *PHYSICS)
        self.start_daemon(submitters=1)
        self.pool.wait("physics has its quota", self.cores, {"physics": quota})
        self.wait_for_cycles(5)
        self.assert_most_cores(physics=quota)

    def assert_most_cores(self, **wanted):
        runs = runs_of(self.pool)
        self.assertEqual({group: most_cores(runs, group) for group in wanted}, wanted)

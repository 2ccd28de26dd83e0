"""The policies that HTCondor lacks, with real startds and schedds."""

import json
import unittest

from live_case import LiveCase
from live_pool import OPEN

VERSION = "PARLEY_POLICY_VERSION = 1\nNEGOTIATOR_CYCLE_DELAY = 0\n"
STRICT = "CONSUMPTION_POLICY = true\nCLAIM_WORKLIFE = 0\nCLAIM_PARTITIONABLE_LEFTOVERS = false\n"
RESERVE = "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus >= 4\nPARLEY_RESERVATION_DELAY = 2\n"
ADA, BO = "accounting_group_user = ada", "accounting_group_user = bo"


def machines(count, size):
    return f"NUM_SLOTS_TYPE_1 = {count}\nSLOT_TYPE_1 = {size}\nSLOT_TYPE_1_PARTITIONABLE = true\n"


class Policies(LiveCase):
    def by_user(self):
        return self.pool.running("AcctGroupUser")

    def test_reservation_ends_the_starving_of_a_whole_machine_job(self):
        pool = self.pool
        pool.start(OPEN + VERSION + STRICT + machines(1, "cpus=4"))
        pool.start_daemon()
        # Each job runs until its file exists, so the machine is never empty by chance.
        waits = "arguments = \"-c 'until [ -e {}/end.$(Process) ]; do sleep 0.2; done'\"".format(pool.folder)
        stream = pool.submit(40, 0, BO, "executable = /bin/sh", waits)
        pool.wait("small jobs fill the machine", self.by_user, {"bo": 4})
        pool.submit(1, 900, ADA, "request_cpus = 4")
        self.wait_for_submitters(2)

        def small_jobs():
            return {row[0] for row in pool.rows("condor_q", stream, "-run", "-af", "ProcId")}

        def end_one(then_running):
            ended = min(small_jobs())
            (pool.folder / f"end.{ended}").touch()
            pool.wait(
                f"{then_running} small jobs run",
                lambda: ended not in (now := small_jobs()) and len(now) == then_running,
            )

        for _ in range(4):
            end_one(then_running=4)
        self.assertEqual(self.by_user(), {"bo": 4})

        pool.configure(RESERVE)
        pool.tool("condor_reconfig", "-negotiator")
        pool.wait("a slot is reserved", lambda: "is reserved" in pool.tool(self.parley, "groups"))
        self.assertEqual(
            json.loads(pool.tool(self.parley, "why", "2.0", "--json"))["reason"], "awaits_reservation"
        )
        for left in (3, 2, 1, 0):
            end_one(then_running=left)
        pool.wait("the large job runs", self.by_user, {"ada": 1})

    def test_dominant_share_under_a_consumption_policy(self):
        pool = self.pool
        pool.start(
            OPEN + VERSION + STRICT + "NUM_CPUS = 9\nMEMORY = 2304\nPARLEY_FAIR_SHARE = dominant\n"
            "PARLEY_DOMINANT_RESOURCES = Cpus, Memory\n" + machines(1, "cpus=9, memory=2304")
        )
        pool.submit(9, 900, ADA, "request_memory = 512")
        pool.submit(9, 900, BO, "request_cpus = 3", "request_memory = 128")
        pool.wait_for_slots(1)
        self.wait_for_submitters(2)
        pool.start_daemon()
        pool.wait("both hold two thirds of something", self.by_user, {"ada": 3, "bo": 2})
        self.wait_for_cycles(3)
        self.assertEqual(self.by_user(), {"ada": 3, "bo": 2})

    def test_spread_and_setup_requests_reach_the_negotiator(self):
        pool = self.pool
        pool.start(
            OPEN + VERSION + STRICT + machines(2, "cpus=4, memory=1024") + "MEMORY = 2048\n"
            "PARLEY_SPREAD_KEYS = SlotID\nPARLEY_SETUP_REQUESTS = true\nSTARTD_JOB_ATTRS = SpreadSet\n"
            "NEGOTIATOR_CONSIDER_PREEMPTION = false\n"
        )
        pool.wait_for_slots(2)
        pool.start_daemon()
        wish = ('+SpreadSet = "web"', '+SpreadBy = { [Key = "SlotID"; Hard = true] }')
        too_large = pool.submit(1, 900, "+SetupRequestMemory = 2000")
        for count in (1, 2):
            pool.submit(1, 900, *wish)
            claims = ("condor_status", "-constraint", 'SpreadSet == "web"', "-af", "SlotID")
            pool.wait(f"{count} of the set run", lambda: len(pool.rows(*claims)), count)
            self.wait_for_cycles(2)
        self.assertEqual(sorted(pool.rows(*claims)), [["1"], ["2"]])
        self.assertIn("even if all were empty", pool.tool("condor_q", too_large, "-af", "LastRejMatchReason"))

    def test_cheapest_preempts_several_claims_for_one_job(self):
        pool = self.pool
        pool.start(
            OPEN + VERSION + machines(1, "cpus=4") + "PARLEY_PREEMPTION = cheapest\n"
            "PREEMPTION_REQUIREMENTS = RemoteUserPrio > SubmitterUserPrio * 1.2\n"
        )
        pool.start_daemon()
        pool.tool("condor_userprio", "-setfactor", "bo@example.org", "1000000")
        pool.submit(4, 900, BO)
        pool.wait("small jobs fill the machine", self.by_user, {"bo": 4})
        pool.submit(1, 900, ADA, "request_cpus = 2")
        pool.wait("two have made way", self.by_user, {"ada": 1, "bo": 2})


if __name__ == "__main__":
    unittest.main()

"""What real startds and schedds make of parleyd's matches and rejections."""

import unittest

from live_case import LiveCase
from live_pool import OPEN, STATIC_SLOTS

TWO_PARTITIONABLE_SLOTS = "NUM_SLOTS_TYPE_1 = 2\nSLOT_TYPE_1 = cpus=4\nSLOT_TYPE_1_PARTITIONABLE = true\n"
CONSUMPTION_POLICY = "CONSUMPTION_POLICY = true\n"
NO_LEFTOVERS = "CLAIM_PARTITIONABLE_LEFTOVERS = false\n"
# Far quicker than slot ads follow claims.
HURRIED = "NEGOTIATOR_INTERVAL = 1\nNEGOTIATOR_CYCLE_DELAY = 0\nNEGOTIATOR_UPDATE_INTERVAL = 1\n"
ONE_CYCLE = "NEGOTIATOR_INTERVAL = 900\nNEGOTIATOR_CYCLE_DELAY = 900\n"
QUOTA = "GROUP_NAMES = physics\nGROUP_QUOTA_physics = 3\n"
PHYSICS = ("accounting_group = physics", "accounting_group_user = ada")


class PartitionableSlots(LiveCase):
    def start(self, config):
        self.pool.start(OPEN + TWO_PARTITIONABLE_SLOTS + config)
        self.pool.submit(8, 900, *PHYSICS)
        self.pool.wait_for_slots(2)
        self.wait_for_submitters(1)
        self.pool.start_daemon()

    def check_quota_holds(self, config):
        self.start(HURRIED + QUOTA + NO_LEFTOVERS + config)
        self.pool.wait("physics has its quota", lambda: self.pool.running().get("physics", 0) >= 3)
        self.wait_for_cycles(8)
        # No job ends, so one too many at any time would still be running.
        self.assertEqual(self.pool.running(), {"physics": 3})
        self.assertNotIn("CLAIM_PARTITIONABLE_LEFTOVERS", self.log())

    def test_quota_holds_on_plain_partitionable_slots(self):
        self.check_quota_holds("")

    def test_quota_holds_under_a_consumption_policy(self):
        self.check_quota_holds(CONSUMPTION_POLICY)

    def check_one_cycle(self, config, matches):
        self.start(ONE_CYCLE + NO_LEFTOVERS + config)
        self.pool.wait(
            "the cycle is advertised",
            lambda: self.pool.advertised("LastNegotiationCycleMatches0"),
            [str(matches)],
        )
        self.pool.wait("every match runs a job", self.pool.running, {"physics": matches})

    def test_plain_partitionable_slot_takes_one_match_a_cycle(self):
        self.check_one_cycle("", matches=2)

    def test_consumption_policy_fills_a_slot_in_one_cycle(self):
        self.check_one_cycle(CONSUMPTION_POLICY, matches=8)

    def test_schedd_filling_past_a_quota_is_warned_of(self):
        self.start(HURRIED + QUOTA + "CLAIM_PARTITIONABLE_LEFTOVERS = true\n")
        self.pool.wait("physics is past its quota", lambda: self.pool.running().get("physics", 0) > 3)
        self.pool.wait("the log names the cure", lambda: "CLAIM_PARTITIONABLE_LEFTOVERS" in self.log())
        self.assertRegex(self.log(), "physics.*CLAIM_PARTITIONABLE_LEFTOVERS")


class StaticSlots(LiveCase):
    def test_better_priority_preempts(self):
        pool = self.pool
        pool.start(
            OPEN + STATIC_SLOTS + "NUM_SLOTS_TYPE_1 = 2\nNEGOTIATOR_CONSIDER_PREEMPTION = true\n"
            "PREEMPTION_REQUIREMENTS = RemoteUserPrio > SubmitterUserPrio * 1.2\n"
        )
        pool.start_daemon()
        pool.tool("condor_userprio", "-setfactor", "ada@example.org", "1000000")
        pool.submit(2, 900, "accounting_group_user = ada")
        pool.wait("ada fills the pool", lambda: pool.running("AcctGroupUser"), {"ada": 2})
        pool.submit(1, 900, "accounting_group_user = bo")
        pool.wait("bo has taken a slot", lambda: pool.running("AcctGroupUser"), {"ada": 1, "bo": 1})
        for name in ("ada@example.org", "bo@example.org"):
            pool.wait(f"{name} is charged for one", lambda: pool.account(name, "WeightedResourcesUsed"), 1)

    def test_claimed_slots_are_fetched_with_what_jobs_read(self):
        pool = self.pool
        pool.start(
            OPEN + STATIC_SLOTS + "NUM_SLOTS_TYPE_1 = 1\nNEGOTIATOR_CONSIDER_PREEMPTION = false\n"
            'Colour = "red"\nSTARTD_ATTRS = Colour\n'
        )
        pool.start_daemon()
        pool.submit(1, 900)
        pool.wait("the slot is claimed", lambda: pool.rows("condor_status", "-af", "State"), [["Claimed"]])
        for colour, reason in (("red", "no slot has any free"), ("blue", "even if it were empty")):
            cluster = pool.submit(1, 900, f'requirements = Colour == "{colour}"')
            query = ("condor_q", cluster, "-af", "LastRejMatchReason")
            pool.wait("the job has a reason", lambda: "undefined" not in pool.tool(*query))
            self.assertIn(reason, pool.tool(*query))

    def test_rejection_tells_a_concurrency_limit_from_a_quota(self):
        pool = self.pool
        pool.start(OPEN + STATIC_SLOTS + QUOTA + "MATLAB_LIMIT = 1\n")
        pool.start_daemon()
        over_quota = pool.submit(4, 900, *PHYSICS)
        over_limit = pool.submit(2, 900, "concurrency_limits = matlab")
        wanted = {over_quota: 3, over_limit: 1}
        pool.wait("one job of each is left", lambda: pool.running("ClusterId"), wanted)

        def causes(cluster):
            reason = pool.tool("condor_q", cluster, "-af", "JobStatus == 1 ? LastRejMatchReason : 0")
            return [word for word in ("quota", "physics", "concurrency limit", "matlab") if word in reason]

        pool.wait("the quota is named", lambda: causes(over_quota), ["quota", "physics"])
        pool.wait("the limit is named", lambda: causes(over_limit), ["concurrency limit", "matlab"])
        self.assertIn(
            "matlab", pool.tool("condor_q", "-better-analyze", f"{over_limit}.1").partition("Reason")[2]
        )
        self.assertEqual(pool.running("ClusterId"), wanted)


if __name__ == "__main__":
    unittest.main()

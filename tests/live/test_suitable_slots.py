"""Slots that Requirements alone do not decide about: sleeping, claimed, unreachable or soon gone."""

import json
import time
import unittest

import stand_ins
from live_case import LiveCase
from live_pool import OPEN, USER, secure

SLEEPING_SLOT = """
MyType = "Machine"
Name = "slot{id}@{host}"
Machine = "{host}"
SlotID = {id}
MyAddress = "<127.0.0.1:1>"
StartdIpAddr = "<127.0.0.1:1>"
State = "Unclaimed"
Offline = true
Unhibernate = MY.MachineLastMatchTime =!= undefined
Cpus = 1
Wanted = {wanted}
Requirements = true
"""
ROOSTER = """
DAEMON_LIST = MASTER, COLLECTOR, SCHEDD, ROOSTER
COLLECTOR_PERSISTENT_AD_LOG = $(SPOOL)/offline.log
ROOSTER_INTERVAL = 1
ROOSTER_WAKEUP_CMD = "/bin/sh -c 'cat >>$(LOG)/woken'"
MATCH_TIMEOUT = 900
"""
# The claimant is charged for the whole slot, and counts as its occupant if preemption is considered.
CLAIMABLE = """
ENABLE_CLAIMABLE_PARTITIONABLE_SLOTS = true
NEGOTIATOR_CONSIDER_PREEMPTION = false
NEGOTIATOR_IGNORE_USER_PRIORITIES = true
MATCH_TIMEOUT = 900
"""


class Offline(LiveCase):
    def slot(self, name, *attributes):
        return self.pool.rows("condor_status", "-constraint", f'Name == "{name}"', "-af", *attributes)

    def test_rooster_wakes_the_machine_of_a_matched_slot(self):
        self.pool.start(secure("FS", USER) + ROOSTER)
        for number, host, wanted in ((1, "a", "false"), (2, "a", "true"), (1, "b", "false")):
            ad = SLEEPING_SLOT.format(id=number, host=host, wanted=wanted)
            self.pool.tool("condor_advertise", "UPDATE_STARTD_AD", "-", text=ad)
        self.pool.wait_for_slots(3)
        cluster = self.pool.submit(3, 900)
        self.pool.tool("condor_qedit", cluster, "Requirements", "TARGET.Wanted")
        self.pool.start_daemon()

        self.pool.wait("the machine is woken", lambda: 'Name = "slot2@a"' in self.pool.read("log/woken"))
        self.assertNotIn('Machine = "b"', self.pool.read("log/woken"))
        counts = ("MachineMatchCount", "size(OfflineMatches)", "OfflineMatches[0].RequestCount")
        self.assertEqual(self.slot("slot2@a", *counts), [["3", "1", "3"]])
        self.pool.wait(
            "the machine's first slot shows the match",
            lambda: self.slot("slot1@a", "slot2_MachineLastMatchTime > 0", "MachineLastMatchTime"),
            [["true", "undefined"]],
        )
        # Nothing waits for a claim, so the slot is matched again.
        first = self.slot("slot2@a", "MachineLastMatchTime")
        self.pool.wait("it is matched again", lambda: self.slot("slot2@a", "MachineLastMatchTime") > first)
        self.assertIn("matched to offline machine slot2@a", self.pool.read("log/SchedLog"))


class ClaimedAsAWhole(LiveCase):
    def test_a_claimed_partitionable_slot_serves_only_its_schedd(self):
        self.pool.start(OPEN + CLAIMABLE)
        other = self.start_schedd("other")
        self.pool.submit(1, 900)
        self.pool.start_daemon()
        claimed = ("condor_status", "-constraint", "PartitionableSlot && RemoteScheddName =!= undefined")
        self.pool.wait("the slot is claimed", lambda: len(self.pool.rows(*claimed, "-af", "Name")), 1)
        self.wait_for_busy_slots(1)

        self.pool.submit(1, 900, **other)
        reason = ("condor_q", "-af", "LastRejMatchReason")
        self.pool.wait("the job is refused", lambda: "undefined" not in self.pool.tool(*reason, **other))
        self.pool.submit(1, 900)
        self.pool.wait("the claimant runs another job", lambda: self.pool.running("JobStatus"), {"2": 2})
        self.assertEqual(self.pool.tool("condor_q", "-af", "JobStatus", **other).split(), ["1"])


class StandIns(LiveCase):
    def slots_matched(self, schedd):
        return {match["slot"] for match in schedd.matches}

    def test_unreachable_and_departing_slots_get_no_match(self):
        threshold = "ifThenElse(isUndefined(LastNegotiationCycleEnd0), 0, 3600)"
        self.pool.start(stand_ins.CONFIG + f"NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = {threshold}\n")
        self.pool.start_daemon()
        self.wait_for_cycles(0)
        for name, address in (("ipv6", "<[::1]:1>"), ("both", "<[::1]:1?addrs=[--1]-1+127.0.0.1-1>")):
            lines = (f'{attribute} = "{address}"' for attribute in ("MyAddress", "StartdIpAddr"))
            stand_ins.advertise_slot(self.pool, name, *lines)
        for name, seconds in (("leaving", 1800), ("staying", 7200)):
            end = int(time.time()) + seconds
            stand_ins.advertise_slot(self.pool, name, f"DaemonShutdownFast = CurrentTime > {end}")
        schedd = stand_ins.StandInSchedd(self.pool, "ada", [""] * 50)
        self.pool.wait("the slots are matched twice", lambda: len(schedd.matches) >= 4)
        self.assertEqual(self.slots_matched(schedd), {"both", "staying"})

    def test_a_submitter_that_skips_matchmaking_is_not_asked(self):
        self.pool.start(stand_ins.CONFIG)
        for name in ("a", "b"):
            stand_ins.advertise_slot(self.pool, name)
        skipping = stand_ins.StandInSchedd(self.pool, "ada", [""], submitter_lines=["SkipMatchmaking = true"])
        schedd = stand_ins.StandInSchedd(self.pool, "bo", [""] * 2)
        self.pool.start_daemon()
        self.pool.wait("the other gets both slots", lambda: self.slots_matched(schedd), {"a", "b"})
        self.wait_for_cycles(0)
        self.assertEqual((skipping.matches, skipping.autoclusters), ([], []))
        answer = json.loads(self.pool.tool(self.parley, "why", "--submitter", "ada", "--json"))
        self.assertIn("ada@example.org from schedd ada has SkipMatchmaking", answer["notes"][0])


if __name__ == "__main__":
    unittest.main()

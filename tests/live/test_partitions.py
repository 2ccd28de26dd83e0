"""The recipes for caps and partitions, on default partitionable slots with made-up GPUs."""

import json
import time
import unittest
from collections import Counter

from grant_case import BIOLOGY, PHYSICS, GrantCase
from job_history import most_cores, most_gpus, runs_of
from manual import recipe

CHEMISTRY = ("accounting_group = chemistry", "accounting_group_user = cy")
GPUS = "MACHINE_RESOURCE_GPUs = " + ", ".join(f"GPU-{number}" for number in range(8)) + "\n"
SHORT = "arguments = $$([4 + ProcId * 7 % 9])"
FIRST_IS_BOUGHT = 'STARTD_ATTRS = $(STARTD_ATTRS) BoughtBy\nSLOT1_BoughtBy = "chemistry"\n'


class Recipes(GrantCase):
    def ask(self, *words):
        return json.loads(self.pool.tool(self.parley, *words, "--json"))

    def claims(self):
        """How many busy slots each group has on each machine."""
        query = ("condor_status", "-constraint", 'Activity == "Busy"', "-af", "AccountingGroup", "SlotID")
        return Counter((user.partition(".")[0], int(machine)) for user, machine in self.pool.rows(*query))

    def test_caps_hold_while_jobs_come_and_go(self):
        pool = self.pool
        self.start(recipe("Cap a group") + GPUS + "PARLEY_CLAIM_LIFE = 10\n", cores=32)
        sizes = ("size = $(Process) % 4", "request_cpus = $CHOICE(size, 2,4,1,8)")
        pool.submit(100, 0, *BIOLOGY, SHORT, "request_gpus = 1")
        pool.submit(200, 0, BIOLOGY[0], "accounting_group_user = dee", SHORT, *sizes)
        pool.submit(10, 0, *PHYSICS, SHORT, "request_gpus = 1")
        started = self.start_daemon(submitters=3)
        time.sleep(60)
        runs = runs_of(pool)
        self.assertEqual((most_gpus(runs, "biology"), most_cores(runs, "biology")), (4, 40))
        self.assertGreater(sum(run.start > started + 40 for run in runs), 5)
        self.assertEqual(sum(run.gpus for run in runs if run.group == "physics"), 10)
        self.assertIn("resource_cap", [each["reason"] for each in self.ask("why")["reasons"]])
        self.assertNotIn("is past", self.log())

    def test_gpus_are_shared_by_quota(self):
        pool = self.pool
        self.start(recipe("Share GPUs by quota") + GPUS)
        biology = pool.submit(9, 900, *BIOLOGY, "request_gpus = 1", "request_cpus = 2")
        pool.submit(9, 900, *PHYSICS, "request_gpus = 1")
        pool.submit(9, 900, *CHEMISTRY)
        self.start_daemon(submitters=3)
        pool.wait("all GPUs are in use", pool.running, {"biology": 6, "physics": 2})
        self.wait_for_cycles(3)
        self.assertEqual(pool.running(), {"biology": 6, "physics": 2})
        self.assertEqual(pool.account("biology.bo@example.org", "WeightedResourcesUsed"), 12)
        [partition] = self.ask("why", f"{biology}.8")["partitions"]
        self.assertEqual((partition["name"], partition["reason"]), ("accel", "pool_busy"))
        changed = self.ask("whatif", "--set", "accel.GROUP_QUOTA_DYNAMIC_physics=0.125")["partitions"]
        [physics] = (row for row in changed if row["name"] == "accel: physics")
        self.assertEqual((physics["before"]["quota"], physics["after"]["quota"]), (2, 1))

    def fill_with_guests(self, config):
        self.start(config + FIRST_IS_BOUGHT, cores=6)
        guests = self.pool.submit(30, 900, *PHYSICS)
        self.start_daemon(submitters=1)
        self.pool.wait("guests fill both machines", self.claims, {("physics", 1): 6, ("physics", 2): 6})
        return guests

    def test_owner_gets_what_falls_free(self):
        pool = self.pool
        self.fill_with_guests(recipe("First claim on bought machines") + "PARLEY_CLAIM_LIFE = 0\n")
        pool.submit(30, 900, *CHEMISTRY)
        self.wait_for_submitters(2)
        self.wait_for_cycles(2)
        self.assertEqual(pool.running(), {"physics": 12})
        pool.tool("condor_rm", "-constraint", 'regexp("^slot1_", RemoteHost)')
        pool.wait("chemistry has its machine", self.claims, {("chemistry", 1): 6, ("physics", 2): 6})

    def test_owner_takes_its_machines_back_up_to_its_quota(self):
        pool = self.pool
        config = recipe("First claim on bought machines", "Take them back by preemption")
        self.fill_with_guests(config + "chemnodes.GROUP_QUOTA_chemistry = 4\n")
        pool.tool("condor_userprio", "-setfactor", "chemistry.cy@example.org", "1000000")
        pool.submit(30, 900, *CHEMISTRY, "request_cpus = 2")
        wanted = {("chemistry", 1): 2, ("physics", 1): 2, ("physics", 2): 6}
        pool.wait("chemistry has its quota", self.claims, wanted)
        self.wait_for_cycles(5)
        self.assertEqual(self.claims(), wanted)
        matches = self.ask("history")["matches"]
        self.assertEqual(sum(len(match["victims"]) for match in matches), 4)

    def test_paused_group_starts_no_more_jobs(self):
        pool = self.pool
        self.start(recipe() + "PARLEY_CLAIM_LIFE = 5\n", machines=1, cores=4)
        pool.submit(200, 3, *PHYSICS)
        self.start_daemon(slots=1, submitters=1)
        pool.wait("physics fills the machine", pool.running, {"physics": 4})
        pool.configure(recipe("Pause a group") + "PARLEY_CLAIM_LIFE = 5\n")
        pool.tool("condor_reconfig", "-negotiator")
        pool.submit(9, 900, *BIOLOGY)
        pool.wait("biology has it all", pool.running, {"biology": 4})


if __name__ == "__main__":
    unittest.main()

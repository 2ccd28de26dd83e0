"""Under grants, limits and policies hold on execute points with default settings."""

import json
import signal
import time
import unittest
from collections import Counter

from grant_case import ADA, BIOLOGY, BO, PHYSICS, QUOTAS, GrantCase
from job_history import cores_by_second, runs_of
from live_pool import GRANTS, send_signal

VERSION = "PARLEY_POLICY_VERSION = 1\n"
ONE_CYCLE = "NEGOTIATOR_INTERVAL = 900\nNEGOTIATOR_CYCLE_DELAY = 900\n"
# 4 to 12 seconds, on 1, 2 or 4 cores.
MIXED = (
    "arguments = $$([4 + ProcId * 7 % 9])",
    "size = $(Process) % 4",
    "request_cpus = $CHOICE(size, 1,2,1,4)",
)


class Limits(GrantCase):
    def test_hard_quotas_hold_through_three_minutes_of_short_jobs(self):
        self.start(QUOTAS + "PARLEY_CLAIM_LIFE = 15\n")
        for group in (PHYSICS, BIOLOGY):
            self.pool.submit(600, 0, *group, *MIXED)
        started = self.start_daemon()
        time.sleep(180)
        runs = runs_of(self.pool)
        physics, biology = (cores_by_second(runs, group) for group in ("physics", "biology"))
        self.assertIn((10, 22), [(physics[started + i], biology[started + i]) for i in range(30)])
        self.assert_most_cores(physics=10, biology=22)
        self.assertGreater(sum(run.start > started + 150 for run in runs), 10)

    def test_one_match_starts_the_jobs_of_the_cycle_and_no_others(self):
        pool = self.pool
        self.start(QUOTAS + ONE_CYCLE + "NEGOTIATOR_JOB_CONSTRAINT = Barred =!= true\n")
        pool.submit(5, 900, *PHYSICS, "+Barred = true")
        large = pool.submit(3, 900, *PHYSICS, "request_cpus = 4")
        small = pool.submit(5, 900, *PHYSICS)
        pool.wait_for_slots(2)
        self.wait_for_submitters(1)
        replay = json.loads(pool.tool(self.parley, "snapshot", "saved", "--json"))["replay"]
        planned = json.loads(pool.tool(self.parley, *replay[1:], "--json"))["matches"]
        self.assertEqual(Counter(match["job"][0] for match in planned), {large: 2, small: 2})
        answer = json.loads(pool.tool(self.parley, "why", f"{large}.2", "--json"))
        self.assertEqual(answer["reason"], "group_quota")

        pool.start_daemon()
        pool.wait("the cycle's jobs run", lambda: pool.running("ClusterId"), {large: 2, small: 2})
        time.sleep(3)
        running = pool.rows("condor_q", "-run", "-af:j", "JobStatus")
        self.assertCountEqual([job for job, _ in running], [match["job"] for match in planned])

    def test_ceiling_and_concurrency_limits_hold(self):
        pool = self.pool
        self.start("MATLAB_LIMIT = 3\nSEAT_LIMIT = 1\n")
        pool.wait_for_slots(2)
        pool.start_daemon()
        pool.tool("condor_userprio", "-setceiling", "ada@example.org", "4")
        plain = pool.submit(20, 900, ADA)
        pool.wait("ada has her ceiling", lambda: pool.running("ClusterId"), {plain: 4})
        limited = pool.submit(20, 900, BO, "concurrency_limits = matlab")
        behind = pool.submit(6, 900, BO)
        by_slot = pool.submit(9, 900, ADA, 'concurrency_limits_expr = TARGET.SlotID > 0 ? "seat" : "none"')
        pool.wait("the limit is used", lambda: pool.running("ClusterId"), {plain: 4, limited: 3, behind: 6})
        # The schedd would put these jobs on the claims that fall free, whatever their limit.
        pool.tool("condor_rm", plain)
        wanted = {limited: 3, behind: 6, by_slot: 1}
        pool.wait("one job has the seat", lambda: pool.running("ClusterId"), wanted)
        self.wait_for_cycles(4)
        self.assertEqual(pool.running("ClusterId"), wanted)

    def test_quota_holds_under_a_consumption_policy(self):
        self.start(QUOTAS + "CONSUMPTION_POLICY = true\n")
        self.check_physics_stays_at(10)


class Adoption(GrantCase):
    def test_pool_may_mix_schedds_and_the_warning_names_the_one_without_grants(self):
        pool = self.pool
        self.start(QUOTAS + "GROUP_QUOTA_biology = 6\n")
        bare = self.start_schedd("bare", START_VANILLA_UNIVERSE="true", ParleyGrants="false")
        pool.submit(30, 900, *PHYSICS)
        pool.submit(30, 900, *BIOLOGY, **bare)
        self.start_daemon()
        pool.wait("biology fills a machine", lambda: self.cores(**bare), {"biology": 16})
        pool.wait("physics has its quota", self.cores, {"physics": 10})
        pool.wait("the log has a warning", lambda: "past its hard quota" in self.log())
        self.assertRegex(self.log(), "group biology is past its hard quota of 6;.* on schedd bare@localhost,")
        self.assertNotIn("physics is past", self.log())
        self.assertNotIn("does not seem to ask", self.log())

    def test_schedd_that_has_lost_the_question_is_named(self):
        self.start("", grants=GRANTS + "START_VANILLA_UNIVERSE = true\n")
        self.pool.submit(1, 900)
        self.start_daemon(submitters=1)
        self.pool.wait("the log has a warning", lambda: "does not seem to ask" in self.log())

    def test_lines_keep_a_sites_own_condition_under_either_negotiator(self):
        pool = self.pool
        self.start("START_VANILLA_UNIVERSE = JOB.RequestCpus != 2 || SLOT.SlotID == 0\n")
        pool.submit(1, 900, "request_cpus = 2")
        first = pool.submit(3, 900)
        negotiator = pool.spawn("negotiator", "condor_negotiator", "-f")
        pool.wait("condor_negotiator starts the others", lambda: pool.running("ClusterId"), {first: 3})
        send_signal(int(pool.read("run/negotiator.pid")), signal.SIGTERM)
        negotiator.wait()
        # A slot's own attribute of that name must not stand in for a grant.
        grant = "NegotiatorMatchExprParleyGrant"
        pool.configure(f'{QUOTAS}{grant} = "true"\nSTARTD_ATTRS = {grant}\n')
        pool.tool("condor_reconfig", "-startd")
        query = ("condor_status", "-af", grant)
        pool.wait("the slots bring a grant", lambda: ["undefined"] not in pool.rows(*query))
        pool.start_daemon()
        second = pool.submit(20, 900, *PHYSICS)
        pool.wait("Parley starts the others", lambda: pool.running("ClusterId"), {first: 3, second: 10})
        self.wait_for_cycles(2)
        self.assert_most_cores(physics=10)


class Policies(GrantCase):
    def test_whole_machine_job_gets_past_a_flood_of_short_jobs(self):
        pool, life, length = self.pool, 10, 6
        self.start(
            f"{VERSION}PARLEY_CLAIM_LIFE = {life}\n"
            "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus >= 16\nPARLEY_RESERVATION_DELAY = 0\n"
        )
        pool.submit(1000, 0, BO, f"arguments = $$([{length} - ProcId % 4])")
        self.start_daemon(submitters=1)
        pool.wait("small jobs fill the pool", lambda: sum(pool.running().values()) > 24)
        whole = pool.submit(1, 900, ADA, "request_cpus = 16")
        pool.wait("the large job runs", lambda: whole in pool.running("ClusterId"))
        [[waited]] = pool.rows("condor_q", whole, "-af", "JobCurrentStartDate - QDate")
        self.assertLessEqual(int(waited), life + length + 30)
        self.assertEqual(pool.rows("condor_history", "-constraint", "NumJobStarts != 1", "-af", "ProcId"), [])

    def test_hard_spread_holds_within_a_cycle_and_across_cycles(self):
        pool = self.pool
        self.start(VERSION + "PARLEY_SPREAD_KEYS = SlotID\n", machines=3, cores=8)
        wish = ('+SpreadSet = "web"', '+SpreadBy = { [Key = "SlotID"; Hard = true] }')

        def spread():
            hosts = pool.rows("condor_q", "-run", "-constraint", 'SpreadSet == "web"', "-af", "RemoteHost")
            return sorted(Counter(host.partition("_")[0] for [host] in hosts).values())

        others = pool.submit(5, 900)
        pool.submit(6, 900, *wish)
        self.start_daemon(slots=3, submitters=1)
        pool.wait("six jobs run", lambda: sum(spread()), 6)
        self.assertEqual(spread(), [2, 2, 2])
        pool.submit(1, 900, *wish)
        pool.wait("seven jobs run", lambda: sum(spread()), 7)
        # The claims of the others fall free on one machine, while more of the set are idle.
        pool.submit(2, 900, *wish)
        pool.tool("condor_rm", others)
        pool.wait("nine jobs run", lambda: sum(spread()), 9)
        self.assertEqual(spread(), [3, 3, 3])

    def test_dominant_share_holds_on_one_machine(self):
        pool = self.pool
        shares = "PARLEY_FAIR_SHARE = dominant\nPARLEY_DOMINANT_RESOURCES = Cpus, Memory\n"
        self.start(VERSION + shares + "MEMORY = 2304\n", machines=1, cores=9)
        pool.submit(9, 900, ADA, "request_memory = 512")
        pool.submit(9, 900, BO, "request_cpus = 3", "request_memory = 128")
        self.start_daemon(slots=1)
        pool.wait("both hold two thirds", lambda: pool.running("AcctGroupUser"), {"ada": 3, "bo": 2})

    def test_submitter_of_short_jobs_does_not_take_every_match_of_a_machine(self):
        pool = self.pool
        self.start("PARLEY_CLAIM_LIFE = 0\nUPDATE_INTERVAL = 300\n", machines=1, cores=6)
        pool.submit(200, 1, ADA)
        pool.submit(20, 900, BO)
        pool.wait_for_slots(1)
        self.wait_for_submitters(2)
        pool.start_daemon()
        pool.wait("bo has his share", lambda: pool.running("AcctGroupUser").get("bo", 0) >= 2)

    def test_paused_group_starts_nothing_after_the_claim_life(self):
        pool, life = self.pool, 8
        self.start(QUOTAS + f"PARLEY_CLAIM_LIFE = {life}\n")
        pool.submit(400, 3, *PHYSICS)
        self.start_daemon(submitters=1)
        pool.wait("claims are reused", lambda: "switching to job" in pool.read("log/SchedLog"))
        pool.configure('NEGOTIATOR_SUBMITTER_CONSTRAINT = !regexp("^physics[.]", Name)\n')
        pool.tool("condor_reconfig", "-negotiator")
        self.wait_for_cycles(1)
        paused = time.time()
        pool.wait_for_slots(2)
        self.wait_for_cycles(3)
        self.assertLessEqual(max(run.start for run in runs_of(pool)), paused + life)
        self.assertEqual(pool.running(), {})
        self.assertEqual(pool.rows("condor_history", "-constraint", "ExitCode =!= 0", "-af", "ProcId"), [])

    def test_claim_life_of_zero_starts_one_job_on_each_claim(self):
        pool = self.pool
        static = "NUM_SLOTS_TYPE_2 = 1\nSLOT_TYPE_2 = cpus=1\nSLOT_TYPE_2_PARTITIONABLE = false\n"
        self.start("PARLEY_CLAIM_LIFE = 0\nNUM_CPUS = 4\nSLOT_TYPE_1 = cpus=3\n" + static, machines=1)
        cluster = pool.submit(8, 3)
        self.start_daemon(submitters=1)
        pool.wait("all jobs have completed", lambda: pool.completed(cluster), 8)
        self.assertNotIn("switching to job", pool.read("log/SchedLog"))
        self.assertIn(["slot2@localhost"], pool.rows("condor_history", "-af", "LastRemoteHost"))

    def test_preempting_job_starts_under_a_claim_life_of_zero(self):
        pool = self.pool
        self.start(
            VERSION + "PARLEY_PREEMPTION = cheapest\nPARLEY_CLAIM_LIFE = 0\n"
            "PREEMPTION_REQUIREMENTS = RemoteUserPrio > SubmitterUserPrio * 1.2\n",
            machines=1,
            cores=4,
        )
        pool.start_daemon()
        pool.tool("condor_userprio", "-setfactor", "bo@example.org", "1000000")
        pool.submit(4, 900, BO)
        pool.wait("small jobs fill the machine", lambda: pool.running("AcctGroupUser"), {"bo": 4})
        pool.submit(1, 900, ADA, "request_cpus = 2")
        pool.wait("two have made way", lambda: pool.running("AcctGroupUser"), {"ada": 1, "bo": 2})


if __name__ == "__main__":
    unittest.main()

"""How a pool from dumps stands in for its schedds: parallel jobs and submitter ads."""

import unittest

from question_case import QuestionCase, ad, job, slot

SCHEDULER = "DedicatedScheduler@ap"
HELD = {"State": '"Claimed"', "Activity": '"Idle"', "RemoteUser": f'"{SCHEDULER}"'}
SERIAL = {"State": '"Claimed"', "Activity": '"Busy"', "RemoteUser": '"bo@example.org"', "JobUniverse": 5}
PARALLEL = SERIAL | {"RemoteScheddName": '"ap"', "JobUniverse": 11}


def job_at(schedd, cluster, user="ada", **more):
    return job(cluster, user, GlobalJobId=f'"{schedd}#{cluster}.0#1"', **more)


def parallel(cluster, nodes, **more):
    return job_at("ap", cluster, JobUniverse=11, MinHosts=nodes, MaxHosts=nodes, **more)


def dedicated(*kinds):
    named = {"DedicatedScheduler": f'"{SCHEDULER}"'}
    return "".join(slot(f"d{i}", **named | kind) for i, kind in enumerate(kinds))


def submitter(name, schedd, **more):
    return ad(Name=f'"{name}"', ScheddName=f'"{schedd}"', **{"IdleJobs": 1, "RunningJobs": 0} | more)


class Schedds(QuestionCase):
    def matches(self, pool):
        return sorted((match["job"], match["slot"]) for match in self.answer("cycle", *pool)["matches"])

    def reason(self, job_id, pool):
        return self.answer("why", job_id, *pool)["reason"]

    def demand(self, pool):
        return sum(group["requested"] for group in self.answer("cycle", *pool)["groups"])

    def with_submitters(self, pool, *ads):
        (self.folder / "submitters").write_text("".join(ads))
        return [*pool, "--submitters", "submitters"]

    def test_a_job_is_there_twice_whatever_its_priorities(self):
        pool = self.pool(slot("s"), job_at("ap", 1, PostJobPrio1=1) + job_at("ap", 2) + job_at("ap", 1))
        self.assertIn("ap#1.0 is there twice", self.parley("cycle", *pool, status=1).stderr)

    def test_a_parallel_job_gets_a_slot_of_its_scheduler_for_each_node(self):
        jobs = parallel(1, 2, AccountingGroup='"a.ada"', RequestCpus=4) + parallel(2, 1, JobStatus=2)
        pool = self.pool(slot("any") + dedicated({}, {}, {}), jobs, "GROUP_NAMES = a\nGROUP_QUOTA_a = 0\n")
        self.assertEqual(self.matches(pool), [("1.0", "d0"), ("1.0", "d1")])
        self.assertEqual({each["submitter"] for each in self.answer("cycle", *pool)["matches"]}, {SCHEDULER})
        self.assertEqual(self.demand(pool), 2)
        self.assertEqual(self.reason("1.0", pool), "matched")
        self.assertEqual(self.answer("whatif", "X_LIMIT=1", *pool)["matches"]["after"], 2)

    def test_its_scheduler_asks_only_for_what_it_does_not_hold(self):
        self.assertEqual(self.matches(self.pool(dedicated(HELD, {}, {}), parallel(1, 2))), [("1.0", "d1")])
        pool = self.pool(dedicated(HELD, HELD, {}), parallel(1, 2))
        self.assertEqual((self.matches(pool), self.reason("1.0", pool)), ([], "matched"))

    def test_it_gathers_slots_while_serial_jobs_have_the_rest(self):
        self.assertEqual(self.matches(self.pool(dedicated(SERIAL, {}), parallel(1, 2))), [("1.0", "d1")])

    def test_a_parallel_job_that_is_too_large_takes_nothing_from_others(self):
        too_large = parallel(1, 2) + parallel(1, 1).replace("ProcId = 0", "ProcId = 1")
        pool = self.pool(dedicated({}, {}), too_large + parallel(2, 1) + job_at("ap", 3, "bo"))
        self.assertEqual([job_id for job_id, _ in self.matches(pool)], ["2.0", "3.0"])
        answer = self.answer("why", "1.1", *pool)
        self.assertEqual(answer["reason"], "never_fits")
        self.assertRegex(answer["detail"], "needs 3 slots .* room for 2")

    def test_a_parallel_job_that_waits_for_others_holds_up_the_next(self):
        pool = self.pool(dedicated(PARALLEL, {}), parallel(1, 2) + parallel(2, 1))
        self.assertEqual((self.matches(pool), self.reason("1.0", pool)), ([], "pool_busy"))
        self.assertIn("job 1 waits ahead", self.answer("why", "2.0", *pool)["detail"])
        pool = self.pool(dedicated(PARALLEL, {}), parallel(1, 2) + parallel(2, 1, JobPrio=1))
        self.assertEqual(self.matches(pool), [("2.0", "d1")])

    def test_a_partitionable_slot_has_room_for_a_node_on_each_core(self):
        def pool(free, nodes):
            whole = {"PartitionableSlot": "true", "Cpus": free, "TotalSlotCpus": 4}
            return self.pool(dedicated(whole), parallel(1, nodes))

        self.assertEqual(self.matches(pool(4, 3)), [("1.0", "d0")] * 3)
        self.assertEqual(self.reason("1.0", pool(2, 3)), "pool_busy")
        self.assertEqual(self.reason("1.0", pool(4, 5)), "never_fits")

    def test_a_constraint_on_what_only_real_ads_tell_is_a_guess_without_them(self):
        def pool(constraint):
            config = f"NEGOTIATOR_SUBMITTER_CONSTRAINT = {constraint}\n"
            return self.pool(slot("s"), job_at("second@ap", 1), config)

        known = self.parley("why", "1.0", *pool('MY.Machine == "ap" && CurrentTime > 0'))
        self.assertIn("matched", known.stdout)
        self.assertNotIn("CONSTRAINT", known.stderr)
        for command in ("cycle", "why"):
            self.assertIn("CONSTRAINT reads Site,", self.parley(command, *pool("Site == 1")).stderr)
        for site, reason in ((1, "matched"), (2, "excluded")):
            ada = submitter("ada@example.org", "second@ap", Site=site)
            real = self.with_submitters(pool("Site == 1"), ada)
            self.assertEqual(self.reason("1.0", real), reason)
            self.assertNotIn("CONSTRAINT", self.parley("why", "1.0", *real).stderr)

    def test_jobs_without_a_submitter_ad_are_not_matched(self):
        pool = self.pool(slot("s") + slot("t"), job_at("ap", 1) + job_at("far", 2))
        pool = self.with_submitters(pool, submitter("ada@accounts.org", "ap"))
        (match,) = self.answer("cycle", *pool)["matches"]
        self.assertEqual((match["job"], match["submitter"]), ("1.0", "ada@accounts.org"))
        self.assertIn("ad of ada@example.org from schedd far", self.parley("cycle", *pool).stderr)
        self.assertEqual(self.reason("2.0", pool), "excluded")

    def test_a_flocking_schedd_has_the_demand_that_it_advertises(self):
        jobs = job_at("far", 1) + job_at("far", 2, JobStatus=2) + job_at("far", 3, JobStatus=2)
        pool = self.pool(slot("s"), jobs, "GROUP_NAMES = a\nGROUP_QUOTA_a = 0\n")

        def with_ad(**more):
            return self.with_submitters(pool, submitter("ada@example.org", "far", **more))

        self.assertEqual(self.demand(with_ad(IdleJobs=0)), 3, "at home, the jobs are newer than the ad")
        self.assertEqual(self.demand(with_ad(FlockedJobs=1, RunningJobs=1)), 2)
        self.assertEqual(self.demand(with_ad(SubmitterTag='"cm"')), 1)
        self.assertEqual(self.reason("1.0", with_ad(SubmitterTag='"cm"', IdleJobs=0)), "excluded")
        silent = submitter("bo@example.org", "silent", IdleJobs=5)
        self.assertEqual(self.demand(self.with_submitters(pool, silent)), 5)

    def test_a_submitter_ad_says_whether_its_schedd_takes_grants(self):
        pool = self.pool(slot("p", PartitionableSlot="true", Cpus=2), job_at("ap", 1) + job_at("ap", 2))
        for grants, matches in (("false", 1), ("true", 2)):
            real = self.with_submitters(pool, submitter("ada@example.org", "ap", ParleyGrants=grants))
            self.assertEqual(len(self.matches([*real, "--plain-pslots"])), matches)

    def test_other_ads_are_refused_as_submitters(self):
        pool = [*self.pool(slot("s"), job(1)), "--submitters", "slots"]
        self.assertIn("slots:1: ad 1 has no ScheddName", self.parley("cycle", *pool, status=1).stderr)


if __name__ == "__main__":
    unittest.main()

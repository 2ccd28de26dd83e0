"""parley why."""

import unittest

from question_case import SAMPLE_POOL, QuestionCase, job, slot


class Why(QuestionCase):
    def test_the_sample_pool(self):
        causes = {
            "1.3": "pool_busy",
            "3.1": "concurrency_limit",
            "4.2": "ceiling",
            "5.4": "group_quota",
            "5.5": "group_quota",
            "6.0": "never_fits",
            "1.0": "not_idle",
        }
        for name, cause in causes.items():
            with self.subTest(name):
                answer = self.answer("why", name, *SAMPLE_POOL)
                self.assertEqual((answer["job"], answer["reason"]), (name, cause))
                if cause != "not_idle":
                    self.assertEqual(answer["funnel"][-1]["slots"], 0)
                    self.assertTrue(answer["suggestions"])

    def test_the_tally(self):
        tally = {each["reason"]: each["jobs"] for each in self.answer("why", *SAMPLE_POOL)["reasons"]}
        self.assertEqual(
            tally, {"never_fits": 1, "pool_busy": 1, "group_quota": 2, "ceiling": 2, "concurrency_limit": 2}
        )

    def test_the_funnel_names_each_sides_clause_and_the_smallest_change(self):
        fussy = {
            "Requirements": "START && Healthy",
            "Healthy": "true",
            "START": 'Cpus > 0 && TARGET.User != "ada@example.org"',
        }
        slots = slot("a", Memory=15800) + slot("b", Memory=20000, **fussy) + slot("c", Memory=9000, Cpus=0)
        wants = job(1, RequestMemory=16000, Requirements="TARGET.Cpus >= 1 && TARGET.Memory >= RequestMemory")
        answer = self.answer("why", "1.0", *self.pool(slots, wants))
        self.assertEqual(
            [(step["text"], step["slots"]) for step in answer["funnel"][1:]],
            [
                ("TARGET.Cpus >= 1", 2),
                ("TARGET.Memory >= RequestMemory", 1),
                ('START: TARGET.User != "ada@example.org"', 0),
            ],
        )
        self.assertEqual(answer["suggestions"], ["RequestMemory of 15,800 or less fits 1 slot"])

    def test_two_requests_that_are_both_too_large(self):
        fits = "TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory"
        pool = self.pool(slot("a", Cpus=4), job(1, RequestCpus=8, RequestMemory=2000, Requirements=fits))
        self.assertEqual(
            self.answer("why", "1.0", *pool)["suggestions"],
            ["RequestCpus of 4 or less with RequestMemory of 1,024 or less fits 1 slot"],
        )

    def test_a_cluster_means_its_first_idle_job(self):
        self.assertEqual(self.answer("why", "5", *SAMPLE_POOL)["job"], "5.4")

    def test_jobs_that_the_schedd_starts_itself_take_no_slot(self):
        jobs = "".join(job(universe, JobUniverse=universe) for universe in (7, 9, 12))
        pool = self.pool(slot("a"), jobs + job(20, JobUniverse=5))
        self.assertEqual(self.answer("why", *pool), {"idle_jobs": 1, "matched": 1, "reasons": []})
        self.assertIn("needs no slot", self.answer("why", "7.0", *pool)["detail"])

    def test_dumps_without_priorities_draw_a_warning(self):
        self.assertIn("--priorities", self.parley("why", *self.pool(slot("a"), job(1))).stderr)
        self.assertEqual(self.parley("why", *SAMPLE_POOL).stderr, "")

    def test_a_parent_shows_its_subgroups(self):
        steps = self.answer("why", "--group", "physics", *SAMPLE_POOL)["steps"]
        self.assertEqual(
            [(step["step"], step["value"]) for step in steps[-3:]],
            [("subgroup", 1), ("subgroup", 12), ("total", 13)],
        )

    def test_a_job_at_two_schedds(self):
        jobs = job(12, GlobalJobId='"east#12.0#1"') + job(12, "bo", GlobalJobId='"west#12.0#1"', JobStatus=5)
        pool = self.pool(slot("a"), jobs)
        self.assertIn("east#12.0 or west#12.0", self.parley("why", "12.0", *pool, status=1).stderr)
        self.assertEqual(self.answer("why", "East#12.0", *pool)["reason"], "matched")
        self.assertEqual(self.answer("why", "west#12.0", *pool)["detail"], "the job is held")
        self.assertIn("no job 13.0", self.parley("why", "13.0", *pool, status=1).stderr)
        self.assertIn("is no job", self.parley("why", "physics", *pool, status=2).stderr)

    def test_a_group_from_quota_to_use(self):
        config = "GROUP_NAMES = a, b\nGROUP_ACCEPT_SURPLUS = true\n"
        config += "GROUP_QUOTA_DYNAMIC_a = 1\nGROUP_QUOTA_DYNAMIC_b = 1\n"
        jobs = "".join(
            job(n, AccountingGroup='"a.ada"', Requirements="true" if n < 3 else "false") for n in range(5)
        )
        pool = self.pool("".join(map(slot, "wxyz")), jobs, config)
        steps = self.answer("why", "--group", "A", *pool)["steps"]
        self.assertEqual(
            [(step["step"], step["value"]) for step in steps],
            [
                ("configured", 1),
                ("quota", 2),
                ("demand", 5),
                ("allocation", 4),
                ("order", 1),
                ("idle", 2),
                ("use", 3),
            ],
        )
        self.assertIn("scaled down", steps[1]["detail"])
        self.assertIn("2 of others' surplus", steps[3]["detail"])
        self.assertIn(
            "did you mean 'biology'", self.parley("why", "--group", "biolgy", *SAMPLE_POOL, status=1).stderr
        )


if __name__ == "__main__":
    unittest.main()

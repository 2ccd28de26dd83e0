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
                    self.assertTrue(answer["remedies"])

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
        self.assertEqual(answer["suggestions"], ["RequestMemory of 15,800 would start the job"])

    def test_two_requests_that_are_both_too_large(self):
        fits = "TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory"
        pool = self.pool(slot("a", Cpus=4), job(1, RequestCpus=8, RequestMemory=2000, Requirements=fits))
        self.assertEqual(
            self.answer("why", "1.0", *pool)["suggestions"],
            ["RequestCpus of 4 and RequestMemory of 1,024 together would start the job"],
        )

    def test_a_clause_is_opened_down_to_its_cause(self):
        starts = {
            "Rule ?: true": "Rule: TARGET.Hours <= 8",
            "Unset ?: Rule": "Rule: TARGET.Hours <= 8",
            "(Rule) =?= true": "Rule: TARGET.Hours <= 8",
            "!(TARGET.Hours > 8 || Cpus > 9)": "start: !(TARGET.Hours > 8)",
            "isUndefined(TARGET.Hours) || MY.Rule": "Rule: TARGET.Hours <= 8",
            "ifThenElse(TARGET.Hours > 8, false, true)": "start: !(TARGET.Hours > 8)",
            "Cpus < 2 ? Rule : true": "Rule: TARGET.Hours <= 8 where Cpus < 2",
        }
        for start, cause in starts.items():
            with self.subTest(start):
                fussy = slot("a", Requirements="MY.start && true", START=start, Rule="TARGET.Hours <= 8")
                answer = self.answer("why", "1.0", *self.pool(fussy, job(1, Hours=24)))
                self.assertEqual(answer["funnel"][-1]["text"], cause)
                self.assertIn("the job has Hours = 24", answer["detail"])
                self.assertEqual(answer["suggestions"][0], "setting Hours = 8 would start the job")

    def test_the_cause_that_rules_out_most_slots_leads_however_it_is_spelt(self):
        starts = ("TARGET.Project =!= undefined", "!isUndefined(Project)", 'TARGET.Project != ""')
        slots = "".join(slot(f"p{i}", Requirements="Start", Start=start) for i, start in enumerate(starts))
        slots += slot("x", Requirements="Load < 1", Load=2) + slot("y", Requirements="Load < 1", Load=3)
        answer = self.answer("why", "1.0", *self.pool(slots, job(1)))
        self.assertRegex(answer["detail"], "3 slots require .*Project.* or the like .the job has no Project")
        self.assertEqual(
            answer["obstacles"][1]["detail"], "2 slots require Load < 1 (the slots have Load = 2 or 3)"
        )
        self.assertEqual(answer["suggestions"], ["giving Project a value would start the job"])

    def test_a_number_changes_no_more_than_it_must_and_a_platform_stays(self):
        slots = slot("a", Requirements="TARGET.Minutes * 60 < Left", Left=7200)
        slots += slot("b", Requirements="TARGET.Minutes * 60 < Left", Left=9000)
        answer = self.answer("why", "1.0", *self.pool(slots, job(1, Minutes=600)))
        self.assertEqual(answer["suggestions"], ["setting Minutes = 149 would start the job"])
        slots = slot("a", Arch='"ARM"') + slot("b", Arch='"X86"', State='"Claimed"', RemoteUser='"bo@x"')
        answer = self.answer("why", "1.0", *self.pool(slots, job(1, Requirements='Arch == "X86"')))
        self.assertEqual((answer["reason"], answer["remedies"]), ("pool_busy", []))

    def test_a_misspelt_name_and_a_circular_definition(self):
        pool = self.pool(slot("a", HasSingularity="true"), job(1, Requirements="HasSingularty"))
        self.assertIn("no HasSingularty, only HasSingularity", self.answer("why", "1.0", *pool)["detail"])
        pool = self.pool(slot("a", Requirements="A ?: true", A="(A && A) ?: B", B="!A"), job(1))
        self.assertEqual(self.answer("why", "1.0", *pool)["reason"], "never_fits")

    def test_a_gpu_job_is_told_of_its_gpus_and_never_to_do_without(self):
        machine = {"MachineResources": '"Cpus Memory GPUs"', "GPUs": 0}
        gpu = {"GPUs": 1, "AvailableGPUs": "{ GPUs_a }", "GPUs_a": "[ Capability = 8.0; Driver = 12 ]"}
        wants = {
            "RequestGPUs": 1,
            "Requirements": "TARGET.GPUs > 0 && countMatches(MY.RequireGPUs, AvailableGPUs) >= RequestGPUs",
            "RequireGPUs": "Driver >= 11 && Capability >= GPUsMinCapability",
        }
        cases = {"9.0": "setting GPUsMinCapability = 8.0", '"7.0"': "writing GPUsMinCapability = 7.0 without"}
        for least, advice in cases.items():
            pool = self.pool(slot("a", **machine | gpu), job(1, GPUsMinCapability=least, **wants))
            answer = self.answer("why", "1.0", *pool)
            self.assertIn("the GPUs have Capability = 8.0", answer["detail"])
            self.assertNotIn("Driver", answer["detail"])
            self.assertIn(advice, answer["suggestions"][0])
        answer = self.answer("why", "1.0", *self.pool(slot("a", **machine), job(1, **wants)))
        self.assertEqual((answer["reason"], answer["remedies"]), ("never_fits", []))

    def test_what_is_wrong_with_the_gpus_comes_before_the_slots_without_any(self):
        machine = {"MachineResources": '"Cpus Memory GPUs"', "GPUs": 0}
        gpu = {"GPUs": 1, "AvailableGPUs": "{ GPUs_a }", "GPUs_a": "[ Capability = 8.0 ]"}
        slots = slot("a", **machine | gpu) + slot("b", **machine) + slot("c", **machine)
        enough = "TARGET.GPUs >= RequestGPUs && countMatches(MY.RequireGPUs, AvailableGPUs) >= RequestGPUs"
        wants = job(1, RequestGPUs=1, Requirements=enough, RequireGPUs="Capability >= 9")
        self.assertIn("Capability >= 9", self.answer("why", "1", *self.pool(slots, wants))["detail"])

    def test_advice_keeps_what_the_job_cannot_run_without(self):
        def ask(**attributes):
            pool = self.pool(slot("a", HasSingularity="true"), job(1, **attributes))
            return self.answer("why", "1", *pool, "--now", "1000")

        self.assertEqual(ask(Requirements="TARGET.HasDocker")["remedies"], [])
        self.assertEqual(
            ask(Requirements="TARGET.HasSingularty")["suggestions"],
            ["writing HasSingularity for HasSingularty in Requirements would start the job"],
        )
        deferred = ask(Requirements="time() >= DeferralTime", DeferralTime=4600)
        self.assertEqual(deferred["remedies"], [])
        self.assertIn("DeferralTime is 3,600 s away", deferred["notes"][0])
        quoted = ask(Requirements="Memory >= RequestMemory", RequestMemory='"1GB"')
        self.assertIn('RequestMemory is the text "1GB"', quoted["notes"][0])
        huge = ask(Requirements="Memory >= RequestMemory", RequestMemory="1e300")
        self.assertEqual(huge["suggestions"], ["RequestMemory of 1,024 would start the job"])

    def test_thousands_of_failing_clauses_give_a_short_answer(self):
        clauses = " && ".join(f"({' && '.join(f'A{i}_{j}' for j in range(50))})" for i in range(100))
        answer = self.answer("why", "1", *self.pool(slot("a"), job(1, Requirements=clauses)))
        self.assertEqual([each["subject"] for each in answer["obstacles"]], [f"A0_{j}" for j in range(6)])

    def test_a_held_job_shows_why(self):
        pool = self.pool(slot("a"), job(1, JobStatus=5, HoldReason='"An input file is missing."'))
        detail = self.answer("why", "1", *pool)["detail"]
        self.assertEqual(detail, "the job is held: An input file is missing")

    def test_a_parallel_job_needs_all_its_slots(self):
        mine = {"DedicatedScheduler": '"DedicatedScheduler@ap"'}
        parallel = job(1, JobUniverse=11, MinHosts=3, MaxHosts=3, GlobalJobId='"ap#1.0#1"')
        slots = "".join(slot(name, **mine) for name in "abc")
        self.assertEqual(self.answer("why", "1", *self.pool(slots, parallel))["reason"], "matched")
        pool = self.pool(slots, parallel, 'NEGOTIATOR_SLOT_CONSTRAINT = Name != "c"')
        answer = self.answer("why", "1", *pool)
        self.assertIn("needs 3 slots at once, and this cycle finds 2", answer["detail"])

    def test_idle_gpus_whose_machine_has_no_core(self):
        machine = {"PartitionableSlot": "true", "MachineResources": '"Cpus Memory GPUs"'}
        pool = self.pool(slot("a", GPUs=12, Cpus=0, NumDynamicSlots=2, TotalSlotCpus=8, **machine))
        cores, _, gpus = self.answer("why", "--pool", *pool)["resources"]
        self.assertEqual((cores["total"], cores["in_use"]), (8, 8))
        [cause] = gpus["causes"]
        self.assertEqual(cause["detail"], "12 GPUs are idle because their machines have no free core")

    def test_a_submitter_by_any_plain_form_of_its_name(self):
        for name in ("eli", "Biology.Eli", "biology.eli@example.org"):
            answer = self.answer("why", "--submitter", name, *SAMPLE_POOL)
            self.assertEqual((answer["submitter"], answer["use"]["in_use"]), ("biology.eli@example.org", 4))
            tally = {each["reason"]: each["jobs"] for each in answer["reasons"]}
            self.assertEqual(tally, {"group_quota": 2})
        pool = self.pool(slot("a"), job(1, "x.ada") + job(2, "y.ada"))
        self.assertIn("is ambiguous", self.parley("why", "--submitter", "ada", *pool, status=1).stderr)
        self.assertIn("no submitter 'bo'", self.parley("why", "--submitter", "bo", *pool, status=1).stderr)
        self.assertIn("one job", self.parley("why", "1.0", "--pool", *pool, status=2).stderr)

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

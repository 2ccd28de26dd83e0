"""`parley simulate` on cases that are worked out by hand, and on what real pools did."""

import json
import re
import statistics
import unittest
from pathlib import Path

from question_case import ad, slot
from simulation_case import FILES, START, SimulationCase, jobs, machine

ROOT = Path(__file__).resolve().parents[2]
TWO_GROUPS = "GROUP_NAMES = a, b\nGROUP_QUOTA_a = 2\nGROUP_QUOTA_b = 6\n"
BY_PRIORITY = "PREEMPTION_REQUIREMENTS = RemoteUserPrio > SubmitterUserPrio * 1.2\nPRIORITY_HALFLIFE = 100\n"
GRANTS = "ParleyGrants = true\n"


class Claims(SimulationCase):
    def test_the_figures_of_three_jobs_on_one_slot(self):
        self.assertEqual(self.starts(slot("s"), jobs(1, 3, 25)), {1: [0, 25, 50]})
        expected = {"jobs": 3, "finished": 3, "weight_seconds": 75, "mean_use": 1, "peak_use": 1}
        expected |= {"mean_wait": 25, "median_wait": 25, "p95_wait": 50, "runs_cut_short": 0}
        for figures in (
            self.result,
            *self.result["groups"],
            *self.result["submitters"],
            *self.result["sizes"],
        ):
            self.assertEqual({key: figures[key] for key in expected}, expected)
        self.assertEqual(
            [self.result[key] for key in ("makespan", "idle_cores", "matched_starts")], [75, 0, 1]
        )

    def test_a_claim_takes_jobs_for_its_worklife(self):
        for life, starts in {
            0: [0, 30, 60, 90],
            24: [0, 30, 60, 90],
            25: [0, 25, 60, 85],
            -1: [0, 25, 50, 75],
        }.items():
            with self.subTest(life):
                self.assertEqual(
                    self.starts(slot("s"), jobs(1, 4, 25), f"CLAIM_WORKLIFE = {life}"), {1: starts}
                )
                self.assertEqual(self.result["matched_starts"], {25: 2, -1: 1}.get(life, 4))

    def test_a_slot_is_seen_free_two_seconds_after_its_job_ends(self):
        for seconds, start in {28: 30, 29: 40}.items():
            self.assertEqual(
                self.starts(slot("s"), jobs(1, 2, seconds), "CLAIM_WORKLIFE = 0"), {1: [0, start]}
            )

    def test_a_claim_serves_only_its_submitter_and_only_jobs_that_fit(self):
        history = (
            jobs(1, 1, 25) + jobs(2, 1, 25, 1, RequestCpus=2) + jobs(3, 1, 25, 1, "bo") + jobs(4, 1, 25, 2)
        )
        config = "NEGOTIATOR_MIN_INTERVAL = 100"
        self.assertEqual(self.starts(machine("m", 2), history, config), {1: [0], 4: [25], 2: [100], 3: [200]})

    def test_a_reused_claim_keeps_its_size(self):
        history = jobs(1, 1, 25, RequestCpus=4) + jobs(2, 2, 25)
        self.assertEqual(self.starts(machine("m", 4), history), {1: [0], 2: [25, 50]})
        self.assertEqual(self.result["weight_seconds"], 300)

    def test_one_match_fills_a_machine_with_its_leftovers(self):
        self.assertEqual(self.starts(machine("m", 3), jobs(1, 3, 95)), {1: [0, 0, 0]})
        config = "CLAIM_PARTITIONABLE_LEFTOVERS = false"
        self.assertEqual(self.starts(machine("m", 3), jobs(1, 3, 95), config), {1: [0, 10, 20]})

    def test_jobs_with_concurrency_limits_take_no_leftovers_and_keep_to_the_limit(self):
        history = jobs(1, 3, 95, ConcurrencyLimits='"Licence"')
        self.assertEqual(self.starts(machine("m", 4), history, "LICENCE_LIMIT = 2"), {1: [0, 10, 95]})

    def test_a_startd_rounds_requests_up_while_they_fit(self):
        host, history = machine("m", 4, Memory=400), jobs(1, 5, 95, RequestMemory=100)
        self.assertEqual(self.starts(host, history), {1: [0, 0, 0, 95, 95]})
        config = "STARTD.MODIFY_REQUEST_EXPR_REQUESTMEMORY = quantize(RequestMemory, {300})"
        self.assertEqual(self.starts(host, history, config), {1: [0, 0, 95, 95, 190]})

    def test_only_its_own_prefix_holds_for_a_startd(self):
        for prefix, second in {"STARTD": 30, "NEGOTIATOR": 25, "SCHEDD": 25}.items():
            self.assertEqual(
                self.starts(slot("s"), jobs(1, 2, 25), f"{prefix}.CLAIM_WORKLIFE = 0"), {1: [0, second]}
            )
        self.assertEqual(len(self.simulate("SCHEDD.CLAIM_WORKLIFE=1", "STARTD.CLAIM_WORKLIFE=1")["notes"]), 1)

    def test_the_schedd_goes_by_job_priority(self):
        self.assertEqual(self.starts(slot("s"), jobs(1, 1, 5) + jobs(2, 1, 5, JobPrio=1)), {2: [0], 1: [5]})

    def test_gpus_bound_the_jobs_and_count_as_idle(self):
        host = machine("m", 4, GPUs=2, MachineResources='"Cpus Memory Disk GPUs"')
        self.assertEqual(self.starts(host, jobs(1, 3, 50, RequestGPUs=1)), {1: [0, 0, 50]})
        self.assertEqual((self.result["idle_gpus"], self.result["idle_cores"]), (0.5, 2.5))
        self.assertEqual([size["name"] for size in self.result["sizes"]], ["GPU jobs"])


class Cycles(SimulationCase):
    def test_a_submission_asks_for_a_cycle_as_soon_as_the_spacing_allows(self):
        slots = "".join(slot(name) for name in "abc")
        history = jobs(1, 1, 500) + jobs(2, 1, 500, 3) + jobs(3, 1, 500, 47)
        config = "NEGOTIATOR_INTERVAL = 60\nNEGOTIATOR_MIN_INTERVAL = 5\nNEGOTIATOR_CYCLE_DELAY = 20"
        self.assertEqual(self.starts(slots, history, config), {1: [0], 2: [20], 3: [47]})

    def test_cycles_keep_their_step_through_a_quiet_year(self):
        year = 365 * 86_400
        self.assertEqual(
            self.starts(slot("s"), jobs(1, 1, 5) + jobs(2, 1, 5, year + 3)), {1: [0], 2: [year + 10]}
        )
        self.assertLess(self.result["cycles"], 5)

    def test_a_slot_sees_the_simulated_time(self):
        opens = slot("s", Requirements=f"time() >= {START + 3595}")
        self.assertEqual(self.starts(opens, jobs(1, 1, 5)), {1: [3600]})

    def test_a_job_waits_for_a_slot_that_opens_once_a_week(self):
        sundays = slot("s", Requirements=f"(time() - {START}) / 86400 % 7 == 5")
        self.assertEqual(self.starts(sundays, jobs(1, 1, 5), "NEGOTIATOR_INTERVAL = 3600"), {1: [5 * 86_400]})

    def test_a_job_that_cannot_start_ends_the_run_soon(self):
        self.assertEqual(self.starts(slot("s"), jobs(1, 1, 5, ConcurrencyLimits='"x"'), "X_LIMIT = 0"), {})
        self.assertEqual(self.result["cycles"], 101)

    def test_the_half_life_decides_who_is_next(self):
        # Ada has run for much longer, but bo more recently.
        history = jobs(1, 4, 5000) + jobs(2, 4, 500, 6000, "bo") + jobs(3, 1, 5, 6600, RequestCpus=4)
        history += jobs(4, 1, 5, 6600, "bo", RequestCpus=4)
        for half_life, first in {100: 3, 10_000: 4}.items():
            with self.subTest(half_life):
                starts = self.starts(machine("m", 4), history, f"PRIORITY_HALFLIFE = {half_life}")
                self.assertEqual((starts[first], starts[7 - first]), ([6600], [6610]))

    def test_factors_come_from_the_priorities_but_past_use_does_not(self):
        accounts = ad(Name='"ada@example.org"', Priority=1e9, PriorityFactor=10)
        accounts += ad(Name='"bo@example.org"', Priority=10, PriorityFactor=20)
        (self.folder / "prio").write_text(
            accounts + ad(Name='"al@example.org"', Priority=25, PriorityFactor=50)
        )
        history = jobs(1, 1, 5, user="al") + jobs(2, 1, 5, user="bo") + jobs(3, 1, 5)
        self.assertEqual(
            self.starts(slot("s"), history, "", "--priorities", "prio"), {3: [0], 2: [10], 1: [20]}
        )


class Grants(SimulationCase):
    def test_a_hard_quota_holds_only_under_grants(self):
        self.write(machine("m", 8), jobs(1, 8, 95, user="a.ada"), TWO_GROUPS)
        without, granted = self.simulate("--set", "ParleyGrants=true")["runs"]
        self.assertEqual([run["groups"][0]["peak_use"] for run in (without, granted)], [8, 2])
        self.assertEqual(
            (without["makespan"], granted["makespan"], granted["groups"][0]["quota"]), (95, 380, 2)
        )

    def test_the_history_or_an_option_tells_who_takes_grants(self):
        marked = jobs(1, 4, 95, user="a.ada", MATCH_EXP_NegotiatorMatchExprParleyGrant='"true"')
        held = {1: [0, 0, 95, 95]}
        self.assertEqual(self.starts(machine("m", 8), marked, TWO_GROUPS), held)
        self.assertEqual(
            self.starts(machine("m", 8), jobs(1, 4, 95, user="a.ada"), TWO_GROUPS, "--grants"), held
        )
        self.assertEqual(self.starts(machine("m", 8), marked, TWO_GROUPS + "ParleyGrants = no"), {1: [0] * 4})

    def test_the_claim_life_ends_reuse(self):
        config = GRANTS + "PARLEY_CLAIM_LIFE = 40"
        self.assertEqual(self.starts(machine("m", 1), jobs(1, 3, 22), config), {1: [0, 22, 50]})

    def test_submitters_take_turns_at_a_machines_match(self):
        history = "".join(
            jobs(cluster, 1, 95, user=user) for cluster, user in enumerate(("ada", "bo", "cy"), 1)
        )
        self.assertEqual(self.starts(machine("m", 3), history, GRANTS), {1: [0], 2: [10], 3: [20]})


class Preemption(SimulationCase):
    HISTORY = jobs(1, 2, 1000) + jobs(2, 1, 45, 300, "bo")

    def test_the_victim_loses_its_work_and_starts_again(self):
        self.assertEqual(
            self.starts(slot("s") + slot("t"), self.HISTORY, BY_PRIORITY), {1: [0, 0, 350], 2: [300]}
        )
        figures = [
            self.result[key] for key in ("finished", "runs_cut_short", "lost_core_seconds", "makespan")
        ]
        self.assertEqual(figures, [3, 1, 300, 1350])

    def test_a_free_slot_comes_first(self):
        slots = slot("s") + slot("t") + slot("u", Memory=2048)
        self.assertEqual(self.starts(slots, self.HISTORY, BY_PRIORITY), {1: [0, 0], 2: [300]})

    def test_retirement_protects_the_victim(self):
        slots = slot("s", MaxJobRetirementTime=505) + slot("t", MaxJobRetirementTime=505)
        self.assertEqual(self.starts(slots, self.HISTORY, BY_PRIORITY), {1: [0, 0, 560], 2: [510]})
        early = BY_PRIORITY + "NEGOTIATOR_CONSIDER_EARLY_PREEMPTION = true"
        self.assertEqual(self.starts(slots, self.HISTORY, early), {1: [0, 0, 560], 2: [505]})

    def test_a_job_that_waits_for_its_victim_counts_against_limits(self):
        slots = "".join(slot(name, MaxJobRetirementTime=505) for name in "stuv")
        history = jobs(1, 4, 1000) + jobs(2, 2, 45, 300, "bo", ConcurrencyLimits='"x"')
        config = BY_PRIORITY + "NEGOTIATOR_CONSIDER_EARLY_PREEMPTION = true\nX_LIMIT = 1"
        self.assertEqual(self.starts(slots, history, config), {1: [0] * 4 + [600], 2: [505, 550]})

    def test_a_slots_rank_preempts(self):
        owned = slot("s", Rank='TARGET.User == "bo@example.org"')
        history = jobs(1, 1, 100) + jobs(2, 1, 45, 20, "bo")
        self.assertEqual(self.starts(owned, history), {1: [0, 70], 2: [20]})

    def test_a_large_job_takes_several_dynamic_slots(self):
        history = jobs(1, 4, 1000) + jobs(2, 1, 45, 300, "bo", RequestCpus=2)
        host = machine("m", 4)
        for knobs in (
            "ALLOW_PSLOT_PREEMPTION = true",
            "PARLEY_POLICY_VERSION = 1\nPARLEY_PREEMPTION = cheapest",
        ):
            with self.subTest(knobs):
                self.assertEqual(
                    self.starts(host, history, BY_PRIORITY + knobs), {1: [0] * 4 + [350] * 2, 2: [300]}
                )
                self.assertEqual(self.result["lost_core_seconds"], 600)

    def test_jobs_that_evict_each_other_for_ever_end_the_run(self):
        config = "PREEMPTION_REQUIREMENTS = true\nNEGOTIATOR_INTERVAL = 600\nPRIORITY_HALFLIFE = 100"
        self.starts(slot("s"), jobs(1, 1, 5000) + jobs(2, 1, 5000, user="bo"), config)
        self.assertEqual(
            [(each["cause"], each["jobs"]) for each in self.result["unfinished"]],
            [("kept_losing_its_slot", 2)],
        )


class Policies(SimulationCase):
    def test_a_reservation_ends_the_starving_of_a_large_job(self):
        history = jobs(1, 1, 50) + jobs(2, 20, 100) + jobs(3, 1, 50, 10, "bo", RequestCpus=2)
        config = GRANTS + "PARLEY_CLAIM_LIFE = 0\nPARLEY_POLICY_VERSION = 1\nPARLEY_RESERVATION_DELAY = 0\n"
        self.assertGreater(self.starts(machine("m", 2), history, config)[3][0], 1000)
        config += "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus > 1"
        self.assertEqual(self.starts(machine("m", 2), history, config)[3], [110])

    def test_a_cap_holds(self):
        config = GRANTS + TWO_GROUPS + "PARLEY_POLICY_VERSION = 1\nPARLEY_GROUP_MAX_b = [Cpus = 3]"
        self.assertEqual(
            self.starts(machine("m", 8), jobs(1, 4, 95, user="b.bo"), config), {1: [0, 0, 0, 95]}
        )


class Reports(SimulationCase):
    def test_the_text_has_every_side_and_fits_a_terminal(self):
        history = jobs(1, 2, 60, user="a.ada", JobStartDate=START + 7, CompletionDate=START + 67)
        self.write(machine("m", 1), history, TWO_GROUPS)
        text = self.parley("simulate", *FILES, "CLAIM_WORKLIFE=0", "MAXJOBRETIREMENTTIME=60").stdout
        self.assertRegex(
            text, r"recorded +as it is +changed\nJobs finished +2 +2 +2\nMakespan +67 s +120 s +130 s"
        )
        self.assertRegex(
            text, r"\na +recorded +2 +- +1.8 +2 +7 s +7 s +7 s\n +as it is +2 +2 +1 +1 +30 s +30 s +60 s"
        )
        self.assertIn("Note: MAXJOBRETIREMENTTIME is not modelled", text)
        self.assertNotIn("CLAIM_WORKLIFE is", text)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)

    def test_the_page_is_one_file_and_keeps_names_as_text(self):
        self.write(slot("s"), jobs(1, 2, 60, user="<script>x"))
        self.parley("simulate", *FILES, "--set", "CLAIM_WORKLIFE=0", "--html", "report.html")
        page = (self.folder / "report.html").read_text()
        self.assertEqual(page.count("<svg class='chart'"), 4)
        self.assertIn("&#60;script&#62;x@example.org", page)
        self.assertNotRegex(page, r"<script|src=|href=|url\(")

    def test_a_new_slot_weight_reaches_the_slots(self):
        self.write(machine("m", 8), jobs(1, 1, 10))
        self.assertEqual(
            [run["weight_seconds"] for run in self.simulate("SLOT_WEIGHT=Memory")["runs"]], [10, 1280]
        )

    def test_another_file_may_have_other_groups(self):
        self.write(machine("m", 8), jobs(1, 2, 60, user="a.ada"))
        (self.folder / "other").write_text(TWO_GROUPS)
        runs = self.simulate("--with", "other", "--html", "report.html")["runs"]
        self.assertEqual([[group["name"] for group in run["groups"]] for run in runs], [["<none>"], ["a"]])


class RealPools(SimulationCase):
    def test_the_results_are_near_those_of_two_real_runs(self):
        traces = [*sorted((ROOT / "tests/data/traces").iterdir()), ROOT / "examples/recorded-pool"]
        for trace in traces:
            with self.subTest(trace.name):
                files = ("--config", trace / "condor_config", "--slots", trace / "slots.ads")
                done = self.parley("simulate", *files, "--history", trace / "history.ads", "--json")
                answer = json.loads(done.stdout)
                [run], first = answer["runs"], answer["recorded"]
                second = [
                    dict(re.findall(r'^(\w+) = "?(\w+)', text, flags=re.M))
                    for text in (trace / "second-run.ads").read_text().strip().split("\n\n")
                ]
                self.assertEqual(run["finished"], len(second))
                span = max(int(job["CompletionDate"]) for job in second) - min(
                    int(job["QDate"]) for job in second
                )
                # Where jobs keep evicting each other, small differences grow.
                self.assert_near(
                    run["makespan"], first["makespan"], span, 0.1 if run["runs_cut_short"] == 0 else 0.15
                )
                for group, recorded in zip(run["groups"], first["groups"], strict=True):
                    own = [job for job in second if group["name"] in (job["AcctGroup"], "<none>")]
                    wait = statistics.mean(int(job["JobStartDate"]) - int(job["QDate"]) for job in own)
                    self.assert_near(group["mean_wait"], recorded["mean_wait"], wait, 0.3)

    def assert_near(self, simulated, one, other, part):
        self.assertGreaterEqual(simulated, min(one, other) * (1 - part))
        self.assertLessEqual(simulated, max(one, other) * (1 + part))


if __name__ == "__main__":
    unittest.main()

"""What `parley simulate` takes from its files, what it leaves out, and what it refuses."""

import os
import pty
import re
import subprocess
import unittest

from question_case import PARLEY, SAMPLES, slot
from simulation_case import FILES, START, SimulationCase, jobs, machine


def by_cause(remarks):
    return {each["cause"]: each["examples"] for each in remarks}


class Jobs(SimulationCase):
    def test_what_is_left_out_or_assumed_is_counted_and_named(self):
        history = jobs(1, 1, 10) * 2 + jobs(2, 1, 0, JobStatus=3) + jobs(3, 1, 20, JobStatus=3)
        history += jobs(4, 1, 10, NumHolds=1) + jobs(5, 1, 500, NumJobStarts=3, CommittedTime=40)
        history += (
            jobs(6, 1, 10, JobStatus=5) + jobs(7, 1, 10, JobUniverse=7) + jobs(8, 1, 10, JobUniverse=11)
        )
        history += (
            jobs(9, 1, "undefined")
            + jobs(10, 1, 10, RequestCpus=9)
            + jobs(11, 1, 10, ConcurrencyLimits='"x"')
        )
        self.write(machine("m", 8), history, "X_LIMIT = 0\nNEGOTIATOR_INTERVAL = 600")
        answer = self.simulate()
        left_out = {
            "repeated": 1,
            "removed_before_start": 2,
            "not_finished": 6,
            "needs_no_slot": 7,
            "parallel": 8,
        }
        for remarks, clusters in (
            (answer["left_out"], left_out | {"no_run_time": 9}),
            (answer["assumed"], {"removed_after_start": 3, "held": 4, "restarted": 5}),
            (answer["runs"][0]["unfinished"], {"fits_no_slot": 10, "never_started": 11}),
        ):
            self.assertEqual(
                by_cause(remarks), {cause: [f"{cluster}.0"] for cause, cluster in clusters.items()}
            )
        self.assertEqual(
            [answer["runs"][0][key] for key in ("jobs", "finished", "weight_seconds")], [6, 4, 80]
        )
        self.assertIn(
            "Left out: 1 job removed before any start (2.0).", self.parley("simulate", *FILES).stdout
        )

    def test_the_recorded_start_changes_only_the_recorded_figures(self):
        answers = []
        for wait in (5, 900):
            times = {"JobStartDate": START + wait, "CompletionDate": START + wait + 30}
            fresh = "JobStartDate =?= undefined && NumJobStarts == 0 && JobStatus == 1"
            self.write(slot("s"), jobs(1, 2, 30, NumJobStarts=1, Requirements=fresh, **times))
            answers.append(self.simulate())
        self.assertEqual(answers[0]["runs"], answers[1]["runs"])
        self.assertEqual(answers[0]["runs"][0]["finished"], 2)
        self.assertEqual([answer["recorded"]["mean_wait"] for answer in answers], [5, 900])

    def test_the_recorded_figures_count_earlier_runs_as_lost(self):
        times = {"JobStartDate": START + 5, "JobCurrentStartDate": START + 200, "CompletionDate": START + 240}
        self.write(machine("m", 2), jobs(1, 1, 100, NumJobStarts=3, RequestCpus=2, **times))
        answer = self.simulate()
        keys = ("mean_wait", "makespan", "runs_cut_short", "lost_core_seconds", "weight_seconds")
        self.assertEqual([answer["recorded"][key] for key in keys], [5, 240, 2, 120, 200])
        self.assertEqual(answer["runs"][0]["makespan"], 40)

    def test_a_request_that_grew_is_what_the_job_got(self):
        grown = jobs(1, 2, 30, RequestMemory="ImageSize / 1024", ImageSize=9_000_000, MemoryProvisioned=1024)
        self.assertEqual(self.starts(machine("m", 2), grown), {1: [0, 0]})
        self.assertEqual(by_cause(self.simulate()["assumed"]), {"request_grew": ["1.0", "1.1"]})

    def test_a_restarted_job_asks_for_what_it_grew_to(self):
        more = {"RequestMemory": "MemoryUsage ?: 100", "MemoryUsage": 2000, "MemoryProvisioned": 2048}
        self.assertEqual(self.starts(machine("m", 2), jobs(1, 2, 30, **more)), {1: [0, 0]})
        self.assertEqual(self.starts(machine("m", 2), jobs(1, 2, 30, NumJobStarts=2, **more)), {1: [0, 30]})

    def test_a_job_asks_for_the_disk_that_it_had_when_submitted(self):
        more = {
            "RequestDisk": "DiskUsage",
            "DiskUsage": 10**8,
            "ExecutableSize": 45,
            "TransferInputSizeMB": 4000,
        }
        self.assertEqual(self.starts(machine("m", 4), jobs(1, 3, 30, **more)), {1: [0, 0, 30]})

    def test_an_abridged_job_asks_for_the_least(self):
        abridged = re.sub("Requ.*\n", "", jobs(1, 3, 30))
        self.assertEqual(self.starts(machine("m", 2), abridged), {1: [0, 0, 30]})
        self.assertEqual(list(by_cause(self.simulate()["assumed"])), ["abridged"])

    def test_backfill_slots_and_those_outside_the_constraint_add_no_cores(self):
        slots = machine("m", 1) + machine("twin", 1, BackfillSlot="true") + machine("other", 8)
        self.assertEqual(
            self.starts(slots, jobs(1, 2, 30), 'NEGOTIATOR_SLOT_CONSTRAINT = Name != "other"'), {1: [0, 30]}
        )
        self.assertEqual(self.result["idle_cores"], 0)
        self.assertIn("backfill slots are not modelled", self.parley("simulate", *FILES).stderr)

    def test_attributes_that_only_eval_reads_are_kept(self):
        picky = slot("s", Requirements='eval(strcat("TARGET.", "Wanted"))')
        self.assertEqual(
            self.starts(picky, jobs(1, 1, 5, Wanted="false") + jobs(2, 1, 5, Wanted="true")), {2: [0]}
        )

    def test_a_busy_pool_is_emptied_first(self):
        busy = (SAMPLES / "slots.ads").read_text()
        self.assertEqual(self.starts(busy, jobs(1, 25, 30, RequestDisk=1)), {1: [0] * 24 + [30]})


class Files(SimulationCase):
    HISTORY = jobs(1, 3, 25) + jobs(2, 2, 40, 7, "bo", Requirements="TARGET.Memory > RequestMemory")

    def setUp(self):
        super().setUp()
        self.write(machine("m", 2), self.HISTORY)

    def refusal(self, history, *options, status=1):
        (self.folder / "history").write_text(history)
        return self.parley("simulate", *FILES, *options, status=status).stderr

    def test_every_form_of_a_history_gives_the_same_answer(self):
        expected = self.simulate()
        forms = {
            form: self.parley("ads", "history", "--to", form).stdout
            for form in ("new", "json", "jsonl", "xml")
        }
        forms["the schedd's own"] = self.HISTORY.replace(
            "\n\n", "\n*** Offset = 0 ClusterId = 1 ProcId = 0\n"
        )
        forms["newest first"] = "\n\n".join(self.HISTORY.strip().split("\n\n")[::-1]) + "\n"
        forms["from Windows"] = "\ufeff" + self.HISTORY.replace("\n", "\r\n")
        forms["no last line end"] = self.HISTORY.strip()
        for name, text in forms.items():
            with self.subTest(name):
                (self.folder / "history").write_text(text)
                self.assertEqual(self.simulate(), expected)
        (self.folder / "history").write_text(jobs(1, 3, 25))
        (self.folder / "more").write_text(self.HISTORY.removeprefix(jobs(1, 3, 25)))
        self.assertEqual(self.simulate("--history", "more"), expected)

    def test_damage_is_refused_with_its_place(self):
        from_schedd = self.HISTORY.replace("\n\n", "\n*** Offset = 0\n")
        for history, message in {
            self.HISTORY.replace("ProcId = 1", "ProcId 1", 1): "history:13:",
            self.HISTORY.replace("> RequestMemory", "> >"): "history:39:",
            self.HISTORY.replace(
                f"QDate = {START}\n", "", 1
            ): "history:1: the ad has no usable integer QDate",
            self.HISTORY[: self.HISTORY.rindex("128") + 2]: "history:45: the file ends within this ad",
            from_schedd.removesuffix("*** Offset = 0\n"): "history:45: this ad lacks the line of stars",
            jobs(1, 1, 10**10): "history:1: the job's run time is over ten years",
            jobs(1, 1, 5) + jobs(2, 1, 5, -START): "jobs 2.0 and 1.0 were submitted over ten years apart",
            jobs(1, 1, 5, JobStatus=1): "no job can be replayed; there are jobs still idle",
            slot("s"): "expected jobs, as `condor_history -long` prints them",
            "": "there are no jobs",
        }.items():
            with self.subTest(message):
                self.assertIn(message, self.refusal(history))

    def test_bad_options_are_refused_before_the_run(self):
        self.assertIn("CLAIM_WORKLIFE must be a number", self.refusal(self.HISTORY, "CLAIM_WORKLIFE=long"))
        self.assertIn("its folder is missing", self.refusal(self.HISTORY, "--html", "nowhere/report.html"))
        self.assertIn("is also an input", self.refusal(self.HISTORY, "--starts", "./history"))
        self.assertIn("name of a file", self.refusal(self.HISTORY, "--html", "."))
        self.assertIn("give both", self.parley("simulate", "--slots", "slots", status=2).stderr)

    def test_a_terminal_shows_progress_and_a_pipe_does_not(self):
        self.write(slot("s"), jobs(1, 2, 10**7), "CLAIM_WORKLIFE = 0\nNEGOTIATOR_INTERVAL = 1\n")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([PARLEY, "simulate", *FILES], cwd=self.folder, stderr=theirs) as process:
            os.close(theirs)
            try:
                self.assertRegex(os.read(ours, 100).decode(), r"^Simulating \[ +\] 0%")
            finally:
                process.kill()
        self.write(slot("s"), self.HISTORY)
        self.assertEqual(self.parley("simulate", *FILES).stderr, "")


if __name__ == "__main__":
    unittest.main()

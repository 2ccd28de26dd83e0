"""parley why under parleyd, asked by a user who has only READ rights and none of the negotiator's knobs."""

import json
import signal
import unittest

from live_case import LiveCase
from live_pool import STATIC_SLOTS, USER, secure, send_signal

ADA = "physics.ada@example.org"
PHYSICS = ("accounting_group = physics", "accounting_group_user = ada")
POOL = f"""
ALLOW_WRITE = condor@example.org, {USER}
SCHEDD_NAME = first@localhost
"""
POLICY = """
GROUP_NAMES = physics
GROUP_QUOTA_physics = 2
LICENSE_LIMIT = 1
NEGOTIATOR_SLOT_CONSTRAINT = SlotID != 8
NEGOTIATOR_JOB_CONSTRAINT = Paused =!= true
NEGOTIATOR_SUBMITTER_CONSTRAINT = Name != "eve@example.org"
"""


class Why(LiveCase):
    def start(self, slots=STATIC_SLOTS, count=8):
        pool = self.pool
        pool.start(secure("IDTOKENS", "condor@example.org") + slots + POOL)
        self.administrator = pool.make_token("tokens.d", "condor@example.org")
        pool.tool_settings = pool.make_token("user-tokens", USER)
        self.reader = pool.make_token("reader-tokens", "reader@example.org", "-authz", "READ")
        pool.wait_for_slots(count)

    def start_parleyd(self, policy):
        (self.pool.folder / "negotiator_config").write_text(self.pool.read("condor_config") + policy)
        daemon = ("env", "CONDOR_CONFIG=negotiator_config", str(self.pool.program), "-f")
        self.pool.daemon = self.pool.spawn("parleyd", *daemon)
        self.pool.wait("a cycle has ended", lambda: "cycle: " in self.log())
        self.pool.wait_for_ad()

    def attempt(self, *words):
        return self.pool.attempt(self.parley, "why", *words, **self.reader)

    def why(self, *words):
        done = self.attempt(*words, "--json")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        answer = json.loads(done.stdout)
        self.assertIn("negotiator", answer)
        return answer

    def test_jobs_at_two_schedds(self):
        pool = self.pool
        self.start()
        second = self.start_schedd("second")
        pool.submit(1000, 900, *PHYSICS)
        pool.submit(2, 900, "request_memory = 100000")
        pool.submit(1, 900, "hold = true")
        pool.submit(1, 900, "requirements = SlotID == 8")
        pool.submit(1, 900, "+Paused = true")
        pool.submit(1, 900, "accounting_group_user = eve")
        pool.submit(3, 900, "concurrency_limits = license", "accounting_group_user = bo", **second)
        self.wait_for_submitters(4)
        self.start_parleyd(POLICY + "PARLEY_QUESTIONS_PER_MINUTE = 1000\n")
        self.wait_for_busy_slots(3)
        self.wait_for_cycles(2)

        reasons = {
            "first@localhost#1.500": "group_quota",
            "second@localhost#1.2": "concurrency_limit",
            "second@localhost#1.0": "not_idle",
            "2": "never_fits",
            "3.0": "not_idle",
            "4.0": "slot_constraint",
            "5.0": "excluded",
            "6.0": "excluded",
        }
        answers = {job: self.why(job) for job in reasons}
        self.assertEqual({job: answer["reason"] for job, answer in answers.items()}, reasons)
        self.assertIn("submitted on hold", answers["3.0"]["detail"])
        self.assertIn("SUBMITTER_CONSTRAINT", answers["6.0"]["detail"])
        self.assertIn("LICENSE_LIMIT = 3 would start the job", answers["second@localhost#1.2"]["suggestions"])
        next_in_line = self.why("first@localhost#1.2")
        self.assertEqual(next_in_line["suggestions"], ["a quota of 3 for group physics would start the job"])
        self.assertIn("first@localhost#1.1 or second@localhost#1.1", self.attempt("1.1").stderr)
        self.assertIn("there is no job 77.0", self.attempt("77.0").stderr)
        self.assertIn("has no schedd 'third'", self.attempt("third#1.0").stderr)

        ada = self.why("--submitter", "ada")
        self.assertEqual((ada["submitter"], ada["use"]["in_use"], ada["idle_jobs"]), (ADA, 2, 998))
        self.assertEqual([(each["group"], each["limit"]) for each in ada["hard_quotas"]], [("physics", 2)])
        self.assertEqual((pool.account(ADA, "SubmitterShare"), pool.account(ADA, "SubmitterLimit")), (1, 2))
        cores = self.why("--pool")["resources"][0]
        self.assertEqual((cores["total"], cores["in_use"]), (8, 3))
        self.assertEqual([each["amount"] for each in cores["causes"]], [4, 1])
        self.assertEqual(cores["causes"][1]["cause"], "slot_constraint")
        self.assertEqual(self.why("--group", "physics")["steps"][0]["value"], 2)

        stopped = int(pool.read("run/second.pid"))
        send_signal(stopped, signal.SIGSTOP)
        self.addCleanup(send_signal, stopped, signal.SIGCONT)
        partly = self.why("2.0")
        self.assertEqual(partly["reason"], "never_fits")
        self.assertIn("no jobs from schedd second@localhost", " ".join(partly["notes"]))
        self.assertIn("not every schedd has answered", self.attempt("77.0").stderr)

    def test_a_job_that_is_new_or_edited_since_the_last_cycle(self):
        pool = self.pool
        self.start()
        pool.submit(2, 900, "request_memory = 100000")
        self.wait_for_submitters(1)
        self.start_parleyd(POLICY + "NEGOTIATOR_INTERVAL = 900\nNEGOTIATOR_MIN_INTERVAL = 900\n")
        self.assertEqual(self.why("1.0")["notes"], [])
        pool.tool("condor_qedit", "1.0", "RequestMemory", "16")
        pool.submit(1, 900, "concurrency_limits = license:2")
        for job, reason in (("1.0", "matched"), ("2.0", "concurrency_limit")):
            answer = self.why(job)
            self.assertEqual(answer["reason"], reason)
            self.assertIn("did not see the job as it is now", answer["notes"][-1])
        self.assertEqual(self.why("1.1")["reason"], "never_fits")

    def test_a_new_job_is_judged_on_all_that_a_busy_slot_has(self):
        pool = self.pool
        self.start(slots=STATIC_SLOTS + "Rack = SlotID\nSTARTD_ATTRS = $(STARTD_ATTRS) Rack\n")
        pool.submit(1, 900, "requirements = SlotID == 1")
        self.start_parleyd("NEGOTIATOR_CONSIDER_PREEMPTION = false\n")
        self.wait_for_busy_slots(1)
        self.wait_for_cycles(2)
        with (pool.folder / "negotiator_config").open("a") as config:
            config.write("NEGOTIATOR_INTERVAL = 900\nNEGOTIATOR_MIN_INTERVAL = 900\n")
        send_signal(int(pool.read("run/parleyd.pid")), signal.SIGHUP)
        pool.wait("the cycles have paused", lambda: "every 900 s" in self.log())
        pool.submit(1, 900, "requirements = Rack == 1")
        pool.submit(20, 900)
        self.assertEqual(self.why("2.0")["reason"], "pool_busy")
        self.assertEqual([self.why(job)["reason"] for job in ("3.6", "3.7")], ["matched", "pool_busy"])

    def test_a_machine_that_drains(self):
        pool = self.pool
        self.start(slots="", count=1)
        pool.submit(1, 900, "+MaxJobRetirementTime = 900")
        self.start_parleyd("PARLEY_QUESTIONS_PER_MINUTE = 1000\n")
        pool.wait("the job runs", pool.running, {"undefined": 1})
        pool.tool("condor_drain", pool.rows("condor_status", "-af", "Name")[0][0], **self.administrator)
        pool.wait("the last cycle saw it", lambda: "are draining" in self.attempt("--pool").stdout)
        pool.submit(1, 900, "accounting_group_user = bo")
        self.assertEqual(self.why("2.0")["reason"], "draining")

    def test_questions_are_limited_for_each_user_and_need_read_rights(self):
        pool = self.pool
        self.start()
        self.start_parleyd("PARLEY_QUESTIONS_PER_MINUTE = 2\nDENY_READ = eve@example.org\n")
        self.why()
        self.why()
        refused = self.attempt()
        self.assertEqual((refused.returncode, refused.stdout), (1, ""))
        self.assertIn("reader@example.org at 127.0.0.1 has used up its 2 questions a minute", refused.stderr)
        self.assertIn("Negotiator ", pool.tool(self.parley, "why"))
        eve = pool.attempt(self.parley, "why", "--json", **pool.make_token("eve-tokens", "eve@example.org"))
        self.assertIn("gave no answer", eve.stderr)
        self.assertNotIn("negotiator", json.loads(eve.stdout))


if __name__ == "__main__":
    unittest.main()

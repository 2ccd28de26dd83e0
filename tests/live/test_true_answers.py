"""A tool on a submit machine answers by what the running negotiator has and sees."""

import json
import signal
import unittest

from live_case import LiveCase
from live_pool import STATIC_SLOTS, USER, secure, send_signal

# Only the negotiator reads these.
POLICY = """
GROUP_NAMES = physics, physics.hep
SHARE = 2
GROUP_QUOTA_physics = $(SHARE)
NEGOTIATOR.GROUP_QUOTA_physics.hep = $(SHARE)
LICENSE_LIMIT = 1
PREEMPTION_RANK =
NEGOTIATOR_SUBMITTER_CONSTRAINT = Site == "north" && Name != "eve@example.org"
NEGOTIATOR_CLASSAD_USER_MAP_NAMES = teams
CLASSAD_USER_MAPDATA_teams @=end
* ada physics
* bo chemistry
@end
NEGOTIATOR_MATCH_EXPRS = Region
Region = "north"
MY_KEY = secret
"""
SUBMIT_MACHINE = f"""
ALLOW_WRITE = condor@example.org, {USER}
SCHEDD_NAME = ap@localhost
Site = "north"
SCHEDD_ATTRS = Site
STALE_LIMIT = 0
"""
HEP = ("accounting_group = physics.hep", "accounting_group_user = ada")


class TrueAnswers(LiveCase):
    def start(self, config=""):
        pool = self.pool
        pool.start(secure("IDTOKENS", "condor@example.org") + STATIC_SLOTS + SUBMIT_MACHINE + config)
        pool.make_token("tokens.d", "condor@example.org")
        pool.tool_settings = pool.make_token("user-tokens", USER)
        self.reader = pool.make_token("reader-tokens", "reader@example.org", "-authz", "READ")
        pool.wait_for_slots(8)

    def start_negotiator(self, program, policy):
        own = self.pool.read("condor_config").replace("STALE_LIMIT", "# ") + policy
        (self.pool.folder / "negotiator_config").write_text(own)
        self.pool.spawn("negotiator", "env", "CONDOR_CONFIG=negotiator_config", program, "-f")
        self.pool.wait_for_ad()

    def ask(self, *words):
        """The JSON and the warnings."""
        done = self.pool.attempt(self.parley, *words, "--json", **self.reader)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout), done.stderr

    def check_knobs(self, program):
        """Returns the saved knobs."""
        pool = self.pool
        self.start()
        self.start_negotiator(program, POLICY + "PARLEY_POLICY_VERSION = 1\n")
        reasons = {
            pool.submit(5, 900, *HEP): "group_quota",
            pool.submit(5, 900, "concurrency_limits = license, stale"): "concurrency_limit",
            pool.submit(5, 900, '+AccountingGroup = "eve"'): "excluded",
        }
        self.wait_for_busy_slots(3)
        pool.wait("three jobs run", pool.running, {"physics.hep": 2, "undefined": 1})
        self.wait_for_submitters(3)

        trial, warnings = self.ask("whatif", "LICENSE_LIMIT=3")
        self.assertEqual((trial["matches"]["before"], trial["matches"]["after"], warnings), (0, 2, ""))
        snapshot, warnings = self.ask("snapshot", "saved")
        self.assertEqual(warnings, "")
        for cluster, reason in reasons.items():
            self.assertEqual(self.ask("why", f"{cluster}.4")[0]["reason"], reason)
            self.assertEqual(self.ask("why", f"{cluster}.4", *snapshot["replay"][2:])[0]["reason"], reason)
        saved = pool.read("saved/negotiator.conf")
        self.assertNotRegex(saved, "secret|STALE|NEGOTIATOR_PRE_JOB_RANK|GAHP")
        self.assertIn("PREEMPTION_RANK = \n", saved)
        self.assertIn("\n* ada physics\n* bo chemistry\n", saved)
        self.assertIn('Region = "north"\n', saved)

        trial, warnings = self.ask("whatif", "A_LIMIT=1", "--config", "condor_config")
        self.assertGreater(trial["matches"]["before"], 0)
        self.assertRegex(warnings, "configuration that you named.* GROUP_NAMES")

        send_signal(int(pool.read("run/negotiator.pid")), signal.SIGKILL)
        self.assertIn("knobs are not known", self.ask("whatif", "A_LIMIT=1")[1])
        return saved

    def test_the_knobs_of_the_stock_negotiator(self):
        saved = self.check_knobs("condor_negotiator")
        self.assertRegex(saved, "GROUP_SORT_EXPR = .*GroupQuota")
        self.assertNotIn("PARLEY_", saved)

    def test_the_knobs_of_parleyd(self):
        saved = self.check_knobs(str(self.pool.program))
        self.assertNotIn("GROUP_SORT_EXPR", saved)
        self.assertIn("PARLEY_POLICY_VERSION = 1", saved)

    def test_parallel_jobs_are_foreseen_as_a_real_schedd_runs_them(self):
        pool = self.pool
        scheduler = "DedicatedScheduler@ap@localhost"
        self.start(f'DedicatedScheduler = "{scheduler}"\nSTARTD_ATTRS = DedicatedScheduler\n')
        for nodes in (9, 5, 4, 1):
            pool.submit(1, 900, "universe = parallel", f"machine_count = {nodes}")
        query = ("condor_status", "-submitters", "-constraint", f'Name == "{scheduler}"', "-af", "IdleJobs")
        pool.wait("the scheduler asks for five slots", lambda: pool.rows(*query), [["5"]])

        def foreseen():
            replay = self.ask("snapshot", "saved")[0]["replay"]
            reasons = [self.ask("why", f"{cluster}.0", *replay[2:])[0]["reason"] for cluster in range(1, 5)]
            return [match["job"] for match in self.ask(*replay[1:])[0]["matches"]], reasons

        self.assertEqual(foreseen(), (["2.0"] * 5, ["never_fits", "matched", "pool_busy", "pool_busy"]))
        self.start_negotiator(str(pool.program), "")
        self.wait_for_busy_slots(5)
        pool.wait("the second job runs", lambda: pool.running("ClusterId"), {"2": 1})
        pool.wait("the scheduler asks for no more", lambda: pool.rows(*query), [["0"]])
        self.assertEqual(foreseen(), ([], ["never_fits", "not_idle", "pool_busy", "pool_busy"]))
        self.wait_for_cycles(2)
        from_daemon = [self.ask("why", f"{cluster}.0")[0]["reason"] for cluster in range(1, 5)]
        self.assertEqual(from_daemon, ["never_fits", "not_idle", "pool_busy", "pool_busy"])


if __name__ == "__main__":
    unittest.main()

"""Asking a live pool with READ rights alone, beside either negotiator."""

import json
import re
import signal
import unittest

from live_case import LiveCase
from live_pool import STATIC_SLOTS, USER, secure, send_signal

ADA = "physics.ada@example.org"
PHYSICS = ("accounting_group = physics", "accounting_group_user = ada")
POLICY = f"""
GROUP_NAMES = physics
GROUP_QUOTA_physics = 2
LICENSE_LIMIT = 1
ALLOW_WRITE = condor@example.org, {USER}
"""
FILES = ("slots", "jobs", "priorities", "submitters")


class Questions(LiveCase):
    def start(self, is_parley, config=""):
        pool = self.pool
        pool.start(secure("IDTOKENS", "condor@example.org") + STATIC_SLOTS + POLICY + config)
        self.administrator = pool.make_token("tokens.d", "condor@example.org")
        pool.tool_settings = pool.make_token("user-tokens", USER)
        self.reader = pool.make_token("reader-tokens", "reader@example.org", "-authz", "READ")
        pool.wait_for_slots(8)
        if is_parley:
            pool.start_daemon()
        else:
            pool.spawn("negotiator", "condor_negotiator", "-f")
            pool.wait_for_ad()

    def ask(self, *words, **settings):
        return json.loads(self.pool.tool(self.parley, *words, "--json", **self.reader, **settings))

    def saved(self, kind):
        return json.loads(self.pool.tool(self.parley, "ads", "--to", "json", f"saved/{kind}.ads"))

    def saved_account(self, name):
        (account,) = (ad for ad in self.saved("priorities") if ad["Name"] == name)
        return account

    def check_snapshot(self, is_parley):
        pool = self.pool
        self.start(is_parley)
        pool.submit(5, 900, *PHYSICS, r'+Path = "C:\new \"x\" \t"', r'+Folder = "C:\"')
        pool.tool("condor_userprio", "-setfactor", ADA, "250", **self.administrator)
        pool.tool("condor_userprio", "-setceil", ADA, "7", **self.administrator)
        self.wait_for_busy_slots(2)
        pool.wait("two jobs run", pool.running, {"physics": 2})
        self.assertNotEqual(pool.attempt("condor_hold", "-all", **self.reader).returncode, 0)

        snapshot = self.ask("snapshot", "saved")
        self.assertEqual((snapshot["slots"], snapshot["jobs"], snapshot["warnings"]), (8, 5, []))
        jobs = self.saved("jobs")
        self.assertCountEqual([job["ProcId"] for job in jobs], range(5))
        self.assertEqual({(job["Path"], job["Folder"]) for job in jobs}, {(r'C:\new "x" \t', "C:\\")})
        ada = self.saved_account(ADA)
        self.assertEqual((round(ada["PriorityFactor"]), ada["Ceiling"]), (250, 7))

        self.assertEqual(sum("PublicClaimId" in slot for slot in self.saved("slots")), 2)
        for kind in FILES:
            self.assertEqual((pool.folder / f"saved/{kind}.ads").stat().st_mode & 0o777, 0o600)
            text = pool.read(f"saved/{kind}.ads")
            self.assertNotRegex(text, re.compile(r"^(ClaimId\w*|Capability|_condor_priv\w*) =", re.M | re.I))
            self.assertNotRegex(text, r">#\d+#\d+#(?!\.\.\.)", "a claim id with its secret")

        replayed = self.ask(*snapshot["replay"][1:])
        self.assertEqual(replayed["matches"], [])
        freed = self.ask(*snapshot["replay"][1:], GROUP_QUOTA_physics="4")
        self.assertEqual([match["job"] for match in freed["matches"]], ["1.2", "1.3"])

    def test_snapshot_beside_the_stock_negotiator(self):
        self.check_snapshot(is_parley=False)

    def test_snapshot_beside_parleyd(self):
        self.check_snapshot(is_parley=True)

    def test_snapshot_warns_of_daemons_that_are_away(self):
        pool = self.pool
        self.start(is_parley=False)
        pool.submit(1, 900, *PHYSICS)
        pool.tool("condor_userprio", "-setfactor", ADA, "250", **self.administrator)
        pool.wait("the collector has the factor", lambda: pool.factor(ADA, "-collector"), 250)
        send_signal(int(pool.read("run/negotiator.pid")), signal.SIGKILL)
        schedd = int(pool.master_log(r'condor_schedd", pid and pgroup = (\d+)')[-1])
        send_signal(schedd, signal.SIGSTOP)
        self.addCleanup(send_signal, schedd, signal.SIGCONT)

        snapshot = self.ask("snapshot", "saved", QUERY_TIMEOUT="5")
        self.assertEqual((snapshot["slots"], snapshot["jobs"]), (8, 0))
        warnings = "\n".join(snapshot["warnings"])
        self.assertIn("no jobs from schedd", warnings)
        self.assertIn("the priorities are the collector's", warnings)
        self.assertAlmostEqual(self.saved_account(ADA)["PriorityFactor"], 250, 3)

    def test_snapshot_keeps_a_line_break_from_ending_an_attribute(self):
        self.start(is_parley=False, config='STARTD_ATTRS = Motto\nMotto @=end\n"one\nTwo = 2"\n@end\n')
        snapshot = self.ask("snapshot", "saved")
        self.assertEqual(snapshot["warnings"], ["line breaks in attribute Motto became spaces"])
        self.assertEqual([slot["Motto"] for slot in self.saved("slots")], ["one Two = 2"] * 8)

    def check_why(self, is_parley):
        pool = self.pool
        self.start(is_parley)
        # While the slots' ads lag, condor_negotiator can pass a limit. So each is full before more jobs come.
        pool.submit(1, 900, "concurrency_limits = license")
        pool.submit(2, 900, *PHYSICS)
        self.wait_for_busy_slots(3)
        clusters = {
            "concurrency_limit": pool.submit(1000, 900, "concurrency_limits = license"),
            "group_quota": pool.submit(1000, 900, *PHYSICS),
            "never_fits": pool.submit(1000, 900, "request_memory = 100000"),
        }
        pool.wait("three jobs run", pool.running, {"physics": 2, "undefined": 1})
        for reason, cluster in clusters.items():
            self.assertEqual(self.ask("why", f"{cluster}.500")["reason"], reason)
        running = pool.rows("condor_q", "-constraint", "JobStatus == 2", "-af", "GlobalJobId")[0][0]
        self.assertEqual(self.ask("why", running)["reason"], "not_idle")

        for change, matches in (("GROUP_QUOTA_physics=5", 3), ("LICENSE_LIMIT=3", 2)):
            trial = self.ask("whatif", "--set", change)["matches"]
            self.assertEqual((trial["before"], trial["after"]), (0, matches), change)

    def test_simulate_asks_for_the_history(self):
        pool = self.pool
        self.start(is_parley=False)
        cluster = pool.submit(3, 2, *PHYSICS)
        pool.wait("the jobs have completed", lambda: pool.completed(cluster), 3)
        answer = self.ask("simulate", "--set", "GROUP_QUOTA_physics=3")
        sides = [answer["recorded"], *answer["runs"]]
        self.assertEqual([side["finished"] for side in sides], [3, 3, 3])
        self.assertEqual([run["groups"][0]["peak_use"] for run in answer["runs"]], [2, 3])
        (pool.folder / "slots.ads").write_text(pool.tool("condor_status", "-long"))
        files = ("--slots", "slots.ads", "--history", "spool/history")
        self.assertEqual(self.ask("simulate", *files, "--set", "GROUP_QUOTA_physics=3"), answer)

    def test_why_and_whatif_beside_the_stock_negotiator(self):
        self.check_why(is_parley=False)

    def test_why_and_whatif_beside_parleyd(self):
        self.check_why(is_parley=True)


if __name__ == "__main__":
    unittest.main()

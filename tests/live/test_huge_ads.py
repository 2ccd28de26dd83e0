"""An ad that is past a limit costs only itself."""

import json
import unittest

import stand_ins
from live_case import LiveCase
from live_pool import OPEN, STATIC_SLOTS, secure
from stand_ins import StandInSchedd, advertise_slot

LARGE = '"' + "x" * 5_000_000 + '"'
# Past the limit of one string on the wire, too.
HUGE = '"' + "x" * 20_000_000 + '"'
DEEP = "(" * 600 + "1" + ")" * 600
CLAIM = ('State = "Claimed"', 'RemoteUser = "ada@example.org"')


class HugeAds(LiveCase):
    def ask(self, *words):
        """Returns the answer and the warnings."""
        result = self.pool.attempt(self.parley, *words, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout), result.stderr

    def check_questions(self, config):
        pool = self.pool
        pool.start(config + STATIC_SLOTS)
        for value in (LARGE, HUGE, "1"):
            pool.submit(1, 900, f"+Note = {value}")
        pool.wait_for_slots(8)
        self.wait_for_submitters(1)

        for job in ("1.0", "2.0", "3.0"):
            answer, warnings = self.ask("why", job)
            self.assertEqual(answer["reason"], "matched")
        for job in ("1.0", "2.0"):
            self.assertEqual(warnings.count(f"#{job}: "), 1, warnings)
        self.assertEqual(self.ask("whatif", "--set", "A_LIMIT=1")[0]["matches"]["after"], 3)
        snapshot, _ = self.ask("snapshot", "saved")
        replayed, _ = self.ask(*snapshot["replay"][1:])
        self.assertEqual(len(replayed["matches"]), 3)
        self.assertIn("job 1.0: Note cannot be read", "\n".join(replayed["warnings"]))

    def test_questions_are_answered_beside_huge_jobs(self):
        self.check_questions(OPEN)

    def test_questions_are_answered_beside_huge_jobs_when_encrypted(self):
        self.check_questions(secure("FS", "*"))

    def test_unreadable_slots_are_charged_and_not_matched(self):
        pool = self.pool
        pool.start(stand_ins.CONFIG)
        for name, value in (("deep", DEEP), ("large", LARGE), ("huge", HUGE)):
            advertise_slot(pool, f"claimed@{name}", f"Start = {value}", *CLAIM)
            advertise_slot(pool, f"free@{name}", f"Start = {value}")
        advertise_slot(pool, "free@whole")
        ranks = (DEEP, *(f"1 +{' ' * len(value)}1" for value in (LARGE, HUGE)))
        jobs = [f"Rank = {rank}" for rank in ranks] + [""] * 4
        schedd = StandInSchedd(pool, "bo", jobs)
        StandInSchedd(pool, "cy", [""], submitter_lines=[f"Note = {HUGE}"])
        pool.start_daemon()

        pool.wait("the readable jobs are matched", lambda: len(schedd.matches), 4)
        matches = [(match["job"], match["slot"]) for match in schedd.matches]
        self.assertEqual(matches, [(f"{cluster}.0", "free@whole") for cluster in range(4, 8)])
        pool.wait("ada is charged", lambda: pool.account("ada@example.org", "WeightedResourcesUsed"), 3)
        for name in ("claimed@deep", "claimed@large", "free@huge", "job 1.0", "job 2.0", "job 3.0"):
            self.assertRegex(self.log(), f"warning: .*{name} .*cannot be read")
        self.assertIn("the Submitter ad of cy@example.org is left out", self.log())

    def test_snapshot_keeps_unreadable_slots_charged_and_unmatched(self):
        pool = self.pool
        pool.start(OPEN + "DAEMON_LIST = MASTER, COLLECTOR, SCHEDD\n")
        advertise_slot(pool, "a@node", f"Note = {DEEP}", *CLAIM)
        advertise_slot(pool, "b@node", f"Note = {DEEP}")
        advertise_slot(pool, "c@node")
        pool.submit(2, 900)
        pool.tool("condor_qedit", "1", "Requirements", "true")
        self.wait_for_submitters(1)

        snapshot, warnings = self.ask("snapshot", "saved")
        self.assertIn("a@node is charged, but not matched", warnings)
        replayed, _ = self.ask(*snapshot["replay"][1:])
        self.assertEqual([match["slot"] for match in replayed["matches"]], ["c@node"])
        self.assertEqual(replayed["groups"][0]["in_use"], 2)


if __name__ == "__main__":
    unittest.main()

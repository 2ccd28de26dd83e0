"""The record of the past and the log of matches, in a live pool."""

import json
import re
import time
import unittest

from live_case import LiveCase
from live_pool import OPEN

STAMP = r"\d\d/\d\d/\d\d \d\d:\d\d:\d\d {7}"
ADDRESS = r"<127\.0\.0\.1:\d+[^ #]*>"
MATCHED = re.compile(rf"{STAMP}Matched (\d+\.\d+) (\S+) {ADDRESS} preempting none {ADDRESS} (\S+)")
REJECTED = re.compile(rf"{STAMP}Rejected (\d+\.\d+) \S+ {ADDRESS}: (.+)")


class History(LiveCase):
    def ask(self, *words):
        return json.loads(self.pool.tool(self.parley, *words, "--json"))

    def test_matches_and_reasons_are_recorded_and_logged(self):
        pool = self.pool
        pool.start(OPEN)
        huge = pool.submit(600, 0, "request_cpus = 999")
        hidden = pool.submit(1, 0, "request_cpus = 999")
        small = pool.submit(2, 600)
        pool.start_daemon()
        pool.wait_for_ad()
        pool.wait("a match is logged", lambda: "Matched" in pool.read("log/MatchLog"))
        pool.stop_daemon()

        lines = pool.read("log/MatchLog").splitlines()
        logged = [found.groups() for found in map(MATCHED.fullmatch, lines) if found]
        rejected = [found.groups() for found in map(REJECTED.fullmatch, lines) if found]
        self.assertEqual(len(logged) + len(rejected), len(lines), lines)
        self.assertIn((f"{huge}.0", "no match found"), rejected)
        matches = self.ask("history")["matches"]
        self.assertEqual([(match["job"], match["submitter"], match["slot"]) for match in matches], logged)
        self.assertEqual(self.ask("history", "--job", f"{small}.0")["matches"], matches[:1])

        now = str(int(time.time()))
        first, middle, other = (self.ask("why", job, "--at", now) for job in (huge, f"{huge}.500", hidden))
        self.assertEqual((first["reason"], first["inferred"]), ("never_fits", False))
        self.assertEqual((middle["reason"], middle["inferred"]), ("never_fits", True))
        self.assertEqual(other["reason"], "unknown")
        self.assertRegex(other["notes"][0], rf"like {huge}\.0, .* never_fits")


if __name__ == "__main__":
    unittest.main()

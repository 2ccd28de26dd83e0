"""NEGOTIATOR_MATCH_LOG, written over files: its lines, its rotation and its failures."""

import os
import signal
import unittest

from fault_case import FaultTest

HELD = 'Name = "{}"\nState = "Claimed"\nRemoteUser = "bo@d"\nStartdIpAddr = "<127.0.0.1:9>"\nCpus = 1\n'
PREFERS_NEW_JOBS = "Requirements = true\nRank = 1\nCurrentRank = 0\n\n"
JOB = 'ClusterId = 1\nProcId = {}\nJobStatus = 1\nUser = "ada@d"\nRequestCpus = 1\nRequirements = {}\n\n'


class MatchLog(FaultTest):
    def setUp(self):
        super().setUp()
        self.match_log = self.folder / "MatchLog"

    def run_cycles(self, count, **knobs):
        self.configure(**{"NEGOTIATOR_MATCH_LOG": self.match_log} | knobs)
        self.log.unlink(missing_ok=True)
        self.start()
        self.until_cycle(1)
        for number in range(2, count + 1):
            self.daemon.send_signal(signal.SIGHUP)
            self.until_cycle(number)
        self.stop()

    def test_lines(self):
        grouped = HELD.format("t\x1b") + 'AccountingGroup = "g.bo@d"\n'
        self.slots.write_text(HELD.format("s") + PREFERS_NEW_JOBS + grouped + PREFERS_NEW_JOBS)
        wishes = ('Name == "s"', 'Name != "s"', "false")
        self.jobs.write_text("".join(JOB.format(*each) for each in enumerate(wishes)))
        self.run_cycles(1, LOGS_USE_TIMESTAMP="true", GROUP_NAMES="", NEGOTIATOR_CONSIDER_PREEMPTION="true")
        head = f"{self.published()['now']}      "
        self.assertEqual(
            self.match_log.read_text().splitlines(),
            [
                f"{head} Matched 1.0 ada@d <0.0.0.0:0> preempting bo@d <127.0.0.1:9> s",
                f"{head} Matched 1.1 ada@d <0.0.0.0:0> preempting bo@d (AccountingGroup=g.bo@d) "
                r"<127.0.0.1:9> t\x1b",
                f"{head} Rejected 1.2 ada@d <0.0.0.0:0>: no match found",
            ],
        )

    def test_proposals_stay_out_of_the_default_log(self):
        self.run_cycles(1, NEGOTIATOR_MATCH_LOG=None, LOG=self.folder)
        self.assertFalse(self.match_log.exists())

    def test_rotation(self):
        self.run_cycles(3, MAX_NEGOTIATOR_MATCH_LOG=1, DEBUG_TIME_FORMAT='"at %Y"')
        for name in ("MatchLog", "MatchLog.old"):
            text = (self.folder / name).read_text()
            self.assertEqual(text.count("Matched"), len(self.published()["matches"]))
            self.assertRegex(text, r"^at \d{4} {7}Matched")

        kept = ["MatchLog.20200102T000000", "MatchLog.notes"]
        for name in ("MatchLog.20200101T000000", *kept):
            (self.folder / name).touch()
        self.run_cycles(1, MAX_NEGOTIATOR_MATCH_LOG=1, MAX_NUM_NEGOTIATOR_MATCH_LOG=2)
        older, newer, *others = sorted(path.name for path in self.folder.glob("MatchLog.*"))
        self.assertEqual([older, *others], [*kept, "MatchLog.old"])
        self.assertRegex(newer, r"\.\d{8}T\d{6}$")

    def test_a_log_that_cannot_be_written_costs_no_cycle(self):
        os.mkfifo(self.match_log)
        for path in (self.match_log, self.folder / "absent/MatchLog"):
            self.run_cycles(1, NEGOTIATOR_MATCH_LOG=path)
            self.assertIn(f"NEGOTIATOR_MATCH_LOG misses this cycle: cannot write {path}", self.log_text())
        self.assertEqual(len(self.parley("history")["matches"]), 2 * len(self.published()["matches"]))


if __name__ == "__main__":
    unittest.main()

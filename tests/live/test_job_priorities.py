"""USE_GLOBAL_JOB_PRIOS with real schedds."""

import unittest

from live_case import LiveCase
from live_pool import OPEN, STATIC_SLOTS


class GlobalJobPrios(LiveCase):
    def test_the_highest_priorities_of_two_schedds_run(self):
        self.pool.start(OPEN + STATIC_SLOTS + "USE_GLOBAL_JOB_PRIOS = true\n")
        other = self.start_schedd("other")
        for settings, count, priority in (({}, 2, 9), (other, 3, 5), ({}, 2, 3), (other, 8, -1), ({}, 8, -4)):
            self.pool.submit(count, 900, f"priority = {priority}", **settings)
        self.pool.wait_for_slots(8)
        self.pool.wait(
            "the schedds have told their priorities",
            lambda: sorted(self.pool.rows("condor_status", "-submitters", "-af", "JobPrioArray")),
            [["5,-1"], ["9,3,-4"]],
        )
        self.pool.start_daemon()
        self.wait_for_busy_slots(8)
        running = ("condor_q", "-global", "-constraint", "JobStatus == 2", "-af", "JobPrio")
        self.pool.wait("the schedds show the jobs", lambda: len(self.pool.rows(*running)), 8)
        self.assertEqual(sorted(int(row[0]) for row in self.pool.rows(*running)), [-1, 3, 3, 5, 5, 5, 9, 9])


if __name__ == "__main__":
    unittest.main()

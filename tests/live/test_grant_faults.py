"""Whatever goes wrong with a grant, it passes no quota and strands no cores."""

import signal
import unittest

from grant_case import BIOLOGY, PHYSICS, QUOTAS, GrantCase
from live_pool import send_signal
from relay import Relay


class GrantFaults(GrantCase):
    def test_stale_slot_ad_and_a_crash_of_parleyd(self):
        pool, relay = self.pool, Relay()
        self.start(QUOTAS + relay.config)
        relay.lead_to(pool)
        early = pool.submit(6, 900, *BIOLOGY)
        self.start_daemon(submitters=1)
        pool.wait_for_slots(8)
        self.wait_for_cycles(2)

        # The collector goes on showing a machine with 10 free cores, which has 16.
        relay.is_open.clear()
        pool.tool("condor_rm", early)
        pool.wait("the claims have ended", lambda: pool.read("log/StartLog").count("no longer needed"), 6)
        pool.submit(40, 900, *PHYSICS)
        pool.wait("physics has its quota", lambda: self.cores().get("physics", 0) >= 10)
        hosts = pool.rows("condor_q", "-run", "-af", "RemoteHost")
        self.assertEqual({host.partition("_")[0] for [host] in hosts}, {"slot1"})

        send_signal(int(pool.read("run/parleyd.pid")), signal.SIGKILL)
        pool.daemon.wait()
        pool.start_daemon()
        self.wait_for_cycles(6)
        relay.is_open.set()
        pool.submit(40, 900, *BIOLOGY)
        pool.wait("the pool is full", self.cores, {"physics": 10, "biology": 22})
        self.assert_most_cores(physics=10, biology=22)

    def test_startd_that_rounds_requests_up(self):
        pool = self.pool
        self.start(QUOTAS + "STARTD.MODIFY_REQUEST_EXPR_REQUESTCPUS = quantize(RequestCpus, {4})\n")
        pool.submit(20, 900, *PHYSICS)
        pool.submit(20, 900, *BIOLOGY, "request_cpus = 3")
        self.start_daemon()
        pool.wait("both have what their quotas allow", self.cores, {"physics": 8, "biology": 20})
        pool.wait("the log names the cause", lambda: "may round a request" in self.log())
        pool.configure("GROUP_NAMES = physics, biology, rest\nGROUP_QUOTA_rest = 4\n")
        pool.configure("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = true\n")
        pool.tool("condor_reconfig", "-negotiator")
        pool.submit(5, 900, "accounting_group = rest", "accounting_group_user = cy")
        pool.wait("others get the rest", self.cores, {"physics": 8, "biology": 20, "rest": 4})
        self.assert_most_cores(physics=8, biology=20, rest=4)

    def test_startd_that_rounds_only_the_last_job_of_a_grant(self):
        pool = self.pool
        self.start(QUOTAS + "STARTD.MODIFY_REQUEST_EXPR_REQUESTCPUS = quantize(RequestCpus, {4})\n")
        pool.submit(5, 900, *PHYSICS, "request_cpus = 4")
        pool.submit(5, 900, *PHYSICS)
        self.start_daemon(submitters=1)
        pool.wait("the log names the cause", lambda: "may round a request" in self.log())
        self.assert_most_cores(physics=8)

    def test_job_that_is_idle_again_is_not_taken_for_rounding(self):
        pool = self.pool
        self.start(QUOTAS + "PARLEY_CLAIM_LIFE = 0\nUPDATE_INTERVAL = 300\n")
        cluster = pool.submit(1, 0, *PHYSICS, "on_exit_remove = NumJobStarts >= 4")
        self.start_daemon(submitters=1)
        pool.wait("the job has run four times", lambda: pool.completed(cluster), 1)
        self.assertNotIn("may round a request", self.log())

    def test_schedd_that_dies_in_mid_grant(self):
        pool = self.pool
        self.start(QUOTAS + "NEGOTIATOR_TIMEOUT = 10\n")
        doomed = self.start_schedd("doomed")
        pool.submit(40, 900, *PHYSICS, **doomed)
        pool.wait_for_slots(2)
        # With the startd stopped, the schedd has the match but cannot finish its first claim.
        [startd] = map(int, pool.master_log(r'condor_startd", pid and pgroup = (\d+)'))
        send_signal(startd, signal.SIGSTOP)
        try:
            self.start_daemon(submitters=1)
            pool.wait("the schedd has a match", lambda: "1 jobs matched" in pool.read("log/SchedLog.doomed"))
            send_signal(int(pool.read("run/doomed.pid")), signal.SIGKILL)
        finally:
            send_signal(startd, signal.SIGCONT)
        pool.submit(40, 900, *PHYSICS)
        pool.submit(40, 900, *BIOLOGY)
        pool.wait("the other schedd fills the pool", self.cores, {"physics": 10, "biology": 22})
        self.assert_most_cores(physics=10, biology=22)

    def test_startd_that_gives_no_leftovers(self):
        self.start(QUOTAS + "GROUP_QUOTA_physics = 3\nSTARTD.CLAIM_PARTITIONABLE_LEFTOVERS = false\n")
        self.check_physics_stays_at(3)


if __name__ == "__main__":
    unittest.main()

"""A peer that is down or hung costs only what depends on it."""

import signal
import socket
import time
import unittest

import stand_ins
from live_case import LiveCase
from live_pool import OPEN, STATIC_SLOTS, send_signal
from stand_ins import StandInSchedd, advertise_slot


class Outages(LiveCase):
    def test_stopped_schedd_costs_only_its_own_jobs(self):
        pool = self.pool
        pool.start(OPEN + STATIC_SLOTS + "NEGOTIATOR_TIMEOUT = 20\n")
        second = self.start_schedd("second")
        pool.submit(2, 900, "accounting_group_user = bo", **second)
        pool.submit(2, 900, "accounting_group_user = ada")
        pool.wait_for_slots(8)
        self.wait_for_submitters(2)
        stopped = int(pool.read("run/second.pid"))
        send_signal(stopped, signal.SIGSTOP)

        pool.start_daemon()
        time.sleep(2)
        pool.tool("condor_userprio", "-setfactor", "cy@example.org", "250")
        self.assertEqual(pool.factor("cy@example.org"), 250)
        self.assertNotIn(
            "second@localhost", self.log(), "condor_userprio was answered only after the timeout"
        )
        pool.wait("the other schedd's jobs run", lambda: pool.running("AcctGroupUser"), {"ada": 2})
        pool.wait("the log names the schedd", lambda: "second@localhost" in self.log())
        self.assertFalse(pool.account("bo@example.org", "WeightedAccumulatedUsage") > 0)

        send_signal(stopped, signal.SIGCONT)
        pool.wait("its own jobs run too", lambda: pool.account("bo@example.org", "WeightedResourcesUsed"), 2)

    def wait_for_quick_cycles(self, timeout):
        durations = [f"LastNegotiationCycleDuration{i}" for i in range(3)]

        def are_quick():
            rows = self.pool.rows("condor_status", "-negotiator", "-af", *durations)
            return bool(rows) and all(each != "undefined" and float(each) < timeout / 2 for each in rows[0])

        self.pool.wait("three cycles in a row have waited for no schedd", are_quick)

    def test_stopped_schedds_are_waited_for_once_and_served_when_they_recover(self):
        pool = self.pool
        pool.start(OPEN + STATIC_SLOTS + "NEGOTIATOR_TIMEOUT = 10\n")
        schedds = {name: self.start_schedd(name) for name in ("bo", "cy")}
        pool.start_daemon()

        def wait_for_use(name, slots):
            used = (f"{name}@example.org", "WeightedResourcesUsed")
            pool.wait(f"{name} is charged for {slots} slots", lambda: pool.account(*used), slots)

        for name, settings in schedds.items():
            pool.submit(1, 900, f"accounting_group_user = {name}", **settings)
            pool.submit(1, 900, f"accounting_group_user = {name}", "requirements = Later", **settings)
        self.wait_for_submitters(2)
        self.wait_for_busy_slots(2)
        pids = {name: int(pool.read(f"run/{name}.pid")) for name in schedds}
        for pid in pids.values():
            send_signal(pid, signal.SIGSTOP)
        for name in schedds:
            pool.wait(f"the log names {name}", lambda: f"schedd {name}@localhost ran out of" in self.log())

        timeouts = self.log().count("did not answer in time")
        pool.configure("Later = true\nSTARTD_ATTRS = Later\n")
        pool.tool("condor_reconfig", "-daemon", "startd")
        pool.tool("condor_reconfig", "-negotiator")
        pool.wait("parleyd has reloaded", lambda: "reloaded" in self.log())
        pool.submit(2, 900, "accounting_group_user = ada")
        pool.wait("the healthy schedd's jobs run", lambda: pool.running("AcctGroupUser"), {"ada": 2})
        self.wait_for_quick_cycles(10)
        self.assertEqual(self.log().count("did not answer in time"), timeouts)
        wait_for_use("bo", 1)

        send_signal(pids["bo"], signal.SIGCONT)
        wait_for_use("bo", 2)
        wait_for_use("cy", 1)
        pool.stop_daemon()

    def start_stand_ins(self, config, *slot_lines):
        self.pool.start(stand_ins.CONFIG + config)
        for i in range(8):
            advertise_slot(self.pool, f"slot{i}@node", *slot_lines)

    def test_schedd_that_hangs_during_delivery_is_passed_over(self):
        # The matches must not fit in the kernel's buffers.
        self.start_stand_ins("NEGOTIATOR_TIMEOUT = 4\n", f'Ballast = "{"x" * 3_000_000}"')
        hung = StandInSchedd(self.pool, "hung", [""] * 100)
        hung.takes_matches.clear()
        self.pool.start_daemon()
        self.pool.wait("the log names it", lambda: "schedd hung, delivering the matches" in self.log())
        self.wait_for_quick_cycles(4)
        hung.takes_matches.set()
        self.pool.wait("it gets matches again", lambda: bool(hung.matches))

    def test_slow_schedd_neither_holds_up_every_cycle_nor_starves(self):
        self.start_stand_ins("NEGOTIATOR_TIMEOUT = 4\nNEGOTIATOR_MAX_TIME_PER_SUBMITTER = 3\n")
        slow = StandInSchedd(self.pool, "slow", [f"Rank = {i}" for i in range(100)], pause=0.5)
        self.pool.start_daemon()
        self.wait_for_quick_cycles(4)
        so_far = len(slow.matches)
        self.pool.wait("it gets more matches", lambda: len(slow.matches) > so_far)

    def check_failover(self, first):
        address = "{}:{}".format(*first.getsockname())
        self.pool.start(
            OPEN + f"NEGOTIATOR.COLLECTOR_HOST = {address}, $(COLLECTOR_HOST)\n"
            "NEGOTIATOR.QUERY_TIMEOUT = 5\n"
        )
        self.pool.start_daemon()
        self.pool.run_jobs()
        self.assertIn(address, self.log())

    def test_first_collector_is_down(self):
        first = self.enterContext(socket.socket())
        first.bind(("127.0.0.1", 0))
        self.check_failover(first)

    def test_first_collector_never_answers(self):
        self.check_failover(self.enterContext(socket.create_server(("127.0.0.1", 0))))


if __name__ == "__main__":
    unittest.main()

"""A peer that is down or hung costs only what depends on it."""

import signal
import socket
import time
import unittest

from live_case import LiveCase
from live_pool import OPEN, STATIC_SLOTS, send_signal


class Outages(LiveCase):
    def start_second_schedd(self):
        """Returns the settings that make tools use it."""
        folder = self.pool.folder / "second"
        self.pool.tool("mkdir", str(folder))
        settings = {
            "SCHEDD_NAME": "second@localhost",
            "SPOOL": folder,
            "SCHEDD_LOG": self.pool.folder / "log/SecondSchedLog",
            "SCHEDD_ADDRESS_FILE": folder / "address",
            "SCHEDD_DAEMON_AD_FILE": folder / "ad",
            "USE_PROCD": "false",
            "SEC_USE_FAMILY_SESSION": "false",
        }
        variables = [f"_CONDOR_{name}={value}" for name, value in settings.items()]
        self.pool.spawn("second", "env", *variables, "condor_schedd", "-f")
        return {name: str(value) for name, value in settings.items()}

    def test_stopped_schedd_costs_only_its_own_jobs(self):
        pool = self.pool
        pool.start(OPEN + STATIC_SLOTS + "NEGOTIATOR_TIMEOUT = 20\n")
        second = self.start_second_schedd()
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

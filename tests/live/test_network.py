"""parleyd finds and reaches the pool's daemons however the network is laid out."""

import re
import unittest

from live_case import LiveCase
from live_pool import OPEN, secure
from ports import unused_port

# On loopback a direct call would reach the schedd too, so its log has to show the route.
BEHIND_CCB = """
SCHEDD.CCB_ADDRESS = $(COLLECTOR_HOST)
SCHEDD.USE_SHARED_PORT = false
SCHEDD.PRIVATE_NETWORK_NAME = inside
SCHEDD_DEBUG = D_NETWORK:2
"""


class Network(LiveCase):
    def callbacks(self):
        """The addresses at which the schedd was asked to call the negotiator back."""
        log = self.pool.read("log/SchedLog")
        return re.findall(r"request to connect to (?:Parley|NEGOTIATOR).* (<[^>]*>), request id", log)

    def test_schedd_is_reached_through_ccb_unless_it_is_in_the_same_network(self):
        pool = self.pool
        low = unused_port(1)
        pool.start(
            secure("FS", "*")
            + BEHIND_CCB
            + f"NEGOTIATOR.LOWPORT = {low}\nNEGOTIATOR.HIGHPORT = {low + 50}\n"
        )
        pool.start_daemon()
        pool.run_jobs()
        self.assertTrue(self.callbacks())
        for address in self.callbacks() + pool.advertised("MyAddress"):
            self.assertIn(int(re.search(r":(\d+)", address)[1]), range(low, low + 51))

        pool.stop_daemon()
        so_far = len(self.callbacks())
        pool.configure("NEGOTIATOR.PRIVATE_NETWORK_NAME = inside\n")
        pool.start_daemon()
        pool.submit(1, 900, "accounting_group_user = ada")
        pool.wait("ada is charged", lambda: pool.account("ada@example.org", "WeightedResourcesUsed"), 1)
        self.assertEqual(len(self.callbacks()), so_far)

    def test_schedd_calls_back_through_the_shared_port(self):
        pool = self.pool
        pool.start(
            secure("FS", "*") + BEHIND_CCB + "USE_SHARED_PORT = true\n"
            f"NEGOTIATOR = {pool.program}\nDAEMON_LIST = $(DAEMON_LIST) NEGOTIATOR\n"
        )
        pool.run_jobs()
        self.assertTrue(self.callbacks())
        for address in self.callbacks():
            self.assertRegex(address, f"^<{pool.address}[?].*sock=")

    def test_collector_is_reached_through_ccb(self):
        pool = self.pool
        pool.start(OPEN + "COLLECTOR_DEBUG = D_FULLDEBUG\nDAEMON_LIST = MASTER, COLLECTOR\n")
        port = unused_port(1)
        knobs = {
            "CCB_ADDRESS": pool.address,
            "COLLECTOR_HOST": f"127.0.0.1:{port}",
            "COLLECTOR_LOG": pool.folder / "log/HiddenLog",
            "COLLECTOR_ADDRESS_FILE": pool.folder / "run/hidden",
        }
        variables = [f"_CONDOR_{knob}={value}" for knob, value in knobs.items()]
        pool.spawn("hidden", "env", *variables, "condor_collector", "-f", "-p", str(port))
        pool.wait("it has registered with its broker", lambda: "as ccbid" in pool.read("log/HiddenLog"))
        number = re.search(r"as ccbid .*#(\d+)", pool.read("log/HiddenLog"))[1]
        pool.configure(f"NEGOTIATOR.COLLECTOR_HOST = <127.0.0.1:{port}?CCBID={pool.address}#{number}>\n")
        pool.tool_settings = {"COLLECTOR_HOST": knobs["COLLECTOR_HOST"]}
        pool.start_daemon()
        self.wait_for_cycles(1)
        self.assertIn("CCB: received request", pool.read("log/CollectorLog"))

        # The broker knows no daemon by this number, so only a direct call can work.
        unknown = f"<127.0.0.1:{port}?CCBID={pool.address}#{int(number) + 1000}>"
        pool.tool(self.parley, "snapshot", "direct", COLLECTOR_HOST=unknown)

    def test_collector_on_port_0_is_found_by_its_address_file(self):
        pool = self.pool
        pool.start(OPEN + "COLLECTOR_HOST = 127.0.0.1:0\n")
        pool.start_daemon()
        pool.run_jobs()

    def test_collector_port_applies_to_a_host_without_one(self):
        pool = self.pool
        pool.start(OPEN + f"COLLECTOR_HOST = 127.0.0.1\nCOLLECTOR_PORT = {unused_port(1)}\n")
        pool.start_daemon()
        pool.run_jobs()


if __name__ == "__main__":
    unittest.main()

"""parleyd reads the configuration as the HTCondor beside it does, and names what it ignores."""

import re
import unittest

from live_case import LiveCase
from live_pool import OPEN

BY_VERSION = """
if version >= 23.10
  NEGOTIATOR_NAME = later@localhost
else
  NEGOTIATOR_NAME = $(CONDOR_VERSION)@localhost
endif
"""


class Configuration(LiveCase):
    def test_if_version_follows_the_master(self):
        pool = self.pool
        started = f"NEGOTIATOR = {pool.program}\nDAEMON_LIST = MASTER, COLLECTOR, NEGOTIATOR\n"
        pool.start(OPEN + BY_VERSION + started + "TIMEOUT_MULTIPLIER = 2\n")
        pool.wait_for_ad()
        of_master = pool.tool("condor_config_val", "-master", "NEGOTIATOR_NAME").strip()
        self.assertEqual(of_master, "23.9.6@localhost")
        self.assertEqual(pool.advertised("Name"), [of_master])
        self.assertEqual(re.findall(r"(\w+) is ignored", self.log()), ["TIMEOUT_MULTIPLIER"])


if __name__ == "__main__":
    unittest.main()

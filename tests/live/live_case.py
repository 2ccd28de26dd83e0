"""What the live tests share."""

import os
import shutil
import unittest
from pathlib import Path

from live_pool import fresh_pool

PROGRAMS = Path(os.environ["PARLEY_BIN"])


class LiveCase(unittest.TestCase):
    """Gives each test a pool that is yet to be started. PARLEY_LIVE_LOGS names a folder for its logs."""

    def setUp(self):
        logs = os.environ.get("PARLEY_LIVE_LOGS")
        kept = Path(logs) / self.id().rpartition(".")[2] if logs else None
        self.pool = self.enterContext(fresh_pool(PROGRAMS / "parleyd", kept))
        # The pool's user may be unable to reach the build folder.
        self.parley = str(shutil.copy(PROGRAMS / "parley", self.pool.folder / "parley-command"))

    def tearDown(self):
        print(*self.pool.log_tails(), sep="\n")
        if self.pool.daemon:
            self.assertIsNone(self.pool.daemon.poll(), "parleyd exited during the test")

    def log(self):
        return self.pool.read("log/NegotiatorLog")

    def start_schedd(self, name, **knobs):
        """Returns the settings that make tools use it."""
        folder = self.pool.folder / name
        self.pool.tool("mkdir", str(folder))
        settings = {
            "SCHEDD_NAME": f"{name}@localhost",
            "SPOOL": folder,
            "SCHEDD_LOG": self.pool.folder / f"log/SchedLog.{name}",
            "SCHEDD_ADDRESS_FILE": folder / "address",
            "SCHEDD_DAEMON_AD_FILE": folder / "ad",
            "USE_PROCD": "false",
            "SEC_USE_FAMILY_SESSION": "false",
        }
        variables = [f"_CONDOR_{knob}={value}" for knob, value in (settings | knobs).items()]
        self.pool.spawn(name, "env", *variables, "condor_schedd", "-f")
        return {knob: str(value) for knob, value in settings.items()}

    def wait_for_cycles(self, count):
        ends = set()

        def enough():
            ends.update(self.pool.advertised("LastNegotiationCycleEnd0"))
            return len(ends - {"undefined"}) > count

        self.pool.wait(f"{count} more cycles have ended", enough)

    def wait_for_busy_slots(self, count):
        query = ("condor_status", "-constraint", 'Activity == "Busy"', "-af", "Name")
        self.pool.wait(f"{count} slots are busy", lambda: len(self.pool.rows(*query)), count)

    def wait_for_submitters(self, count):
        query = ("condor_status", "-submitters", "-constraint", "IdleJobs > 0", "-af", "Name")
        self.pool.wait(f"{count} submitters have idle jobs", lambda: len(self.pool.rows(*query)), count)

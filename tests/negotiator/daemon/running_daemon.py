"""Runs parleyd on a copy of the example pool."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

BIN = Path(os.environ["PARLEY_BIN"])
EXAMPLE = Path(__file__).resolve().parents[3] / "examples/small-pool"
PATIENCE_SECONDS = 20


class DaemonTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.slots = Path(shutil.copy(EXAMPLE / "slots.ads", self.folder))
        self.jobs = Path(shutil.copy(EXAMPLE / "jobs.ads", self.folder))
        self.config = self.folder / "pool.conf"
        self.matches = self.folder / "matches.json"
        self.database = self.folder / "state/parley.db"
        self.log = self.folder / "NegotiatorLog"
        self.stderr = self.folder / "stderr"
        self.configure()

    def configure(self, **knobs):
        """Cycles come only on SIGHUP unless NEGOTIATOR_INTERVAL is given. None leaves a knob out."""
        knobs = {
            "PARLEY_SLOTS_FILE": self.slots,
            "PARLEY_JOBS_FILE": self.jobs,
            "PARLEY_MATCHES_FILE": self.matches,
            "PARLEY_DATABASE_FILE": self.database,
            "NEGOTIATOR_LOG": self.log,
            "NEGOTIATOR_INTERVAL": 3600,
        } | knobs
        lines = "".join(f"{name} = {value}\n" for name, value in knobs.items() if value is not None)
        self.replace(self.config, (EXAMPLE / "pool.conf").read_text() + lines)

    def replace(self, path, text):
        (self.folder / "new").write_text(text)
        (self.folder / "new").replace(path)

    def start(self, *arguments, **popen):
        with self.stderr.open("w") as stderr:
            self.daemon = subprocess.Popen(
                [BIN / "parleyd", *arguments], env={"CONDOR_CONFIG": self.config}, stderr=stderr, **popen
            )
        self.addCleanup(self.daemon.wait)
        self.addCleanup(self.daemon.kill)

    def exit_status(self):
        return self.daemon.wait(PATIENCE_SECONDS)

    def log_text(self):
        return self.log.read_text() if self.log.exists() else ""

    def until(self, what, condition, seconds=PATIENCE_SECONDS):
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline or self.daemon.poll() is not None:
                self.fail(f"no {what}; the log is:\n{self.log_text()}{self.stderr.read_text()}")
            time.sleep(0.01)

    def until_logged(self, text, times=1):
        self.until(f"{text!r} x {times}", lambda: self.log_text().count(text) >= times)

    def until_cycle(self, number):
        self.until_logged("info: cycle: ", number)

    def published(self):
        return json.loads(self.matches.read_text())

    def parley(self, *arguments):
        command = [BIN / "parley", *arguments, "--json"]
        return json.loads(subprocess.check_output(command, env={"CONDOR_CONFIG": self.config}))

"""Runs parleyd on a copy of the example pool."""

import contextlib
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

BIN = Path(os.environ["PARLEY_BIN"])
EXAMPLE = Path(__file__).resolve().parents[3] / "examples/small-pool"
PATIENCE_SECONDS = 20
SANITIZER_OPTIONS = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}


def query(database, sql):
    with contextlib.closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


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
        self.environment = SANITIZER_OPTIONS | {"CONDOR_CONFIG": self.config}
        self.should_be_running = set()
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

    def start(self, *arguments, launcher=(), **popen):
        """The test fails if the daemon ends, unless it asks for the exit status."""
        with self.stderr.open("w") as stderr:
            self.daemon = subprocess.Popen(
                [*launcher, BIN / "parleyd", *arguments], env=self.environment, stderr=stderr, **popen
            )
        self.should_be_running.add(self.daemon)
        self.addCleanup(self.kill_at_the_end, self.daemon)

    def kill_at_the_end(self, daemon):
        daemon.kill()
        status = daemon.wait()
        if daemon in self.should_be_running:
            self.assertEqual(status, -signal.SIGKILL, f"parleyd ended by itself:\n{self.stderr.read_text()}")

    def exit_status(self):
        self.should_be_running.discard(self.daemon)
        return self.daemon.wait(PATIENCE_SECONDS)

    def kill(self):
        self.daemon.kill()
        self.assertEqual(self.exit_status(), -signal.SIGKILL, self.stderr.read_text())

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
        return json.loads(subprocess.check_output(command, env=self.environment))

"""kill -9 at random moments. PARLEY_KILLS says how many of each kind."""

import os
import random
import shutil
import signal
import subprocess
import time
import unittest
from collections import Counter

from fault_case import FORMATS, FaultTest, contents, query
from running_daemon import BIN

KILLS = int(os.environ.get("PARLEY_KILLS", 25))
START = 1_800_000_000
SUBMITTERS = 300


class Kills(FaultTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)
        self.tally = Counter()
        # Many submitters make storing a large part of the cycle.
        claim = 'Name = "s{0}"\nState = "Claimed"\nRemoteUser = "u{0}@example.org"\nCpus = 1\nMemory = 1\n\n'
        self.slots.write_text("".join(map(claim.format, range(SUBMITTERS))))

    def tearDown(self):
        print(f"{self.id()}: {dict(self.tally)}")

    def timed(self, *words):
        started = time.monotonic()
        self.command(*words)
        return time.monotonic() - started

    def kill_during(self, words, seconds):
        """Returns whether the command was still running."""
        with subprocess.Popen(
            [BIN / "parley", *words], env={"CONDOR_CONFIG": self.config}, stdout=subprocess.DEVNULL
        ) as process:
            time.sleep(self.random.uniform(0, seconds))
            process.kill()
        self.assertIn(process.returncode, (0, -signal.SIGKILL))
        return process.returncode != 0

    def test_of_a_cycle(self):
        unharmed = self.folder / "unharmed.db"
        for database in (unharmed, self.database):
            self.command(*self.cycle_words(START, database))
        now = START
        while self.tally.total() < KILLS:
            now += 1800
            before = contents(unharmed)
            seconds = self.timed(*self.cycle_words(now, unharmed))
            killed = self.kill_during(self.cycle_words(now), seconds)
            self.command("userprio")
            found = contents(self.database)
            stored = found != before
            self.assertTrue(not stored or found == contents(unharmed), "part of a cycle is stored")
            self.tally["stored" if stored else "not stored"] += killed
            if not stored:
                self.command(*self.cycle_words(now))
        self.assertEqual(contents(self.database), contents(unharmed))

    def test_of_a_conversion(self):
        words = ("userprio", "-setfloor", "ada@example.org", "1")
        while self.tally.total() < KILLS:
            old = FORMATS / f"format-{self.random.choice((1, 2))}.db"

            def start_from_old():
                shutil.rmtree(self.database.parent, ignore_errors=True)
                self.database.parent.mkdir()
                shutil.copyfile(old, self.database)

            start_from_old()
            before = contents(self.database)
            seconds = self.timed(*words)
            after = contents(self.database)
            start_from_old()
            killed = self.kill_during(words, seconds)
            self.command("userprio")
            found = contents(self.database)
            converted = found["user_version"] == after["user_version"]
            self.tally["converted" if converted else "not converted"] += killed
            self.assertTrue(found in (before, after, after | {"accounts": before["accounts"]}))
            self.command(*words)
            self.assertEqual(contents(self.database), after)

    def test_of_the_daemon(self):
        self.configure(PARLEY_HTTP_ADDRESS=None)
        for run in range(1, KILLS + 1):
            self.log.unlink(missing_ok=True)
            self.start()
            self.until_cycle(1)
            # Each signal asks for another cycle, so the daemon is seldom idle.
            for _ in range(self.random.randrange(1, 30)):
                self.daemon.send_signal(signal.SIGHUP)
                time.sleep(0.002)
            self.daemon.kill()
            self.exit_status()
            self.tally["killed"] += 1

            self.assertGreaterEqual(self.parley("groups")["cycle"], run)
            self.assertEqual(query(self.database, "PRAGMA integrity_check"), [("ok",)])
            rows = "SELECT DISTINCT (SELECT count(*) FROM cycle_groups WHERE cycle = number) FROM cycles"
            self.assertEqual(query(self.database, rows), [(6,)])
            if run == 1:
                [(first,)] = query(self.database, "SELECT min(time) FROM cycles")
            [(last,)] = query(self.database, "SELECT max(time) FROM cycles")
            charged = "SELECT DISTINCT weight_seconds FROM accounts WHERE kind = 'submitter' AND slots > 0"
            self.assertEqual(query(self.database, charged), [(last - first,)])
            history = (
                "SELECT total(amount_seconds) FROM usage JOIN series ON id = series WHERE resource = 'cpus'"
            )
            self.assertEqual(query(self.database, history), [(SUBMITTERS * (last - first),)])


if __name__ == "__main__":
    unittest.main()

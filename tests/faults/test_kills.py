"""kill -9 at random moments, and in the middle of storing a cycle. PARLEY_KILLS says how many random ones.

A random kill seldom lands inside the transaction, so the others are placed: strace sends the signal at a
chosen write to the write-ahead log. The uncommitted pages in the log then show where it landed.
"""

import itertools
import os
import random
import shutil
import signal
import subprocess
import time
import unittest

from fault_case import FORMATS, FaultTest, contents
from running_daemon import BIN, query
from write_ahead_log import log_of, uncommitted_pages

KILLS = int(os.environ.get("PARLEY_KILLS", 25))
START = 1_800_000_000
SUBMITTERS = 300
# With it a cycle has a match to record, besides reasons.
FREE_SLOT = 'Name = "f"\nState = "Unclaimed"\nRequirements = true\nCpus = 8\nMemory = 9e4\nDisk = 9e9\n'
# SQLite writes the log's header, and then a header and a page for each frame.
WRITE_AFTER_FIRST_PAGE = 4


class KillTest(FaultTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)
        # Many submitters make storing a large part of the cycle.
        claim = 'Name = "s{0}"\nState = "Claimed"\nRemoteUser = "u{0}@example.org"\nCpus = 1\nMemory = 1\n\n'
        self.slots.write_text("".join(map(claim.format, range(SUBMITTERS))) + FREE_SLOT)

    def prepare_to_trace(self):
        if subprocess.run(["strace", "-D", "-o", os.devnull, "true"], capture_output=True).returncode:
            self.skipTest("placing a kill takes the right to trace a process")
        # LeakSanitizer cannot run in a traced process.
        self.environment["LSAN_OPTIONS"] = "detect_leaks=0"

    def killer(self, write):
        """A launcher that kills its program at that write to the log, counting from 1."""
        self.assertEqual(uncommitted_pages(self.database), 0, "an earlier kill's pages would mislead")
        # With -D the program stays our child, so that we see its exit status.
        options = ["-D", "-f", "-o", os.devnull, "-P", log_of(self.database).resolve()]
        return ["strace", *options, "--trace=pwrite64", f"--inject=pwrite64:signal=KILL:when={write}"]


class Command(KillTest):
    def setUp(self):
        super().setUp()
        self.unharmed = self.folder / "unharmed.db"
        for database in (self.unharmed, self.database):
            self.command(*self.cycle_words(START, database))

    def start_cycle(self, now, launcher=()):
        command = [*launcher, BIN / "parley", *self.cycle_words(now)]
        return subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL)

    def was_killed(self, process):
        self.assertIn(process.wait(), (0, -signal.SIGKILL))
        return process.returncode != 0

    def is_stored(self, before):
        """Whether the database has the cycle that the unharmed one has. It must have all of it, or none."""
        self.command("userprio")
        found = contents(self.database)
        self.assertTrue(found in (before, contents(self.unharmed)), "part of a cycle is stored")
        return found != before

    def test_a_cycle_at_random_moments(self):
        now, kills = START, 0
        while kills < KILLS:
            now += 1800
            before = contents(self.unharmed)
            started = time.monotonic()
            self.command(*self.cycle_words(now, self.unharmed))
            seconds = time.monotonic() - started
            with self.start_cycle(now) as process:
                time.sleep(self.random.uniform(0, seconds))
                process.kill()
            kills += self.was_killed(process)
            if not self.is_stored(before):
                self.command(*self.cycle_words(now))
        self.assertEqual(contents(self.database), contents(self.unharmed))

    def test_a_cycle_all_through_its_transaction(self):
        self.prepare_to_trace()
        now, before = START + 1800, contents(self.unharmed)
        self.command(*self.cycle_words(now, self.unharmed))
        depths = set()
        # An odd step alternates between a frame's header and its page.
        for write in itertools.count(WRITE_AFTER_FIRST_PAGE, 3):
            if not self.was_killed(self.start_cycle(now, self.killer(write))):
                break
            pages = uncommitted_pages(self.database)
            self.assertGreater(pages, 0, f"the kill at write {write} landed outside the transaction")
            self.assertFalse(self.is_stored(before))
            depths.add(pages)
        self.assertGreaterEqual(len(depths), 10, "too few kills landed inside the transaction")
        self.assertTrue(self.is_stored(before))
        self.assertEqual({match["time"] for match in self.parley("history")["matches"]}, {START, now})


class Migration(KillTest):
    def test_the_oldest_format_all_through_its_conversion(self):
        self.prepare_to_trace()
        edit = [BIN / "parley", "userprio", "-setfloor", "physics.hep.ada@example.org", "0"]
        self.database.parent.mkdir()
        shutil.copyfile(FORMATS / "format-3.db", self.database)
        old, accounts = contents(self.database), self.parley("userprio")
        kills = 0
        for write in itertools.count(WRITE_AFTER_FIRST_PAGE, 3):
            killed = subprocess.run([*self.killer(write), *edit], env=self.environment, capture_output=True)
            if killed.returncode == 0:
                break
            self.assertEqual(killed.returncode, -signal.SIGKILL, killed.stderr)
            if uncommitted_pages(self.database) == 0:  # The edit is a transaction of its own.
                break
            self.assertEqual(self.parley("userprio"), accounts)
            self.assertTrue(contents(self.database) == old, "part of the conversion is stored")
            kills += 1
        self.assertGreaterEqual(kills, 10, "too few kills landed inside the conversion")
        self.assertEqual(self.parley("userprio"), accounts)
        converted = contents(self.database)
        self.assertGreater(converted.pop("user_version"), old.pop("user_version"))
        self.assertEqual({table: converted[table] for table in old}, old)


class Daemon(KillTest):
    def setUp(self):
        super().setUp()
        self.configure(PARLEY_HTTP_ADDRESS=None)
        self.run_and_kill()
        [(self.first_time,)] = query(self.database, "SELECT min(time) FROM cycles")

    def run_and_kill(self, signals=0):
        self.log.unlink(missing_ok=True)
        self.start()
        self.until_cycle(1)
        # Each signal asks for another cycle, so the daemon is seldom idle.
        for _ in range(signals):
            self.daemon.send_signal(signal.SIGHUP)
            time.sleep(0.002)
        self.kill()

    def check_whole_cycles(self, at_least):
        self.assertGreaterEqual(self.parley("groups")["cycle"], at_least)
        self.assertEqual(query(self.database, "PRAGMA integrity_check"), [("ok",)])
        rows = "SELECT DISTINCT (SELECT count(*) FROM cycle_groups WHERE cycle = number) FROM cycles"
        self.assertEqual(query(self.database, rows), [(6,)])
        [(last_time,)] = query(self.database, "SELECT max(time) FROM cycles")
        seconds = last_time - self.first_time
        charged = "SELECT DISTINCT weight_seconds FROM accounts WHERE kind = 'submitter' AND slots > 0"
        self.assertEqual(query(self.database, charged), [(seconds,)])
        history = "SELECT total(amount_seconds) FROM usage JOIN series ON id = series WHERE resource = 'cpus'"
        self.assertEqual(query(self.database, history), [(SUBMITTERS * seconds,)])

    def test_the_daemon_at_random_moments(self):
        for run in range(1, KILLS + 1):
            self.run_and_kill(signals=self.random.randrange(1, 30))
            self.check_whole_cycles(at_least=1 + run)

    def test_the_daemon_inside_its_transaction(self):
        self.prepare_to_trace()
        before = contents(self.database)
        time.sleep(1.1)  # Use is charged by the second, and the next cycle must change every account.
        for write in range(WRITE_AFTER_FIRST_PAGE, 30, 5):
            self.start(launcher=self.killer(write))
            self.assertEqual(self.exit_status(), -signal.SIGKILL, self.stderr.read_text())
            pages = uncommitted_pages(self.database)
            self.assertGreater(pages, 0, f"the kill at write {write} landed outside the transaction")
            self.command("userprio")
            self.assertTrue(contents(self.database) == before, "part of a cycle is stored")
        self.run_and_kill()
        self.check_whole_cycles(at_least=2)


if __name__ == "__main__":
    unittest.main()

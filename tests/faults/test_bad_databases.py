"""A database that is full, read-only, locked, damaged, newer or taken."""

import contextlib
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import unittest

from fault_case import FaultTest
from running_daemon import BIN, query

START = 1_800_000_000


class Refusals(FaultTest):
    def setUp(self):
        super().setUp()
        self.command(*self.cycle_words(START))

    def check_refused(self, words, programs=BIN, **how):
        before = self.database.read_bytes()
        for program, arguments in (("parley", self.cycle_words(START + 60)), ("parleyd", ["-t"])):
            message = self.command(*arguments, status=1, program=programs / program, **how).stderr
            self.assertIn(words, message)
            self.assertIn(str(self.database), message)
        self.assertEqual(self.database.read_bytes(), before)

    def test_damaged(self):
        with open(self.database, "r+b") as file:
            file.seek(2 * 4096)
            file.write(b"\xff" * 3 * 4096)
        self.check_refused("is damaged")
        self.assertIn("is damaged", self.command("backup", self.folder / "copy", status=1).stderr)
        self.assertFalse((self.folder / "copy").exists())

    def test_cut_short(self):
        os.truncate(self.database, 5000)
        self.check_refused("is damaged")

    def test_newer(self):
        query(self.database, "PRAGMA user_version = 99")
        self.check_refused("use a newer Parley")

    def test_older_than_any_release(self):
        query(self.database, "PRAGMA user_version = 2")
        self.check_refused("has format 2, which no release of Parley wrote")

    def test_read_only(self):
        self.configure(NEGOTIATOR_LOG=None)
        for program in ("parley", "parleyd"):
            shutil.copy(BIN / program, self.folder)
        self.database.with_name("parley.db-lock").touch()
        for path in self.database.parent.iterdir():
            path.chmod(0o444)
        self.folder.chmod(0o755)
        self.check_refused("read-only", self.folder, user="nobody" if os.geteuid() == 0 else None)

    def test_locked(self):
        with contextlib.closing(sqlite3.connect(self.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            message = self.command(*self.cycle_words(START + 60), status=1).stderr
        self.assertIn("locked by another program", message)
        self.assertEqual(self.parley("groups")["cycle"], 1)

    def test_a_second_daemon_by_any_name_of_the_file(self):
        self.start()
        self.until_cycle(1)
        alias = self.folder / "alias.db"
        alias.symlink_to(self.database)
        for path in (self.database, alias):
            self.configure(PARLEY_DATABASE_FILE=path)
            self.assertIn("another parleyd", self.command("-t", status=1, program=BIN / "parleyd").stderr)
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.assertEqual(self.parley("groups")["cycle"], 3)


class Outages(FaultTest):
    def next_cycle(self):
        done = self.log_text().count("info: cycle: ")
        self.matches.unlink()
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(done + 1)
        self.assertTrue(self.published()["matches"])

    def check_catches_up(self, outage, words, cycles=3):
        self.start()
        self.until_cycle(1)
        with outage():
            for _ in range(cycles):
                self.next_cycle()
            status, causes = self.fetch("/healthz")
            self.assertEqual(status, 503)
            self.assertIn(words, causes)
            self.assertEqual(self.log_text().count(words), 1)
            self.assertEqual(self.parley("groups")["cycle"], 1)
        self.next_cycle()
        self.assertEqual(self.fetch("/healthz"), (200, "ok\n"))
        self.assertIn("caught up", self.log_text())
        self.assertEqual(self.parley("groups")["cycle"], cycles + 2)

    def test_a_full_disk(self):
        disk = self.database.parent
        disk.mkdir()
        if subprocess.run(
            ["mount", "-t", "tmpfs", "-o", "size=2m", "none", disk], capture_output=True
        ).returncode:
            self.skipTest("making a small disk takes the right to mount")
        self.addCleanup(subprocess.run, ["umount", disk], check=True)

        @contextlib.contextmanager
        def full():
            room = os.statvfs(disk)
            (disk / "filler").write_bytes(b"x" * room.f_bavail * room.f_frsize)
            yield
            (disk / "filler").unlink()

        self.check_catches_up(full, "the disk is full")

    @contextlib.contextmanager
    def limit_on_files(self):
        size = self.database.with_name("parley.db-wal").stat().st_size
        former = resource.prlimit(self.daemon.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.daemon.pid, resource.RLIMIT_FSIZE, (size, former[1]))
        yield
        resource.prlimit(self.daemon.pid, resource.RLIMIT_FSIZE, former)

    def test_a_limit_on_the_size_of_files(self):
        self.check_catches_up(self.limit_on_files, "the disk is full")

    def test_a_stop_stores_the_cycles_that_are_held(self):
        self.start()
        self.until_cycle(1)
        with self.limit_on_files():
            self.next_cycle()
            self.next_cycle()
        self.stop()
        self.assertEqual(self.parley("groups")["cycle"], 3)

    def test_a_deleted_database_is_noticed_while_running_and_at_the_next_start(self):
        self.start()
        self.until_cycle(1)
        self.database.unlink()
        self.next_cycle()
        self.assertIn("deleted or replaced", self.fetch("/healthz")[1])
        self.assertFalse(self.database.exists())
        self.stop()
        self.assertIn("are lost, 1 in all", self.log_text())
        self.start()
        self.until_cycle(3)
        self.assertEqual(self.log_text().count("the accounts start afresh"), 1)

    def test_a_lock(self):
        @contextlib.contextmanager
        def locked():
            with contextlib.closing(sqlite3.connect(self.database)) as other:
                other.execute("BEGIN IMMEDIATE")
                yield

        self.check_catches_up(locked, "locked by another program", cycles=1)


if __name__ == "__main__":
    unittest.main()

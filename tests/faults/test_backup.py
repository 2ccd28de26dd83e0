"""parley backup, and parley db restore."""

import os
import shutil
import signal
import unittest

from fault_case import FaultTest, contents
from running_daemon import query


class Backup(FaultTest):
    def setUp(self):
        super().setUp()
        self.backup = self.folder / "backup.db"
        self.start()
        self.until_cycle(1)

    def test_copies_hold_whole_cycles_while_the_daemon_writes(self):
        for _ in range(15):
            self.daemon.send_signal(signal.SIGHUP)
            self.command("backup", self.backup)
            self.assertEqual(query(self.backup, "PRAGMA integrity_check"), [("ok",)])
            [(cycles, rows)] = query(
                self.backup, "SELECT max(number), (SELECT count(*) FROM cycle_groups) FROM cycles"
            )
            self.assertEqual(rows, 6 * cycles)
        self.assertGreater(cycles, 1)

    def test_a_restore_brings_back_everything_and_keeps_what_it_replaces(self):
        self.command("userprio", "-setfactor", "ada@example.org", "7")
        self.command("db", "backup", self.backup)
        saved = contents(self.database)
        self.command("userprio", "-setfactor", "ada@example.org", "8")
        self.assertIn("another parleyd", self.command("db", "restore", self.backup, status=1).stderr)
        # Killed, it leaves a log that must not be applied to the restored file.
        self.kill()

        self.command("db", "restore", self.backup)
        self.assertEqual(contents(self.database), saved)
        factor = "SELECT factor FROM accounts WHERE name = 'ada@example.org'"
        self.assertEqual(query(f"{self.database}.replaced-1", factor), [(8,)])
        self.start()
        self.until_cycle(2)
        self.assertEqual(self.parley("groups")["cycle"], 2)

    def test_a_damaged_database_can_be_restored_but_not_from_a_damaged_backup(self):
        self.command("backup", self.backup)
        self.stop()
        self.database.write_text("rubble")
        self.command("db", "restore", self.jobs, status=1)
        self.assertEqual(self.database.read_text(), "rubble")
        self.command("db", "restore", self.backup)
        self.assertEqual(self.parley("groups")["cycle"], 1)

    def test_a_backup_keeps_the_permissions_of_the_one_before(self):
        self.command("backup", self.backup)
        self.backup.chmod(0o600)
        self.command("backup", self.backup)
        self.assertEqual(self.backup.stat().st_mode & 0o777, 0o600)

    @unittest.skipUnless(os.geteuid() == 0, "only root can make files for another user")
    def test_what_root_restores_belongs_to_the_owner_of_the_folder(self):
        self.command("backup", self.backup)
        self.folder.chmod(0o755)
        home = self.folder / "home"
        home.mkdir()
        shutil.chown(home, "nobody")
        self.command("db", "restore", self.backup, "--db", home / "new/parley.db", umask=0o077)
        owners = {path.name: path.owner() for path in home.rglob("*")}
        self.assertEqual(owners, dict.fromkeys(("new", "parley.db", "parley.db-lock"), "nobody"))

    def test_only_a_backup_is_replaced(self):
        other = self.folder / "other.db"
        self.command(*self.cycle_words(1, other))
        restored = self.folder / "restored.db"
        self.command("db", "restore", other, "--db", restored)
        for target in (
            self.config,
            self.database,
            self.database.with_name("parley.db-lock"),
            other,
            restored,
        ):
            before = target.stat().st_ino
            self.command("backup", target, status=1)
            self.assertEqual(target.stat().st_ino, before)


if __name__ == "__main__":
    unittest.main()

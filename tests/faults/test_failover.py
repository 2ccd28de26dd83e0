"""Two central managers take turns, and Accountantnew.log is copied between them."""

import shutil
import signal
import time
import unittest
from pathlib import Path

from fault_case import FaultTest
from running_daemon import query


class Failover(FaultTest):
    def journal(self, manager):
        return self.folder / f"{manager}.log"

    def configure_as(self, manager, **knobs):
        self.database = self.folder / f"{manager}.db"
        self.configure(
            ACCOUNTANT_DATABASE_FILE=self.journal(manager), **{"PARLEY_MIRROR_ACCOUNTANT": "true"} | knobs
        )
        self.log.unlink(missing_ok=True)

    def take_over(self, manager, **knobs):
        self.configure_as(manager, **knobs)
        self.start()
        self.until_cycle(1)

    def one_more_cycle(self):
        """In a later second, since that is how finely the accounts tell their age."""
        time.sleep(1.05 - time.time() % 1)
        done = self.log_text().count("info: cycle: ")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(done + 1)

    def superseded(self):
        return Path(f"{self.database}-superseded.log").read_text()

    def journal_of_a_former_primary(self):
        self.take_over("east")
        self.command("userprio", "-setfactor", "ada@example.org", "7")
        self.one_more_cycle()
        self.stop()
        return self.journal("east").read_text()

    def factor(self):
        return query(self.database, "SELECT factor FROM accounts WHERE name = 'ada@example.org'")[0][0]

    def test_accounts_follow_from_one_daemon_to_the_other_and_back(self):
        times = []
        for factor, (manager, other) in enumerate((("east", "west"), ("west", "east"), ("east", "west")), 2):
            self.take_over(manager)
            if times:
                self.assertEqual(self.factor(), factor - 1)
            times += query(self.database, "SELECT min(time) FROM cycles")[0]
            self.command("userprio", "-setfactor", "ada@example.org", str(factor))
            self.one_more_cycle()
            self.kill()
            shutil.copy(self.journal(manager), self.journal(other))

        [(last,)] = query(self.database, "SELECT updated FROM ledger")
        held = query(
            self.database,
            "SELECT weight, weight_seconds FROM accounts WHERE kind = 'submitter' AND weight > 0",
        )
        self.assertTrue(held)
        self.assertEqual(held, [(weight, weight * (last - times[0])) for weight, _ in held])

    def test_an_older_file_is_overwritten_and_a_damaged_one_is_not(self):
        self.take_over("east")
        journal = self.journal("east")
        older = journal.read_text()
        self.command("userprio", "-setfactor", "ada@example.org", "5")
        self.one_more_cycle()
        self.replace(journal, older)
        self.one_more_cycle()
        self.assertEqual(self.factor(), 5)
        self.assertIn("Customer.ada@example.org", journal.read_text())
        self.assertEqual(self.superseded(), older)

        self.replace(journal, "rubble\n" + older)
        self.one_more_cycle()
        self.assertEqual(journal.read_text(), "rubble\n" + older)
        status, causes = self.fetch("/healthz")
        self.assertEqual(status, 503)
        self.assertIn(f"{journal}:1", causes)

    def test_a_newer_file_is_taken_up_only_when_whole_and_what_it_replaces_is_kept(self):
        self.take_over("west")
        self.command("userprio", "-setfactor", "ada@example.org", "5")
        self.stop()
        whole = self.journal_of_a_former_primary()
        self.journal("west").write_text(whole[: whole.index("\n", 600) + 1])
        self.take_over("west")
        self.assertEqual(self.factor(), 5)
        self.assertIn("cut short", self.fetch("/healthz")[1])
        self.stop()

        self.journal("west").write_text(self.journal_of_a_former_primary())
        self.take_over("west")
        self.assertEqual(self.factor(), 7)
        self.assertIn("Customer.ada@example.org PriorityFactor 5.", self.superseded())

    def test_a_new_database_waits_for_a_damaged_file_to_be_mended(self):
        whole = self.journal_of_a_former_primary()
        self.journal("west").write_text("rubble\n")
        self.configure_as("west")
        self.start()
        self.until_logged("since the database is new")
        self.replace(self.journal("west"), whole)
        self.one_more_cycle()
        self.assertEqual(self.factor(), 7)

    def test_a_file_of_no_bytes_means_no_accounts(self):
        self.journal("east").touch()
        self.take_over("east")
        self.assertEqual(self.fetch("/healthz"), (200, "ok\n"))
        self.assertIn("LastUpdateTime", self.journal("east").read_text())

    def test_without_the_knob_no_file_is_written(self):
        self.take_over("east", PARLEY_MIRROR_ACCOUNTANT=None)
        self.assertFalse(self.journal("east").exists())


if __name__ == "__main__":
    unittest.main()

"""Each negotiator has a default database of its own, and still finds the one that format 3 had."""

import os
import shutil
import signal
import unittest
from pathlib import Path

from fault_case import FORMATS, FaultTest

SECOND = ("--local-name", "SECOND")
BOTH = {"DAEMON_LIST": "MASTER, NEGOTIATOR, SECOND", "NEGOTIATOR": "/usr/sbin/parleyd"}
NESTED = {"SECOND.SPOOL": "$(SPOOL)/second"}


class DefaultDatabase(FaultTest):
    def configure(self, **knobs):
        (self.folder / "spool/second").mkdir(parents=True, exist_ok=True)
        super().configure(**{"PARLEY_DATABASE_FILE": None, "SPOOL": self.folder / "spool"} | knobs)

    def place(self, *name):
        printed = self.command("config", *name, "PARLEY_DATABASE_FILE").stdout.strip()
        return str(Path(printed).resolve().relative_to(self.folder.resolve()))

    def run_one_cycle(self, *name):
        done = self.log_text().count("info: cycle: ")
        self.start(*name)
        self.until_cycle(done + 1)

    def put_format_3(self, place):
        (self.folder / place).parent.mkdir()
        shutil.copyfile(FORMATS / "format-3.db", self.folder / place)

    def has_old_accounts(self, *name):
        return any(each["factor"] == 2000 for each in self.parley("userprio", *name)["submitters"])

    def test_two_that_share_a_spool_both_run(self):
        for name in ((), SECOND):
            self.run_one_cycle(*name)
        self.assertEqual((self.place(), self.place(*SECOND)), ("parley/parley.db", "parley/parley-second.db"))
        self.assertEqual([self.parley("groups", *name)["cycle"] for name in ((), SECOND)], [1, 1])

    def test_it_lies_outside_a_spool_that_holds_the_negotiators_own(self):
        self.configure(**{"NEGOTIATOR.SPOOL": "$(SPOOL)/second"})
        self.assertEqual(self.place(), "parley/parley-negotiator-second.db")
        self.configure(**NESTED)
        self.assertEqual(self.place(*SECOND), "parley/parley-second.db")
        self.assertNotIn("preen", self.command("check", *SECOND).stdout)
        self.configure()
        self.environment["_CONDOR_SPOOL"] = self.folder / "spool/second"
        self.assertEqual(self.place(*SECOND), "parley/parley-second.db")

    def test_a_chosen_place_in_the_outer_spool_is_warned_of(self):
        self.configure(**NESTED, PARLEY_DATABASE_FILE="$(SPOOL)/../mine.db")
        self.run_one_cycle(*SECOND)
        self.assertIn("where condor_preen will delete it", self.log_text())
        self.assertEqual(self.place(*SECOND), "spool/mine.db")

    def test_one_in_reach_of_preen_is_found_and_moved(self):
        self.configure(**NESTED, **BOTH)
        self.put_format_3("spool/parley/parley.db")
        self.assertTrue(self.has_old_accounts(*SECOND))
        self.assertRegex(self.command("check", *SECOND).stdout, "(?s)preen.*restart parleyd")
        self.run_one_cycle(*SECOND)
        self.assertIn("moved the database", self.log_text())
        self.assertEqual(os.listdir(self.folder / "spool/parley"), [])
        self.assertEqual(self.place(*SECOND), "parley/parley-second.db")
        self.assertTrue(self.has_old_accounts(*SECOND))
        self.assertEqual(self.parley("groups", *SECOND)["cycle"], 4)

    def test_a_second_one_without_a_name_is_told_by_its_spool(self):
        self.put_format_3("spool/parley/parley.db")
        self.run_one_cycle()
        self.assertFalse(self.has_old_accounts())
        self.environment["_CONDOR_SPOOL"] = self.folder / "spool/second"
        self.run_one_cycle()
        self.assertEqual(self.place(), "parley/parley-negotiator-second.db")
        self.assertTrue(self.has_old_accounts())

    def test_a_shared_one_stays_with_the_main_parleyd_even_if_that_has_a_name(self):
        self.configure(**BOTH, NEGOTIATOR_ARGS="-f -local-name MAIN")
        self.put_format_3("parley/parley.db")
        self.run_one_cycle(*SECOND)
        self.assertIn("is taken to be another's", self.log_text())
        self.assertTrue(self.has_old_accounts("--local-name", "MAIN"))
        self.assertFalse(self.has_old_accounts(*SECOND))

    def test_one_that_is_deleted_is_missed(self):
        self.put_format_3("parley/parley.db")
        self.run_one_cycle(*SECOND)
        (self.folder / "parley/parley.db").unlink()
        self.daemon.send_signal(signal.SIGHUP)
        self.until_logged("deleted or replaced")
        self.stop()
        self.run_one_cycle(*SECOND)
        self.assertRegex(self.log_text(), "the accounts start afresh.*parley.db is missing")

    def test_one_that_cannot_be_moved_is_used_where_it_is(self):
        self.configure(**NESTED)
        self.put_format_3("spool/parley/parley.db")
        (self.folder / "parley").write_text("a file in place of the folder")
        self.run_one_cycle(*SECOND)
        self.assertIn("error: the database stays in SPOOL", self.log_text())
        self.assertEqual(self.parley("groups", *SECOND)["cycle"], 4)

    def test_a_shared_one_stays_with_the_parleyd_that_has_no_name(self):
        self.configure(**BOTH)
        self.put_format_3("parley/parley.db")
        for name in (SECOND, ()):
            self.run_one_cycle(*name)
        self.assertEqual((self.has_old_accounts(), self.has_old_accounts(*SECOND)), (True, False))

    def test_the_only_parleyd_keeps_a_safe_one_even_when_another_comes(self):
        self.configure(DAEMON_LIST=BOTH["DAEMON_LIST"])
        self.put_format_3("parley/parley.db")
        self.run_one_cycle(*SECOND)
        self.stop()
        self.assertEqual((self.place(), self.place(*SECOND)), ("parley/parley.db",) * 2)
        self.configure(**BOTH)
        for name in ((), SECOND):
            self.run_one_cycle(*name)
        self.assertEqual(self.place(), "parley/parley-negotiator.db")
        self.assertEqual(self.place(*SECOND), "parley/parley.db")
        self.assertEqual((self.has_old_accounts(), self.has_old_accounts(*SECOND)), (False, True))


if __name__ == "__main__":
    unittest.main()

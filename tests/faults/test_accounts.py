"""Inputs that could lose accounting, or charge it twice."""

import json
import math
import shutil
import signal
import time
import unittest

from fault_case import FORMATS, FaultTest, contents
from running_daemon import query

START, HOUR = 1_700_000_000, 3600
CLAIM = 'Name = "odd"\nState = "Claimed"\nRemoteUser = "eve@example.org"\nRequirements = true\n'


def figures(database):
    cells = [cell for rows in contents(database).values() for row in rows for cell in row]
    return [cell for cell in cells if isinstance(cell, float)]


class AccountsTest(FaultTest):
    def account(self, name="eve@example.org"):
        return next(each for each in self.parley("userprio")["submitters"] if each["name"] == name)


class AbsurdFigures(AccountsTest):
    def test_a_slot_of_absurd_weight_counts_as_one(self):
        pool = self.slots.read_text()
        for weight in ("1e308", "1e13", 'real("INF")'):
            with self.subTest(weight):
                shutil.rmtree(self.database.parent, ignore_errors=True)
                self.slots.write_text(f"{pool}\n{CLAIM}SlotWeight = {weight}\n")
                for now in (START, START + 60):
                    self.assertRegex(self.command(*self.cycle_words(now)).stderr, "slot odd .* weighs 1")
                self.assertEqual(self.account()["weight_seconds"], 60)
                self.assertLess(max(figures(self.database)), 1e39)

    def test_absurd_sizes_of_slots_and_jobs_store_only_finite_figures_and_leave_others_their_matches(self):
        big = "".join(
            f'\nName = "big{n}"\nState = "Unclaimed"\nPartitionableSlot = true\nCpus = 1e308\n'
            "Memory = 1e308\nDisk = 1e308\nSlotWeight = Cpus\nRequirements = true\n"
            for n in range(2)
        )
        jobs = "".join(
            f'\nClusterId = 999\nProcId = {n}\nJobStatus = {1 + n % 2}\nUser = "eve@example.org"\n'
            "RequestCpus = 1e308\nRequestMemory = 1\nRequestDisk = 1\nRequirements = true\n"
            for n in range(4)
        )
        self.slots.write_text(self.slots.read_text() + big)
        self.jobs.write_text(self.jobs.read_text() + jobs)
        for weights in ("true", "false"):
            self.configure(NEGOTIATOR_USE_SLOT_WEIGHTS=weights)
            cycle = json.loads(self.command(*self.cycle_words(START), "--json").stdout)
            self.assertTrue([each for each in cycle["matches"] if each["submitter"] != "eve@example.org"])
            self.assertLess(max(figures(self.database)), 1e39)

    def test_a_database_that_holds_an_infinity_is_healed(self):
        ada, dee = "physics.hep.ada@example.org", "chemistry.dee@example.org"
        self.database.parent.mkdir()
        shutil.copyfile(FORMATS / "format-3.db", self.database)
        sound = self.account(dee)
        hours = f"FROM usage WHERE series IN (SELECT id FROM series WHERE submitter = '{ada}')"
        [(last_hour,)] = query(self.database, f"SELECT max(start) {hours}")
        proved = 12 * (last_hour - self.account(ada)["first_charged"])
        for sql in (
            "UPDATE accounts SET real_priority = 9e999, weight = 1e308, weight_seconds = 9e999 "
            f"WHERE name IN ('{ada}', 'physics.hep')",
            f"UPDATE series SET amount = 1e308 WHERE submitter = '{ada}' AND resource = '#weight'",
            f"UPDATE usage SET amount_seconds = 9e999 WHERE start = {last_hour} "
            f"AND series IN (SELECT series {hours})",
            "UPDATE cycle_groups SET in_use = 9e999, sort_key = -9e999",
        ):
            query(self.database, sql)

        def check():
            healed = self.account(ada)
            self.assertEqual((healed["priority"], healed["weight_seconds"]), (0.5 * 2000, proved))
            self.assertEqual(self.account(dee), sound)
            self.assertNotRegex(self.command("usage").stdout, "inf|nan")

        check()
        self.assertIn(ada, self.command("userprio", "-setfloor", dee, "0").stderr)
        check()
        self.assertTrue(all(map(math.isfinite, figures(self.database))))
        self.assertEqual(self.command("userprio", "-setfloor", dee, "0").stderr, "")

    def test_a_finite_but_absurd_account_is_healed_also_when_imported(self):
        for weight in (1e14, 1e30, 1e308):
            values = {"Priority": weight / 2, "PriorityFactor": 5, "ResourcesUsed": 1, "AccumulatedUsage": 60}
            values |= {"WeightedResourcesUsed": weight, "WeightedAccumulatedUsage": min(60 * weight, 1e308)}
            lines = "".join(f"103 Customer.eve@example.org {name} {x}\n" for name, x in values.items())
            journal = self.folder / "Accountantnew.log"
            journal.write_text("101 Customer.eve@example.org * *\n" + lines)
            said = self.command("db", "import", "--force", journal).stderr
            self.assertIn("eve@example.org held absurd", said)
            eve = self.account()
            self.assertEqual((eve["priority"], eve["in_use"], eve["weight_seconds"]), (2.5, 1, 60))

    def test_the_daemon_drops_a_cycle_that_is_refused_for_good_and_says_so(self):
        self.start()
        self.until_cycle(1)
        refuse = "BEFORE INSERT ON cycles WHEN new.idle_jobs > 0 BEGIN SELECT raise(ABORT, 'never'); END"
        query(self.database, f"CREATE TRIGGER refuse {refuse}")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.replace(self.jobs, "")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(3)
        self.assertIn("cycles that the database refused are dropped, 1 in all", self.log_text())
        self.assertEqual((self.parley("groups")["cycle"], self.fetch("/healthz")[0]), (2, 200))


class ChargedOnce(AccountsTest):
    def setUp(self):
        super().setUp()
        self.slots.write_text(CLAIM + "SlotWeight = 1\n")

    def charged(self):
        [row] = self.parley("usage", "--by", "submitter")["usage"]
        self.assertEqual(row["weight_seconds"], self.account()["weight_seconds"])
        return row["weight_seconds"]

    def test_an_earlier_cycle_is_run_but_not_stored(self):
        for now in (START, START + HOUR):
            self.command(*self.cycle_words(now))
        before = contents(self.database)
        done = self.command(*self.cycle_words(START))
        self.assertIn("Matches:", done.stdout)
        self.assertIn("not stored", done.stderr)
        self.assertEqual(contents(self.database), before)
        self.command(*self.cycle_words(START + HOUR))
        self.assertEqual(self.charged(), HOUR)

    def test_a_daemon_does_not_charge_again_what_a_command_charged(self):
        self.configure(NEGOTIATOR_INTERVAL=1)
        self.start()
        self.until_cycle(1)
        [(first,)] = query(self.database, "SELECT min(time) FROM cycles")
        self.command(*self.cycle_words(first + 2 * HOUR))
        self.until_logged("nothing is charged until then")
        self.until_cycle(self.log_text().count("info: cycle: ") + 2)
        self.assertEqual((self.charged(), self.parley("usage")["gaps"]), (2 * HOUR, []))
        self.stop()
        self.start()
        self.until_cycle(self.log_text().count("info: cycle: ") + 3)
        self.assertEqual(self.charged(), 2 * HOUR)

    def test_time_counts_on_from_a_clock_that_was_set_back_between_runs(self):
        self.command(*self.cycle_words(int(time.time()) + 1000 * HOUR))
        self.configure(NEGOTIATOR_INTERVAL=1)
        self.start()
        self.until("a charge", lambda: self.account()["weight_seconds"] > 0)
        self.assertLess(self.account()["weight_seconds"], HOUR)


class Leases(AccountsTest):
    def test_a_boost_ends_on_its_date(self):
        eve, friday = "eve@example.org", 4_102_444_800
        self.command("userprio", "-setfactor", eve, "500")
        said = self.command("userprio", "-setfactor", eve, "2", "-setfloor", eve, "8", "--until", "2100-01")
        self.assertIn("is now 2, until 2100-01-01 00:00:00 UTC.", said.stdout)
        self.assertEqual(
            self.account()["leases"],
            {"factor": {"until": friday, "then": 500}, "floor": {"until": friday, "then": 0}},
        )
        self.assertRegex(self.command("userprio").stdout, "eve@example.org +factor +2100-01-01 .* 500")
        for now, wanted in ((friday - 1, (2, 8, 2)), (friday, (500, 0, 0))):
            self.command(*self.cycle_words(now))
            account = self.account()
            self.assertEqual((account["factor"], account["floor"], len(account["leases"])), wanted)

    def test_replacing_cancelling_and_mistakes(self):
        eve, lease = "eve@example.org", ("--until", "2100-01")
        self.command("userprio", "-setceil", eve, "4", *lease)
        self.assertIn("already", self.command("userprio", "-setceil", eve, "5", *lease, status=1).stderr)
        self.assertIn("undone at 2100", self.command("userprio", "-setceil", eve, "6").stderr)
        self.command("userprio", "-setceil", eve, "7", "-cancelceilinglease", eve, *lease)
        self.assertEqual(self.account()["ceiling"], 7)
        self.command("userprio", "-cancelceilinglease", eve)
        self.assertEqual((self.account()["ceiling"], self.account()["leases"]), (None, {}))
        self.assertIn("no lease", self.command("userprio", "-cancelceilinglease", eve, status=1).stderr)
        past = self.command("userprio", "-setceil", eve, "1", "--until", "2020-01", status=1)
        self.assertIn("in the future", past.stderr)
        self.assertIn("--until goes with", self.command("userprio", *lease, status=2).stderr)

    def test_the_command_refuses_the_names_that_the_daemon_refuses(self):
        for name in ("a b@example.org", "a\tb@example.org", "ada", "a" * 1024 + "@example.org"):
            for lease in ((), ("--until", "2100-01")):
                self.command("userprio", "-setfactor", name, "5", *lease, status=2)
        self.assertFalse(self.database.exists())


if __name__ == "__main__":
    unittest.main()

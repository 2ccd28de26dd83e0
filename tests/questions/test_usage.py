"""parley usage."""

import csv
import sqlite3
import unittest
from contextlib import closing

from question_case import QuestionCase, job, slot

MARCH = 1772323200  # 2026-03-01 00:00 UTC
HOUR, DAY = 3600, 86400
GROUPS = "GROUP_NAMES = a, a.x\nGROUP_QUOTA_a = 8\nGROUP_QUOTA_a.x = 4\n"


def claim(holder, cores):
    return slot(
        holder,
        State='"Claimed"',
        AccountingGroup=f'"{holder}@example.org"',
        Cpus=cores,
        GPUs=1,
        MachineResources='"Cpus Memory Disk GPUs"',
    )


class Usage(QuestionCase):
    def cycle(self, now, slots, jobs=""):
        self.parley("cycle", *self.pool(slots, jobs, GROUPS), "--db", "db", "--now", str(now))

    def rows(self, *words):
        return {row["name"]: row for row in self.answer("usage", "--db", "db", *words)["usage"]}

    def test_only_what_the_slots_showed_is_charged(self):
        self.cycle(MARCH, slot("p", PartitionableSlot="true", Cpus=12), job(1, AccountingGroup='"a.x.ada"'))
        self.cycle(MARCH + 8, claim("a.x.ada", 2))
        self.cycle(MARCH + 68, "")
        self.cycle(MARCH + 200, "")
        ada = self.rows("--by", "submitter")["a.x.ada@example.org"]
        self.assertEqual(
            (ada["weight_seconds"], ada["resource_seconds"]),
            (120, {"cpus": 120, "gpus": 60, "memory": 61440}),
        )

    def test_periods_and_quotas(self):
        for now in (MARCH - 2 * HOUR, MARCH + 3 * HOUR):
            self.cycle(now, claim("a.x.ada", 2) + claim("a.bo", 4) + slot("free", Cpus=10))
        march = self.rows("--since", "2026-03")
        figures = {
            name: (row["weight_seconds"] / HOUR, row["fraction_of_quota"]) for name, row in march.items()
        }
        self.assertEqual(figures, {"<none>": (0, 6 / 16), "a": (12, 6 / 8), "a.x": (6, 2 / 4)})
        for since in ("2026-03-01", "2026-03-01t00:00z", "2026-03-01 00:00:00 UTC", str(MARCH)):
            self.assertEqual(self.rows("--since", since), march)
        self.assertEqual(self.rows("--until", "2026-03-01")["a"]["weight_seconds"], 8 * HOUR)
        self.assertEqual(self.rows("--since", "2027-01"), {})
        self.assertIn(
            "cuts through", self.parley("usage", "--db", "db", "--since", "2026-03-01T00:30").stderr
        )
        for date in ("2026-02-30", "03/01/2026", "20260301", "2026", "2026-03-01T00:00+02", ""):
            self.assertIn(
                "needs a date", self.parley("usage", "--db", "db", "--since", date, status=2).stderr
            )

    def test_every_resource_is_summed_up_the_tree(self):
        for now in (MARCH, MARCH + 10):
            self.cycle(now, claim("a.x.ada", 2) + claim("a.bo", 4) + claim("cy", 1))
        gpus = {
            name: (row["resource_seconds"]["gpus"], row["subtree_resource_seconds"]["gpus"])
            for name, row in self.rows().items()
        }
        self.assertEqual(gpus, {"<none>": (10, 30), "a": (10, 20), "a.x": (10, 10)})
        rows = csv.DictReader(self.parley("usage", "--db", "db", "--csv").stdout.splitlines())
        self.assertEqual([row["subtree_cpus_seconds"] for row in rows], ["70", "60", "20"])

    def test_a_series_by_day_or_month(self):
        for now, cores in ((MARCH - HOUR, 1), (MARCH + DAY, 2), (MARCH + DAY + HOUR, 0)):
            self.cycle(now, claim("a.bo", cores))

        def hours(*words):
            series = self.answer("usage", "--db", "db", "--by", "submitter", *words)["series"]
            return {part["period"]: part["usage"][0]["weight_seconds"] / HOUR for part in series}

        self.assertEqual(hours("--per", "day"), {"2026-02-28": 1, "2026-03-01": 24, "2026-03-02": 2})
        self.assertEqual(hours("--per", "month"), {"2026-02": 1, "2026-03": 26})
        self.assertEqual(hours("--per", "month", "--since", "2026-03-01T12:00"), {"2026-03": 14})
        self.assertEqual(hours("--per", "day", "--since", "2027-01"), {})
        text = self.parley("usage", "--db", "db", "--per", "month", "--csv").stdout
        rows = csv.DictReader(text.splitlines())
        self.assertEqual([row["period"] for row in rows if row["name"] == "a"], ["2026-02", "2026-03"])
        self.parley("usage", "--db", "db", "--per", "week", status=2)

    def test_old_history_is_rolled_up_and_keeps_its_sum(self):
        for month in range(41):
            self.cycle(MARCH + month * 30 * DAY, claim("a.bo", 3))
        self.assertEqual(self.rows()["a"]["weight_seconds"], 3 * 1200 * DAY)
        self.assertEqual(
            self.rows("--since", "2026-04", "--until", "2026-05")["a"]["weight_seconds"], 3 * 30 * DAY
        )
        with closing(sqlite3.connect(self.folder / "db")) as database:
            ((periods,),) = database.execute("SELECT count(DISTINCT start) FROM usage")
        self.assertLess(periods, 8 * 24 + 400 + 40)

    def test_a_time_in_which_no_cycle_ran_is_marked(self):
        free = slot("free", Cpus=8)
        self.cycle(MARCH, claim("a.bo", 8))
        for now in (MARCH + HOUR, MARCH + 10 * DAY, MARCH + 10 * DAY + HOUR):
            self.cycle(now, free)
        whole = self.answer("usage", "--db", "db")
        self.assertEqual(whole["gaps"], [{"first": MARCH + HOUR, "last": MARCH + 10 * DAY}])
        self.assertAlmostEqual(whole["fraction_in_gaps"], 239 / 241)
        text = self.parley("usage", "--db", "db").stdout
        self.assertIn("did not run from 2026-03-01 01:00:00 UTC to 2026-03-11 00:00:00 UTC", text)
        self.assertIn("~0%", text)
        row = next(csv.DictReader(self.parley("usage", "--db", "db", "--csv").stdout.splitlines()))
        self.assertAlmostEqual(float(row["fraction_in_gaps"]), 239 / 241)

        within = ("--since", "2026-03-03", "--until", "2026-03-05")
        self.assertIsNone(self.rows(*within)["a"]["fraction_of_quota"])
        self.assertNotRegex(self.parley("usage", "--db", "db", *within).stdout, r"\b0%")
        after = self.answer("usage", "--db", "db", "--since", "2026-03-11")
        self.assertEqual((after["gaps"], after["usage"][1]["fraction_of_quota"]), ([], 0))

    def test_a_gap_too_long_to_charge_is_marked_too(self):
        for now in (MARCH, MARCH + 90 * DAY):
            self.cycle(now, claim("a.bo", 8))
        self.assertRegex(self.parley("usage", "--db", "db").stdout, "No usage is recorded.*\nGap: ")
        self.assertEqual(self.answer("usage", "--db", "db")["fraction_in_gaps"], 1)

    def test_csv_keeps_names_as_text(self):
        for now in (MARCH, MARCH + 10):
            self.cycle(now, claim(r"=cmd(\"x\",1)", 1))
        (row,) = csv.DictReader(
            self.parley("usage", "--db", "db", "--by", "submitter", "--csv").stdout.splitlines()
        )
        self.assertEqual((row["name"], row["cpus_seconds"]), ('\'=cmd("x",1)@example.org', "10"))


if __name__ == "__main__":
    unittest.main()

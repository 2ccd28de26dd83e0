"""parley history, and parley why --at."""

import json
import shutil
import sqlite3
import unittest
from contextlib import closing

from question_case import SAMPLES, QuestionCase, ad, job, slot

MARCH = 1772323200  # 2026-03-01 00:00 UTC
DAY = 86400
EXAMPLE = SAMPLES.parents[2] / "examples/small-pool"
GROUPS = "GROUP_NAMES = a, a.x, ab\nGROUP_QUOTA_a = 8\nGROUP_QUOTA_a.x = 4\nGROUP_QUOTA_ab = 4\n"


def jobs(cluster, procs, user="ada", **more):
    return "".join(job(cluster, user, **more).replace("ProcId = 0", f"ProcId = {proc}") for proc in procs)


def busy(name, **more):
    return slot(name, State='"Claimed"', Activity='"Busy"', RemoteUser='"bo@example.org"', **more)


class PastCase(QuestionCase):
    def cycle(self, seconds, slots, queue="", config="", *more):
        words = (*self.pool(slots, queue, config), "--db", "db", "--now", str(MARCH + seconds), *more)
        return json.loads(self.parley("cycle", *words, "--json").stdout)["matches"]

    def history(self, *words):
        return self.answer("history", "--db", "db", *words)

    def matched(self, *words):
        return [match["job"] for match in self.history(*words)["matches"]]

    def why(self, name, seconds):
        return self.answer("why", name, "--at", str(MARCH + seconds), "--db", "db")

    def rows(self, table):
        with closing(sqlite3.connect(self.folder / "db")) as database:
            return database.execute(f"SELECT * FROM {table}").fetchall()


class History(PastCase):
    def test_matches_are_those_of_the_cycle(self):
        inputs = ("--config", "pool.conf", "--slots", "slots.ads", "--jobs", "jobs.ads")
        words = [word if word.startswith("--") else EXAMPLE / word for word in inputs]
        done = self.parley("cycle", *words, "--now", str(MARCH), "--db", "db", "--json")
        made = json.loads(done.stdout)["matches"]
        priorities = {each["name"]: each for each in self.answer("userprio", "--db", "db")["submitters"]}
        self.assertGreater(len(made), 3)
        self.assertEqual(
            self.history()["matches"],
            [
                match | {"time": MARCH, "priority": priorities[match["submitter"]]["priority"]}
                for match in made
            ],
        )

    def test_a_user_is_found_in_every_group(self):
        self.cycle(0, "".join(map(slot, "xyz")), job(1, "a.ada") + job(2, "ada") + job(3, "nada"))
        self.assertCountEqual(self.matched("--submitter", "Ada"), ["1.0", "2.0"])
        self.assertEqual(self.matched("--submitter", "ada@example.org"), ["2.0"])

    def test_the_nodes_of_a_parallel_job_are_one_job(self):
        mine = {"DedicatedScheduler": '"DedicatedScheduler@ap"'}
        parallel = job(1, JobUniverse=11, MinHosts=2, MaxHosts=2, GlobalJobId='"ap#1.0#1"')
        self.cycle(0, slot("x", **mine) + slot("y", **mine), parallel)
        self.assertEqual([match.get("probable_job") for match in self.history()["matches"]], [None, None])
        self.assertEqual(self.matched("--job", "1.0"), ["1.0", "1.0"])

    def test_a_wait_goes_on_when_another_resource_runs_out(self):
        def machine(cpus, memory):
            parent = slot("slot1@m", PartitionableSlot="true", Cpus=cpus, Memory=memory)
            return parent + busy("slot1_1@m", DynamicSlot="true", Cpus=2 - cpus, Memory=100 - memory)

        waiting = job(1, Requirements="Cpus >= RequestCpus && Memory >= RequestMemory")
        self.cycle(0, machine(0, 50), waiting)
        self.cycle(60, machine(1, 0), waiting)
        answer = self.why("1.0", 60)
        self.assertEqual((answer["reason"], answer["since"]), ("pool_busy", MARCH))

    def test_filters(self):
        machine = slot("slot1@Node7.example.org", PartitionableSlot="true", Cpus=2)
        others = slot("slot1@node70.example.org") + slot("slot1@glide_1@host")
        spare = slot("spare", Cpus=20, Requirements="false")
        self.cycle(0, machine + spare, jobs(1, (0, 1), AccountingGroup='"a.x.ada"'), GROUPS)
        self.cycle(60, others + spare, jobs(2, (0, 1), AccountingGroup='"ab.bo"'), GROUPS)
        self.cycle(120, machine + spare, job(3, "cy", GlobalJobId='"submit#3.0#1"'), GROUPS)
        [on_glidein] = [match["job"] for match in self.history()["matches"] if "glide" in match["slot"]]
        on_machine = ["1.0", "1.1", "3.0"]
        for words, wanted in {
            "--slot slot1@Node7.example.org": on_machine,
            "--slot NODE7.example.org": on_machine,
            "--slot node7": on_machine,
            "--slot SLOT1_12@node7": on_machine,
            "--slot slot2@node7": [],
            "--slot node": [],
            "--slot glide_1@host": [on_glidein],
            "--slot glide%@host": [],
            "--slot node7 --since 2026-03-01T00:01": ["3.0"],
            "--slot node7 --until 2026-03-01T00:02 --job 1.1": ["1.1"],
            "--group A": ["1.0", "1.1"],
            "--group a_": [],
            "--group <none>": ["1.0", "1.1", "2.0", "2.1", "3.0"],
            "--submitter cy": ["3.0"],
            "--submitter ab.bo@example.org": ["2.0", "2.1"],
            "--job 2": ["2.0", "2.1"],
            "--job SUBMIT#3.0": ["3.0"],
            "--job other#3.0": [],
            "--since 2026-03-01T00:01 --until 2026-03-01T00:02": ["2.0", "2.1"],
        }.items():
            self.assertEqual(self.matched(*words.split()), wanted, words)
        self.assertIn("partitionable slot", self.history("--slot", "slot1_12@node7")["notes"][0])
        self.assertEqual(self.history("--slot", "node7")["notes"], [])
        self.assertIn("begins at 2026-03-01 00:00:00", self.history("--since", "2026-02")["notes"][0])
        self.assertIn("no cycle is recorded", self.history("--since", "2026-04")["notes"][0])
        self.parley("history", "--db", "db", "--job", "x", status=2)

    def test_victims_and_priorities(self):
        ranks = ad(Name='"ada@example.org"', Priority=2) + ad(Name='"bo@example.org"', Priority=900)
        (self.folder / "ranks").write_text(ranks)
        held = busy("slot1@n", Rank=0, CurrentRank=0)
        self.cycle(0, held, job(1), "PREEMPTION_REQUIREMENTS = true\n", "--priorities", "ranks")
        [match] = self.history()["matches"]
        self.assertEqual(
            (match["preempts"], match["victims"], match["priority"]), ("bo@example.org", ["slot1@n"], 2)
        )
        text = self.parley("history", "--db", "db").stdout
        self.assertIn("ada@example.org, priority 2,", text)
        self.assertIn("1.0 got slot1@n, by preempting bo@example.org", text)

    def test_names_stay_text(self):
        self.cycle(0, slot("a'\x1b[2J"), job(1))
        self.assertEqual(self.history("--slot", "a'\x1b[2J")["matches"][0]["slot"], "a'\x1b[2J")
        for words in (["history"], ["why", "1.0", "--at", str(MARCH)]):
            self.assertIn(r"a'\x1b[2J", self.parley(*words, "--db", "db").stdout)

    def test_an_older_database_has_no_record(self):
        shutil.copyfile(SAMPLES.parent / "databases/format-4.db", self.folder / "db")
        self.assertEqual(self.matched(), [])
        self.assertIn("has no record", self.parley("history", "--db", "db").stdout)
        refused = self.parley("why", "1.0", "--at", "2027-01", "--db", "db", status=1)
        self.assertIn("has no record", refused.stderr)

    def test_knobs_bound_the_record(self):
        for day in range(5):
            self.cycle(day * DAY, slot(f"s{day}"), jobs(day, (0, 1)), "PARLEY_HISTORY_DAYS = 2\n")
        self.assertEqual(self.matched(), ["2.0", "3.0", "4.0"])
        for table in ("matches", "slots", "waits"):
            self.assertEqual(len(self.rows(f"history_{table}")), 3, table)
        self.cycle(5 * DAY, slot("s"), job(5), "PARLEY_HISTORY_MAX_SIZE = 1 Kb\n")
        self.assertEqual(self.matched(), ["5.0"])
        self.cycle(6 * DAY, slot("s"), jobs(6, (0, 1)), "PARLEY_HISTORY_DAYS = 0\n")
        for table in ("cycles", "batches", "matches", "slots", "waits"):
            self.assertEqual(self.rows(f"history_{table}"), [], table)


class WhyAt(PastCase):
    def test_the_life_of_a_job(self):
        self.cycle(0, busy("s"))
        self.cycle(60, busy("s"), job(1))
        self.cycle(120, busy("s"), job(1))
        self.cycle(180, slot("s"), job(1, ConcurrencyLimits='"x"'), "X_LIMIT = 0\n")
        self.cycle(240, slot("s"), job(1))
        self.cycle(300, busy("s"))
        answers = {seconds: self.why("1.0", seconds) for seconds in (59, 60, 179, 180, 250, 300)}
        self.assertEqual(
            [(answer["reason"], answer["time"] - MARCH) for answer in answers.values()],
            [
                *(("not_idle", 0), ("pool_busy", 60), ("pool_busy", 120)),
                *(("concurrency_limit", 180), ("matched", 240), ("not_idle", 300)),
            ],
        )
        self.assertEqual((answers[179]["since"], answers[179]["priority"]), (MARCH + 60, 500))
        self.assertIn("began to wait later", answers[59]["notes"][0])
        self.assertIn("got s at 2026-03-01 00:04:00", answers[300]["notes"][0])
        self.assertEqual(self.why("1", 120), answers[179])
        self.assertEqual(self.why("9.0", 120)["reason"], "unknown")

    def test_an_unchanged_reason_writes_nothing(self):
        self.cycle(0, busy("s"), jobs(1, range(5)))
        before = self.rows("history_waits")
        self.cycle(60, busy("s") + busy("t"), jobs(1, range(5)))
        self.assertEqual((len(before), self.rows("history_waits")), (1, before))

        self.cycle(120, busy("s"), jobs(1, (0, 1, 3, 4, 5)))
        since = [self.why(f"1.{proc}", 120).get("since") for proc in range(6)]
        self.assertEqual(since, [MARCH, MARCH, None, MARCH, MARCH, MARCH + 120])
        self.assertEqual(self.why("1.2", 60)["reason"], "pool_busy")

    def test_the_edges_of_the_record(self):
        for seconds in (0, DAY):
            self.cycle(seconds, busy("s"), job(1))
        early = self.parley("why", "1.0", "--at", str(MARCH - 1), "--db", "db", status=1)
        self.assertIn("does not reach that far back", early.stderr)
        self.assertEqual(self.why("1.0", 100)["notes"], [])
        self.assertRegex(self.why("1.0", DAY // 2)["notes"][0], "no cycle .* next is of 2026-03-02")
        self.assertIn("none follows", self.why("1.0", 2 * DAY)["notes"][0])
        for words in ([], ["1.0", "--slots", "slots"]):
            self.parley("why", *words, "--at", str(MARCH), "--db", "db", status=2)

    def test_two_schedds_with_one_job_id(self):
        queue = job(1, GlobalJobId='"one#1.0#1"')
        queue += job(1, "bo", GlobalJobId='"two#1.0#1"', Requirements="false")
        self.cycle(0, slot("s"), queue)
        refused = self.parley("why", "1.0", "--at", str(MARCH), "--db", "db", status=1)
        self.assertIn("one#1.0 or two#1.0", refused.stderr)
        reasons = [self.why(f"{schedd}#1.0", 0)["reason"] for schedd in ("one", "two")]
        self.assertEqual(reasons, ["matched", "never_fits"])


if __name__ == "__main__":
    unittest.main()

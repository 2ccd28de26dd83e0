"""Every view knows caps and partitions."""

import unittest

from question_case import QuestionCase, job, slot

START = 1_800_000_000
CONFIG = """
PARLEY_POLICY_VERSION = 1
GROUP_NAMES = bio, ml
GROUP_QUOTA_bio = 12
PARLEY_GROUP_MAX_bio = [ Cpus = 7 ]
PARLEY_PARTITIONS = accel
PARLEY_PARTITION_accel = TotalGPUs > 0
accel.SLOT_WEIGHT = GPUs
accel.NEGOTIATOR_JOB_CONSTRAINT = RequestGPUs > 0
accel.GROUP_QUOTA_bio = 2
accel.GROUP_QUOTA_ml = 3
"""
RESOURCES = {"MachineResources": '"Cpus Memory GPUs"'}
CLAIM = {"State": '"Claimed"', "DynamicSlot": "true", "RemoteUser": '"bio.bo@example.org"'}
# Of 8 GPUs and 32 cores, bio holds 1 and 2.
SLOTS = (
    slot("slot1@g", PartitionableSlot="true", Cpus=30, GPUs=7, TotalGPUs=8, **RESOURCES)
    + slot("slot1_1@g", Cpus=2, GPUs=1, **CLAIM, **RESOURCES)
    + slot("slot1@n", PartitionableSlot="true", Cpus=16, GPUs=0, **RESOURCES)
)
GPU = {"RequestGPUs": 1, "Requirements": "TARGET.GPUs >= RequestGPUs"}
JOBS = (
    job(99, "bio.bo", JobStatus=2, RequestCpus=2, **GPU)
    + "".join(job(cluster, "ml.ada", **GPU) for cluster in (1, 2, 3, 4))
    + job(10, "bio.bo", **GPU)
    + "".join(job(cluster, "bio.bo", RequestCpus=2) for cluster in (11, 12, 13))
)


def by_name(rows):
    return {row["name"]: row for row in rows}


class Partitions(QuestionCase):
    def setUp(self):
        super().setUp()
        self.inputs = self.pool(SLOTS, JOBS, CONFIG)

    def store(self, *hours):
        for hour in hours:
            self.parley("cycle", *self.inputs, "--db", "db", "--now", str(START + 3600 * hour))

    def test_a_cycle_and_the_stored_groups(self):
        answer = self.answer("cycle", *self.inputs)
        self.assertEqual(
            {match["job"]: match["partition"] for match in answer["matches"]},
            dict.fromkeys(["1.0", "2.0", "3.0", "10.0"], "accel")
            | dict.fromkeys(["11.0", "12.0"], "default"),
        )
        figures = {
            (partition["name"], group["name"]): (group["quota"], group["requested"], group["in_use"])
            for partition in answer["partitions"]
            for group in partition["groups"][1:]
        }
        accel = {("accel", "bio"): (2, 2, 2), ("accel", "ml"): (3, 4, 3)}
        self.assertEqual(figures, accel | {("default", "bio"): (12, 6, 4), ("default", "ml"): (0, 0, 0)})
        bio = by_name(answer["groups"])["bio"]
        self.assertEqual((bio["quota"], bio["in_use"]), (12 + 2 * 4, 7))
        self.assertEqual(bio["caps"], {"cpus": {"limit": 7, "held": 7}})

        self.store(0)
        stored = self.answer("groups", "--db", "db")
        self.assertEqual((stored["groups"], stored["partitions"]), (answer["groups"], answer["partitions"]))
        self.assertIn("Partition accel: 2 slots, weighed by GPUs", self.parley("groups", "--db", "db").stdout)

    def test_priorities_stay_in_the_pools_weight(self):
        self.store(0, 1)
        bo = by_name(self.answer("userprio", "--db", "db")["submitters"])["bio.bo@example.org"]
        self.assertEqual(bo["in_use"], 2)

    def test_why_a_job_waits(self):
        capped = self.answer("why", "13.0", *self.inputs)
        self.assertEqual((capped["reason"], capped["obstacles"][0]["subject"]), ("resource_cap", "Cpus"))
        self.assertEqual(
            [(each["name"], each["reason"]) for each in capped["partitions"]],
            [("accel", "excluded"), ("default", "resource_cap")],
        )
        cap = {"kind": "cap", "name": "bio", "resource": "Cpus", "value": 9}
        self.assertEqual(capped["remedies"][0]["changes"], [cap])

        at_quota = self.answer("why", "4.0", *self.inputs)
        self.assertEqual(at_quota["reason"], "group_quota")
        self.assertIn("in partition accel", at_quota["detail"])
        quota = {"kind": "quota", "name": "ml", "partition": "accel", "value": 4}
        self.assertEqual(at_quota["remedies"][0]["changes"], [quota])

    def test_why_knows_that_a_partitions_constraint_keeps_jobs_out(self):
        inputs = self.pool(
            SLOTS,
            job(1, "ml.ada", RequestCpus=16) + job(2, "ml.ada"),
            CONFIG + "GROUP_QUOTA_ml = 16\nGROUP_QUOTA_bio = 0",
        )
        answer = self.answer("why", "2.0", *inputs)
        self.assertIn("the one slot that suits the job has no room", answer["detail"])
        self.assertEqual([step["slots"] for step in answer["funnel"] if step["stage"] == "room"], [0])
        self.assertRegex(
            self.parley("why", "--pool", *inputs).stdout, "30 cores are idle because accel.NEGOTIATOR_JOB_C"
        )

    def test_a_quota_with_a_fraction_is_not_called_zero(self):
        claim = {"State": '"Claimed"', "RemoteUser": '"a.ada@example.org"'}
        slots = slot("s1", **claim) + slot("s2", **claim) + slot("s3")
        config = "GROUP_NAMES = a\nGROUP_QUOTA_a = 2.5\nGROUP_ACCEPT_SURPLUS = true\n"
        jobs = (
            "".join(job(i, "a.ada", JobStatus=2) for i in (8, 9))
            + job(1, "a.ada")
            + job(2, "bo", Requirements="false")
        )
        self.assertIn(
            "uses 2 of the 2 ", self.answer("why", "1.0", *self.pool(slots, jobs, config))["detail"]
        )

    def test_why_for_a_group_and_a_submitter(self):
        group = self.answer("why", "--group", "bio", *self.inputs)
        self.assertEqual([step["value"] for step in group["steps"] if step["step"] == "cap"], [7])
        quotas = {
            partition["name"]: step["value"]
            for partition in group["partitions"]
            for step in partition["steps"]
            if step["step"] == "quota"
        }
        self.assertEqual(quotas, {"accel": 2, "default": 12})

        bo = self.answer("why", "--submitter", "bo", *self.inputs)
        self.assertEqual([(cap["resource"], cap["use"]["total"]) for cap in bo["caps"]], [("cpus", 7)])
        use = {partition["name"]: partition["use"]["total"] for partition in bo["partitions"]}
        self.assertEqual(use, {"accel": 2, "default": 4})

    def test_whatif(self):
        changes = ("accel.GROUP_QUOTA_ml=4", "PARLEY_GROUP_MAX_bio=[Cpus=9]")
        answer = self.answer("whatif", "--set", *changes, *self.inputs)
        self.assertEqual((answer["matches"]["before"], answer["matches"]["after"]), (6, 8))
        ml = by_name(answer["partitions"])["accel: ml"]
        self.assertEqual((ml["before"]["in_use"], ml["after"]["in_use"]), (3, 4))
        self.assertEqual(by_name(answer["caps"])["bio: cpus"]["after"], {"limit": 9, "held": 9})
        self.assertEqual(answer["notes"], [])

    def test_usage(self):
        self.store(0, 1)

        def of_bio(*options):
            row = by_name(self.answer("usage", "--db", "db", *options)["usage"])["bio"]
            return row["weight_seconds"] / 3600, row["quota_seconds"] / 3600, row["cap_seconds"]

        self.assertEqual(of_bio(), (2, 20, {"cpus": 7 * 3600}))
        self.assertEqual(of_bio("--partition", "ACCEL"), (1, 2, {}))
        self.assertEqual(of_bio("--partition", "default"), (0, 12, {}))
        self.assertIn("accel", self.parley("usage", "--db", "db", "--partition", "acel").stderr)

    def test_history(self):
        self.store(0)
        matches = self.answer("history", "--db", "db", "--partition", "default")["matches"]
        self.assertEqual(
            [(each["job"], each["partition"]) for each in matches], [("11.0", "default"), ("12.0", "default")]
        )
        past = ("--db", "db", "--at", str(START))
        self.assertIn("in partition accel", self.answer("why", "1.0", *past)["detail"])
        self.assertEqual(self.answer("why", "13.0", *past)["reason"], "resource_cap")

    def test_metrics(self):
        self.parley("cycle", *self.inputs, "--metrics", "metrics")
        wanted = {
            'parley_group_cap{group="bio",resource="cpus",unit="cores"} 7',
            'parley_group_cap_held{group="bio",resource="cpus",unit="cores"} 7',
            'parley_idle_jobs{reason="resource_cap"} 1',
            'parley_partition_slots{partition="accel"} 2',
            'parley_partition_group_quota{partition="accel",group="ml"} 3',
            'parley_partition_group_requested{partition="accel",group="ml"} 4',
            'parley_partition_group_in_use{partition="default",group="bio"} 4',
        }
        self.assertLessEqual(wanted, set((self.folder / "metrics").read_text().splitlines()))

    def test_a_partition_that_gets_no_slots_harms_no_other(self):
        expected = self.answer("cycle", *self.inputs)["matches"]
        for expression in ("false", "NoSuchAttribute", '1 + "a"', "1 +", ""):
            with self.subTest(expression):
                odd = f"PARLEY_PARTITIONS = odd, accel\nPARLEY_PARTITION_odd = {expression}\n"
                inputs = self.pool(SLOTS, JOBS, CONFIG + odd)
                self.assertEqual(self.answer("cycle", *inputs)["matches"], expected)
                self.assertRegex(self.parley("cycle", *inputs).stderr, "warning: .*odd")


if __name__ == "__main__":
    unittest.main()

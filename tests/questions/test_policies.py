"""What why, whatif and groups make of the policies."""

import unittest

from question_case import QuestionCase, job, slot

RESERVE = (
    "PARLEY_POLICY_VERSION=1",
    "PARLEY_RESERVATION_REQUIREMENTS=RequestCpus > 1",
    "PARLEY_RESERVATION_DELAY=0",
)
MACHINE = slot("slot1@n", PartitionableSlot="true") + slot(
    "slot1_1@n", State='"Claimed"', RemoteUser='"cy@example.org"'
)
JOBS = job(1, RequestCpus=2) + job(2, "bo")


class Policies(QuestionCase):
    def test_why_knows_a_reservation(self):
        pool = self.pool(MACHINE, JOBS, "\n".join(RESERVE))
        self.assertEqual(self.answer("why", "1.0", *pool)["reason"], "awaits_reservation")
        answer = self.answer("why", "2.0", *pool)
        self.assertEqual(answer["reason"], "reserved_for_other")
        self.assertIn({"stage": "limit", "text": "reservations for other jobs", "slots": 0}, answer["funnel"])
        self.assertIn(
            "reserved", [step["step"] for step in self.answer("why", "--group", "<none>", *pool)["steps"]]
        )
        self.assertEqual(self.answer("why", *pool)["matched"], 0)

    def test_why_knows_a_dominant_share(self):
        pool = self.pool(MACHINE, "", "PARLEY_POLICY_VERSION = 1\nPARLEY_FAIR_SHARE = dominant\n")
        steps = {
            step["step"]: step["value"] for step in self.answer("why", "--group", "<none>", *pool)["steps"]
        }
        self.assertEqual(steps["share"], 0.5)
        self.assertNotIn("order", steps)

    def test_whatif_tries_a_policy(self):
        answer = self.answer("whatif", *self.pool(MACHINE, JOBS), *RESERVE)
        self.assertEqual((answer["matches"]["before"], answer["matches"]["after"]), (1, 0))
        self.assertEqual(answer["shares"][0]["after"]["reservations"], 1)

    def test_groups_shows_resources_and_reservations(self):
        self.parley("cycle", "--db", "db", *self.pool(MACHINE, JOBS, "\n".join(RESERVE)))
        self.assertEqual(
            self.answer("groups", "--db", "db")["groups"][0]["resources"]["cpus"],
            {"allocated": 1, "available": 0, "pending": 3, "reserved": 2, "preempted_seconds": 0},
        )
        text = self.parley("groups", "--db", "db").stdout
        self.assertRegex(text, r"<none> +cpus +1 +0 +3 +2\n")
        self.assertIn("slot1@n is reserved for job 1.0", text)


if __name__ == "__main__":
    unittest.main()

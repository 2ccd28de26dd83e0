"""Over files, options say which schedds take grants."""

import unittest

from question_case import QuestionCase, job, slot


class Grants(QuestionCase):
    def setUp(self):
        super().setUp()
        jobs = "".join(job(i, "a.ada", GlobalJobId=f'"submit#{i}.0#1"') for i in range(1, 7))
        machine = slot("slot1@n", Cpus=16, PartitionableSlot="true")
        self.inputs = self.pool(machine, jobs, "GROUP_NAMES = a\nGROUP_QUOTA_a = 4\n")

    def test_every_command_decides_under_them(self):
        for option in (["--grants"], ["--grants-at", "submit"]):
            inputs = [*self.inputs, *option, "--plain-pslots"]
            self.assertEqual(len(self.answer("cycle", *inputs)["matches"]), 4)
            self.assertEqual(self.answer("why", "4.0", *inputs)["reason"], "matched")
            self.assertEqual(self.answer("why", "5.0", *inputs)["reason"], "group_quota")
            [row] = self.answer("whatif", "--set", "GROUP_QUOTA_a=5", *inputs)["submitters"]
            self.assertEqual((row["before"]["matches"], row["after"]["matches"]), (4, 5))

    def test_a_schedd_that_no_job_names_is_warned_of(self):
        answer = self.answer("cycle", *self.inputs, "--grants-at", "sumbit")
        self.assertEqual(len(answer["matches"]), 1)
        self.assertIn("sumbit", answer["warnings"][0])


if __name__ == "__main__":
    unittest.main()

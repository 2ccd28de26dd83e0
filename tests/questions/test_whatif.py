"""parley whatif."""

import unittest

from question_case import SAMPLE_POOL, SAMPLES, QuestionCase, job, slot


def changes(rows, figure):
    return {
        row["name"]: (row["before"][figure], row["after"][figure])
        for row in rows
        if row["before"][figure] != row["after"][figure]
    }


class Whatif(QuestionCase):
    def test_a_setting_and_a_second_file_give_what_a_cycle_under_it_gives(self):
        setting = "GROUP_ACCEPT_SURPLUS_biology = true"
        (self.folder / "other").write_text(f"include : {SAMPLES}/pool.conf\n{setting}\n")
        answer = self.answer("whatif", "--set", setting, *SAMPLE_POOL)
        self.assertEqual(self.answer("whatif", "--with", "other", *SAMPLE_POOL), answer)
        matches = self.answer("cycle", *SAMPLE_POOL, "--config", "other")["matches"]
        self.assertTrue(matches)
        self.assertEqual(changes(answer["groups"], "matches"), {"biology": (0, len(matches))})
        self.assertEqual(
            changes(answer["submitters"], "matches"), {matches[0]["submitter"]: (0, len(matches))}
        )

    def test_a_group_may_be_new(self):
        answer = self.answer(
            "whatif", "--set", "GROUP_NAMES=$(GROUP_NAMES), art", "GROUP_QUOTA_art=2", *SAMPLE_POOL
        )
        (art,) = (row for row in answer["groups"] if row["name"] == "art")
        self.assertEqual((art["before"], art["after"]["quota"]), (None, 2))

    def test_it_stores_nothing(self):
        self.parley("cycle", *SAMPLE_POOL, "--db", "db")
        stored = (self.folder / "db").read_bytes(), self.parley("userprio", "--db", "db").stdout
        self.assertIn(
            "No group's",
            self.parley("whatif", "--set", "MAX_NEGOTIATOR_LOG=1", *SAMPLE_POOL, "--db", "db").stdout,
        )
        self.assertEqual(
            ((self.folder / "db").read_bytes(), self.parley("userprio", "--db", "db").stdout), stored
        )

    def test_it_says_what_one_cycle_cannot_show(self):
        for setting, words in {
            "PRIORITY_HALFLIFE=60": "only as time passes",
            "NEGOTIATOR_INTERVAL=7": "between cycles",
            "PARLEY_CLAIM_LIFE=7": "between cycles",
            "GROUP_PRIO_FACTOR_biology=7": "no account yet",
            "NEGOTIATOR_IGNORE_JOB_RANKS=true": "ignored",
            "CLAIM_WORKLIFE=7": "another daemon",
        }.items():
            (note,) = self.answer("whatif", "--set", setting, *SAMPLE_POOL)["notes"]
            self.assertRegex(note, f"^{setting.partition('=')[0]} .*{words}")
        text = self.parley("whatif", "--set", "PRIORITY_HALFLIFE=60", *SAMPLE_POOL).stdout
        self.assertIn("Note: PRIORITY_HALFLIFE", text)

    def test_only_real_changes_that_it_cannot_show_get_a_note(self):
        groups = "GROUP_NAMES = a\nGROUP_QUOTA_a = $(SHARE)\nSTART = true\n"
        pool = self.pool(slot("s"), job(1), groups + "SHARE = 1\nMATCH_TIMEOUT = 60\nGROUP_SORT_EXPR = 1\n")
        same = "PRIORITY_HALFLIFE=24 * 3600"
        self.assertEqual(self.answer("whatif", "SHARE=2", "LICENSE_LIMIT=1", same, *pool)["notes"], [])
        (self.folder / "other").write_text(groups + "SHARE = 2\nNEGOTIATOR_TIMEOUT = 5\n")
        waits, order = self.answer("whatif", "--with", "other", *pool)["notes"]
        self.assertRegex(waits, "^Each of MATCH_TIMEOUT and NEGOTIATOR_TIMEOUT governs")
        self.assertRegex(order, "^GROUP_SORT_EXPR changes too")

    def test_a_bad_change_is_named(self):
        misspelt = self.parley("whatif", "--set", "GROUP_ACCEPT_SUPRLUS=true", *SAMPLE_POOL)
        self.assertIn("GROUP_ACCEPT_SURPLUS", misspelt.stderr)
        self.assertIn("--set", self.parley("whatif", *SAMPLE_POOL, status=2).stderr)
        self.assertIn("NAME=VALUE", self.parley("whatif", "--set", "X", *SAMPLE_POOL, status=2).stderr)
        self.assertIn(
            "GROUP_SORT_EXPR",
            self.parley("whatif", "--set", "GROUP_SORT_EXPR=(", *SAMPLE_POOL, status=1).stderr,
        )


if __name__ == "__main__":
    unittest.main()

"""The alert rules, under promtool."""

import re
import unittest
from pathlib import Path

from monitoring import MANUAL, RULES, alerts, promtool

CASES = Path(__file__).with_name("alerts_test.yml")


class Alerts(unittest.TestCase):
    def test_promtool_accepts_the_rules(self):
        self.assertIn(f"SUCCESS: {len(alerts())} rules", promtool("check", "rules", "--lint-fatal", RULES))

    def test_they_fire_when_they_should_and_not_otherwise(self):
        self.assertIn("SUCCESS", promtool("test", "rules", CASES))

    def test_each_has_a_case_that_fires_with_the_labels_that_its_text_uses(self):
        firing = dict(re.findall(r"""- labels: '\{alertname="(\w+)"(.*)""", CASES.read_text()))
        self.assertEqual(set(firing), set(alerts()))
        for name, rule in alerts().items():
            used = set(re.findall(r"\$labels\.(\w+)", rule))
            self.assertLessEqual(used, set(re.findall(r'(\w+)="', firing[name])), name)

    def test_the_manual_lists_each_with_its_severity(self):
        self.assertEqual(
            dict(re.findall(r"^\| `(Parley\w+)` \| (\w+) \|", MANUAL.read_text(), re.M)),
            {name: re.search(r"severity: (\w+)", rule)[1] for name, rule in alerts().items()},
        )


if __name__ == "__main__":
    unittest.main()

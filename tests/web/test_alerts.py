"""The alert rules, under promtool."""

import unittest

from monitoring import RULES, alerts, promtool


class Alerts(unittest.TestCase):
    def test_promtool_accepts_the_rules(self):
        self.assertIn(f"SUCCESS: {len(alerts())} rules", promtool("check", "rules", "--lint-fatal", RULES))


if __name__ == "__main__":
    unittest.main()

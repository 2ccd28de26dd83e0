"""tests/data/README.md says truly how the answers were recorded."""

import re
import unittest
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"


class RecordedData(unittest.TestCase):
    def test_the_readme_names_the_scenarios_without_the_match_list(self):
        readme = (DATA / "README.md").read_text()
        table = readme.partition("| Scenarios with the match list off |")[2].partition("\n\n")[0]
        setting_the_knob = [
            path.parent.name
            for path in DATA.glob("scenarios/*/condor_config")
            if re.search(r"^[^#\n]*NEGOTIATOR_MATCHLIST_CACHING", path.read_text(), re.I | re.M)
        ]
        self.assertTrue(setting_the_knob)
        self.assertCountEqual(re.findall(r"`(\S+)`", table), setting_the_knob)


if __name__ == "__main__":
    unittest.main()

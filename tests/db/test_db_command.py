"""parley db import and export."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PARLEY = Path(os.environ["PARLEY_BIN"]) / "parley"
SAMPLE = Path(__file__).resolve().parents[1] / "data/samples/Accountantnew.log"


class DbCommand(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def parley(self, *words, db="parley.db", status=0):
        command, environment = [PARLEY, *words, "--db", db], {"CONDOR_CONFIG": "ONLY_ENV"}
        result = subprocess.run(command, env=environment, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr if status else result.stdout

    def test_round_trip(self):
        self.assertIn("Submitters: 7  Groups: 6", self.parley("db", "import", SAMPLE))
        self.parley("db", "export", "out.log")
        self.parley("db", "import", "out.log", db="again.db")
        self.assertEqual(self.parley("userprio", "--json", db="again.db"), self.parley("userprio", "--json"))
        self.assertEqual(self.parley("db", "export", "-"), (self.folder / "out.log").read_text())

    def test_only_force_replaces_accounts(self):
        self.parley("db", "import", SAMPLE)
        self.parley("userprio", "-setfactor", "new@example.org", "9")
        self.assertIn("--force", self.parley("db", "import", SAMPLE, status=1))
        self.assertIn("new@example.org", self.parley("db", "export", "-"))
        self.parley("db", "import", SAMPLE, "--force")
        self.assertNotIn("new@example.org", self.parley("db", "export", "-"))

    def test_failures_lose_nothing(self):
        self.parley("db", "import", SAMPLE)
        before = self.parley("db", "export", "-")
        (self.folder / "empty").touch()
        (self.folder / "damaged").write_text("105 \njunk\n106 \n")
        cases = [
            ("an empty journal", ["import", "empty", "--force"], 1, "no accounts"),
            ("a damaged one", ["import", "damaged", "--force"], 1, "damaged:2:1"),
            ("a missing one", ["import", "absent", "--force"], 1, "absent"),
            ("an export onto the database", ["export", "./parley.db"], 1, "cannot replace"),
            ("an export to nowhere", ["export", "absent/out.log"], 1, "cannot write"),
            ("no file", ["export"], 2, "expected"),
            ("an unknown action", ["erase", "x"], 2, "erase"),
        ]
        for why, words, status, message in cases:
            with self.subTest(why):
                self.assertIn(message, self.parley("db", *words, status=status))
                self.assertEqual(self.parley("db", "export", "-"), before)
        self.parley("db", "export", "damaged", db="absent.db", status=1)
        self.assertIn("junk", (self.folder / "damaged").read_text())

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_export_by_root_belongs_to_the_owner_of_the_folder(self):
        self.parley("db", "import", SAMPLE)
        os.chown(self.folder, 4242, 4242)
        self.parley("db", "export", "out.log")
        self.assertEqual((self.folder / "out.log").stat().st_uid, 4242)


if __name__ == "__main__":
    unittest.main()

"""The manual's examples that need no pool."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from manual import ROOT, examples

KINDS_AND_THEIR_TESTS = {
    "console": "here",
    "settings": "here",
    "text": "here, but for a diagram",
    "conf": "questions/test_recipes.py and live/test_partitions.py",
    "sh": "live/test_manual.py; what installs Parley, by ./dev fresh-root",
    "submit": "live/test_manual.py",
    "cmake": "install/test_prefix.py",
    "cpp": "install/test_prefix.py",
    "yaml": "web/test_metrics.py",
}


class Examples(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ("tests/data/samples", "examples"):
            shutil.copytree(ROOT / name, self.folder / name)

    def shell(self, script):
        settings = {"PATH": f"{os.environ['PARLEY_BIN']}:{os.environ['PATH']}", "CONDOR_CONFIG": "ONLY_ENV"}
        done = subprocess.run(
            ["bash", "-ec", script], cwd=self.folder, env=settings, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_each_is_of_a_kind_that_is_tested(self):
        self.assertEqual({example.kind for example in examples()}, set(KINDS_AND_THEIR_TESTS))

    def test_sessions_print_what_they_show(self):
        for example in examples("console"):
            with self.subTest(example.page):
                lines = example.text.splitlines(keepends=True)
                script = "".join(line[2:] for line in lines if line.startswith("$ "))
                shown = "".join(line for line in lines if not line.startswith("$ "))
                self.assertEqual(self.shell(script), shown)

    def test_settings_draw_no_complaint(self):
        for example in examples("settings"):
            with self.subTest(example.text):
                (self.folder / "example.conf").write_text(example.text)
                self.shell("parley check --strict --config example.conf")

    def test_the_demo_prints_what_the_readme_shows(self):
        [shown] = (example.text for example in examples("text") if example.page == "README.md")
        cycle = "cd examples/small-pool; parley cycle --config pool.conf --slots slots.ads --jobs jobs.ads"
        self.assertEqual(self.shell(cycle), shown)

    def test_the_default_order_is_the_one_shown(self):
        [shown] = (example.text for example in examples("text") if example.page == "compatibility.md")
        self.assertEqual(self.shell("parley config GROUP_SORT_EXPR"), shown)


if __name__ == "__main__":
    unittest.main()

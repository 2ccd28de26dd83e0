"""The manual's examples that need no pool."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from manual import ROOT, examples

KINDS_AND_THEIR_TESTS = {
    "console": "here",
    "settings": "here",
    "text": "here, but for a diagram",
    "log": "here",
    "conf": "questions/test_recipes.py and live/test_partitions.py",
    "sh": "live/test_manual.py; what installs Parley, by ./dev fresh-root",
    "submit": "live/test_manual.py",
    "cmake": "install/test_prefix.py",
    "cpp": "install/test_prefix.py",
    "yaml": "web/test_metrics.py",
}
STRING = re.compile(r'"((?:[^"\\\n]|\\.)*)"')
LEAST_FIXED_TEXT = 15


def messages():
    """The fixed parts of each longer string in the programs' source, which lie between its placeholders."""
    for folder in ("accounting", "config", "negotiator"):
        for path in (ROOT / folder).rglob("*.cpp"):
            for text in STRING.findall(re.sub(r'"\n *"', "", path.read_text())):
                parts = re.split(r"\{[^}]*\}", text)
                if len("".join(parts)) >= LEAST_FIXED_TEXT:
                    yield parts


def has_in_order(line, parts):
    for part in parts:
        if part not in line:
            return False
        line = line[line.index(part) + len(part) :]
    return True


class Examples(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "examples", self.folder / "examples")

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
        """The blocks of a page are one session, as they are for a reader."""
        sessions = defaultdict(list)
        for example in examples("console"):
            sessions[example.page] += example.text.splitlines(keepends=True)
        for page, lines in sessions.items():
            with self.subTest(page):
                script = "".join(line[2:] for line in lines if line.startswith("$ "))
                shown = "".join(line for line in lines if not line.startswith("$ "))
                self.assertEqual(self.shell(script), shown)

    def test_log_lines_are_messages_of_the_programs(self):
        known = list(messages())
        for example in examples("log"):
            for line in example.text.splitlines():
                with self.subTest(line):
                    self.assertTrue(any(has_in_order(line, parts) for parts in known))

    def test_settings_draw_no_complaint(self):
        for example in examples("settings"):
            with self.subTest(example.text):
                (self.folder / "example.conf").write_text(example.text)
                self.shell("parley check --strict --config example.conf")

    def test_the_default_order_is_the_one_shown(self):
        [shown] = (example.text for example in examples("text") if example.page == "compatibility.md")
        self.assertEqual(self.shell("parley config GROUP_SORT_EXPR"), shown)


if __name__ == "__main__":
    unittest.main()

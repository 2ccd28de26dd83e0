"""What all of parley's commands share: options, help, exit statuses."""

import os
import re
import subprocess
import unittest
from pathlib import Path

PARLEY = Path(os.environ["PARLEY_BIN"]) / "parley"
MANUAL = Path(__file__).resolve().parents[2] / "man/parley.1.scd"


def parley(*words, stdout=subprocess.PIPE):
    return subprocess.run(
        [PARLEY, *words], env={"CONDOR_CONFIG": "ONLY_ENV"}, stdout=stdout, stderr=subprocess.PIPE, text=True
    )


class CommandLine(unittest.TestCase):
    def test_options_and_operands(self):
        cases = [
            ("two dashes", ["--now", "7", "time()"], "7"),
            ("one dash", ["-now", "7", "time()"], "7"),
            ("a joined value", ["--now=7", "time()"], "7"),
            ("options may follow operands", ["time()", "--now", "7"], "7"),
            ("the last value wins", ["--now", "1", "--now", "7", "time()"], "7"),
            ("a negative number is no option", ["-1 + 2"], "1"),
            ("nor is a negated attribute", ["-Memory"], "undefined"),
            ("even one that abbreviates an option", ["-a"], "undefined"),
            ("commas and brackets arrive whole", ["[a={1,2}].a[1]"], "2"),
            ("-- ends the options", ["--", "-now"], "undefined"),
        ]
        for why, words, value in cases:
            with self.subTest(why):
                done = parley("eval", *words)
                self.assertEqual((done.returncode, done.stdout), (0, value + "\n"), done.stderr)

    def test_bad_usage_gives_status_2_and_says_why(self):
        cases = [
            ([], "Usage: parley"),
            (["gruops"], "did you mean 'groups'?"),
            (["frobnicate"], "unknown command 'frobnicate'\n"),
            (["\x1b[2J"], r"'\x1b[2J'"),
            (["groups", "--jsno"], "did you mean --json?"),
            (["groups", "--json=yes"], "--json takes no value"),
            (["groups", "--db"], "--db needs FILE"),
            (["groups", "extra"], "unexpected argument 'extra'"),
            (["userprio", "-setfactor", "ada"], "--setfactor needs NAME X"),
            (["userprio", "-set", "ada", "2"], "ambiguous option '-set'"),
            (["eval", "--now", "noon", "1"], "--now needs a whole number"),
        ]
        for words, message in cases:
            with self.subTest(words):
                done = parley(*words)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(message, done.stderr)

    def test_bad_input_gives_status_1(self):
        done = parley("config", "--config", "/nonexistent/pool.conf", "SPOOL")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("/nonexistent/pool.conf", done.stderr)

    def test_a_failed_write_is_an_error(self):
        for why, words in [("found at the end", ["--version"]), ("found midway", ["eval", *["1"] * 10000])]:
            with self.subTest(why), open("/dev/full", "w") as full:
                done = parley(*words, stdout=full)
                self.assertEqual(done.returncode, 1)
                self.assertEqual(done.stderr.count("cannot write to standard output"), 1)

    def test_the_manual_has_every_command_and_option(self):
        commands = re.findall(r"^  ([a-z]+)  ", parley("--help").stdout, re.MULTILINE)
        self.assertIn("eval", commands)
        common, *rest = re.split(r"^## parley (\w+)", MANUAL.read_text(), flags=re.MULTILINE)
        sections = dict(zip(rest[::2], rest[1::2]))
        for command in commands:
            options = re.findall(r"^  --([\w-]+)", parley(command, "--help").stdout, re.MULTILINE)
            self.assertIn("help", options)
            for option in options:
                with self.subTest(command=command, option=option):
                    self.assertTrue(f"-{option}*" in common + sections[command])


if __name__ == "__main__":
    unittest.main()

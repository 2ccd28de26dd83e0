"""The bash completion offers what the programs accept."""

import os
import re
import subprocess
import unittest
from pathlib import Path

BIN = Path(os.environ["PARLEY_BIN"])
SCRIPT = Path(__file__).resolve().parents[2] / "packaging/completion.bash"
PRESS_TAB = """
source "$0"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
[[ $(complete -p "$1") =~ -o\\ default\\ -F\\ ([a-z_]+) ]] || exit 1
"${BASH_REMATCH[1]}" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[@]}"
"""


def output_of(*command):
    environment = {"PATH": f"{BIN}:{os.defpath}"}
    done = subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode:
        raise AssertionError(f"{command} gave status {done.returncode}: {done.stdout}")
    return done.stdout


def offers(line):
    return output_of("bash", "-c", PRESS_TAB, SCRIPT, *line.split(" ")).split()


def first_words(text, heading):
    rows = text.split(heading)[1].split("\n\n")[0].splitlines()[1:]
    return [re.sub(r"^ *-., ", "", row).split()[0] for row in rows]


class Completion(unittest.TestCase):
    def test_every_command_and_option(self):
        commands = first_words(output_of("parley", "--help"), "Commands")
        self.assertEqual(offers("parley "), [*commands, "--help", "--version"])
        for program in ["parleyd", *(f"parley {command}" for command in commands)]:
            options = first_words(output_of(*program.split(), "--help"), "Options")
            self.assertEqual(offers(f"{program} -"), options, program)

    def test_what_is_begun_narrows_the_offer(self):
        self.assertEqual(offers("parley wh"), ["whatif", "why"])
        self.assertEqual(offers("parley cycle --json --sl"), ["--slots"])
        self.assertEqual(offers("parleyd --fore"), ["--foreground"])

    def test_actions(self):
        self.assertEqual(offers("parley db ex"), ["export"])
        self.assertEqual(offers("parley db --force im"), ["import"])
        self.assertEqual(offers("parley db --db parley.db im"), ["import"])

    def test_bash_is_left_to_offer_files(self):
        for line in ["db import ", "db --db ", "db -config ", "ads ", "cycle --slots ", "nonsense -"]:
            self.assertEqual(offers(f"parley {line}"), [], line)


if __name__ == "__main__":
    unittest.main()

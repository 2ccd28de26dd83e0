"""A database of every released format opens whole, with the answers that its own Parley gave."""

import fcntl
import json
import shutil
import unittest

from fault_case import FORMATS, FaultTest, contents
from running_daemon import query

FIRST_RELEASED = 3
GAP = {"first": 1798213489, "last": 1798220089}  # Between the second cycle and the third.
SCHEMA = "SELECT type, name, sql FROM sqlite_schema ORDER BY name"


def part_of(found, like):
    """`found` without the keys that `like` lacks."""
    if isinstance(like, dict):
        return {key: part_of(found[key], value) for key, value in like.items()}
    return [part_of(*pair) for pair in zip(found, like, strict=True)] if isinstance(like, list) else found


class Formats(FaultTest):
    def test_each_is_read_and_written(self):
        self.command(*self.cycle_words(1, self.folder / "newest.db"))
        [(newest,)] = query(self.folder / "newest.db", "PRAGMA user_version")
        for number in range(FIRST_RELEASED, newest + 1):
            with self.subTest(format=number):
                self.database = self.folder / f"{number}.db"
                self.configure()
                shutil.copyfile(FORMATS / f"format-{number}.db", self.database)
                self.check_answers(number)
                before = contents(self.database)
                self.assertEqual(before.pop("user_version"), [(number,)])

                self.command("userprio", "-setfloor", "physics.hep.ada@example.org", "0")
                after = contents(self.database)
                self.assertEqual(after["user_version"], [(newest,)])
                self.assertEqual(query(self.database, SCHEMA), query(self.folder / "newest.db", SCHEMA))
                self.assertEqual({table: after[table] for table in before}, before)
                self.check_answers(number)
                self.assertEqual(self.parley("usage")["gaps"], [GAP])

                self.command(*self.cycle_words(self.parley("groups")["time"] + 60))
                self.assertEqual(self.parley("groups")["cycle"], 4)

    def test_one_that_a_daemon_is_using_is_not_converted_under_it(self):
        self.database.parent.mkdir()
        shutil.copyfile(FORMATS / f"format-{FIRST_RELEASED}.db", self.database)
        edit = ("userprio", "-setfloor", "fay@example.org", "1")
        with open(f"{self.database}-lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assertIn("restart parleyd", self.command(*edit, status=1).stderr)
            self.assertEqual(query(self.database, "PRAGMA user_version"), [(FIRST_RELEASED,)])
        self.command(*edit)

    def check_answers(self, number):
        for command, answer in json.loads((FORMATS / f"format-{number}.json").read_text()).items():
            self.assertEqual(part_of(self.parley(*command.split()), answer), answer, command)


if __name__ == "__main__":
    unittest.main()

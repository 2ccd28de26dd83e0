"""What the tests of faults share."""

import subprocess
from pathlib import Path

from page_case import PageTest
from running_daemon import BIN, query

FORMATS = Path(__file__).resolve().parents[1] / "data/databases"


def contents(database):
    """Every row of every table, but for how long the cycles took."""
    tables = [name for (name,) in query(database, "SELECT name FROM sqlite_schema WHERE type = 'table'")]
    columns = {"cycles": "number, time, matches, slots, idle_jobs"}
    rows = {table: query(database, f"SELECT {columns.get(table, '*')} FROM {table}") for table in tables}
    return rows | {
        pragma: query(database, f"PRAGMA {pragma}") for pragma in ("user_version", "integrity_check")
    }


class FaultTest(PageTest):
    def command(self, *words, status=0, program=BIN / "parley", **more):
        done = subprocess.run(
            [program, *words],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=120,
            **more,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def cycle_words(self, now, database=None):
        return [
            "cycle",
            "--slots",
            self.slots,
            "--jobs",
            self.jobs,
            "--db",
            database or self.database,
            "--now",
            str(now),
        ]

    def stop(self):
        self.daemon.terminate()
        self.assertEqual(self.exit_status(), 0)

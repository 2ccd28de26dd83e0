"""Accounts in a live pool: leases, a locked database, a restart, a second negotiator and failover."""

import contextlib
import re
import signal
import sqlite3
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

import stand_ins
from live_case import PROGRAMS, LiveCase
from live_pool import OPEN, fresh_pool, send_signal
from plain_cedar import Channel, pack_ad, pack_int
from ports import unused_port
from stand_ins import StandInSchedd, advertise_slot

ADA = "ada@example.org"
LEASE_CEILING, LEASE_FLOOR, LEASE_FACTOR, CONFIG_VAL = 532, 533, 534, 457


class Edits(LiveCase):
    def setUp(self):
        super().setUp()
        self.pool.start(OPEN + "DAEMON_LIST = MASTER, COLLECTOR\n")
        self.pool.start_daemon()
        self.port = int(re.search(r":(\d+)", self.pool.advertised("MyAddress")[0])[1])

    def ask(self, command, payload):
        with Channel.connect(self.port) as channel:
            channel.send(pack_int(command) + payload)
            return channel.receive()

    def lease(self, command, action, *lines):
        """The refusal, if there is one. Debian's condor_userprio is too old to send this."""
        reply = self.ask(command, pack_ad([f'Submitter = "{ADA}"', f'Action = "{action}"', *lines])).ad()
        self.assertEqual(reply["success"] == "true", "errorstring" not in reply)
        return reply.get("errorstring")

    def test_leases(self):
        pool = self.pool
        pool.tool("condor_userprio", "-setfactor", ADA, "250")
        self.assertIsNone(self.lease(LEASE_CEILING, "Set", "Ceiling = 4", "Duration = 3600"))
        self.assertIsNone(self.lease(LEASE_FLOOR, "set", "Floor = 2", "Duration = 3600"))
        self.assertIn("already", self.lease(LEASE_CEILING, "set", "Ceiling = 5", "Duration = 60"))
        self.assertIn("future", self.lease(LEASE_FACTOR, "set", "PriorityFactor = 2", "Duration = 0"))
        self.assertIn("Duration", self.lease(LEASE_FACTOR, "set", "PriorityFactor = 2"))
        self.assertIn("no lease", self.lease(LEASE_FACTOR, "cancel"))
        self.assertIn("Action", self.lease(LEASE_FACTOR, "extend"))
        self.assertEqual((pool.account(ADA, "Ceiling"), pool.account(ADA, "CeilingPreLeaseValue")), (4, -1))
        self.assertAlmostEqual(pool.account(ADA, "CeilingLeaseExpiration"), time.time() + 3600, delta=300)
        self.assertIsNone(self.lease(LEASE_CEILING, "CANCEL"))
        self.assertEqual((pool.account(ADA, "Ceiling"), pool.account(ADA, "Floor")), (-1, 2))

        self.assertIsNone(self.lease(LEASE_FACTOR, "set", "PriorityFactor = 1.5", "Duration = 1"))
        self.assertIn("lease on the factor of ada@example.org, at 1.5 for 1 s", self.log())
        pool.wait("the lease has ended", lambda: pool.factor(ADA), 250)

    def test_an_edit_that_waits_for_a_lock_holds_up_nothing_else(self):
        database = self.pool.folder / "parley/parley.db"
        other = self.enterContext(contextlib.closing(sqlite3.connect(database, timeout=60)))
        with ThreadPoolExecutor() as threads:
            other.execute("BEGIN IMMEDIATE")
            edit = threads.submit(self.lease, LEASE_FLOOR, "set", "Floor = 2", "Duration = 3600")
            time.sleep(0.5)
            self.assertEqual(self.ask(CONFIG_VAL, b"NEGOTIATOR_INTERVAL\0").string(), b"2")
            self.assertFalse(edit.done(), "the answer came only once the edit had given up")
            other.rollback()
            self.assertIsNone(edit.result())
        self.assertEqual(self.pool.account(ADA, "Floor"), 2)

    def test_one_connection_writes_even_after_reloads(self):
        pid = int(self.pool.read("run/parleyd.pid"))
        for count in (1, 2):
            send_signal(pid, signal.SIGHUP)
            self.pool.wait("it has reloaded", lambda: self.log().count("reloaded"), count)
        self.pool.tool("condor_userprio", "-setfactor", ADA, "250")
        # The mode of a descriptor's link shows how it was opened.
        open_files = self.pool.tool("sh", "-c", f"ls -l /proc/{pid}/fd 2>/dev/null || true")
        self.assertEqual(len(re.findall(r"^lrw.*/parley\.db$", open_files, re.MULTILINE)), 1, open_files)

    def test_a_reload_that_meets_a_damaged_journal_makes_no_database(self):
        pool = self.pool
        (pool.folder / "spool/Accountantnew.log").write_text("rubble\n")
        pool.configure("PARLEY_DATABASE_FILE = $(LOCAL_DIR)/next/parley.db\n")
        send_signal(int(pool.read("run/parleyd.pid")), signal.SIGHUP)
        pool.wait("the reload is refused", lambda: "keeping the old settings" in self.log())
        self.assertFalse((pool.folder / "next").exists())


class Restart(LiveCase):
    def test_matches_that_no_ad_shows_yet_count_after_a_kill(self):
        pool = self.pool
        pool.start(stand_ins.CONFIG + "MATCH_TIMEOUT = 600\nGROUP_NAMES = physics\nGROUP_QUOTA_physics = 6\n")
        for number in range(8):
            advertise_slot(pool, f"slot{number}")
        schedd = StandInSchedd(pool, "ada", ['AccountingGroup = "physics.ada"'] * 20)
        pool.start_daemon()
        pool.wait("the quota is handed out", lambda: len(schedd.matches), 6)
        send_signal(int(pool.read("run/parleyd.pid")), signal.SIGKILL)
        pool.daemon.wait()
        cycles = self.log().count("info: cycle: ")
        pool.start_daemon()
        pool.wait("two more cycles have run", lambda: self.log().count("info: cycle: ") >= cycles + 2)
        self.assertEqual(len(schedd.matches), 6)
        for file in (pool.folder / "parley").iterdir():
            self.assertNotIn(b"#1#1#", file.read_bytes(), "a claim id is stored")


class SecondNegotiator(LiveCase):
    def test_databases_survive_preen_when_one_spool_holds_the_other(self):
        pool = self.pool
        pool.start(
            OPEN + "DAEMON_LIST = MASTER, COLLECTOR, SCHEDD\nSECOND.SPOOL = $(SPOOL)/second\n"
            "SECOND.NEGOTIATOR_LOG = $(LOG)/SecondLog\nVALID_SPOOL_FILES = second\n"
        )
        pool.tool("mkdir", "spool/second")
        old = "spool/parley/parley.db"
        pool.tool(self.parley, "userprio", "--db", old, "-setfactor", ADA, "250")
        pool.start_daemon()
        pool.spawn("second", str(pool.program), "-f", "-local-name", "SECOND")
        pool.wait("both negotiators run", lambda: len(pool.advertised("Name")), 2)
        pool.wait("the schedd answers", lambda: pool.attempt("condor_q").returncode == 0)
        pool.tool("condor_preen", "-r")
        self.assertFalse((pool.folder / "spool/parley").exists(), "condor_preen must really have cleaned up")
        self.assertIn(ADA, pool.tool(self.parley, "userprio", "--local-name", "SECOND"))
        self.assertNotIn(ADA, pool.tool(self.parley, "userprio"))


class Failover(LiveCase):
    def test_a_new_pair_negotiates_and_the_accounts_follow(self):
        primary, backup = self.pool, self.enterContext(fresh_pool(PROGRAMS / "parleyd"))
        ports = [(unused_port(nth), unused_port(nth + 1)) for nth in (1, 3)]
        for pool, (had, replication) in zip((primary, backup), ports):
            pool.start(
                f"""{OPEN}
DAEMON_LIST = MASTER, COLLECTOR, NEGOTIATOR, HAD, REPLICATION
NEGOTIATOR = {pool.program}
# On one host, each side would take the other for a child of its own master.
SEC_USE_FAMILY_SESSION = false
PARLEY_MIRROR_ACCOUNTANT = true
MASTER_NEGOTIATOR_CONTROLLER = HAD
HAD_ARGS = -p {had}
HAD_LIST = {", ".join(f"127.0.0.1:{each[0]}" for each in ports)}
HAD_USE_PRIMARY = true
HAD_CONNECTION_TIMEOUT = 1
HAD_USE_REPLICATION = true
REPLICATION_ARGS = -p {replication}
REPLICATION_LIST = {", ".join(f"127.0.0.1:{each[1]}" for each in ports)}
REPLICATION_INTERVAL = 2
STATE_FILE = $(SPOOL)/Accountantnew.log
"""
            )
        primary.wait("the primary negotiates", lambda: "info: cycle: " in self.log())
        primary.wait_for_ad()
        primary.tool("condor_userprio", "-setfactor", ADA, "250")
        backup.wait("the factor is copied", lambda: ADA in backup.read("spool/Accountantnew.log"))
        primary.stop()
        backup.wait("the backup has the factor", lambda: backup.factor(ADA), 250)


if __name__ == "__main__":
    unittest.main()

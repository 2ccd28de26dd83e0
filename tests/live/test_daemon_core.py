"""What condor_master, monitoring and HTCondor's tools expect of any of its daemons."""

import json
import os
import re
import signal
import socket
import struct
import time
import unittest

from live_case import LiveCase
from live_pool import OPEN, OPEN_COLLECTOR, USER, secure
from ports import unused_port

# `htcondor cm status` needs the first, and condor_top the second. All but the second are Ganglia's metrics.
MONITORED = """RecentDaemonCoreDutyCycle MonitorSelfTime CondorVersion UpdatesLost UpdatesTotal MonitorSelfAge
MonitorSelfCPUUsage MonitorSelfImageSize MonitorSelfRegisteredSocketCount
MonitorSelfResidentSetSize MonitorSelfSecuritySessions""".split()
MONITORED_OF_CYCLES = """ActiveSubmitterCount CandidateSlots Duration Matches MatchRate MatchRateSustained
NumIdleJobs NumJobsConsidered NumSchedulers Period Phase1Duration Phase2Duration Phase3Duration Phase4Duration
Rejections SlotShareIter TotalSlots TrimmedSlots""".split()
RAISE_SIGNAL = 60000
SET_PEACEFUL_SHUTDOWN = 60016
TIME_OFFSET = 60017
OFF_FORCE = 60042
QUERY_INSTANCE = 60045


class DaemonCase(LiveCase):
    def under_master(self):
        return (
            f"DAEMON_LIST = $(DAEMON_LIST), NEGOTIATOR\nNEGOTIATOR = {self.pool.program}\n"
            "NEGOTIATOR.SEC_USE_FAMILY_SESSION = true\n"
        )

    def ad(self):
        ads = json.loads(self.pool.attempt("condor_status", "-negotiator", "-json").stdout or "[]")
        return ads[0] if ads else {}

    def master_says(self, attribute):
        found = re.search(rf"(?m)^{attribute} = (.*)", self.pool.attempt("condor_who", "-quick").stdout)
        return found and found[1].strip('"')

    def knob(self, *arguments):
        return self.pool.tool("condor_config_val", "-negotiator", *arguments)

    def fetch_log(self, name, **settings):
        return self.pool.attempt("condor_fetchlog", "-negotiator", self.ad()["Name"], name, **settings)

    def check_knobs_and_logs(self):
        """The wire's forms differ with encryption, so this runs in both kinds of pool."""
        self.assertEqual(self.knob("NEGOTIATOR_INTERVAL"), "2\n")
        self.assertRegex(
            self.knob("-v", "NEGOTIATOR_INTERVAL"),
            r"= 2\n # at: .*/condor_config, line \d+\n.*\n # default: 60",
        )
        missing = self.pool.attempt("condor_config_val", "-negotiator", "-v", "MISSING")
        self.assertIn("Not defined: MISSING", missing.stderr)
        self.assertIn("\nQUERY_TIMEOUT = 60\n", self.knob("-dump", "query_t"))

        for suffix, text in ((".long", "".join(f"line {i}\n" for i in range(40_000))), (".empty", "")):
            (self.pool.folder / f"log/NegotiatorLog{suffix}").write_text(text)
            fetched = self.fetch_log("NEGOTIATOR" + suffix)
            self.assertEqual(fetched.returncode, 0, fetched.stderr)
            self.assertTrue(fetched.stdout == text, f"{len(fetched.stdout)} of {len(text)} bytes came")
        self.assertIn(self.log().partition("\n")[0], self.fetch_log("NEGOTIATOR").stdout)


class Monitoring(DaemonCase):
    def test_ad_knobs_and_logs(self):
        pool = self.pool
        pool.start(
            secure("FS", f"{USER}, condor@*")
            + OPEN_COLLECTOR
            + self.under_master()
            + "USE_SHARED_PORT = true\nNEGOTIATOR_ARGS = -f -sock matcher -name big@pool\n"
            + 'NEGOTIATOR_ATTRS = Site\nPLACE = north\nSite = "$(PLACE)"\nLICENSE.A_LIMIT = 1\n'
        )
        pool.wait("the master has heard from it", lambda: self.master_says("NEGOTIATOR"), "Alive")
        pool.submit(2, 600, "concurrency_limits = license.a")
        pool.wait(
            "the limit's use is reported",
            lambda: ["ConcurrencyLimit_license_a", "=", "1.0"]
            in pool.rows("condor_userprio", "-negotiator", "-long", "-legacy"),
        )
        pool.wait("a cycle has seen the idle job", lambda: self.ad().get("LastNegotiationCyclePies0", 0) > 0)

        ad = self.ad()
        wanted = MONITORED + [f"LastNegotiationCycle{name}0" for name in MONITORED_OF_CYCLES]
        self.assertEqual([name for name in wanted if name not in ad], [])
        self.assertEqual((ad["Name"], ad["Site"]), ("big@pool", "north"))
        self.assertIn("sock=matcher", ad["MyAddress"])
        self.assertTrue(0 <= ad["RecentDaemonCoreDutyCycle"] < 0.95, ad["RecentDaemonCoreDutyCycle"])
        self.assertTrue(1000 < ad["MonitorSelfResidentSetSize"] <= ad["MonitorSelfImageSize"])
        self.assertGreaterEqual(ad["MonitorSelfTime"], ad["DaemonStartTime"])
        self.assertEqual(ad["LastNegotiationCycleSubmittersFailed0"], "")
        pool.wait(
            "updates are numbered", lambda: self.ad()["UpdateSequenceNumber"] > ad["UpdateSequenceNumber"]
        )

        self.check_knobs_and_logs()
        self.assertIn('\nSite = "$(PLACE)"\n', self.knob("-dump"))
        self.assertIn("\nPLACE = north\n", self.knob("-summary"))
        pool.tool("mkdir", "log/NegotiatorLog.d")
        self.assertEqual(self.fetch_log("NEGOTIATOR.d/../../condor_config").stdout, "")

        pool.configure(
            "NEGOTIATOR.ALLOW_ADMINISTRATOR = other@example.org\nSEC_ENABLE_REMOTE_ADMINISTRATION = false\n"
        )
        os.kill(int(self.master_says("NEGOTIATOR_PID")), signal.SIGHUP)
        pool.wait("a reader gets no log", lambda: self.fetch_log("NEGOTIATOR").stdout, "")
        self.assertEqual(self.knob("PLACE"), "north\n")
        # Until now the tools had the collector's secret, and made no session.
        pool.wait("the tools' sessions are counted", lambda: self.ad()["MonitorSelfSecuritySessions"] > 0)
        pool.configure("NEGOTIATOR.DENY_READ = *\n")
        os.kill(int(self.master_says("NEGOTIATOR_PID")), signal.SIGHUP)
        query = ("condor_config_val", "-negotiator", "-v", "PLACE")
        pool.wait("a stranger gets no knob", lambda: "north" not in pool.attempt(*query).stdout)

    def test_failed_schedd_is_named(self):
        pool = self.pool
        pool.start(OPEN + "START = false\nNEGOTIATOR_TIMEOUT = 1\n")
        pool.submit(1, 0)
        self.wait_for_submitters(1)
        pool.wait_for_slots(1)
        schedd = int(self.master_says("SCHEDD_PID"))
        os.kill(schedd, signal.SIGSTOP)
        self.addCleanup(os.kill, schedd, signal.SIGCONT)
        pool.configure("NEGOTIATION_CYCLE_STATS_LENGTH = 100\n")
        pool.start_daemon()
        pool.wait(
            "the ad names the submitter",
            lambda: USER in [value for name, value in self.ad().items() if "SubmittersFailed" in name],
        )


class Commands(DaemonCase):
    def call(self, *numbers):
        """Sends one message without a handshake, and returns the reply's body."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=60) as connection:
            connection.sendall(struct.pack(f">BI{len(numbers)}q", 1, 8 * len(numbers), *numbers))
            return connection.makefile("rb").read()[5:]

    def test_started_by_hand(self):
        pool = self.pool
        pool.start(OPEN + "DAEMON_LIST = MASTER, COLLECTOR\n")
        self.port = unused_port(1)
        pid_file = pool.folder / "run/own.pid"
        daemon = pool.spawn(
            "parleyd", str(pool.program), "-f", "-p", str(self.port), "-pidfile", str(pid_file)
        )
        pool.wait_for_ad()
        self.assertIn(f":{self.port}?", self.ad()["MyAddress"])
        self.assertEqual(pid_file.read_text(), pool.read("run/parleyd.pid"))
        self.check_knobs_and_logs()

        instance = self.call(QUERY_INSTANCE)
        self.assertEqual((len(instance), instance), (16, self.call(QUERY_INSTANCE)))
        before = int(time.time())
        sent, arrived, left, _ = struct.unpack(">4q", self.call(TIME_OFFSET, 7, 0, 0, 7))
        self.assertEqual(sent, 7)
        self.assertTrue(before - 1 <= arrived <= left <= time.time())
        pool.configure("NEGOTIATOR_INTERVAL = 3\n")
        self.call(RAISE_SIGNAL, signal.SIGHUP)
        pool.wait("it has reloaded", lambda: self.knob("NEGOTIATOR_INTERVAL"), "3\n")
        self.call(SET_PEACEFUL_SHUTDOWN)
        self.call(OFF_FORCE)
        pool.wait("it has stopped", daemon.poll, 0)
        self.assertFalse(pid_file.exists())


class Master(DaemonCase):
    def test_restarts_only_those_that_make_no_progress(self):
        """The master looks for hung daemons once a minute, so all the cases share one pool."""
        pool = self.pool
        silent = self.enterContext(socket.create_server(("127.0.0.1", 0), backlog=64))
        others = ("WAITING", "RETIRING")
        pool.start(
            OPEN
            + "DAEMON_LIST = MASTER, COLLECTOR\n"
            + self.under_master()
            + "".join(
                f"{name} = $(NEGOTIATOR)\n{name}_ARGS = -local-name {name}\n"
                f"{name}.NEGOTIATOR_LOG = $(LOG)/{name}.log\nDAEMON_LIST = $(DAEMON_LIST), {name}\n"
                for name in others
            )
            + f"""
            DC_DAEMON_LIST = + {" ".join(others)}
            MASTER_BACKOFF_CONSTANT = 1
            NEGOTIATOR_NOT_RESPONDING_TIMEOUT = 30
            WAITING.COLLECTOR_HOST = 127.0.0.1:{silent.getsockname()[1]}
            WAITING.QUERY_TIMEOUT = 300
            RETIRING.DAEMON_SHUTDOWN = MyCurrentTime > DaemonStartTime + 1
            """
        )
        for name in ("NEGOTIATOR", "WAITING"):
            pool.wait(f"the master has heard from {name}", lambda: self.master_says(name), "Alive")
        frozen, waiting = self.master_says("NEGOTIATOR_PID"), self.master_says("WAITING_PID")
        os.kill(int(frozen), signal.SIGSTOP)

        pool.wait("the frozen one is killed", lambda: pool.master_log(r"pid (\d+) appears hung"), [frozen])
        pool.wait(
            "another has taken its place",
            lambda: self.master_says("NEGOTIATOR_PID") != frozen
            and self.master_says("NEGOTIATOR") == "Alive",
        )
        self.assertEqual((self.master_says("WAITING_PID"), self.master_says("WAITING")), (waiting, "Alive"))
        self.assertEqual(pool.master_log(r"The RETIRING \(pid \d+\) exited with status (\d+)"), ["99"])


if __name__ == "__main__":
    unittest.main()

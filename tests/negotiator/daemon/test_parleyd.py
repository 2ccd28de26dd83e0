"""parleyd from outside: files in, files and a log out, and signals."""

import os
import signal
import socket
import time
import unittest

from ports import unused_port
from running_daemon import DaemonTest, query


def quota_of(group, cycle):
    return next(figures["quota"] for figures in cycle["groups"] if figures["name"] == group)


class Cycles(DaemonTest):
    def test_a_new_database_may_have_a_relative_path(self):
        self.configure(PARLEY_DATABASE_FILE="new.db")
        self.start(cwd=self.folder)
        self.until_cycle(1)
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.assertEqual(query(self.folder / "new.db", "SELECT count(*) FROM cycles"), [(2,)])

    def test_publishes_and_stores_what_the_command_decides(self):
        self.start("-f")
        self.until_cycle(1)
        wanted = self.parley("cycle", "--config", self.config, "--slots", self.slots, "--jobs", self.jobs)
        self.assertTrue(wanted["matches"])
        self.assertEqual(self.published()["matches"], wanted["matches"])
        self.assertEqual(self.parley("groups")["order"], wanted["order"])
        self.assertEqual(self.stderr.read_text(), "")

    def test_reads_the_files_anew_at_an_interval_below_the_cycle_delay(self):
        self.configure(NEGOTIATOR_INTERVAL=1, NEGOTIATOR_CYCLE_DELAY=3600, NEGOTIATOR_MIN_INTERVAL=3600)
        self.start()
        self.until_cycle(1)
        with self.matches.open() as reader:
            self.replace(self.jobs, "")
            self.until("cycle without matches", lambda: not self.published()["matches"])
            self.assertIn('"job"', reader.read(), "a reader keeps the whole of the cycle that it opened")

    def test_a_bad_ad_file_skips_the_cycle_and_changes_nothing(self):
        self.start()
        self.until_cycle(1)
        good = self.slots.read_text()
        before = self.matches.read_text(), self.parley("userprio")
        time.sleep(1.1)  # Use is charged by the second.
        damages = {
            "missing": self.slots.unlink,
            "damaged": lambda: self.replace(self.slots, good + "not an attribute\n"),
            "cut short within a line": lambda: self.replace(self.slots, good + "Cpus = 1"),
        }
        for count, (why, damage) in enumerate(damages.items(), 1):
            with self.subTest(why):
                damage()
                self.daemon.send_signal(signal.SIGHUP)
                self.until_logged(f"cycle skipped: {self.slots}", count)
                self.assertEqual((self.matches.read_text(), self.parley("userprio")), before)
        self.replace(self.slots, good)
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.assertNotEqual(self.parley("userprio"), before[1])

    def test_says_when_it_cannot_publish(self):
        (self.folder / "out").mkdir()
        self.configure(PARLEY_MATCHES_FILE=self.folder / "out/matches.json", NEGOTIATOR_INTERVAL=1)
        self.start()
        self.until_cycle(1)
        (self.folder / "out").rename(self.folder / "elsewhere")
        self.until_logged("cycle stored but not published")

    def test_matches_that_cannot_be_published_are_not_stored(self):
        (self.folder / "out").mkdir()
        self.matches = self.folder / "out/matches.json"
        self.configure()
        self.start()
        self.until_cycle(1)
        made = len(self.published()["matches"])
        self.assertGreater(made, 0)

        (self.folder / "out").rename(self.folder / "elsewhere")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_logged("cycle stored but not published")
        (self.folder / "elsewhere").rename(self.folder / "out")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        stored = query(self.database, "SELECT matches FROM cycles ORDER BY number")
        self.assertEqual([count for (count,) in stored], [made, 0, made])


class Settings(DaemonTest):
    def test_sighup_applies_new_settings(self):
        self.start()
        self.until_cycle(1)
        self.configure(GROUP_QUOTA_DYNAMIC_biology=0.1)
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.assertAlmostEqual(quota_of("biology", self.published()), 4)

    def test_sighup_keeps_the_old_settings_if_the_new_are_bad(self):
        self.configure(NEGOTIATOR_INTERVAL=1)
        self.start()
        self.until_cycle(1)
        bad = {
            "GROUP_SORT_EXPR": "(1 +",
            "NEGOTIATOR_INTERVAL": "soon",
            "PARLEY_JOBS_FILE": None,
            "PARLEY_MATCHES_FILE": self.slots,
            "MAX_NEGOTIATOR_LOG": "big",
            "NEGOTIATOR_LOG": self.folder,
        }
        for count, (knob, value) in enumerate(bad.items(), 1):
            with self.subTest(knob):
                self.configure(GROUP_QUOTA_DYNAMIC_biology=0.1, **{knob: value})
                self.daemon.send_signal(signal.SIGHUP)
                self.until_logged("keeping the old settings", count)
                self.assertIn(knob, self.log_text().rpartition("keeping the old settings")[2])
        self.until_cycle(self.log_text().count("info: cycle: ") + 2)
        self.assertAlmostEqual(quota_of("biology", self.published()), 8)

    def test_a_reload_that_fails_changes_nothing(self):
        self.start()
        self.until_cycle(1)
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        new = {
            "NEGOTIATOR_LOG": self.folder / "next/logs/NegotiatorLog",
            "PARLEY_DATABASE_FILE": self.folder / "next/state/parley.db",
            "PARLEY_HTTP_ADDRESS": f"127.0.0.1:{unused_port()}",
        }
        bad = (
            ("NEGOTIATOR_LOG", self.folder / "next" / ("x" * 300)),
            ("PARLEY_DATABASE_FILE", self.folder),
            ("PARLEY_DATABASE_FILE", self.jobs),
            ("PARLEY_HTTP_ADDRESS", f"127.0.0.1:{taken.getsockname()[1]}"),
        )
        files = set(self.folder.iterdir())
        for count, (knob, value) in enumerate(bad, 1):
            with self.subTest(knob):
                self.configure(**new | {knob: value})
                self.daemon.send_signal(signal.SIGHUP)
                self.until_logged("keeping the old settings", count)
                self.assertEqual(set(self.folder.iterdir()), files)
                with self.assertRaises(ConnectionRefusedError):
                    socket.create_connection(new["PARLEY_HTTP_ADDRESS"].split(":"))

    def test_reads_the_configuration_before_each_cycle_if_asked(self):
        knobs = {"NEGOTIATOR_INTERVAL": 1, "NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE": "true"}
        self.configure(**knobs)
        self.start()
        self.until_cycle(1)
        self.configure(**knobs, GROUP_QUOTA_DYNAMIC_biology=0.1)
        self.until("new quota", lambda: quota_of("biology", self.published()) < 5)

    def test_a_local_name_selects_its_knobs(self):
        self.configure(**{"SECOND.GROUP_QUOTA_DYNAMIC_biology": 0.1})
        self.start("-local-name", "SECOND", "--config", self.config)
        self.until_cycle(1)
        self.assertAlmostEqual(quota_of("biology", self.published()), 4)

    def test_bad_settings_at_the_start_are_told_to_both_the_log_and_the_caller(self):
        self.configure(GROUP_SORT_EXPR="(1 +")
        self.start()
        self.assertEqual(self.exit_status(), 1)
        for text in (self.log_text(), self.stderr.read_text()):
            self.assertRegex(text, r"pool\.conf:\d+.*GROUP_SORT_EXPR")

    def test_bad_usage(self):
        for arguments in (["--nonsense"], ["operand"], ["--config"]):
            self.start(*arguments)
            self.assertEqual(self.exit_status(), 2, arguments)

    def test_a_refused_option_is_logged_only_under_the_master(self):
        self.configure(NEGOTIATOR_LOG=self.folder / "other", **{"TWO.NEGOTIATOR_LOG": self.log})
        for inherited, times in (("", 0), (f"{os.getpid()} <127.0.0.1:1>", 1)):
            self.environment["CONDOR_INHERIT"] = inherited
            self.start("-b", "-local-name", "TWO")
            self.assertEqual(self.exit_status(), 2)
            self.assertEqual(self.log_text().count("unsupported option '-b'"), times)

    def test_a_warning_that_the_check_also_gives_is_logged_once(self):
        self.configure(MAX_NEGOTIATOR_LOG="1 day", NEGOTIATOR_MATCH_LOG="SYSLOG")
        self.start()
        self.until_cycle(1)
        self.assertEqual([self.log_text().count(words) for words in ("is a time", "SYSLOG")], [1, 1])

    def test_warns_of_a_database_in_spool(self):
        self.configure(SPOOL=self.folder)
        self.start()
        self.until_logged("condor_preen")


class Stopping(DaemonTest):
    def test_each_signal_stops_it_cleanly_even_if_inherited_blocked(self):
        def block_all():
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())

        for count, number in enumerate((signal.SIGTERM, signal.SIGQUIT, signal.SIGINT), 1):
            self.start(preexec_fn=block_all)
            self.until_cycle(count)
            self.daemon.send_signal(number)
            self.assertEqual(self.exit_status(), 0, number)
            self.assertEqual(self.log_text().count("info: stopped"), count)

    def test_answers_signals_during_a_cycle_that_hangs(self):
        self.slots.unlink()
        os.mkfifo(self.slots)
        self.start()
        with self.slots.open("w"):  # Returns once the cycle is reading.
            self.daemon.send_signal(signal.SIGHUP)
            self.until_logged("reloaded")
            self.daemon.terminate()
            self.assertEqual(self.exit_status(), 0)
        self.assertFalse(self.matches.exists())


class Log(DaemonTest):
    def test_goes_to_standard_error_if_none_is_configured(self):
        self.configure(NEGOTIATOR_LOG=None)
        self.log = self.stderr
        self.start()
        self.until_cycle(1)

    def test_a_recurring_warning_is_logged_once(self):
        self.configure(GROUP_SORT_EXPR='"text"', NEGOTIATOR_INTERVAL=1)
        self.start()
        self.until_cycle(2)
        warnings = [
            line.partition("warning: ")[2] for line in self.log_text().splitlines() if "warning: " in line
        ]
        self.assertTrue(any("GROUP_SORT_EXPR" in warning for warning in warnings))
        self.assertCountEqual(warnings, set(warnings))

    def test_rotates_by_size(self):
        self.log.write_text("earlier\n" * 125)
        self.configure(MAX_NEGOTIATOR_LOG="1 Kb")
        self.start()
        self.until_cycle(1)
        self.assertNotIn("earlier", self.log_text())
        self.assertIn("earlier", self.log.with_suffix(".1").read_text())

    def test_control_characters_are_escaped(self):
        self.configure(PARLEY_JOBS_FILE=self.folder / "a\x1b[2Jb")
        self.start()
        self.until_logged("cycle skipped")
        self.assertIn(r"a\x1b[2Jb", self.log_text())
        self.assertNotIn("\x1b", self.log_text())


if __name__ == "__main__":
    unittest.main()

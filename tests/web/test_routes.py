"""The status page over HTTP."""

import os
import re
import signal
import socket
import unittest
from collections import Counter

from page_case import PageTest


class Routes(PageTest):
    def setUp(self):
        super().setUp()
        self.start()
        self.until_cycle(1)

    def test_the_front_page_lists_the_groups_in_negotiation_order(self):
        status, body = self.fetch("/?groups=list")
        self.assertEqual(status, 200)
        self.assertIn("default-src 'none'", self.headers["Content-Security-Policy"])
        places = [
            body.index(f"'group?name={name}'>{name}<")
            for name in self.published()["order"]
            if name != "<none>"
        ]
        self.assertEqual(len(places), 5)
        self.assertEqual(places, sorted(places))

    def test_why_agrees_with_the_cycle_on_every_job(self):
        cycle = self.published()
        slots = {match["job"]: match["slot"] for match in cycle["matches"]}
        reasons = Counter()
        for job in self.job_ids():
            status, body = self.fetch(f"/why?job={job}")
            if job in slots:
                self.assertIn(f"the job gets {slots.pop(job)}", body)
            elif status == 200:
                reasons[re.search(r"Reason: <code>(?:<a [^>]*>)?(\w+)", body)[1]] += 1
        del reasons["not_idle"]
        self.assertEqual(slots, {})
        self.assertTrue(reasons)
        self.assertEqual(reasons, +Counter(cycle["idle_by_reason"]))

    def test_a_slots_file_of_no_bytes_is_warned_of_but_is_no_failure(self):
        self.assertNotIn("saw no slots", self.fetch("/")[1])
        job = self.published()["matches"][0]["job"]
        self.replace(self.slots, "")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.assertIn(f"warning: {self.slots}: the file holds no slots", self.log_text())
        self.assertIn("saw no slots", self.fetch("/")[1])
        self.assertIn("no slots at all", self.fetch(f"/why?job={job}")[1])
        self.assertEqual(self.published()["idle_by_reason"]["never_fits"], 0)
        self.assertEqual(self.fetch("/healthz")[0], 200)

    def job_ids(self):
        for text in self.jobs.read_text().strip().split("\n\n"):
            ad = dict(line.split(" = ", 1) for line in text.splitlines())
            yield f"{ad['ClusterId']}.{ad['ProcId']}"

    def test_statuses(self):
        cases = {
            ("GET", "/why?job=999.0"): 404,
            ("GET", "/why?job=elsewhere%231.1"): 404,
            ("GET", "/why?job=1.1%00"): 400,
            ("GET", "/why?job"): 400,
            ("GET", "/why"): 400,
            ("GET", "/search"): 400,
            ("GET", "/search?q=HEP"): 303,
            ("GET", "/search?q=nobody"): 404,
            ("GET", "/group?name=nothing"): 404,
            ("GET", "/jobs?group=nothing"): 404,
            ("GET", "/reason?code=nothing"): 404,
            ("GET", "/partition?name=nothing"): 404,
            ("GET", "/resource?name=nothing"): 404,
            ("GET", "/usage?since=2026-02-30"): 400,
            ("GET", "/usage?since=2026-03&until=2026-02"): 400,
            ("GET", "/usage.csv?by=nothing"): 400,
            ("GET", "/pool.conf"): 404,
            ("POST", "/"): 405,
            ("HEAD", "/"): 200,
        }
        self.assertEqual({(method, path): self.fetch(path, method)[0] for method, path in cases}, cases)

    def test_health_follows_the_last_cycle(self):
        self.assertEqual(self.fetch("/healthz"), (200, "ok\n"))
        self.slots.rename(self.folder / "aside")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_logged("cycle skipped")
        status, body = self.fetch("/healthz")
        self.assertEqual(status, 503)
        self.assertIn(str(self.slots), body)
        self.assertRegex(self.fetch("/")[1], "(?s)cycle skipped.*physics")
        (self.folder / "aside").rename(self.slots)
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.assertEqual(self.fetch("/healthz"), (200, "ok\n"))

    def test_a_rejected_reload_is_told_until_one_succeeds(self):
        self.configure(NEGOTIATOR_INTERVAL="soon")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_logged("keeping the old settings")
        self.assertEqual(self.fetch("/healthz")[0], 200)
        self.assertIn("ok, but the last reload was rejected", self.fetch("/healthz")[1])
        self.assertIn("reload was rejected", self.fetch("/jobs")[1])
        self.configure()
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.assertEqual(self.fetch("/healthz"), (200, "ok\n"))

    def test_it_answers_only_under_its_own_names(self):
        alias = {"Host": "status.example.org:9680"}
        for path in ("/", "/metrics", "/usage.csv"):
            status, body = self.fetch(path, headers=alias)
            self.assertEqual(status, 403)
            self.assertIn("PARLEY_HTTP_HOSTS", body)
        self.assertEqual(self.fetch("/", headers={"Host": "localhost:1234"})[0], 200)
        self.configure(PARLEY_HTTP_HOSTS="other.example.org, STATUS.example.org")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.assertEqual(self.fetch("/", headers=alias)[0], 200)

    def test_one_client_has_sixteen_connections(self):
        address = self.address().split(":")
        held = [self.enterContext(socket.create_connection(address)) for _ in range(16)]
        self.assertRaises(ConnectionError, self.fetch, "/healthz")
        held[-1].sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        self.assertIn(b"200 OK", held[-1].recv(1000))

    def test_answers_during_a_cycle(self):
        self.slots.unlink()
        os.mkfifo(self.slots)
        self.daemon.send_signal(signal.SIGHUP)
        with self.slots.open("w"):  # Returns once the cycle is reading.
            self.assertIn("physics", self.fetch("/")[1])

    def test_a_silent_client_holds_up_neither_others_nor_stopping(self):
        with socket.create_connection(self.address().split(":")):
            self.assertEqual(self.fetch("/healthz")[0], 200)
            self.daemon.terminate()
            self.assertEqual(self.exit_status(), 0)
        self.assertNotIn("without waiting", self.log_text())


class Address(PageTest):
    def is_closed(self, address):
        try:
            self.fetch("/healthz", address=address)
        except ConnectionError:
            return True
        return False

    def reload(self, address):
        self.configure(PARLEY_HTTP_ADDRESS=address)
        self.daemon.send_signal(signal.SIGHUP)

    def test_a_bad_one_stops_the_start(self):
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        causes = dict.fromkeys(["9680", ":9680", "127.0.0.1", "127.0.0.1:", "127.0.0.1:65536"], "host:port")
        for address, cause in (causes | {f"127.0.0.1:{taken.getsockname()[1]}": "in use"}).items():
            with self.subTest(address):
                self.configure(PARLEY_HTTP_ADDRESS=address)
                self.start()
                self.assertEqual(self.exit_status(), 1)
                self.assertRegex(self.stderr.read_text(), rf"pool\.conf:\d+.*PARLEY_HTTP_ADDRESS.*{cause}")

    def test_a_reload_moves_the_page_or_keeps_it(self):
        self.start()
        old = self.address()
        with socket.create_server(("127.0.0.1", 0)) as taken:
            new = f"127.0.0.1:{taken.getsockname()[1]}"
            self.reload(new)
            self.until_logged("keeping the old settings")
            self.assertFalse(self.is_closed(old))
        self.reload(new)
        self.until_logged(f"status page at http://{new}/")
        self.assertFalse(self.is_closed(new))
        self.until("end of the old server", lambda: self.is_closed(old))
        self.reload(None)
        self.until("end of the new server", lambda: self.is_closed(new))


if __name__ == "__main__":
    unittest.main()

"""The status page of a live pool, in Chromium at both widths, while schedds hang, die and come back."""

import re
import select
import signal
import unittest
from http.client import HTTPConnection

from browser import Browser
from live_case import LiveCase
from live_pool import OPEN, STATIC_SLOTS, WAIT_SECONDS, send_signal
from manual import recipes

CONFIG = """
DAEMON_LIST = MASTER, COLLECTOR, STARTD
PARLEY_HTTP_ADDRESS = 127.0.0.1:0
PARLEY_POLICY_VERSION = 1
NEGOTIATOR_TIMEOUT = 6
GROUP_NAMES = chemistry, physics, biology
GROUP_QUOTA_chemistry = 1
GROUP_QUOTA_physics = 2
GROUP_QUOTA_biology = 2
NEGOTIATOR_SUBMITTER_CONSTRAINT = !regexp("^biology[.]", Name)
"""
SCHEDDS = ("good", "slow", "absent")


def owner(group, user):
    return f'+AccountingGroup = "{group}.{user}"'


class StatusPage(LiveCase):
    def address(self):
        return re.search(r"status page at http://(\S+)/", self.log())[1]

    def request(self, path):
        connection = HTTPConnection(self.address(), timeout=WAIT_SECONDS)
        self.addCleanup(connection.close)
        connection.request("GET", path)
        return connection

    def fetch(self, path):
        connection = self.request(path)
        response = connection.getresponse()
        answer = response.status, response.read().decode()
        connection.close()
        return answer

    def metric(self, name):
        """The values above 0, by their label."""
        series = re.findall(rf'^parley_{name}{{\w+="(.*)"}} (\S+)$', self.fetch("/metrics")[1], re.M)
        return {label: float(value) for label, value in series if float(value) > 0}

    def wait_for(self, failed, **idle):
        wanted = {f"{name}@localhost": 1 for name in failed}, idle
        self.pool.wait(
            f"the metrics are {wanted}",
            lambda: (self.metric("schedd_failed"), self.metric("idle_jobs")),
            wanted,
        )

    def signal(self, schedd, number):
        send_signal(int(self.pool.read(f"run/{schedd}.pid")), number)

    def start_pool(self):
        pool = self.pool
        pool.start(OPEN + STATIC_SLOTS + CONFIG + recipes()["Pause a group"])
        good, slow, absent = map(self.start_schedd, SCHEDDS)
        pool.submit(4, 900, owner("chemistry", "ada"), **good)
        pool.submit(1, 900, owner("chemistry", "ada"), "hold = true", **good)
        pool.submit(2, 900, owner("physics", "dee"), **good)
        pool.submit(1, 900, owner("biology", "eli"), **good)
        pool.submit(100, 900, "accounting_group_user = bo", "request_cpus = 999", **slow)
        pool.submit(7, 900, "accounting_group_user = cy", "request_cpus = 999", **absent)
        pool.wait_for_slots(8)
        pool.start_daemon()
        query = ("condor_status", "-submitters", "-constraint", "RunningJobs == 1", "-af", "IdleJobs")
        pool.wait("the schedd advertises a running job", lambda: pool.rows(*query), [["3"]])

    def test_answers_while_schedds_hang_die_and_recover(self):
        self.start_pool()
        browser = self.browser = Browser(self, self.address)
        at_good = {"group_quota": 3, "resource_cap": 2}
        self.wait_for([], never_fits=107, **at_good)
        self.assertEqual(self.fetch("/healthz"), (200, "ok\n"))
        self.pool.wait("waits are known", lambda: "never_fits" in self.metric("longest_wait_seconds"))
        browser.at_both_widths(self.ask_about_jobs)

        self.signal("slow", signal.SIGSTOP)
        self.signal("absent", signal.SIGKILL)
        self.wait_for(["slow", "absent"], schedd_failed=107, **at_good)
        status, text = self.fetch("/healthz")
        self.assertEqual(status, 200)
        self.assertRegex(text, r"\Aok, but schedd absent@.*\nok, but schedd slow@.*\n\Z")
        browser.at_both_widths(self.see_failed_schedds, self.follow_a_reason, self.overtake_a_question)

        self.signal("good", signal.SIGSTOP)
        self.wait_for(SCHEDDS, schedd_failed=112)
        self.assertEqual(self.fetch("/healthz")[0], 503)
        browser.at_both_widths(self.see_that_all_failed)

        self.signal("good", signal.SIGCONT)
        self.signal("slow", signal.SIGCONT)
        self.start_schedd("again", SCHEDD_NAME="absent@localhost", SPOOL=self.pool.folder / "absent")
        self.wait_for([], never_fits=107, **at_good)
        self.assertEqual(self.fetch("/healthz"), (200, "ok\n"))
        browser.open()
        self.assertEqual(browser.texts("header .tag, .problem"), ["healthy"])

    def ask_about_jobs(self):
        browser = self.browser
        browser.search("1.0")
        self.assertEqual(browser.texts("main li"), [f"{name}@localhost#1.0" for name in sorted(SCHEDDS)])
        browser.click("good@localhost#1.0")
        browser.expect("Job 1.0 at good@localhost", "the job is running")
        browser.search("2.0")
        browser.expect("the job is held")
        browser.search("99.0", status=404)
        browser.expect("there is no job 99.0")
        browser.search("1.50")
        browser.expect("Job 1.50 at slow@localhost", "Reason: never_fits", "RequestCpus = 999")
        # One group is paused by a cap, as in the manual, and the other by a constraint.
        browser.search("3")
        browser.expect("You named the whole cluster 3", "Reason: resource_cap")
        browser.search("4.0")
        browser.expect("Reason: excluded", "NEGOTIATOR_SUBMITTER_CONSTRAINT")

    def see_failed_schedds(self):
        browser = self.browser
        browser.expect("needs attention", within="header")
        self.assertEqual(self.named_as_failed(), ["absent", "slow"])
        self.assertEqual(browser.tiles()["Jobs left idle"], "112")
        browser.click("107", row="schedd_failed")
        browser.expect("bo@example.org 100", "cy@example.org 7", "at slow@localhost", "at absent@localhost")
        browser.search("absent@localhost#1.0", status=502)
        browser.expect("Not known", "not every schedd has answered")
        # The others have a job 1.0 too, and cannot say so.
        browser.search("1.0")
        browser.expect("Job 1.0 at good@localhost", "absent@localhost", "slow@localhost")

    def named_as_failed(self):
        return re.findall(r"schedd (\w+)@localhost failed", self.browser.text("body > .problem"))

    def follow_a_reason(self):
        browser = self.browser
        browser.click("3", row="Their group is at its quota")
        browser.expect("chemistry.ada@example.org 3")
        browser.click("1.1")
        browser.expect("Job 1.1 at good@localhost", "Reason: group_quota", "a quota of 2 for group chemistry")

    def overtake_a_question(self):
        questions = []

        def is_overtaken():
            questions.append(self.request("/why?job=slow@localhost%231.0"))
            self.browser.click("Groups", "nav")
            self.browser.click("chemistry")
            return not select.select([questions[-1].sock], [], [], 0)[0]

        # On a busy machine the question may time out first.
        self.pool.wait("pages have come before the answer", is_overtaken)
        self.browser.expect("Group chemistry", "by GROUP_QUOTA_chemistry")
        self.assertEqual(questions[-1].getresponse().status, 502)

    def see_that_all_failed(self):
        self.browser.expect("unhealthy", within="header")
        self.assertEqual(self.named_as_failed(), sorted(SCHEDDS))
        self.browser.expect("schedd_failed 112")


if __name__ == "__main__":
    unittest.main()

"""The status page over files, clicked through in Chromium at the widths of a desktop and a phone."""

import json
import re
import signal
import subprocess
import time
import unittest
from pathlib import Path

from browser import PHONE, Browser
from page_case import PageTest
from running_daemon import BIN

SAMPLES = Path(__file__).resolve().parents[1] / "data/samples"
MARKUP = """'"><script>alert(1)</script><img/src=x>&amp;"""
FREE_SLOT = {"State": "Unclaimed", "Activity": "Idle", "Cpus": 1, "Requirements": True}
PARTITION = {
    "PARLEY_POLICY_VERSION": 1,
    "PARLEY_PARTITIONS": "bought",
    "PARLEY_PARTITION_bought": 'Machine =?= "node2.example.org"',
    "bought.GROUP_QUOTA_DYNAMIC_biology": 0.5,
}
HOUR = 3600


def ads(attributes):
    return "".join(
        "".join(f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in ad.items()) + "\n"
        for ad in attributes
    )


def claim(name, account, cpus=1):
    user = {"RemoteUser": "u@x", "AccountingGroup": f"{account}@x"}
    return FREE_SLOT | user | {"Name": name, "State": "Claimed", "Activity": "Busy", "Cpus": cpus}


def job(cluster, proc, account, schedd="one", status=1):
    ids = {"ClusterId": cluster, "ProcId": proc, "GlobalJobId": f"{schedd}#{cluster}.{proc}#1"}
    return ids | {"JobStatus": status, "User": "u@x", "AccountingGroup": account, "Requirements": True}


class InBrowser(PageTest):
    def setUp(self):
        super().setUp()
        self.browser = Browser(self, self.address)

    def replace(self, path, text):
        (self.folder / "new").write_text(text, errors="surrogateescape")
        (self.folder / "new").replace(path)

    def log_text(self):
        return self.log.read_text(errors="replace") if self.log.exists() else ""

    def restart(self):
        """Returns when the new daemon has finished a cycle, well or badly."""
        if self.should_be_running:
            self.daemon.terminate()
            self.assertEqual(self.exit_status(), 0)
            self.log.unlink()
        self.start()
        self.until("cycle", lambda: "first cycle" not in self.fetch("/healthz")[1])

    def output(self, *arguments):
        command = [BIN / "parley", *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode(errors="replace")

    def store_cycles(self, times):
        files = ("--slots", self.slots, "--jobs", self.jobs, "--db", self.database)
        self.database.parent.mkdir(exist_ok=True)
        for now in times:
            self.output("cycle", *files, "--now", str(now))

    def test_questions_about_the_samples(self):
        more = [job(8, 0, "fay", status=5), job(9, 0, "chemistry.one"), job(9, 0, "chemistry.two", "two")]
        self.replace(self.slots, (SAMPLES / "slots.ads").read_text())
        self.replace(self.jobs, (SAMPLES / "jobs.ads").read_text() + "\n" + ads(more))
        own_knobs = self.config.read_text().partition("PARLEY_SLOTS_FILE")[1:]
        self.replace(self.config, (SAMPLES / "pool.conf").read_text() + "".join(own_knobs))
        self.restart()
        self.browser.at_both_widths(self.find_names, self.ask_about_jobs)
        self.break_the_page()

    def find_names(self):
        browser = self.browser
        browser.expect("Allocated is what", "A group is starved if")
        browser.search("eli")
        browser.expect("Submitter biology.eli@example.org", "5.4 to 5.5")
        figures = {"Priority": "500", "Share": "4", "In use": "4", "Jobs left idle": "2", "Matches": "0"}
        self.assertEqual(browser.tiles(), figures)
        browser.search("biology")
        browser.expect("Group biology", "by GROUP_QUOTA_biology", "5.4 to 5.5", "biology.eli@example.org")
        figures = {"Quota": "4", "In use": "4", "Demand": "6", "Jobs left idle": "2"}
        self.assertLessEqual(figures.items(), browser.tiles().items())
        browser.search("biolgy", status=404)
        browser.expect("Did you mean biology?")

    def ask_about_jobs(self):
        browser = self.browser
        browser.search("6.0")
        advice = "RequestMemory of 24,576 would let the job fit 2 slots"
        command = self.output("why", "6.0", "--slots", self.slots, "--jobs", self.jobs)
        for words in ("never_fits", "TARGET.Memory >= RequestMemory", "RequestMemory = 900000", advice):
            self.assertIn(words, " ".join(command.split()))
            browser.expect(words)
        self.assertEqual(browser.texts("td .bad"), ["TARGET.Memory >= RequestMemory"])

        browser.search("1.0")
        browser.expect("the job is running on slot2_3@localhost")
        browser.search("8.0")
        browser.expect("the job is held")
        browser.search("99.0", status=404)
        browser.expect("there is no job 99.0")

        browser.search("5")
        browser.expect("Job 5.4 at", "You named the whole cluster 5")
        browser.search("9.0")
        self.assertEqual(browser.texts("main li"), ["one#9.0", "two#9.0"])
        browser.click("two#9.0")
        browser.expect("Job 9.0 at two", "chemistry.two@")

    def break_the_page(self):
        """The checks that every page passes can fail."""
        browser = self.browser
        browser.resize(PHONE)
        cell = "document.querySelector('[data-label={}]')".format
        damage = {
            "document.body.style.minWidth = '500px'": "the page is too wide",
            "document.querySelector('table').style.width = '500px'": "a table is too wide",
            f"{cell('Demand')}.style = 'width: 8px; white-space: normal'": "broken across lines: 37",
            "document.querySelector('td').style = 'flex-basis: 60px'": "a column is too narrow",
            f"{cell('Quota')}.style.display = 'none'": "a column is hidden: Quota",
            f"{cell('Matches')}.dataset.label = ''": "a figure has no label: Matches",
            "document.body.append(new Image())": "a forbidden element: img",
            "document.links[0].href = 'about:blank'": "a way out",
            "console.error('oh')": "on the console",
        }
        browser.open()
        self.assertIn("the status is 200", " ".join(browser.faults(404)))
        for script in damage:
            browser.script(script)
        faults = " ".join(browser.faults())
        for fault in damage.values():
            self.assertIn(fault, faults)

    def test_three_hundred_groups(self):
        branches = [f"dept{i:02}" for i in range(30)]
        leaves = [f"{branch}.lab{i}" for branch in branches for i in range(9)]
        quotas = {f"GROUP_QUOTA_{name}": 10_000 if name in branches else 1000 for name in branches + leaves}
        self.configure(GROUP_NAMES=", ".join(branches + leaves), GROUP_ACCEPT_SURPLUS="false", **quotas)
        free = FREE_SLOT | {"Name": "free", "Cpus": 300_000 - 3072}
        self.replace(self.slots, ads([free, claim("busy", "dept17.lab4.ada", 3072)]))
        jobs = [job(1, i, "dept17.lab4.ada") for i in range(80)]
        self.replace(self.jobs, ads(jobs + [job(2, i, "dept17.lab4.bo") for i in range(8)]))
        self.restart()
        self.browser.at_both_widths(self.follow_a_reason, self.find_a_group)

    def follow_a_reason(self):
        browser = self.browser
        browser.click("88", row="Their group is at its quota")
        browser.expect("dept17.lab4.ada@x 80", "dept17.lab4.bo@x 8", "1.0 to 1.79", "2.0 to 2.7")
        browser.click("2.7")
        browser.expect("Job 2.7 at one", "Reason: group_quota", "3,072")

    def find_a_group(self):
        browser = self.browser

        def names():
            return browser.texts("section:has(#groups) td:first-child")

        self.assertEqual(len(names()), 31)
        self.assertEqual([name for name in names()[1:] if "over" in name], ["▸dept17 1 group over quota"])
        browser.click("Unfold dept17")
        browser.reload()
        self.assertEqual(len(names()), 40)
        self.assertIn("lab4 over quota", names())

        browser.click("Groups", "nav")
        browser.click("In negotiation order")
        first = names()
        browser.click("Next")
        browser.expect("Rows 101 to 200 of 301")
        self.assertEqual(len(set(first + names())), 200)

        browser.type("filter", "17.LAB4")
        browser.press("Filter")
        self.assertEqual(names(), ["dept17.lab4 over quota"])
        browser.click("dept17.lab4")
        browser.expect("Group dept17.lab4", "A subgroup of dept17")
        self.assertEqual(browser.tiles()["In use"], "3,072")

    def test_history_and_outages(self):
        self.configure(NEGOTIATOR_INTERVAL=HOUR, **PARTITION)
        now = int(time.time())
        self.store_cycles(now - hours * HOUR for hours in (75, 74, 73, 72, 3, 2, 1))
        self.restart()
        browser = self.browser
        browser.at_both_widths(self.see_a_gap, self.see_a_partition, self.report_usage)

        browser.open()
        self.assertEqual(browser.texts(".problem"), [])
        self.figures = browser.tiles()
        # A stored cycle lacks the time that storing it took.
        del self.figures["Cycle time"]
        self.cycle = re.search(r"Cycle of (\S+ \S+)", browser.text("header"))[1]
        self.slots.unlink()
        self.daemon.send_signal(signal.SIGHUP)
        self.until("failed cycle", lambda: self.fetch("/healthz")[0] == 503)
        browser.at_both_widths(self.see_old_figures)
        self.restart()
        browser.at_both_widths(self.see_old_figures)

    def see_a_gap(self):
        boxes = """return [...document.querySelector('.chart').querySelectorAll(arguments[0])]
                   .map(each => each.getBBox()).map(box => [box.x, box.x + box.width])"""
        [(start, end)] = self.browser.script(boxes, ".gap")
        areas = self.browser.script(boxes, "polygon")
        before = [right for left, right in areas if right < start + 1]
        after = [left for left, right in areas if left > end - 1]
        self.assertTrue(before and after)
        self.assertEqual(len(before + after), len(areas), "no use is drawn in the gap")
        self.assertAlmostEqual((end - start) / (max(map(max, areas)) - min(map(min, areas))), 69 / 75, 1)
        self.browser.expect("no cycle ran", within=".legend")

    def see_a_partition(self):
        browser = self.browser
        browser.click("bought")
        browser.expect("Partition bought", "physics.astro over quota", "no cycle ran")
        figures = {"Slots": "2", "Weight": "16", "In use": "16", "Jobs left idle": "2", "Matches": "3"}
        self.assertEqual(browser.tiles(), figures)
        browser.click("3", ".tile")
        slots = browser.texts("[data-label=Slot]")
        self.assertEqual(slots, 3 * ["slot1@node2.example.org in partition bought"])

    def report_usage(self):
        browser = self.browser
        browser.click("Usage", "nav")
        browser.expect("Use of the pool", "By group", "No cycle ran for")
        self.see_a_gap()
        since = time.gmtime(time.time() - 48 * HOUR)
        browser.type("since", time.strftime("%m%d%Y", since))
        browser.choose("by", "by submitter")
        browser.press("Show")
        day = time.strftime("%Y-%m-%d", since)
        browser.expect(f"From {day}", "By submitter", "physics.hep.ada@example.org")
        report = self.output("usage", "--csv", "--since", day, "--by", "submitter")
        self.assertIn("physics.hep.ada@example.org", report)
        self.assertEqual(browser.download("Download as CSV"), ("usage.csv", report))

    def see_old_figures(self):
        browser = self.browser
        old = f"These figures are old. They are from the cycle of {self.cycle}"
        browser.expect(old, "slots.ads", within=".problem")
        browser.expect("unhealthy", within="header")
        self.assertLessEqual(self.figures.items(), browser.tiles().items())
        browser.click("chemistry")
        browser.expect(old, within=".problem")
        browser.expect("Group chemistry")

    def test_names_stay_text(self):
        # The byte 0xFF is not UTF-8.
        group, user, slot, schedd = (f"{kind}{MARKUP}\udcff" for kind in ("group", "user", "slot", "schedd"))
        account = f"{group}.{user}"
        self.replace(self.slots, ads([FREE_SLOT | {"Name": slot}, claim("busy", account)]))
        self.replace(self.jobs, ads(job(1, proc, account, schedd) for proc in (0, 1)))
        self.configure(GROUP_NAMES=group, GROUP_AUTOREGROUP="true", **PARTITION)
        self.store_cycles(int(time.time()) - ago for ago in (2 * HOUR, HOUR))
        self.restart()
        self.browser.at_both_widths(self.visit_every_kind_of_page)

    def visit_every_kind_of_page(self):
        browser = self.browser
        group, user, slot, schedd = (f"{kind}{MARKUP}\ufffd" for kind in ("group", "user", "slot", "schedd"))
        submitter = f"{group}.{user}@x"

        def expect(*texts):
            browser.expect(*texts)
            # This fails unless the page is valid UTF-8.
            self.assertEqual(self.fetch(browser.script("return location.pathname + location.search"))[0], 200)

        expect(group, submitter)
        for link, within, *texts in (
            (group, "main", f"Group {group}", submitter, slot),
            (submitter, "main", f"Submitter {submitter}", schedd, slot),
            ("pool_busy", "main", submitter, schedd),
            ("1.1", "main", f"Job 1.1 at {schedd}", submitter),
            ("Matches", "nav", submitter, schedd, slot),
            ("default", "main", "Partition default", group, slot),
            ("1.0", "main", f"Job 1.0 at {schedd}", f"the job gets {slot}"),
            ("Groups", "nav", group),
            ("Submitters", "nav", submitter),
            ("Idle jobs", "nav", submitter, schedd),
            ("Idle resources", "nav", "What stands idle"),
            ("cpus", "main", "Resource cpus", group),
            ("Usage", "nav", group),
        ):
            browser.click(link, within)
            expect(*texts)
        browser.search(MARKUP)
        expect(f"Search for {MARKUP}", group, submitter)
        self.assertEqual(browser.script("return document.forms[0].q.value"), MARKUP)


if __name__ == "__main__":
    unittest.main()

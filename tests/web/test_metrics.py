"""The metrics and the dashboard, as Prometheus's own programs see them."""

import itertools
import json
import math
import re
import signal
import time
import unittest
from string import Template

from manual import examples
from monitoring import DASHBOARD, MANUAL, RULES, Prometheus, panels, promtool, variables
from page_case import PageTest

ODD_GROUP = 'a"b\\c'
WAITED_SECONDS = 7200


def scrape_configurations():
    """Those of the manual, with the rules of this tree."""
    installed = "/usr/share/parley/monitoring/alerts.yml"
    return [example.text.replace(installed, str(RULES)) for example in examples("yaml")]


class Metrics(PageTest):
    def setUp(self):
        """The pool has something for every panel: old jobs, and use above a quota, a cap and a ceiling."""
        super().setUp()
        self.submitted = int(time.time()) - WAITED_SECONDS
        stamp = rf'\g<0>\nQDate = {self.submitted}\nGlobalJobId = "north#\1.\2#{self.submitted}"'
        self.jobs.write_text(re.sub(r"ClusterId = (\d+)\nProcId = (\d+)", stamp, self.jobs.read_text()))
        priorities = self.folder / "priorities.ads"
        priorities.write_text('Name = "physics.hep.ada@example.org"\nCeiling = 6\n')
        self.knobs = {
            "GROUP_NAMES": f"$(GROUP_NAMES), {ODD_GROUP}",
            "GROUP_QUOTA_DYNAMIC_physics.hep": 0.25,
            "GROUP_ACCEPT_SURPLUS_physics.hep": False,
            "PARLEY_POLICY_VERSION": 1,
            "PARLEY_GROUP_MAX_chemistry": "[ Cpus = 2 ]",
            "PARLEY_PRIORITIES_FILE": priorities,
        }
        self.configure(**self.knobs)
        self.start()
        self.until_cycle(1)

    def samples(self):
        lines = self.fetch("/metrics")[1].splitlines()
        return {
            name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")
        }

    def test_promtool_accepts_them(self):
        self.assertEqual(promtool("check", "metrics", stdin=self.fetch("/metrics")[1]), "")

    def test_they_agree_with_the_cycle_and_with_parley_groups(self):
        samples, cycle = self.samples(), self.published()
        self.assertEqual(samples["parley_cycle_matches"], len(cycle["matches"]))
        for reason, jobs in cycle["idle_by_reason"].items():
            self.assertEqual(samples[f'parley_idle_jobs{{reason="{reason}"}}'], jobs)
        chemistry = next(group for group in cycle["groups"] if group["name"] == "chemistry")
        self.assertEqual(
            samples['parley_group_resource_allocated{group="chemistry",resource="memory",unit="bytes"}'],
            chemistry["resources"]["memory"]["allocated"] * 2**20,
        )
        self.assertEqual(self.parley("groups")["groups"], cycle["groups"])
        self.assertIn("memory, GB", self.fetch("/")[1])

    def test_a_failed_cycle_is_counted_and_the_last_good_one_stays(self):
        self.slots.unlink()
        self.daemon.send_signal(signal.SIGHUP)
        self.until("failure", lambda: self.samples()["parley_failed_cycles_total"] == 1)
        self.assertEqual(self.samples()["parley_cycles_total"], 1)
        self.assertEqual(self.samples()["parley_cycle_slots"], self.published()["slots"])

    def test_the_rules_and_the_dashboard_name_only_those_that_exist(self):
        exported = {sample.partition("{")[0] for sample in self.samples()}
        for file in (RULES, DASHBOARD):
            named = set(re.findall(r"parley_\w+", file.read_text()))
            self.assertIn("parley_healthy", named)
            self.assertEqual(named - exported, set(), file)

    def test_the_manual_lists_them_all(self):
        self.configure(**self.knobs, PARLEY_PARTITIONS="accel", PARLEY_PARTITION_accel="GPUs > 0")
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        first_cells = re.findall(r"^\| (`[a-z].*?) \|", MANUAL.read_text(), re.M)
        self.assertEqual(
            set(re.findall(r"`(\w+)`", "".join(first_cells))),
            set(re.findall(r"^# TYPE parley_(\w+)", self.fetch("/metrics")[1], re.M)),
        )

    def test_prometheus_scrapes_them_for_the_dashboard_and_the_alerts(self):
        """Prometheus takes five seconds to find its target, so one server serves all these checks."""
        plain = scrape_configurations()[0].replace("127.0.0.1:9680", self.address())
        self.prometheus = Prometheus(self, self.folder, plain)
        self.until("Prometheus", self.prometheus.is_ready, seconds=120)
        self.until("scrape", lambda: self.prometheus.query("parley_cycles_total"), seconds=120)

        # Rates need a cycle between two scrapes.
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        self.configure(**self.knobs, NEGOTIATOR_INTERVAL="soon")
        self.daemon.send_signal(signal.SIGHUP)
        self.until("alerts", self.just_the_right_alerts_are_pending, seconds=120)

        self.check_variables()
        self.check_every_panel_has_data()
        self.check_panels_agree_with_the_cycle()

    def just_the_right_alerts_are_pending(self):
        """Keeps the time of that scrape, so that a later one that times out cannot empty a query."""
        if not (found := self.prometheus.query("timestamp(parley_healthy)")):
            return False
        [(_, self.scraped)] = found
        pending = self.prometheus.query('ALERTS{alertstate="pending"}', self.scraped)
        return {labels["alertname"]: labels.get("group") for labels, _ in pending} == {
            "ParleyReloadRejected": None,
            "ParleyGroupAboveHardQuota": "physics.hep",
            "ParleyGroupAboveCap": "chemistry",
            "ParleySubmittersAboveCeiling": None,
        }

    def substituted(self, query, group=".*"):
        """As Grafana sends it. A variable that is not given here fails the test."""
        return Template(query).substitute(instance=self.address(), group=group, __rate_interval="8m")

    def shown(self, title, group=".*"):
        """The panel's values by their legends."""
        [panel] = (panel for panel in panels() if panel["title"] == title)
        return {
            re.sub(r"\{\{(\w+)\}\}", lambda name: labels[name[1]], target.get("legendFormat", "")): value
            for target in panel["targets"]
            for labels, value in self.prometheus.query(self.substituted(target["expr"], group), self.scraped)
        }

    def check_variables(self):
        offered = {}
        for name, query in variables().items():
            series, label = re.fullmatch(r"label_values\((.+), (\w+)\)", self.substituted(query)).groups()
            offered[name] = set(self.prometheus.api(f"label/{label}/values", {"match[]": series}))
        groups = {group["name"] for group in self.published()["groups"]}
        self.assertEqual(offered, {"instance": {self.address()}, "group": groups})
        self.assertIn(ODD_GROUP, groups)

    def check_every_panel_has_data(self):
        for panel in panels():
            for target in panel["targets"]:
                with self.subTest(target["expr"]):
                    found = self.prometheus.query(self.substituted(target["expr"]), self.scraped)
                    self.assertEqual({math.isfinite(value) for _, value in found}, {True})
                    self.assertGreaterEqual(len(self.shown(panel["title"])), len(found), "legends collide")

    def check_panels_agree_with_the_cycle(self):
        cycle = self.published()
        idle = {reason: jobs for reason, jobs in cycle["idle_by_reason"].items() if jobs}
        for title, values in {
            "Health": {"": 1},
            "Last reload": {"": 0},
            "Failed schedds": {"": 0},
            "Schedds": {"north": 0},
            "Slots": {"": cycle["slots"]},
            "Idle jobs": {"": sum(idle.values())},
            "Idle jobs by reason": idle,
            "Use by group": {group["name"]: group["in_use"] for group in cycle["groups"] if group["in_use"]},
            "Use above a hard quota": {"physics.hep": 8 - 5},
            "Use against caps": {"chemistry, cpus": 4 / 2},
            "Submitters above their ceiling": {"submitters": 1},
        }.items():
            self.assertEqual(self.shown(title), values, title)

        quotas = {
            labels["group"]: quota
            for labels, quota in self.prometheus.query("parley_group_quota", self.scraped)
        }
        self.assertEqual(quotas, {group["name"]: group["quota"] for group in cycle["groups"]})
        two = r"(physics\\.hep|chemistry)"
        self.assertEqual(self.shown("Use against quota", two), {"physics.hep": 8 / 5, "chemistry": 4 / 12})
        self.assertEqual(self.shown("Memory", two)["held"], (16 + 8) * 2**30)

        wait = self.shown("Longest wait by group")["chemistry"]
        self.assertTrue(WAITED_SECONDS <= wait <= time.time() - self.submitted, wait)
        self.assertTrue(3600 < self.shown("Wait until a match")["median"] < 14400)


class Files(unittest.TestCase):
    def test_promtool_accepts_the_configurations_of_the_manual(self):
        for configuration in scrape_configurations():
            self.assertIn("SUCCESS", promtool("check", "config", "/dev/stdin", stdin=configuration))

    def test_the_panels_fill_the_width_and_do_not_overlap(self):
        cells = [
            (x, y)
            for box in (panel["gridPos"] for panel in json.loads(DASHBOARD.read_text())["panels"])
            for x in range(box["x"], box["x"] + box["w"])
            for y in range(box["y"], box["y"] + box["h"])
        ]
        self.assertEqual(sorted(cells), list(itertools.product(range(24), range(len(cells) // 24))))


if __name__ == "__main__":
    unittest.main()

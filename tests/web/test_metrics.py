"""The metrics, as Prometheus's own programs see them."""

import json
import os
import shutil
import signal
import subprocess
import unittest
import urllib.parse
import urllib.request

from manual import examples
from page_case import PageTest
from ports import unused_port

ODD_GROUP = 'a"b\\c'


def program(name):
    if path := shutil.which(name, path=os.pathsep.join([os.environ["PROMETHEUS_BIN"], os.environ["PATH"]])):
        return path
    raise AssertionError(f"{name} is missing; ./dev test unpacks it")


class Metrics(PageTest):
    def setUp(self):
        super().setUp()
        self.configure(GROUP_NAMES=f"$(GROUP_NAMES), {ODD_GROUP}")
        self.start()
        self.until_cycle(1)

    def samples(self):
        lines = self.fetch("/metrics")[1].splitlines()
        return {
            name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")
        }

    def test_promtool_accepts_them(self):
        text = self.fetch("/metrics")[1]
        done = subprocess.run(
            [program("promtool"), "check", "metrics"], input=text, capture_output=True, text=True
        )
        self.assertEqual((done.returncode, done.stdout + done.stderr), (0, ""))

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

    def test_prometheus_scrapes_them(self):
        [shown] = examples("yaml")
        scrape = shown.text.replace("127.0.0.1:9680", self.address())
        (self.folder / "prometheus.yml").write_text("global: {scrape_interval: 1s}\n" + scrape)
        address = f"127.0.0.1:{unused_port()}"
        options = [
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=tsdb",
            f"--web.listen-address={address}",
        ]
        server = subprocess.Popen([program("prometheus"), *options, "--log.level=error"], cwd=self.folder)
        self.addCleanup(server.wait)
        self.addCleanup(server.kill)

        def quotas():
            query = urllib.parse.urlencode({"query": "parley_group_quota"})
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            try:
                with opener.open(f"http://{address}/api/v1/query?{query}", timeout=5) as answer:
                    return {
                        row["metric"]["group"]: float(row["value"][1])
                        for row in json.load(answer)["data"]["result"]
                    }
            except OSError:
                return {}

        self.until("scrape", quotas, seconds=120)
        self.assertIn(ODD_GROUP, quotas())
        self.assertEqual(quotas(), {group["name"]: group["quota"] for group in self.published()["groups"]})


if __name__ == "__main__":
    unittest.main()

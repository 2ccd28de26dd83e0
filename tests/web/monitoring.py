"""The files of monitoring/, and Prometheus's programs."""

import json
import os
import shutil
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

from manual import ROOT
from ports import unused_port
from running_daemon import PATIENCE_SECONDS

RULES = ROOT / "monitoring/alerts.yml"
DASHBOARD = ROOT / "monitoring/dashboard.json"
MANUAL = ROOT / "docs/metrics.md"


def program(name):
    if path := shutil.which(name, path=os.pathsep.join([os.environ["PROMETHEUS_BIN"], os.environ["PATH"]])):
        return path
    raise AssertionError(f"{name} is missing; ./dev test unpacks it")


def promtool(*arguments, stdin=""):
    """What it prints. The test fails unless it succeeds."""
    done = subprocess.run([program("promtool"), *arguments], input=stdin, capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"promtool ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def alerts():
    """The text of each rule, by its name."""
    return {rule.split()[0]: rule for rule in RULES.read_text().split("- alert: ")[1:]}


def panels():
    return [panel for panel in json.loads(DASHBOARD.read_text())["panels"] if panel["type"] != "row"]


def variables():
    """The query of each of the dashboard's variables that asks Prometheus."""
    listed = json.loads(DASHBOARD.read_text())["templating"]["list"]
    return {variable["name"]: variable["query"] for variable in listed if variable["type"] == "query"}


class Prometheus:
    """A server on 127.0.0.1 that scrapes and evaluates every second, until the test ends."""

    def __init__(self, test, folder, configuration):
        often = "global: {scrape_interval: 1s, evaluation_interval: 1s}\n"
        (folder / "prometheus.yml").write_text(often + configuration)
        self.address = f"127.0.0.1:{unused_port()}"
        options = [
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=tsdb",
            f"--web.listen-address={self.address}",
            "--log.level=error",
        ]
        server = subprocess.Popen([program("prometheus"), *options], cwd=folder)
        test.addCleanup(server.wait)
        test.addCleanup(server.kill)

    def get(self, path):
        """The status and the body."""
        with closing(HTTPConnection(self.address, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def is_ready(self):
        try:
            return self.get("/-/ready")[0] == 200
        except OSError:
            return False

    def api(self, path, parameters):
        status, body = self.get(f"/api/v1/{path}?{urlencode(parameters)}")
        if status != 200:
            raise AssertionError(f"{path} refuses {parameters}: {body}")
        return json.loads(body)["data"]

    def query(self, expression, time=""):
        """The labels and the value of each series, at that time or now."""
        rows = self.api("query", {"query": expression, "time": time})["result"]
        return [(row["metric"], float(row["value"][1])) for row in rows]

"""The files of monitoring/, and Prometheus's programs."""

import os
import re
import shutil
import subprocess

from manual import ROOT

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
    return re.findall(r"- alert: (\w+)", RULES.read_text())

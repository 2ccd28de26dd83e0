"""Runs parley in a folder of its own, on the sample pool or on a few ads."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PARLEY = Path(os.environ["PARLEY_BIN"]) / "parley"
SAMPLES = Path(__file__).resolve().parents[1] / "data/samples"
SAMPLE_POOL = [
    *("--config", SAMPLES / "pool.conf", "--slots", SAMPLES / "slots.ads", "--jobs", SAMPLES / "jobs.ads"),
    *("--priorities", SAMPLES / "userprio-modular.ads", "--now", "1798212889"),
]


def ad(**attributes):
    return "".join(f"{name} = {value}\n" for name, value in attributes.items()) + "\n"


def slot(name, **more):
    free = {
        "State": '"Unclaimed"',
        "Cpus": 1,
        "Memory": 1024,
        "Disk": 0,
        "SlotWeight": "Cpus",
        "Requirements": "true",
    }
    return ad(Name=f'"{name}"', **free | more)


def job(cluster, user="ada", **more):
    idle = {"JobStatus": 1, "RequestCpus": 1, "RequestMemory": 1, "RequestDisk": 0, "Requirements": "true"}
    return ad(ClusterId=cluster, ProcId=0, User=f'"{user}@example.org"', **idle | more)


class QuestionCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def pool(self, slots, jobs="", config=""):
        """The options that name these inputs."""
        for name, text in {"slots": slots, "jobs": jobs, "config": config}.items():
            (self.folder / name).write_text(text)
        return ["--slots", "slots", "--jobs", "jobs", "--config", "config"]

    def parley(self, *words, status=0):
        done = subprocess.run(
            [PARLEY, *words],
            env={"CONDOR_CONFIG": "ONLY_ENV"},
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def answer(self, *words):
        """The JSON, once the text is seen to fit a terminal."""
        for line in self.parley(*words).stdout.splitlines():
            self.assertLessEqual(len(line), 80, line)
        return json.loads(self.parley(*words, "--json").stdout)

"""Small pools and histories for `parley simulate`."""

import json

from question_case import QuestionCase, ad, slot

START = 1_800_000_000
EVERY_10_SECONDS = "NEGOTIATOR_INTERVAL = 10\nNEGOTIATOR_MIN_INTERVAL = 10\nNEGOTIATOR_CYCLE_DELAY = 0\n"
FILES = ("--config", "config", "--slots", "slots", "--history", "history")


def machine(name, cores, **more):
    return slot(name, PartitionableSlot="true", Cpus=cores, **{"Memory": 1024 * cores, "Disk": 10**7} | more)


def jobs(cluster, count, seconds, at=0, user="ada", **more):
    """Completed jobs, submitted `at` seconds after START. A user with a dot is in that group."""
    usual = {"JobStatus": 4, "QDate": START + at, "RemoteWallClockTime": seconds, "Requirements": "true"}
    usual |= {"RequestCpus": 1, "RequestMemory": 128, "User": f'"{user.rpartition(".")[2]}@example.org"'}
    usual["RequestDisk"] = 0
    if "." in user:
        usual["AccountingGroup"] = f'"{user}"'
    return "".join(ad(ClusterId=cluster, ProcId=proc, **usual | more) for proc in range(count))


class SimulationCase(QuestionCase):
    def write(self, slots, history, config=""):
        for name, text in {"slots": slots, "history": history, "config": EVERY_10_SECONDS + config}.items():
            (self.folder / name).write_text(text)

    def simulate(self, *options):
        """The JSON. It leaves every start in self.log."""
        answer = json.loads(self.parley("simulate", *FILES, "--json", "--starts", "log", *options).stdout)
        self.log = [json.loads(line) for line in (self.folder / "log").read_text().splitlines()]
        return answer

    def starts(self, slots, history, config="", *options):
        """For each cluster, the seconds after START at which its jobs start."""
        self.write(slots, history, config)
        [self.result] = self.simulate(*options)["runs"]
        starts = {}
        for line in self.log:
            starts.setdefault(int(line["job"].partition(".")[0]), []).append(line["start"] - START)
        return starts

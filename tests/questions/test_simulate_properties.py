"""What must hold of every simulation, on seeded pools."""

import os
import random
import unittest
from collections import Counter, defaultdict

from question_case import slot
from simulation_case import SimulationCase, jobs, machine

SEEDS = int(os.environ.get("PARLEY_SIMULATION_SEEDS", 8 if "PARLEY_FEWER_SEEDS" in os.environ else 40))
RESOURCES = ("Cpus", "Memory", "GPUs")
GROUPS = """GROUP_NAMES = a, b, b.x
GROUP_QUOTA_DYNAMIC_a = 0.4
GROUP_QUOTA_DYNAMIC_b = 0.5
GROUP_QUOTA_DYNAMIC_b.x = 0.6"""
KNOBS = [
    GROUPS,
    "GROUP_ACCEPT_SURPLUS = true",
    "GROUP_AUTOREGROUP = true",
    "GROUP_QUOTA_ROUND_ROBIN_RATE = 1",
    "ParleyGrants = true",
    "PARLEY_CLAIM_LIFE = 300",
    "CLAIM_WORKLIFE = 500",
    "PRIORITY_HALFLIFE = 1000",
    "NEGOTIATOR_CONSIDER_PREEMPTION = false",
    "PREEMPTION_REQUIREMENTS = RemoteUserPrio > SubmitterUserPrio * 1.5",
    "ALLOW_PSLOT_PREEMPTION = true",
    "NEGOTIATOR_CONSIDER_EARLY_PREEMPTION = true",
    "NEGOTIATOR_USE_SLOT_WEIGHTS = false",
    "USE_GLOBAL_JOB_PRIOS = true",
    "PARLEY_FAIR_SHARE = dominant",
    "PARLEY_PREEMPTION = cheapest",
    "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus > 2",
    "PARLEY_PARTITIONS = big\nPARLEY_PARTITION_big = Number < 2",
]
# These change no decision, but have every claim listed and offered.
WITHOUT_SHORT_CUTS = (
    "NEGOTIATOR_SLOT_CONSTRAINT = true",
    "PREEMPTION_REQUIREMENTS = ($(PREEMPTION_REQUIREMENTS)) && isString(Name)",
)


class Properties(SimulationCase):
    def invent(self, dice):
        slots, history, self.has, self.asks, self.seconds = "", "", {}, {}, {}
        for number in range(dice.randint(2, 6)):
            cores = dice.choice([1, 2, 4, 8])
            has = self.has[f"slot1@m{number}"] = {
                "Cpus": cores,
                "Memory": 1000 * cores,
                "GPUs": dice.choice([0, 2]),
            }
            more = {"Number": number, "MachineResources": '"Cpus Memory Disk GPUs"', "Memory": has["Memory"]}
            more |= {"GPUs": has["GPUs"], "MaxJobRetirementTime": dice.choice([0, 200])}
            more |= {"Rank": 'TARGET.User == "bo@example.org"'} if dice.random() < 0.1 else {}
            if dice.random() < 0.2:
                more |= {f"Consumption{name}": f"TARGET.Request{name}" for name in (*RESOURCES, "Disk")}
                more["Requirements"] = " && ".join(f"TARGET.Request{name} <= MY.{name}" for name in RESOURCES)
            name = f"slot1@m{number}"
            slots += machine(name, cores, **more) if dice.random() < 0.7 else slot(name, Cpus=cores, **more)
        for cluster in range(1, 20):
            asks = {
                "Cpus": dice.choice([1, 1, 2, 4]),
                "Memory": dice.randrange(1, 2000),
                "GPUs": dice.choice([0, 0, 0, 1]),
            }
            self.asks[cluster], self.seconds[cluster] = asks, dice.choice([0, 40, 333, 900])
            more = {f"Request{name}": amount for name, amount in asks.items()} | {
                "JobPrio": dice.randrange(2)
            }
            asks["Licences"] = int(dice.random() < 0.15)
            more |= {"ConcurrencyLimits": '"x"'} if asks["Licences"] else {}
            user = dice.choice(["a.ada", "a.al", "b.bo", "b.x.cy", "dee"])
            history += jobs(
                cluster, dice.randint(1, 8), self.seconds[cluster], dice.randrange(3000), user, **more
            )
        config = ["NEGOTIATOR_INTERVAL = 300", "PARLEY_POLICY_VERSION = 1", "X_LIMIT = 2"]
        config += [knob for knob in KNOBS if dice.random() < (0.7 if knob == GROUPS else 0.3)]
        if GROUPS in config and dice.random() < 0.5:
            config.append("PARLEY_GROUP_MAX_a = [Cpus = 4]")
        is_capped = {"PARLEY_GROUP_MAX_a = [Cpus = 4]", "ParleyGrants = true"} <= set(config)
        self.has["pool"], self.has["a"] = {"Licences": 2}, {"Cpus": 4} if is_capped else {}
        self.write(slots, history, "\n".join(config))

    def check_starts(self, starts, run):
        changes, by_job = defaultdict(list), defaultdict(list)
        for start in starts:
            asks = self.asks[int(start["job"].partition(".")[0])]
            for holder in (start["slot"], "pool", start["submitter"].partition(".")[0]):
                changes[holder] += [(start["start"], 1, asks), (start["end"], -1, asks)]
            by_job[start["job"]].append(start)
        for name, events in changes.items():
            held = Counter()
            for _, sign, asks in sorted(events, key=lambda event: event[:2]):
                held.update({resource: sign * amount for resource, amount in asks.items()})
                for resource, most in self.has.get(name, {}).items():
                    self.assertLessEqual(held[resource], most, (name, resource))
        for job, runs in by_job.items():
            seconds, free = self.seconds[int(job.partition(".")[0])], runs[0]["submitted"]
            for each in runs:
                self.assertGreaterEqual(each["start"], free)
                self.assertEqual(
                    each["end"] - each["start"] == seconds, not each["cut_short"] or seconds == 0
                )
                self.assertTrue(each["cut_short"] or each is runs[-1], job)
                free = each["end"]
        self.assertEqual(run["finished"], sum(not start["cut_short"] for start in starts))
        self.assertEqual(run["jobs"], run["finished"] + sum(each["jobs"] for each in run["unfinished"]))

    def test_no_slot_or_limit_is_passed_and_listing_each_claim_changes_nothing(self):
        preemptions = 0
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                self.invent(random.Random(seed))
                quick, plain = self.simulate(*WITHOUT_SHORT_CUTS)["runs"]
                logs = [
                    [line | {"run": ""} for line in self.log if line["run"] == run["name"]]
                    for run in (quick, plain)
                ]
                self.check_starts(logs[0], quick)
                self.assertEqual(logs[0], logs[1])
                self.assertEqual(quick | {"name": ""}, plain | {"name": ""})
                preemptions += quick["runs_cut_short"]
        self.assertGreater(preemptions, 0)


if __name__ == "__main__":
    unittest.main()

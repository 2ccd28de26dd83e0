"""Where no job suits two partitions, one cycle decides as a separate negotiator for each would."""

import json
import os
import random
import unittest
from collections import Counter

from model_pool import GROUPS, NOW, Claim, Job, ModelPool, is_within, quoted
from question_case import QuestionCase

POOLS = int(os.environ.get("PARLEY_PARTITION_SEEDS", 200))
SITES = {"p": "e", "q": "w", "default": "n"}
OVERRIDES = (
    {},
    {"GROUP_ACCEPT_SURPLUS": "true"},
    {"GROUP_AUTOREGROUP": "true"},
    {"GROUP_SORT_EXPR": "-GroupQuota"},
    {"NEGOTIATOR_PRE_JOB_RANK": "Memory"},
    {"NEGOTIATOR_CONSIDER_PREEMPTION": "true", "PREEMPTION_REQUIREMENTS": "true"},
    {"PARLEY_PREEMPTION": "cheapest", "PREEMPTION_REQUIREMENTS": "true"},
    {"PARLEY_FAIR_SHARE": "dominant"},
    {"SLOT_WEIGHT": "Memory / 100"},
)
# With these a separate negotiator weighs slots and jobs as a partition with that SLOT_WEIGHT does.
OWN_WEIGHT = {"FORCE_NEGOTIATOR_SLOT_WEIGHT": "true", "SCHEDD_SLOT_WEIGHT": "RequestMemory / 100"}


class SplitPool(ModelPool):
    """Each job wants one site, and each site is a partition. No limit of the whole pool binds."""

    def __init__(self, seed):
        super().__init__(seed)
        rng = random.Random(seed)
        submitters = list(self.accounts)
        for account in self.accounts.values():
            account["ceiling"] = -1
        self.machines = [self.machine(rng, f"m{i}", submitters) for i in range(rng.randint(6, 24))]
        for machine in self.machines:
            machine.site, machine.absence, machine.start = rng.choice(list(SITES.values())), None, None
        self.policy = "none"
        self.jobs = [self.job(rng, cluster, submitters) for cluster in range(1, rng.randint(20, 70))]
        for job in self.jobs:
            job.site, job.more = rng.choice(list(SITES.values())), {}
        # Any other job is demand to a separate negotiator, but in no partition.
        self.jobs = [job for job in self.jobs if any(not job.failures_on(each) for each in self.machines)]
        self.knobs["LICENCE_LIMIT"] = 1000
        self.knobs.pop("PARLEY_RESERVATION_REQUIREMENTS", None)
        self.knobs.pop("PARLEY_RESERVATION_DELAY", None)
        self.groups = GROUPS if self.knobs["GROUP_NAMES"] else ()
        self.own = {name: self.own_knobs(rng) for name in ("p", "q")} | {"default": {}}

    def own_knobs(self, rng):
        quotas = {}
        for group in self.groups:
            kinds = [{f"GROUP_QUOTA_{group}": rng.randint(0, 24)}, {f"GROUP_QUOTA_DYNAMIC_{group}": 0.4}, {}]
            quotas |= rng.choice(kinds)
        return quotas | rng.choice(OVERRIDES)

    def partitioned(self):
        knobs = self.knobs | {"PARLEY_PARTITIONS": "p, q"}
        for name in ("p", "q"):
            knobs[f"PARLEY_PARTITION_{name}"] = f"Site == {quoted(SITES[name])}"
            knobs |= {f"{name}.{knob}": value for knob, value in self.own[name].items()}
        return self.files_with(knobs, self.jobs, self.claims())

    def separate(self, name):
        site = SITES[name]
        is_inherited = lambda knob: name == "default" or not knob.startswith("GROUP_QUOTA_")  # noqa: E731
        knobs = {knob: value for knob, value in self.knobs.items() if is_inherited(knob)} | self.own[name]
        knobs |= {"NEGOTIATOR_SLOT_CONSTRAINT": f"Site == {quoted(site)}"}
        knobs |= OWN_WEIGHT if "SLOT_WEIGHT" in knobs else {}
        claims = [claim for machine in self.machines if machine.site == site for claim in machine.claims]
        return self.files_with(knobs, [job for job in self.jobs if job.site == site], claims)

    def files_with(self, knobs, jobs, claims):
        running = (Job(1000 + i, claim.submitter, claim.amounts) for i, claim in enumerate(claims))
        return self.files() | {
            "config": "".join(f"{knob} = {value}\n" for knob, value in knobs.items()),
            "jobs": "".join(job.ad() for job in jobs) + "".join(job.ad(status=2) for job in running),
        }

    def claims_after(self, matches):
        machines = {machine.name: machine for machine in self.machines}
        claims = {claim.name: claim for claim in self.claims()}
        for number, match in enumerate(matches):
            for victim in match["victims"]:
                del claims[victim]
            job, machine = self.find(match["job"]), machines.get(match["slot"])
            is_whole = machine and not machine.is_partitionable
            claims[number] = Claim(
                job.name, job.submitter, machine.amounts if is_whole else job.request, False
            )
        return claims.values()


def held(claims, group, resource):
    return sum(claim.amounts[resource] for claim in claims if is_within(claim.submitter, group))


class PartitionProperties(QuestionCase):
    def cycle(self, pool, files):
        for name, text in files.items():
            (self.folder / name).write_text(text)
        inputs = [word for name in files for word in (f"--{name}", name)]
        return json.loads(self.parley("cycle", *inputs, *pool.mode, "--now", str(NOW), "--json").stdout)

    def test_matches_are_those_of_separate_negotiators(self):
        seen = Counter()
        for seed in range(POOLS):
            with self.subTest(seed=seed):
                pool = SplitPool(seed)
                matches = self.cycle(pool, pool.partitioned())["matches"]
                separate = [
                    match | {"partition": name}
                    for name in SITES
                    for match in self.cycle(pool, pool.separate(name))["matches"]
                ]
                self.assertEqual(matches, separate)
                self.assertEqual(len({match["job"] for match in matches}), len(matches))
                seen.update((match["partition"], bool(match["victims"])) for match in matches)
        rarest = min(seen[name, preempts] for name in SITES for preempts in (False, True))
        self.assertGreater(rarest, POOLS // 10)

    def test_no_cap_is_passed_and_no_job_is_matched_twice(self):
        stopped = 0
        for seed in range(POOLS):
            with self.subTest(seed=seed):
                pool, rng = SplitPool(seed), random.Random(-seed)
                for job in pool.jobs:
                    job.site = rng.choice([None, job.site])
                resources = {"cpus": 12, "memory": 9000, "gpus": 2}
                caps = [(group, rng.choice(list(resources))) for group in pool.groups]
                limits = {
                    cap: max(0, held(pool.claims(), *cap) + rng.randint(-1, resources[cap[1]]))
                    for cap in caps
                }
                for (group, resource), limit in limits.items():
                    pool.knobs[f"PARLEY_GROUP_MAX_{group}"] = f"[ {resource} = {limit} ]"
                answer = self.cycle(pool, pool.partitioned())
                matches = answer["matches"]
                self.assertEqual(len({match["job"] for match in matches}), len(matches))
                for cap, limit in limits.items():
                    after = held(pool.claims_after(matches), *cap)
                    self.assertLessEqual(after, max(limit, held(pool.claims(), *cap)), cap)
                stopped += answer["idle_by_reason"]["resource_cap"]
        self.assertGreater(stopped, POOLS, "the caps must have something to prevent")


if __name__ == "__main__":
    unittest.main()

"""Holds the answers of parley why, on random pools, to counts of its own and to real cycles."""

import collections
import json
import os
import random
import re
import unittest

from model_pool import NOW, RESOURCES, ModelPool, group_of, is_within
from question_case import QuestionCase

USUAL_SEEDS = 63
SEEDS = range(int(os.environ.get("PARLEY_WHY_SEEDS", USUAL_SEEDS)))
JOBS_ASKED = 4
LIMITS = ("group_quota", "ceiling", "fair_share", "concurrency_limit")
ABSENCES = ("draining", "offline", "slot_constraint")
TOPICS = {"Cpus": "cpus", "cores": "cpus", "Memory": "memory", "memory": "memory", "GPUs": "gpus"}
TOPICS |= {"Site": "site", "Project": "project"}


class Counts:
    """What the ads and a cycle's matches add up to."""

    def __init__(self, pool, cycle):
        self.pool = pool
        machines = {each.name: each for each in pool.machines}
        machines |= {claim.name: each for each in pool.machines for claim in each.claims}
        self.matches = [(pool.find(m["job"]), machines[m["slot"]], m) for m in cycle["matches"]]
        self.victims = {name for match in cycle["matches"] for name in match["victims"]}
        self.keeps_room = pool.mode == ["--grants"] or bool(cycle["reservations"])

    def suitable(self, job, absence=None):
        return [each for each in self.pool.machines if each.absence == absence and not job.failures_on(each)]

    def weights(self, counts):
        """Of the submitters that `counts`."""
        claims = (each for each in self.pool.claims() if each.name not in self.victims)
        held = {"matched": 0, "blocked": 0, "pending": 0}
        held["in_use"] = sum(each.amounts["cpus"] for each in claims if counts(each.submitter))
        for job, machine, match in self.matches:
            if not counts(job.submitter):
                continue
            whole = {machine.name: machine.amounts} | {each.name: each.amounts for each in machine.claims}
            is_carved = machine.is_partitionable and match["slot"] == machine.name
            held["matched"] += job.need("cpus") if is_carved else whole[match["slot"]]["cpus"]
            # Parley's own policies charge a job for what it requests.
            by_request = self.pool.policy == "dominant" or match["victims"]
            if is_carved and self.pool.mode == ["--plain-pslots"] and not by_request:
                held["blocked"] += machine.amounts["cpus"] - machine.in_use("cpus") - job.need("cpus")
        return held | ({} if self.keeps_room else {"reserved": 0})

    def matched_on(self, machine, resource):
        """Beyond what is in use already."""
        if machine.absence == "offline":
            return 0
        total = 0
        for job, where, match in self.matches:
            if where is machine and match["slot"] == machine.name:
                victims = (each for each in machine.claims if each.name in match["victims"])
                freed = sum(each.amounts[resource] for each in victims)
                taken = job.need(resource) if machine.is_partitionable else machine.amounts[resource]
                total += max(0, taken - freed)
        return total

    def free_on(self, machine, resource):
        return machine.amounts[resource] - machine.in_use(resource) - self.matched_on(machine, resource)

    def lacks(self, machine, job, resource):
        return self.free_on(machine, resource) < job.need(resource)

    def of_limit(self, job, obstacle):
        reason, subject = obstacle["reason"], obstacle["subject"]
        if reason == "concurrency_limit":
            return {
                "limit": self.pool.knobs["LICENCE_LIMIT"],
                "needed": 1,
                "in_use": sum(each.has_licence for each in self.pool.claims()),
                "matched": sum(each.has_licence for each, _, _ in self.matches),
            }
        if reason == "group_quota":
            # A hard quota binds the subgroups too. An allocation, which can be less, binds the group alone.
            own, subtree = self.weights(lambda name: group_of(name) == subject), self.of_subtree(subject)
            if subject == "<none>" or self.pool.knobs[f"GROUP_ACCEPT_SURPLUS_{subject}"]:
                return own
            is_full = sum(subtree.values()) >= self.pool.knobs[f"GROUP_QUOTA_{subject}"]
            return subtree if is_full or not own.items() <= obstacle["figures"].items() else own
        held = self.weights(lambda name: name == job.submitter)
        return held | ({"limit": self.pool.accounts[subject]["ceiling"]} if reason == "ceiling" else {})

    def of_subtree(self, group):
        return self.weights(lambda name: is_within(name, group))

    def of_busy_pool(self, job):
        suitable = self.suitable(job)
        static = [each for each in suitable if not each.is_partitionable]
        figures = {"slots": len(suitable), "claimed": sum(bool(each.claims) for each in static)}
        figures["taken"] = len(static) - figures["claimed"]
        for resource in RESOURCES:
            short = [each for each in suitable if each.is_partitionable and self.lacks(each, job, resource)]
            if short and not self.keeps_room:
                figures |= {
                    f"{resource}_slots": len(short),
                    f"{resource}_needed": job.need(resource),
                    f"{resource}_most_free": max(self.free_on(each, resource) for each in short),
                    f"{resource}_in_use": sum(each.in_use(resource) for each in short),
                    f"{resource}_matched": sum(self.matched_on(each, resource) for each in short),
                }
        return figures

    def of_obstacle(self, job, obstacle):
        reason = obstacle["reason"]
        if reason in LIMITS:
            return self.of_limit(job, obstacle)
        if reason in ABSENCES:
            return {"slots": len(self.suitable(job, reason))}
        if reason == "pool_busy":
            return self.of_busy_pool(job)
        if reason == "never_fits":
            topic = next(topic for word, topic in TOPICS.items() if word in obstacle["subject"])
            in_pool = (each for each in self.pool.machines if each.absence != "slot_constraint")
            return {"slots": sum(topic in job.failures_on(each) for each in in_pool)}
        if reason == "one_match_a_cycle":
            matched = {machine.name for _, machine, match in self.matches if match["slot"] == machine.name}
            roomy = [m for m in self.suitable(job) if not any(self.lacks(m, job, r) for r in RESOURCES)]
            return {} if self.keeps_room else {"slots": sum(each.name in matched for each in roomy)}
        of_queue = (each for each in self.pool.jobs if each.submitter == job.submitter)
        return {"in_own_queue": sum(each.cluster < job.cluster for each in of_queue)}


class TrueAnswers(QuestionCase):
    def run_on(self, pool, *words):
        options = ["--now", str(NOW), *pool.mode, "--json"]
        for name, text in pool.files().items():
            (self.folder / name).write_text(text)
            options += [f"--{name}", name]
        return json.loads(self.parley(*words, *options).stdout)

    def starts(self, pool, job):
        offline = {each.name for each in pool.machines if each.absence == "offline"}
        matches = self.run_on(pool, "cycle")["matches"]
        return any(each["job"] == job.name and each["slot"] not in offline for each in matches)

    def check_figures(self, counts, job, answer):
        for obstacle in answer["obstacles"]:
            if not obstacle["figures"]:
                continue
            wanted = counts.of_obstacle(job, obstacle)
            self.assertEqual({name: obstacle["figures"].get(name) for name in wanted}, wanted, obstacle)
            self.seen[f"figures of {obstacle['reason']}"] += 1
            if obstacle["reason"] in LIMITS:
                self.check_limit_is_hit(obstacle)
        if steps := answer["funnel"]:
            self.assertEqual(steps[0]["slots"], len(counts.pool.machines))
            suitable = [step["slots"] for step in steps if step["stage"] not in ("room", "limit")][-1]
            self.assertEqual(suitable, len(counts.suitable(job)))
            left = [step["slots"] for step in steps]
            self.assertEqual(left, sorted(left, reverse=True))

    def check_limit_is_hit(self, obstacle):
        figures, words = obstacle["figures"], obstacle["detail"]
        held = sum(figures[part] for part in ("in_use", "pending", "matched", "blocked", "reserved"))
        self.assertRegex(words, rf"(uses|holds) {held:g} of (the|a \D+) {figures['limit']:g}\b")
        needs = re.search(r"the job needs (\d+) more", words)
        self.assertEqual(bool(needs), held + figures["needed"] > figures["limit"], obstacle)

    def check_remedies(self, pool, job, answer):
        for remedy in answer["remedies"]:
            changes = remedy["changes"]
            self.assertEqual(self.starts(pool.changed(job.name, changes), job), remedy["starts"], remedy)
            for index, change in enumerate(changes if remedy["starts"] else []):
                self.seen[f"remedy by {change['kind']}"] += 1
                less = []
                if isinstance(change.get("value"), int):
                    self.assertGreater(change["value"], 0, remedy)
                    step = 1 if change["kind"] in ("request", "priority_factor") else -1
                    less = [change | {"value": change["value"] + step}]
                weaker = pool.changed(job.name, changes[:index] + less + changes[index + 1:])
                self.assertFalse(self.starts(weaker, job), (change, remedy))

    def check_obstacles_are_all(self, pool, job, answer):
        """What lies in the job's own ad is lifted by the edits that a remedy names."""
        edits = [[]]
        if any(obstacle["reason"] == "never_fits" for obstacle in answer["obstacles"]):
            is_edit = ("attribute", "request").__contains__
            edits = [[c for c in remedy["changes"] if is_edit(c["kind"])] for remedy in answer["remedies"]]
            if not any(edits):
                least = {"gpus": min(job.need("gpus"), 1), "memory": job.more.get("SetupRequestMemory", 1)}
                for machine in (each for each in pool.machines if not each.absence):
                    self.assertTrue(any(machine.amounts[name] < least[name] for name in least), answer)
                return
        lifted = [pool.changed(job.name, changes) for changes in edits]
        for each in lifted:
            for obstacle in answer["obstacles"]:
                each.lift(job.name, obstacle)
        self.assertTrue(any(self.starts(each, job) for each in lifted), answer)
        self.seen["several lifted"] += len(answer["obstacles"]) > 1

    def check_pool(self, counts):
        pool = counts.pool
        for resource in self.run_on(pool, "why", "--pool")["resources"]:
            name = resource["name"]
            wanted = {
                "total": sum(each.amounts[name] for each in pool.machines),
                "in_use": sum(each.in_use(name) for each in pool.machines),
                "matched": sum(counts.matched_on(each, name) for each in pool.machines),
                "idle": sum(counts.free_on(each, name) for each in pool.machines),
            }
            self.assertEqual({key: resource[key] for key in wanted}, wanted, name)
            causes = {each["cause"]: each["amount"] for each in resource["causes"]}
            self.assertEqual(sum(causes.values()), wanted["idle"])
            stranded = [m for m in pool.machines if m.is_partitionable and counts.free_on(m, "cpus") == 0]
            machines = {absence: [m for m in pool.machines if m.absence == absence] for absence in ABSENCES}
            machines["no_free_core"] = [each for each in stranded if not each.absence]
            for cause in () if counts.keeps_room else machines:
                self.assertEqual(causes.get(cause, 0), sum(counts.free_on(m, name) for m in machines[cause]))

    def check_submitter(self, counts, name):
        answer = self.run_on(counts.pool, "why", "--submitter", name)
        account = counts.pool.accounts[name]
        self.assertEqual(answer["priority"], account["real"] * account["factor"])
        self.assertLessEqual(counts.weights(name.__eq__).items(), answer["use"].items())
        for quota in answer["hard_quotas"]:
            self.assertLessEqual(counts.of_subtree(quota["group"]).items(), quota["use"].items())
        self.assertEqual(answer["idle_jobs"], sum(job.submitter == name for job in counts.pool.jobs))
        starting = [job for job, machine, _ in counts.matches if machine.absence != "offline"]
        self.assertEqual(answer["matched"], sum(job.submitter == name for job in starting))

    def test_on_random_pools(self):
        self.seen = collections.Counter()
        for seed in SEEDS:
            pool = ModelPool(seed)
            counts = Counts(pool, self.run_on(pool, "cycle"))
            with self.subTest(seed=seed):
                self.check_pool(counts)
                self.check_submitter(counts, pool.jobs[0].submitter)
            idle = [job for job in pool.jobs if all(job is not each for each, _, _ in counts.matches)]
            for job in random.Random(seed).sample(idle, min(len(idle), JOBS_ASKED)):
                with self.subTest(seed=seed, job=job.name):
                    answer = self.run_on(pool, "why", job.name)
                    self.seen[answer["reason"]] += 1
                    self.assertEqual(answer["obstacles"][0]["reason"], answer["reason"])
                    self.check_figures(counts, job, answer)
                    self.check_remedies(pool, job, answer)
                    self.check_obstacles_are_all(pool, job, answer)
        reasons = (*LIMITS, *ABSENCES, "pool_busy", "never_fits", "one_match_a_cycle", "jobs_ahead")
        kinds = ("attribute", "request", "first_in_queue", "quota", "ceiling", "concurrency_limit")
        wanted = [f"figures of {reason}" for reason in reasons] + [f"remedy by {kind}" for kind in kinds]
        wanted += ["spread", "awaits_reservation", "excluded", "several lifted", "remedy by priority_factor"]
        if len(SEEDS) < USUAL_SEEDS:  # Fewer pools show only the common ones.
            wanted = ["figures of pool_busy", "figures of group_quota", "remedy by quota"]
        self.assertEqual([each for each in wanted if not self.seen[each]], [], "the pools must show these")


if __name__ == "__main__":
    unittest.main()

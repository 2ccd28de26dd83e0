"""A random pool as plain data, so that a test can count what an answer should say without ClassAds."""

import copy
import random
from dataclasses import dataclass, field

from question_case import ad

NOW = 1_800_000_000
AMPLE = 100_000_000
RESOURCES = {"cpus": "Cpus", "memory": "Memory", "gpus": "GPUs"}
GROUPS = ("a", "a.x", "a.y", "b")
STARTS = (
    "!isUndefined(TARGET.Project)",
    "ifThenElse(isUndefined(TARGET.Project), false, true)",
    '(TARGET.Project ?: "") != ""',
)
POLICIES = {
    "none": {},
    "preemption": {"NEGOTIATOR_CONSIDER_PREEMPTION": "true"},
    "dominant": {"PARLEY_FAIR_SHARE": "dominant"},
    "reservations": {"PARLEY_RESERVATION_REQUIREMENTS": "RequestCpus >= 4", "PARLEY_RESERVATION_DELAY": 0},
    "spread": {"PARLEY_SPREAD_KEYS": "Site"},
    "setup": {"PARLEY_SETUP_REQUESTS": "true"},
    "cheapest": {"NEGOTIATOR_CONSIDER_PREEMPTION": "true", "PARLEY_PREEMPTION": "cheapest"},
}
CORES = [1] * 8 + [2, 2, 4, 4, 8, 32]
MODES = ([], ["--plain-pslots"], ["--grants"])


def quoted(text):
    return f'"{text}"'


def group_of(submitter):
    return submitter.partition("@")[0].rpartition(".")[0]


def is_within(submitter, group):
    return f"{group_of(submitter)}.".startswith(f"{group}.")


@dataclass
class Claim:
    name: str
    submitter: str
    amounts: dict
    has_licence: bool


@dataclass
class Machine:
    name: str
    amounts: dict
    is_partitionable: bool
    site: str
    start: str | None
    absence: str | None
    claims: list = field(default_factory=list)

    def in_use(self, resource):
        return sum(claim.amounts[resource] for claim in self.claims)

    def ads(self):
        common = {
            "Site": quoted(self.site),
            "Retired": self.absence == "slot_constraint",
            "Offline": self.absence == "offline",
            "Draining": self.absence == "draining",
            "MachineResources": '"Cpus Memory GPUs"',
            "SlotWeight": "Cpus",
            "Rank": 0,
            "CurrentRank": 0,
            "Start": self.start or "true",
            "Requirements": "false" if self.absence == "draining" else "START",
        }

        def slot(name, amounts, claim=None, **more):
            state = {"State": '"Unclaimed"'}
            if claim:
                state = {"State": '"Claimed"', "RemoteUser": quoted(claim.submitter), "JobStart": NOW - 50}
                state |= {"ConcurrencyLimits": '"licence"'} if claim.has_licence else {}
            sizes = {RESOURCES[resource]: amount for resource, amount in amounts.items()}
            return ad(Name=quoted(name), **common, **state, **sizes, **more)

        if not self.is_partitionable:
            return slot(self.name, self.amounts, *self.claims)
        left = {resource: amount - self.in_use(resource) for resource, amount in self.amounts.items()}
        children = (slot(each.name, each.amounts, each, DynamicSlot="true") for each in self.claims)
        return slot(self.name, left, PartitionableSlot="true") + "".join(children)


@dataclass
class Job:
    cluster: int
    submitter: str
    request: dict
    site: str | None = None
    has_project: bool = True
    has_licence: bool = False
    more: dict = field(default_factory=dict)

    @property
    def name(self):
        return f"{self.cluster}.0"

    def need(self, resource):
        return max(self.request[resource], self.more.get(f"SetupRequest{RESOURCES[resource]}", 0))

    def failures_on(self, machine):
        """What keeps the job off the machine even if that is empty."""
        failures = {resource for resource in RESOURCES if self.need(resource) > machine.amounts[resource]}
        failures |= {"site"} if self.site not in (None, machine.site) else set()
        return failures | ({"project"} if machine.start and not self.has_project else set())

    def ad(self, status=1):
        clauses = [f"TARGET.{name} >= Request{name}" for name in RESOURCES.values()]
        clauses += [f'TARGET.Site == "{self.site}"'] if self.site else []
        attributes = {f"Request{RESOURCES[resource]}": amount for resource, amount in self.request.items()}
        attributes |= {"Requirements": " && ".join(clauses)}
        attributes |= {"Project": '"p"'} if self.has_project else {}
        attributes |= {"ConcurrencyLimits": '"licence"'} if self.has_licence else {}
        identity = {"ClusterId": self.cluster, "ProcId": 0, "User": quoted(self.submitter)}
        return ad(**identity, JobStatus=status, **attributes | self.more)


class ModelPool:
    """Every policy meets every way of treating partitionable slots within 21 seeds."""

    def __init__(self, seed):
        rng = random.Random(seed)
        self.policy = list(POLICIES)[seed % len(POLICIES)]
        self.mode = MODES[seed % len(MODES)]
        groups = GROUPS if rng.random() < 0.7 else ()
        homes = [f"{group}." for group in groups] or [""]
        submitters = [f"{rng.choice(homes)}u{i}@example.org" for i in range(rng.randint(2, 4))]
        self.knobs = {
            "PARLEY_POLICY_VERSION": 1,
            "GROUP_NAMES": " ".join(groups),
            "NEGOTIATOR_CONSIDER_PREEMPTION": "false",
            "NEGOTIATOR_SLOT_CONSTRAINT": "!Retired",
            "NEGOTIATOR_JOB_CONSTRAINT": "Paused =!= true",
            "PREEMPTION_REQUIREMENTS": "RemoteUserPrio > 1.2 * SubmitterUserPrio",
            "LICENCE_LIMIT": rng.randint(0, 3),
            **POLICIES[self.policy],
        }
        for group in groups:
            self.knobs[f"GROUP_QUOTA_{group}"] = rng.randint(0, 24)
            self.knobs[f"GROUP_ACCEPT_SURPLUS_{group}"] = rng.random() < 0.3
        self.accounts = {
            name: {"real": rng.randint(1, 9), "factor": 1000, "ceiling": rng.choice([-1] * 4 + [2, 6, 10])}
            for name in submitters
        }
        self.machines = [self.machine(rng, f"m{i}", submitters) for i in range(rng.randint(2, 8))]
        self.jobs = [self.job(rng, cluster, submitters) for cluster in range(1, rng.randint(6, 20))]
        if seed % 4 == 0:
            self.add_contest(rng, submitters)

    def add_contest(self, rng, submitters):
        """Free slots, and more small jobs than they hold, so that the shares decide."""
        small = {"cpus": 1, "memory": 500, "gpus": 0}
        for number in range(rng.randint(3, 9)):
            self.machines.append(Machine(f"slot1@s{number}", small, False, "e", None, None))
        self.jobs = [Job(cluster, rng.choice(submitters), small) for cluster in range(1, 25)]
        self.machines = [each for each in self.machines if not each.is_partitionable]

    @staticmethod
    def machine(rng, host, submitters):
        is_partitionable = rng.random() < 0.6
        cores = rng.choice([4, 8, 16] if is_partitionable else [1, 1, 2, 4])
        amounts = {"cpus": cores, "memory": cores * rng.choice([500, 1000]), "gpus": rng.choice([0, 0, 2])}
        absence = rng.choice([None] * 12 + ["draining", "offline", "slot_constraint"])
        start = rng.choice([None] * 6 + list(STARTS))
        machine = Machine(f"slot1@{host}", amounts, is_partitionable, rng.choice("ew"), start, absence)
        for number in range(0 if absence == "offline" else rng.randint(0, 4 if is_partitionable else 1)):
            part = {"cpus": rng.choice([1, 2, 4]), "memory": rng.choice([500, 2000]), "gpus": 0}
            name = f"slot1_{number + 1}@{host}" if is_partitionable else machine.name
            taken = part if is_partitionable else amounts
            if all(machine.in_use(each) + taken[each] <= amounts[each] for each in RESOURCES):
                machine.claims.append(Claim(name, rng.choice(submitters), taken, rng.random() < 0.2))
        return machine

    def job(self, rng, cluster, submitters):
        request = {
            "cpus": rng.choice([4, 8] if self.policy == "reservations" and rng.random() < 0.4 else CORES),
            "memory": rng.choice([100] * 4 + [900, 3000, 7000]),
            "gpus": rng.choice([0] * 8 + [1, 3]),
        }
        site = rng.choice([None] * 8 + ["e", "w", "nowhere"])
        job = Job(cluster, rng.choice(submitters), request, site, rng.random() < 0.6, rng.random() < 0.2)
        if rng.random() < 0.04:
            job.more["Paused"] = "true"
        if self.policy == "setup" and rng.random() < 0.4:
            job.more["SetupRequestMemory"] = rng.choice([600, 2500])
        if self.policy == "spread" and rng.random() < 0.8:
            job = Job(cluster, submitters[0], {"cpus": 1, "memory": 100, "gpus": 0})
            job.more |= {"SpreadSet": '"s"', "SpreadBy": '{ [Key = "Site"; MaxSkew = 1; Hard = true] }'}
        return job

    def claims(self):
        """Those that count: a slot that the constraint leaves out is charged to nobody."""
        return [claim for each in self.machines if each.absence != "slot_constraint" for claim in each.claims]

    def files(self):
        running = [Job(1000 + i, claim.submitter, claim.amounts) for i, claim in enumerate(self.claims())]
        accounts = (
            ad(
                Name=quoted(name),
                Priority=float(account["real"] * account["factor"]),
                PriorityFactor=float(account["factor"]),
                Ceiling=account["ceiling"],
            )
            for name, account in self.accounts.items()
        )
        return {
            "config": "".join(f"{knob} = {value}\n" for knob, value in self.knobs.items()),
            "slots": "".join(machine.ads() for machine in self.machines),
            "jobs": "".join(job.ad() for job in self.jobs) + "".join(job.ad(status=2) for job in running),
            "priorities": "".join(accounts),
        }

    def find(self, name):
        return next(job for job in self.jobs if job.name == name)

    def changed(self, job_name, changes):
        """The pool once a user or an administrator has followed a remedy."""
        pool = copy.deepcopy(self)
        job = pool.find(job_name)
        for change in changes:
            kind, name, value = change["kind"], change.get("name"), change.get("value")
            if kind in ("attribute", "request"):
                job.more[name] = value
            elif kind == "first_in_queue":
                job.more["JobPrio"] = 10
            elif kind == "quota":
                pool.knobs[f"GROUP_QUOTA_{name}"] = value
            elif kind == "concurrency_limit":
                pool.knobs[f"{name.upper()}_LIMIT"] = value
            else:
                pool.accounts[name][{"ceiling": "ceiling", "priority_factor": "factor"}[kind]] = value
        return pool

    def lift(self, job_name, obstacle):
        """Removes the obstacle, unless it lies in the job's own ad."""
        job = self.find(job_name)
        reason, subject = obstacle["reason"], obstacle["subject"]
        if reason == "group_quota":
            self.knobs |= {"GROUP_NAMES": ""} if subject == "<none>" else {f"GROUP_QUOTA_{subject}": AMPLE}
        elif reason == "concurrency_limit":
            self.knobs["LICENCE_LIMIT"] = AMPLE
        elif reason in ("ceiling", "fair_share"):
            self.accounts[job.submitter] |= {"ceiling": AMPLE} if reason == "ceiling" else {"factor": 1}
        elif reason == "excluded":
            del self.knobs["NEGOTIATOR_JOB_CONSTRAINT"]
        elif reason == "jobs_ahead":
            self.jobs = [job]
        elif reason == "one_match_a_cycle":
            self.mode = []
        elif reason == "spread":
            del job.more["SpreadBy"]
        elif reason in ("awaits_reservation", "reserved_for_other"):
            self.knobs["PARLEY_RESERVATION_REQUIREMENTS"] = "false"
        for machine in self.machines:
            if reason == "pool_busy" or (reason == machine.absence != "slot_constraint"):
                machine.claims = []
            if reason == machine.absence:
                machine.absence = None

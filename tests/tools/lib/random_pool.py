"""Small random pools in which no two slots or submitters tie."""

import random

GROUPS = ["a", "a.x", "a.y", "a.y.deep", "b", "c", "c.z"]
SORTS = [
    "ifThenElse(GroupResourcesAllocated > 0.0, GroupResourcesInUse / GroupResourcesAllocated, 3.40282e+38)",
    "ifThenElse(GroupQuota > 0, GroupResourcesInUse / GroupQuota, 3.3e38)",
    "-GroupQuota",
    "size(AccountingGroup)",
]
PREEMPTIONS = [
    "false",
    "true",
    "RemoteUserPrio > SubmitterUserPrio * 1.2",
    "RemoteUserResourcesInUse > SubmitterUserResourcesInUse + 1",
    "SubmitterGroupResourcesInUse < SubmitterGroupQuota && RemoteGroupResourcesInUse > RemoteGroupQuota",
]
STARTS = ["true", "true", "true", "TARGET.RequestMemory <= 2048", 'TARGET.Kind =!= "long"', "Load < 7"]
CLAUSES = ["true", "true", "TARGET.Load > 2", 'TARGET.Site == "s1"', "TARGET.Cpus <= 4", "TARGET.Load > 99"]


def ad(attributes):
    return "".join(f"{name} = {value}\n" for name, value in attributes.items()) + "\n"


def quoted(text):
    return f'"{text}"'


class Pool:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.groups = [name for name in GROUPS if rng.random() < 0.8] if rng.random() < 0.75 else []
        homes = [f"{name}." for name in self.groups] + ["", "unlisted."]
        self.users = [f"{rng.choice(homes)}u{i}" for i in range(rng.randint(2, 8))]
        self.plain_pslots = rng.random() < 0.15
        self.weight = rng.choice(["Cpus"] * 5 + ["Cpus + Memory / 4096"])
        self.speeds = rng.sample(range(1000, 9000), 400)
        self.running = []
        self.files = {"condor_config": self.config()}
        self.files["slots.ads"] = "".join(self.machine(i) for i in range(rng.randint(3, 24)))
        self.files["jobs.ads"] = self.jobs()
        self.files["priorities.ads"] = self.priorities()

    def config(self):
        rng = self.rng
        knobs = {
            "GROUP_NAMES": ", ".join(self.groups),
            "GROUP_SORT_EXPR": rng.choice(SORTS),
            "PREEMPTION_REQUIREMENTS": rng.choice(PREEMPTIONS),
            "NEGOTIATOR_POST_JOB_RANK": "KFlops",
            "SLOT_WEIGHT": self.weight,
            "DB_LIMIT": rng.randint(1, 9),
        }
        sometimes = {
            "NEGOTIATOR_CONSIDER_PREEMPTION": (0.4, "false"),
            "NEGOTIATOR_CONSIDER_EARLY_PREEMPTION": (0.2, "true"),
            "ALLOW_PSLOT_PREEMPTION": (0.2, "true"),
            "GROUP_ACCEPT_SURPLUS": (0.5, "true"),
            "GROUP_AUTOREGROUP": (0.1, "true"),
            "NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION": (0.5, "false"),
            "NEGOTIATOR_STRICT_ENFORCE_QUOTA": (0.2, "false"),
            "NEGOTIATOR_USE_SLOT_WEIGHTS": (0.15, "false"),
            "NEGOTIATOR_USE_WEIGHTED_DEMAND": (0.15, "false"),
            "NEGOTIATOR_IGNORE_USER_PRIORITIES": (0.05, "true"),
            "NEGOTIATOR_DEPTH_FIRST": (0.2, "true"),
            "GROUP_QUOTA_ROUND_ROBIN_RATE": (0.15, rng.randint(1, 5)),
            "GROUP_QUOTA_MAX_ALLOCATION_ROUNDS": (0.2, rng.randint(1, 5)),
            "NEGOTIATOR_PRE_JOB_RANK": (0.4, rng.choice(["0", "Cpus", "-Load", "Cpus - TARGET.RequestCpus"])),
            "NEGOTIATOR_SLOT_CONSTRAINT": (0.1, "Load != 3"),
            "NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT": (0.1, "Load != 4"),
            "NEGOTIATOR_JOB_CONSTRAINT": (0.1, "RequestCpus != 2"),
            "NEGOTIATOR_SUBMITTER_CONSTRAINT": (0.1, '!regexp("u1@", Name)'),
        }
        knobs |= {name: value for name, (chance, value) in sometimes.items() if rng.random() < chance}
        if "NEGOTIATOR_CONSIDER_PREEMPTION" in knobs:
            # HTCondor would then not fetch what this reads of claimed slots; see docs/compatibility.md.
            knobs.pop("NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT", None)
        for group in self.groups:
            if rng.random() < 0.4:
                knobs[f"GROUP_QUOTA_{group}"] = rng.randint(0, 24)
            else:
                knobs[f"GROUP_QUOTA_DYNAMIC_{group}"] = rng.randint(1, 70) / 100
            for flag in ("GROUP_ACCEPT_SURPLUS", "GROUP_AUTOREGROUP"):
                if rng.random() < 0.12:
                    knobs[f"{flag}_{group}"] = rng.choice(["true", "false"])
        return ad(knobs)

    def slot(self, name, host, cpus, memory, **more):
        own = {
            "Name": quoted(name),
            "State": '"Unclaimed"',
            "Activity": '"Idle"',
            "KFlops": self.speeds.pop(),
        }
        return host | own | {"Cpus": cpus, "Memory": memory, "Disk": 10**6, "CurrentRank": 0.0} | more

    def claimed(self, name, host, cpus, **more):
        user = self.rng.choice(self.users)
        self.running.append((user, cpus))
        login = quoted(f"{user.rpartition('.')[2]}@example.org")
        holder = {"State": '"Claimed"', "RemoteUser": login, "RemoteOwner": login}
        holder["AccountingGroup"] = quoted(f"{user}@example.org")
        holder["RetirementTimeRemaining"] = self.rng.choice([0, 0, 0, 0, 600])
        holder["CurrentRank"] = self.rng.choice([0.0, 0.0, 0.0, 1.0])
        if self.rng.random() < 0.1:
            holder["ConcurrencyLimits"] = '"db"'
        return self.slot(name, host, cpus, 1024 * cpus, **holder, **more)

    def machine(self, index):
        rng = self.rng
        host = {
            "SlotID": 1,
            "Site": quoted(f"s{rng.randrange(3)}"),
            "Load": rng.randrange(10),
            "SlotWeight": self.weight,
            "Start": rng.choice(STARTS),
            "Requirements": "START",
            "Rank": rng.choice(["0.0"] * 4 + ['TARGET.Kind =?= "local"']),
        }
        name, kind, cpus = f"slot1@n{index}", rng.random(), rng.choice([1, 1, 1, 2, 4])
        if kind < 0.35:
            return ad(self.slot(name, host, cpus, 2048 * cpus))
        if kind < 0.65:
            return ad(self.claimed(name, host, cpus))
        rollup = {"PslotRollupInformation": "true"}
        children = [
            self.claimed(f"slot1_{i + 1}@n{index}", host, rng.choice([1, 1, 2]), DynamicSlot="true", **rollup)
            for i in range(rng.randrange(4))
        ]
        parent = self.slot(
            name, host, rng.randrange(9), rng.randrange(2, 17) * 1024, PartitionableSlot="true", **rollup
        )
        parent |= {"MachineResources": '"Cpus Memory Disk Swap"', "NumDynamicSlots": len(children)}
        listed = "Name State Cpus Memory Disk CurrentRank RemoteUser RemoteOwner AccountingGroup"
        listed += " RetirementTimeRemaining"
        for attribute in listed.split():
            parent[f"Child{attribute}"] = "{ " + ", ".join(str(child[attribute]) for child in children) + " }"
        return "".join(map(ad, [parent, *children]))

    def jobs(self):
        rng = self.rng

        def job(cluster, proc, user, cpus, **more):
            owner = {
                "User": quoted(f"{user.rpartition('.')[2]}@example.org"),
                "AccountingGroup": quoted(user),
            }
            size = {"RequestCpus": cpus, "RequestMemory": 1024 * cpus, "RequestDisk": 100}
            return ad({"ClusterId": cluster, "ProcId": proc} | owner | size | more)

        text = "".join(
            job(1, proc, user, cpus, JobStatus=2) for proc, (user, cpus) in enumerate(self.running)
        )
        for cluster in range(2, rng.randint(4, 14)):
            user, cpus = rng.choice(self.users), rng.choice([1, 1, 1, 2, 4])
            more = {
                "JobStatus": rng.choice([1] * 9 + [5]),
                "JobPrio": rng.choice([0, 0, 5]),
                "RequestMemory": rng.choice([512, 1024, 3000]) * cpus,
                "Kind": quoted(rng.choice(["plain", "plain", "long", "local"])),
                "Requirements": f"Cpus >= RequestCpus && Memory >= RequestMemory && {rng.choice(CLAUSES)}",
                "Rank": rng.choice(["0", "0", "TARGET.Load", "-TARGET.Memory"]),
            }
            if rng.random() < 0.15:
                more["ConcurrencyLimits"] = rng.choice(['"db"', '"DB:2, other"'])
            text += "".join(job(cluster, proc, user, cpus, **more) for proc in range(rng.randint(1, 14)))
        return text

    def priorities(self):
        text = ""
        for user, priority in zip(self.users, self.rng.sample(range(501, 9000), len(self.users))):
            account = {
                "Name": quoted(f"{user}@example.org"),
                "Priority": float(priority),
                "PriorityFactor": 1000.0,
            }
            for bound in ("Ceiling", "Floor"):
                if self.rng.random() < 0.12:
                    account[bound] = self.rng.randint(1, 9)
            text += ad(account)
        return text

"""The pools of make-hard-pool."""

import random
from collections.abc import Iterator
from pathlib import Path

from invented_ads import DOMAIN, NOW, Ad, Expr, skewed, text

FEATURES = {
    "plain": "none of the others",
    "full": "every core is claimed",
    "static": "static slots of one core",
    "small": "a user for each 10 slots, and clusters of 10 jobs",
    "prio": "preemption by priority",
    "pslot": "the same, through ALLOW_PSLOT_PREEMPTION",
    "cheapest": "the same, through PARLEY_PREEMPTION = cheapest",
    "dominant": "dominant-resource fairness",
    "reserve": "a reservation for each 50 slots; implies small",
    "spread": "each cluster prefers one job on a machine",
    "spreadhard": "each cluster insists on that",
    "limitexpr": "a concurrency limit for each of 100 sites, through an expression",
    "groups": "a group for each 20 slots and a user for each two, in clusters of 10",
    "regroup": "GROUP_AUTOREGROUP",
    "rr1": "GROUP_QUOTA_ROUND_ROBIN_RATE = 1",
    "gpu": "four GPUs on each machine, each with its own name, and jobs with require_gpus",
    "ownreq": "each job requests its own memory and disk",
    "sitesjob": "each job has its own list of sites",
    "regexpjob": "each job excludes machines by its own pattern",
    "lastmatch": "each job excludes two machines on which it has run",
}
KNOBS = {
    "pslot": "ALLOW_PSLOT_PREEMPTION = true",
    "cheapest": "PARLEY_PREEMPTION = cheapest",
    "dominant": "PARLEY_FAIR_SHARE = dominant",
    "spread": "PARLEY_SPREAD_KEYS = Machine",
    "spreadhard": "PARLEY_SPREAD_KEYS = Machine",
    "regroup": "GROUP_AUTOREGROUP = true",
    "rr1": "GROUP_QUOTA_ROUND_ROBIN_RATE = 1",
}
CORES = 16
SITES = [f"site{i}" for i in range(100)]
CORES_OF_JOBS = (1, 1, 1, 2, 4)
GPU_MODELS = ((6.1, 11_000), (7.0, 16_000), (7.5, 11_000), (8.0, 40_000), (8.6, 24_000), (9.0, 80_000))


def machine_name(index: int) -> str:
    return f"node{index:06}.{DOMAIN}"


def listed(values: list[object]) -> Expr:
    return Expr(
        "{ " + ", ".join(f'"{value}"' if type(value) is str else str(value) for value in values) + " }"
    )


class HardPool:
    def __init__(self, features: set[str], slots: int, seed: int):
        self.features, self.size, self.rng = features, slots, random.Random(seed)
        self.machines = 0
        self.departments = [f"dept{i}" for i in range(max(2, slots // 200))]
        self.groups = [
            f"{self.departments[i % len(self.departments)]}.lab{i}" for i in range(max(2, slots // 20))
        ]
        if self.has("groups"):
            self.users = [f"{skewed(self.rng, self.groups)}.user{i}" for i in range(slots // 2)]
        else:
            self.users = [
                f"user{i}" for i in range(max(4, slots // (10 if self.has("small", "reserve") else 100)))
            ]

    def has(self, *any_of: str) -> bool:
        return not self.features.isdisjoint(any_of)

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "condor_config").write_text("".join(f"{line}\n" for line in self.config()))
        for name, ads in (("priorities", self.priorities), ("slots", self.slots), ("jobs", self.jobs)):
            with (folder / f"{name}.ads").open("w") as out:
                out.writelines(f"{ad}\n" for ad in ads())

    def config(self) -> Iterator[str]:
        yield f"UID_DOMAIN = {DOMAIN}"
        yield "PARLEY_POLICY_VERSION = 1"
        yield f"NEGOTIATOR_CONSIDER_PREEMPTION = {self.has('prio', 'pslot', 'cheapest')}"
        yield "PREEMPTION_REQUIREMENTS = RemoteUserPrio > SubmitterUserPrio * 1.2"
        yield from (knob for feature, knob in KNOBS.items() if self.has(feature))
        if self.has("reserve"):
            yield "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus >= 8"
            yield "PARLEY_RESERVATION_DELAY = 0"
            yield f"PARLEY_MAX_RESERVATIONS = {max(1, self.size // 50)}"
        if self.has("limitexpr"):
            yield f"CONCURRENCY_LIMIT_DEFAULT_NET = {max(1, self.size // 1000)}"
        if self.has("groups"):
            yield f"GROUP_NAMES = {', '.join(self.departments + self.groups)}"
            for names, siblings in (
                (self.departments, len(self.departments)),
                (self.groups, len(self.groups) / len(self.departments)),
            ):
                yield from (f"GROUP_QUOTA_DYNAMIC_{name} = {0.999 / siblings:.8f}" for name in names)

    def priorities(self) -> Iterator[str]:
        for user in self.users:
            priority = round(500 * 1000 ** self.rng.random(), 2)
            yield text({"Name": f"{user}@{DOMAIN}", "Priority": priority, "PriorityFactor": 1000.0})

    def slots(self) -> Iterator[str]:
        written = 0
        while written < self.size:
            name = machine_name(self.machines)
            self.machines += 1
            shared = text(self.machine(name))
            for ad in self.static_slots(name) if self.has("static") else self.partitioned_slots(name):
                written += 1
                yield shared + text(ad)

    def machine(self, name: str) -> Ad:
        limits = [
            "MY.Cpus > 0",
            *(f"TARGET.Request{each} <= MY.{each}" for each in ("Cpus", "Memory", "Disk")),
        ]
        if self.has("gpu"):
            limits.append("(TARGET.RequestGPUs =?= undefined || MY.GPUs >= TARGET.RequestGPUs)")
        return {
            "MyType": "Machine",
            "Machine": name,
            "MyAddress": f"<127.0.0.1:9?sock=startd_{self.machines}>",
            "Arch": "X86_64",
            "OpSys": "LINUX",
            "HasFileTransfer": True,
            "Site": self.rng.choice(SITES),
            "KFlops": self.rng.randrange(10**6, 3 * 10**6),
            "Rank": 0.0,
            "SlotWeight": Expr("Cpus"),
            "Start": True,
            "Requirements": Expr("START && WithinResourceLimits"),
            "WithinResourceLimits": Expr(" && ".join(limits)),
            "MachineResources": "Cpus Memory Disk Swap" + (" GPUs" if self.has("gpu") else ""),
        }

    def claim(self) -> Ad:
        user = self.rng.choice(self.users)
        owner = f"{user.rpartition('.')[2]}@{DOMAIN}"
        seconds = self.rng.randrange(40_000)
        ad: Ad = {"State": "Claimed", "Activity": "Busy", "RemoteUser": owner, "RemoteOwner": owner}
        ad |= {"CurrentRank": 0.0, "JobStart": NOW - seconds, "TotalJobRunTime": seconds}
        ad |= {"RetirementTimeRemaining": 0, "AllowedJobDuration": 72_000}
        return ad | ({"AccountingGroup": f"{user}@{DOMAIN}"} if self.has("groups") else {})

    def static_slots(self, machine: str) -> Iterator[Ad]:
        for number in range(1, CORES + 1):
            is_busy = self.has("full") or self.rng.random() < 0.5
            ad: Ad = {"Name": f"slot{number}@{machine}", "SlotID": number, "Cpus": 1, "Memory": 8192}
            ad["Disk"] = self.rng.randrange(2 * 10**7, 10**8)
            yield ad | (self.claim() if is_busy else {"State": "Unclaimed", "Activity": "Idle"})

    def partitioned_slots(self, machine: str) -> Iterator[Ad]:
        totals = {
            "Cpus": CORES,
            "Memory": self.rng.randrange(64_000, 66_000),
            "Disk": self.rng.randrange(10**8, 10**9),
        }
        left = dict(totals)
        free_cores = 0 if self.has("full") else self.rng.randrange(CORES + 1)
        children: list[Ad] = []
        while left["Cpus"] > free_cores:
            cores = min(self.rng.choice(CORES_OF_JOBS), left["Cpus"] - free_cores)
            taken = {"Cpus": cores, "Memory": self.rng.choice((1024, 2048, 3072)), "Disk": 10**6}
            left = {name: left[name] - taken[name] for name in left}
            child: Ad = {"Name": f"slot1_{len(children) + 1}@{machine}", "SlotID": 1, "DynamicSlot": True}
            children.append(child | taken | self.claim())
        yield from children

        parent: Ad = {"Name": f"slot1@{machine}", "SlotID": 1, "PartitionableSlot": True}
        parent |= {"State": "Unclaimed", "Activity": "Idle"} | left
        parent |= {f"TotalSlot{name}": amount for name, amount in totals.items()}
        if self.has("pslot"):
            for name in (
                *totals,
                "Name",
                "CurrentRank",
                "RetirementTimeRemaining",
                "RemoteUser",
                "RemoteOwner",
            ):
                parent[f"Child{name}"] = listed([child[name] for child in children])
        yield parent | (self.devices() if self.has("gpu") else {})

    def devices(self) -> Ad:
        capability, memory = self.rng.choice(GPU_MODELS)
        ids = [f"GPU_{self.rng.getrandbits(32):08x}" for _ in range(4)]
        ad: Ad = {
            "GPUs": 4,
            "TotalSlotGPUs": 4,
            "AvailableGPUs": listed([Expr(f"GPUs_{each}") for each in ids]),
        }
        for each in ids:
            ad[f"GPUs_{each}"] = Expr(
                f'[ Id = "{each}"; Capability = {capability}; GlobalMemoryMb = {memory} ]'
            )
        return ad

    def jobs(self) -> Iterator[str]:
        per_cluster = 10 if self.has("small", "reserve", "groups") else 100
        for number in range(1, 5 * self.size // per_cluster + 1):
            cluster = self.cluster(number)
            shared = text(cluster)
            for proc in range(per_cluster):
                own = self.own_attributes(cluster)
                body = text(cluster | own) if own else shared
                yield f'ProcId = {proc}\nGlobalJobId = "submit.{DOMAIN}#{number}.{proc}#1"\n{body}'

    def cluster(self, number: int) -> Ad:
        user = self.users[number % len(self.users)]
        owner = user.rpartition(".")[2]
        is_large = self.has("reserve") and number % 3 == 0
        ad: Ad = {"MyType": "Job", "ClusterId": number, "JobStatus": 1, "JobUniverse": 5, "JobPrio": 0}
        ad |= {"Owner": owner, "User": f"{owner}@{DOMAIN}", "QDate": NOW - number, "Rank": 0.0}
        ad["RequestCpus"] = (
            1 if self.has("static") else self.rng.choice((8, 16) if is_large else CORES_OF_JOBS)
        )
        ad["RequestMemory"] = self.rng.choice((1024, 2048, 4096))
        ad["RequestDisk"] = self.rng.choice((10**6, 4 * 10**6))
        clauses = ['TARGET.Arch == "X86_64"', 'TARGET.OpSys == "LINUX"', "TARGET.HasFileTransfer"]
        clauses += [f"TARGET.{each} >= Request{each}" for each in ("Disk", "Memory", "Cpus")]
        if self.has("groups"):
            ad["AccountingGroup"] = user
        if self.has("reserve"):
            ad["AllowedJobDuration"] = 3600 * self.rng.randrange(1, 20)
        if self.has("limitexpr"):
            ad["ConcurrencyLimits"] = Expr('strcat("net.", TARGET.Site)')
        if self.has("spread", "spreadhard"):
            ad["SpreadSet"] = f"set{number}"
            ad["SpreadBy"] = Expr(f'{{ [ Key = "Machine"; Hard = {self.has("spreadhard")} ] }}')
        if self.has("gpu"):
            capability, memory = self.rng.choice((7.0, 7.5, 8.0)), 1000 * self.rng.randrange(8, 48)
            ad["RequestGPUs"] = 1
            ad["RequireGPUs"] = Expr(f"Capability >= {capability} && GlobalMemoryMb >= {memory}")
            clauses.append("TARGET.GPUs >= RequestGPUs")
            clauses.append("countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs")
        if self.has("sitesjob"):
            clauses.append("stringListMember(TARGET.Site, MY.WantedSites)")
        if self.has("lastmatch"):
            clauses += [f"TARGET.Machine =!= MY.MachineAttrMachine{i}" for i in range(2)]
        return ad | {"Requirements": Expr(" && ".join(clauses))}

    def own_attributes(self, cluster: Ad) -> Ad:
        def some_machine() -> str:
            return machine_name(self.rng.randrange(self.machines))

        ad: Ad = {}
        if self.has("ownreq"):
            ad |= {
                "RequestMemory": self.rng.randrange(500, 8000),
                "RequestDisk": self.rng.randrange(10**5, 10**7),
            }
        if self.has("sitesjob"):
            ad["WantedSites"] = ",".join(self.rng.sample(SITES, self.rng.randrange(2, 30)))
        if self.has("lastmatch"):
            ad |= {f"MachineAttrMachine{i}": some_machine() for i in range(2)}
        if self.has("regexpjob"):
            pattern = "|".join(some_machine().partition(".")[0] for _ in range(3))
            ad["Requirements"] = Expr(f'{cluster["Requirements"]} && !regexp("{pattern}", TARGET.Machine)')
        return ad

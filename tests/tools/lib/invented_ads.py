"""The ads of invented machines, slots and jobs, of which make-pool's shapes are made."""

import random
from collections.abc import Iterator

Ad = dict[str, object]
NOW = 1_798_000_000
DOMAIN = "example.org"
FEATURES = """FileTransfer IOProxy JobDeferral MPI PerFileEncryption Reconnect SelfCheckpointTransfers TDP
    UserNamespaces""".split()


class Expr(str):
    """A value that is written without quotes."""


def text(ad: Ad) -> str:
    def literal(value: object) -> str:
        if isinstance(value, bool):
            return str(value).lower()
        return f'"{value}"' if type(value) is str else str(value)

    return "".join(f"{name} = {literal(value)}\n" for name, value in ad.items())


def skewed(rng: random.Random, items: list[str]) -> str:
    return items[int(len(items) * rng.random() ** 2)]


def machine(rng: random.Random, index: int) -> Ad:
    """What every slot of one machine shares, most of it irrelevant to matching."""
    version = rng.choice([8, 9, 9, 9])
    address = f"<127.0.0.1:9?addrs=127.0.0.1-9&sock=startd_{index}>"
    started = NOW - rng.randrange(10**6)
    ad: Ad = {
        "MyType": "Machine",
        "TargetType": "Job",
        "Machine": f"node{index:06}.{DOMAIN}",
        "MyAddress": address,
        "StartdIpAddr": address,
        "Arch": "X86_64" if rng.random() < 0.95 else "aarch64",
        "OpSys": "LINUX",
        "OpSysMajorVer": version,
        "OpSysAndVer": f"AlmaLinux{version}",
        "OpSysLongName": f"AlmaLinux release {version}.4",
        "OpSysName": "AlmaLinux",
        "Microarch": f"x86_64-v{rng.choice([2, 3, 3, 4])}",
        "has_avx2": rng.random() < 0.9,
        "HasSingularity": rng.random() < 0.9,
        "KFlops": 1_000_000 + index * 7919 % 1_000_003,
        "Mips": rng.randrange(15_000, 40_000),
        "CondorVersion": "$CondorVersion: 23.9.6 2024-08-08 BuildID: 1 $",
        "CondorPlatform": "$CondorPlatform: X86_64-AlmaLinux_9 $",
        "UidDomain": DOMAIN,
        "FileSystemDomain": DOMAIN,
        "DaemonStartTime": started,
        "DaemonLastReconfigTime": started,
        "DaemonCoreDutyCycle": rng.random() / 100,
        "MonitorSelfAge": NOW - started,
        "MonitorSelfImageSize": rng.randrange(20_000, 90_000),
        "MonitorSelfCPUUsage": rng.random(),
        "TotalLoadAvg": round(rng.random() * 64, 2),
        "KeyboardIdle": rng.randrange(10**6),
        "JobStarts": rng.randrange(9000),
        "JobPreemptions": rng.randrange(20),
        "UpdatesTotal": rng.randrange(5000),
        "UtsnameRelease": f"5.14.0-{rng.choice([362, 427, 503])}.el9.x86_64",
        "UtsnameSysname": "Linux",
        "CanHibernate": False,
        "StarterAbilityList": ",".join(f"Has{name}" for name in FEATURES),
        "MachineResources": "Cpus Memory Disk Swap GPUs",
        "MachineMaxVacateTime": Expr("10 * 60"),
        "MaxJobRetirementTime": 0,
        "RetirementTimeRemaining": 0,
        "TimeToLive": 2147483647,
        "Unhibernate": Expr("MY.MachineLastMatchTime =!= undefined"),
        "SlotWeight": Expr("Cpus"),
        "Start": True,
        "Rank": 0.0,
        "CurrentRank": 0.0,
        "State": "Unclaimed",
        "Activity": "Idle",
        "Swap": 0,
        "GPUs": 0,
        "Requirements": Expr("START && (WithinResourceLimits)"),
        "WithinResourceLimits": Expr(
            "(MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus"
            " && MY.Memory > 0 && TARGET.RequestMemory <= MY.Memory && MY.Disk > 0"
            " && TARGET.RequestDisk <= MY.Disk"
            " && (TARGET.RequestGPUs is undefined || MY.GPUs >= TARGET.RequestGPUs))"
        ),
    }
    ad.update({f"Has{name}": True for name in FEATURES})
    ad.update({f"HAS_CVMFS_repo{i}": rng.random() < 0.93 for i in range(12)})
    return ad


def slot(rng: random.Random, host: Ad, name: str, slot_id: int, **resources: object) -> Ad:
    return (
        host
        | {
            "Name": f"{name}@{host['Machine']}",
            "SlotID": slot_id,
            "LoadAvg": round(rng.random(), 2),
            "EnteredCurrentState": NOW - rng.randrange(10**5),
            "UpdateSequenceNumber": rng.randrange(5000),
        }
        | resources
    )


def claimed(rng: random.Random, submitter: str) -> Ad:
    user = f"{submitter.rsplit('.', 1)[-1]}@{DOMAIN}"
    ad: Ad = {
        "State": "Claimed",
        "Activity": "Busy",
        "RemoteUser": user,
        "RemoteOwner": user,
        "TotalJobRunTime": rng.randrange(10**5),
        "JobId": f"{rng.randrange(10**6)}.0",
    }
    return ad | {"AccountingGroup": f"{submitter}@{DOMAIN}"} if "." in submitter else ad


def partitioned(rng: random.Random, host: Ad, cores: int, busy: float, submitters: list[str]) -> Iterator[Ad]:
    """One partitionable slot, after the dynamic slots that hold about `busy` of its cores."""
    total = {
        "Cpus": cores,
        "Memory": cores * rng.choice([2500, 3000, 4000]) - rng.randrange(2000),
        "Disk": cores * rng.randrange(15, 40) * 10**6,
    }
    free, children = dict(total), 0
    while free["Cpus"] > cores * (1 - busy):
        cpus = min(free["Cpus"], rng.choice([1, 1, 4, 8, 8]))
        taken = {"Cpus": cpus, "Memory": cpus * 2048, "Disk": cpus * 1024 * rng.randrange(1000, 9000)}
        free = {name: free[name] - taken[name] for name in free}
        children += 1
        yield slot(
            rng, host, f"slot1_{children}", 1, SlotType="Dynamic", DynamicSlot=True, **taken
        ) | claimed(rng, skewed(rng, submitters))
    yield slot(
        rng,
        host,
        "slot1",
        1,
        SlotType="Partitionable",
        PartitionableSlot=True,
        NumDynamicSlots=children,
        ConsumptionPolicy=True,
        ConsumptionCpus=Expr("quantize(target.RequestCpus,{ 1 })"),
        ConsumptionMemory=Expr("quantize(target.RequestMemory,{ 128 })"),
        ConsumptionDisk=Expr("quantize(target.RequestDisk,{ 1024 })"),
        ConsumptionGPUs=Expr("ifThenElse(target.RequestGPUs is undefined,0,target.RequestGPUs)"),
        **free,
        **{f"TotalSlot{name}": amount for name, amount in total.items()},
    )


def request(rng: random.Random, cpus: int, *clauses: str) -> Ad:
    usual = [
        'TARGET.Arch == "X86_64"',
        'TARGET.OpSys == "LINUX"',
        "TARGET.Disk >= RequestDisk",
        "TARGET.Memory >= RequestMemory",
        "TARGET.Cpus >= RequestCpus",
        "TARGET.HasFileTransfer",
    ]
    optional = [
        f"TARGET.OpSysMajorVer == {rng.choice([8, 9, 9])}",
        "TARGET.HasSingularity is true",
        'TARGET.Microarch >= "x86_64-v3"',
        f"TARGET.HAS_CVMFS_repo{rng.randrange(12)} is true",
        f'TARGET.Machine != "node{rng.randrange(500):06}.{DOMAIN}"',
    ]
    chosen = [*clauses, *rng.sample(optional, rng.randrange(4)), *usual]
    return {
        "RequestCpus": cpus,
        "RequestMemory": cpus * rng.randrange(900, 2400) * rng.choice([1, 1, 1, 1, 3]),
        "RequestDisk": rng.randrange(10**5, 9 * 10**6),
        "Requirements": Expr(" && ".join(f"({c})" for c in chosen)),
        "Rank": Expr(
            rng.choice(["0.0"] * 7 + ["TARGET.Mips", "TARGET.Memory / 1024", "TARGET.Memory - RequestMemory"])
        ),
    }

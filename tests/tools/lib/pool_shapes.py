"""The shapes of pool that make-pool can write. Its --help describes them."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from invented_ads import DOMAIN, Ad, Expr, claimed, machine, partitioned, request, skewed, slot
from invented_pilots import FOREVER, pilot, shown_of_job

SITES = [f"T{1 + i % 3}_{'ABCDEFGHIJ'[i % 10]}X_Site{i:03}" for i in range(150)]
# Below 2^24: HTCondor rounds ranks to float.
TIE_BREAK = "NEGOTIATOR_POST_JOB_RANK = (KFlops - 1000000) * 16 - SlotID"
STARVATION_ORDER = (
    "GROUP_SORT_EXPR = ifThenElse(GroupResourcesAllocated > 0.0,"
    " GroupResourcesInUse / GroupResourcesAllocated, 3.40282e+38)"
)


@dataclass
class Pool:
    config: list[str]
    submitters: list[str]
    slots: Iterator[Ad]
    request: Callable[[], Ad]
    each_job: Callable[[Ad], Ad] | None = None  # what differs between the jobs of a cluster
    one_job_each: bool = False


def campus(rng: random.Random, size: int, submitters: int = 0) -> Pool:
    users = [f"user{i}" for i in range(submitters or max(10, size // 200))]

    def slots() -> Iterator[Ad]:
        for index in range(size):
            host = machine(rng, index) | {
                "Start": Expr('KeyboardIdle > 15 * 60 && (TARGET.JobLength isnt "long" || SlotID > 4)')
            }
            if rng.random() < 0.2:
                host["Rank"] = Expr(f'TARGET.Lab is "lab{rng.randrange(40)}"')
            if rng.random() < 0.05:
                host |= {"GPUs": 1, "GPUs_Capability": rng.choice([7.5, 8.0, 9.0])}
            memory = rng.randrange(2000, 8000)
            for slot_id in range(1, 17):
                ad = slot(
                    rng,
                    host,
                    f"slot{slot_id}",
                    slot_id,
                    SlotType="Static",
                    Cpus=1,
                    Memory=memory,
                    Disk=rng.randrange(10**7, 10**8),
                )
                yield ad | claimed(rng, skewed(rng, users)) if rng.random() < 0.8 else ad

    def job() -> Ad:
        extra: Ad = {"Lab": f"lab{rng.randrange(400)}", "JobLength": rng.choice(["short", "medium", "long"])}
        if rng.random() < 0.1:
            return (
                request(rng, 1, "TARGET.GPUs >= RequestGPUs", "TARGET.GPUs_Capability >= 8.0")
                | extra
                | {"RequestGPUs": 1}
            )
        return request(rng, 1) | extra

    config = [
        TIE_BREAK,
        "PREEMPTION_REQUIREMENTS = TotalJobRunTime > 24 * 3600 && RemoteUserPrio > SubmitterUserPrio * 5",
    ]
    return Pool(config, users, slots(), job)


def site(rng: random.Random, size: int, communities: int = 12, submitters: int = 0) -> Pool:
    config = [
        TIE_BREAK,
        STARVATION_ORDER,
        "NEGOTIATOR_CONSIDER_PREEMPTION = false",
        "GROUP_ACCEPT_SURPLUS = true",
    ]
    names = [f"group_vo{i}" for i in range(communities)]
    whole = communities * (communities + 1) / 2 + 2
    config += [f"GROUP_QUOTA_DYNAMIC_{name} = {(communities - i) / whole}" for i, name in enumerate(names)]
    shares = {"prod": 0.45, "mcore": 0.3, "analysis": 0.2, "test": 0.05}
    leaves = {f"{name}.{leaf}": share for name in names for leaf, share in shares.items()}
    config += [f"GROUP_QUOTA_DYNAMIC_{leaf} = {share}" for leaf, share in leaves.items()]
    config += [f"GROUP_ACCEPT_SURPLUS_{name}.test = false" for name in names]
    config.append(f"GROUP_NAMES = {', '.join([*names, *leaves])}")
    users = [f"{skewed(rng, list(leaves))}.user{i}" for i in range(submitters or max(20, size // 200))]

    def slots() -> Iterator[Ad]:
        for index in range(size):
            host = machine(rng, index) | {
                "NODE_IS_HEALTHY": rng.random() < 0.98,
                "Start": Expr("NODE_IS_HEALTHY is true && TARGET.JobUniverse == 5"),
            }
            yield from partitioned(
                rng, host, rng.choice([32, 48, 64]), rng.choice([0.3, 0.6, 0.8, 0.9]), users
            )

    return Pool(config, users, slots(), lambda: request(rng, rng.choice([1, 1, 1, 4, 8])))


def glidein(rng: random.Random, size: int) -> Pool:
    users = [f"{'production' if i % 5 == 0 else 'analysis'}.user{i}" for i in range(max(10, size // 200))]
    start = Expr(
        '(TARGET.DESIRED_Sites is undefined || stringListMember(GLIDEIN_Site,TARGET.DESIRED_Sites,","))'
        " && ifThenElse(TARGET.MaxWallTimeMins isnt undefined,TARGET.MaxWallTimeMins * 60,16 * 3600)"
        " < GLIDEIN_ToDie - MyCurrentTime"
        ' && (TARGET.REQUIRED_OS is "any" || stringListMember(TARGET.REQUIRED_OS,GLIDEIN_SupportedOS))'
        ' && (GLIDEIN_Role is "any" || regexp("^(production|tier0)",TARGET.WorkflowType))'
        " && time() < GLIDEIN_ToRetire"
    )

    def slots() -> Iterator[Ad]:
        for index in range(size):
            host = machine(rng, index) | {
                "Start": start,
                "GLIDEIN_Site": skewed(rng, SITES),
                "MyCurrentTime": FOREVER,
                "GLIDEIN_ToRetire": FOREVER + rng.randrange(10**5),
                "GLIDEIN_ToDie": FOREVER + rng.randrange(48 * 3600),
                "GLIDEIN_Role": rng.choice(["any", "any", "any", "production"]),
                "GLIDEIN_SupportedOS": rng.choice(["rhel7,rhel8,rhel9", "rhel8,rhel9"]),
            }
            yield from partitioned(rng, host, rng.choice([8, 8, 16]), rng.choice([0, 0.1, 0.5, 0.8]), users)

    def job() -> Ad:
        return request(rng, rng.choice([1, 1, 4, 8])) | {
            "DESIRED_Sites": ",".join(sorted(rng.sample(SITES, rng.choice([1, 2, 3, 8, 20])))),
            "MaxWallTimeMins": rng.randrange(60, 2700),
            "REQUIRED_OS": rng.choice(["any", "rhel7", "rhel8", "rhel9"]),
            "WorkflowType": rng.choice(["production_mc", "analysis", "tier0_reco"]),
        }

    config = [
        TIE_BREAK,
        STARVATION_ORDER,
        "NEGOTIATOR_CONSIDER_PREEMPTION = false",
        "GROUP_ACCEPT_SURPLUS = true",
        "GROUP_NAMES = production, analysis",
        "GROUP_QUOTA_DYNAMIC_production = 0.7",
        "GROUP_QUOTA_DYNAMIC_analysis = 0.3",
    ]
    return Pool(config, users, slots(), job)


def default(rng: random.Random, size: int) -> Pool:
    def without_policy(ad: Ad) -> Ad:
        return {name: value for name, value in ad.items() if not name.startswith("Consumption")}

    pool = site(rng, size)
    return replace(pool, slots=map(without_policy, pool.slots))


def wide(rng: random.Random, size: int) -> Pool:
    users = [f"user{i}" for i in range(max(10, size // 100))]

    def slots() -> Iterator[Ad]:
        for index in range(size):
            host = pilot(rng, index, skewed(rng, SITES), users)
            if rng.random() < 0.75:
                whole = {"Cpus": rng.choice([1, 1, 4]), "Memory": 8192, "Disk": rng.randrange(10**7, 10**8)}
                static = slot(rng, host, "slot1", 1, SlotType="Static", **whole)
                ads = [static | claimed(rng, skewed(rng, users))]
            else:
                cores, busy = rng.choice([8, 16, 32]), rng.choice([0.4, 0.7, 0.9])
                ads = list(partitioned(rng, host, cores, busy, users))
            yield from (ad | shown_of_job(rng) if ad["State"] == "Claimed" else ad for ad in ads)

    def job() -> Ad:
        ad = request(rng, rng.choice([1, 1, 1, 2, 4])) | {
            "Project": f"project{rng.randrange(50)}",
            "Duration": rng.choice(["short", "long"]),
        }
        ad |= {"Image": f"/cvmfs/images.{DOMAIN}/{rng.randrange(30)}"} if rng.random() < 0.7 else {}
        return ad | {"AvoidSites": ",".join(rng.sample(SITES, 3))} if rng.random() < 0.3 else ad

    return Pool([TIE_BREAK, "NEGOTIATOR_CONSIDER_PREEMPTION = false"], users, slots(), job)


def distinct(rng: random.Random, size: int) -> Pool:
    def each_job(ad: Ad) -> Ad:
        avoided = f'TARGET.Machine != "node{rng.randrange(size):06}.{DOMAIN}"'
        return {
            "RequestMemory": rng.randrange(500, 9000),
            "RequestDisk": rng.randrange(10**5, 9 * 10**6),
            "Requirements": Expr(f"{ad['Requirements']} && {avoided} && Mips > {rng.randrange(30_000)}"),
        }

    return replace(site(rng, size), each_job=each_job)


def mixed(rng: random.Random, size: int) -> Pool:
    pool = site(rng, size)
    rank = Expr(
        "-((TARGET.Mips - Wanted) * (TARGET.Mips - Wanted)) / 1000000 + TARGET.Memory / RequestMemory"
    )
    return replace(
        pool,
        config=[*pool.config, "NEGOTIATOR_PRE_JOB_RANK = -((MY.Memory + TARGET.Wanted) % 7)"],
        request=lambda: pool.request() | {"Wanted": rng.randrange(15_000, 40_000), "Rank": rank},
    )


def evaluated(rng: random.Random, size: int) -> Pool:
    def job() -> Ad:
        ad = pool.request() | {"Repository": rng.randrange(12), "LeastMips": rng.randrange(15_000, 30_000)}
        clause = 'eval(strcat("TARGET.HAS_CVMFS_repo", Repository))'
        return ad | {"Requirements": Expr(f"{clause} && {ad['Requirements']}")}

    pool = site(rng, size)
    policy = {"Policy": "NODE_IS_HEALTHY", "Start": Expr("eval(Policy) && Mips > TARGET.LeastMips")}
    return replace(pool, slots=(ad | policy for ad in pool.slots), request=job)


SHAPES: dict[str, Callable[[random.Random, int], Pool]] = {
    "campus": campus,
    "site": site,
    "glidein": glidein,
    "wide": wide,
    "default": default,
    "distinct": distinct,
    "mixed": mixed,
    "eval": evaluated,
    "groups": lambda rng, size: replace(site(rng, size, 400, 4000), one_job_each=True),
    "submitters": lambda rng, size: replace(campus(rng, size, 10_000), one_job_each=True),
}

"""The machine ads of invented pilots on an opportunistic grid, of which make-pool's `wide` is made."""

import random

from invented_ads import DOMAIN, NOW, Ad, Expr, machine, skewed

FOREVER = 4_000_000_000  # deadlines lie far ahead, so that no result depends on the clock
CLAUSES = [
    "Validated isnt false && !(Overloaded ?: false) && Quarantined isnt true",
    'isString(TARGET.Project) && size(TARGET.Project) > 0 && TARGET.Project != "none"',
    "WantSites is undefined || stringListIMember(GLIDEIN_Site,WantSites)",
    "AvoidSites is undefined || !stringListIMember(GLIDEIN_Site,AvoidSites)",
    'GLIDEIN_ToDie - CurrentTime >= (Duration is "long" ? 40 : 10) * 3600',
    "TARGET.Image is undefined || RunsImage",
    "TARGET.WantsTestbed isnt true && TARGET.WantsStaging isnt true",
    "(TARGET.RequestGPUs ?: 0) > 0 || SparesCores",
    "time() < GLIDEIN_ToDie - 3600",
]
# Pilots of several factories and versions differ a little in their policies.
MORE_CLAUSES = [
    [],
    [],
    ["TARGET.NeedsInfiniband isnt true || HasInfiniband is true", "SiteRule ?: true"],
    ['TARGET.RequestMemory * 16 > MY.Memory || MY.SlotType isnt "Static"', "SiteRule ?: true"],
]
CACHED_DISK = (
    "(WantCaches is undefined || Caches is undefined ? 0 : sum(evalInEachContext("
    'Origin == split(GlobalJobId,"#")[0] && Key == string(TARGET[KeyedBy]) && member(Label,WantCaches)'
    " ? Size : 0,Caches)))"
)


def policy(rng: random.Random) -> Ad:
    disk = f"TARGET.RequestDisk - {CACHED_DISK}" if rng.random() < 0.6 else "TARGET.RequestDisk"
    unpacks = Expr("HasSingularity && TransferPlugin isnt undefined")
    return {
        "Start": Expr(" && ".join(f"({clause})" for clause in CLAUSES + rng.choice(MORE_CLAUSES))),
        "WithinResourceLimits": Expr(
            "MY.Cpus >= max({ 1,TARGET.RequestCpus }) && MY.Memory >= TARGET.RequestMemory"
            f" && MY.Disk >= {disk} && MY.GPUs >= (TARGET.RequestGPUs ?: 0)"
        ),
        "Rank": Expr(rng.choice(["1 + 1", "1 + 1", "TARGET.RequestGPUs ?: 0"])),
        "RunsImage": Expr(
            'substr(TARGET.Image,0,7) == "/cvmfs/" ? HAS_CVMFS_repo0'
            ' : (substr(TARGET.Image,-4) == ".img" ? UnpacksImages : PullsImages)'
        ),
        "UnpacksImages": unpacks if rng.random() < 0.7 else False,
        "PullsImages": Expr("UnpacksImages && !ScratchIsFull") if rng.random() < 0.4 else False,
        "SparesCores": Expr("GPUs == 0 || (Cpus > 4 * GPUs && Memory > 16000 * GPUs)"),
    }


def pilot(rng: random.Random, index: int, site: str, users: list[str]) -> Ad:
    ad = machine(rng, index) | policy(rng)
    ad |= {
        "GLIDEIN_Site": site,
        "GLIDEIN_ToDie": FOREVER + rng.randrange(10**5),
        "Validated": rng.random() < 0.97,
        "Overloaded": rng.random() < 0.05,
        "ScratchIsFull": rng.random() < 0.02,
    }
    ad |= {"TransferPlugin": f"2.{rng.randrange(3)}"} if rng.random() < 0.95 else {}
    ad |= {"SiteRule": Expr("TARGET.WantsTestbed isnt true")} if rng.random() < 0.25 else {}
    if rng.random() < 0.2:
        ad["Caches"] = Expr(
            f'{{ [ Origin = "submit.{DOMAIN}"; KeyedBy = "Owner"; Key = "{skewed(rng, users)}";'
            f' Label = "inputs"; Size = {rng.randrange(10**6)} ] }}'
        )
    # Each site runs its own probes, and some of those fail.
    failed = rng.randrange(4)
    for probe in range(failed, random.Random(site).randrange(200, 560)):
        ad[f"Probe{probe}_Result"] = f"/cvmfs/software.{DOMAIN}/probes/{probe}/v{rng.randrange(3)}"
        if probe % 4 == 0:
            ad[f"Probe{probe}_Time"] = NOW - rng.randrange(10**5)
    return ad


def shown_of_job(rng: random.Random) -> Ad:
    """What a claimed slot copies from the job that runs on it."""
    job = f"submit{rng.randrange(9)}.{DOMAIN}#{rng.randrange(10**6)}.0#{NOW - rng.randrange(10**5)}"
    return {"GlobalJobId": job, "Project": f"project{rng.randrange(50)}"}

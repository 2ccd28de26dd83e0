"""Turns an administrator's files into the same question for both negotiators."""

from __future__ import annotations

import dataclasses
import time
from pathlib import Path

import long_ads
from addresses import OF_BOTH_PROTOCOLS, has_only_ipv6
from failure import Failure
from long_ads import Ad
from parley_program import Parley
from reference_cycle import Dumps
from scripted_schedd import IDLE, RUNNING

MAX_SCHEDDS = 1000
_IS_PARALLEL = "(JobUniverse =?= 11 || JobUniverse =?= 8 || WantParallelScheduling =?= true)"
_NEEDS_SLOT = """(JobUniverse =!= 7 && JobUniverse =!= 12 &&
                  (JobUniverse =!= 9 || regexp("[$][$]", GridResource) =?= true))"""


@dataclasses.dataclass(frozen=True)
class Inputs:
    files: dict[str, Path]  # for `parley cycle`, by option
    dumps: Dumps  # for condor_negotiator
    slots: dict[str, int]  # each one's place in the file
    idle_jobs: int
    notes: list[str]


def _split_by_schedd(jobs: Path, folder: Path) -> tuple[dict[str, Path], int]:
    """A file for each schedd, and the number of idle jobs."""
    files: dict[str, Path] = {}
    idle = 0
    for job in long_ads.read_ads(jobs):
        schedd = (long_ads.text_of(job, "globaljobid") or "").partition("#")[0]
        with files.setdefault(schedd, folder / f"jobs-{len(files)}.ads").open("ab") as file:
            file.write(long_ads.as_bytes([job]))
        idle += job["jobstatus"] == IDLE
    jobs.unlink()
    return files, idle


def _plain_submitters(ads: list[Ad], notes: list[str]) -> list[Ad]:
    if any(long_ads.is_true(ad, "parleygrants") for ad in ads):
        notes.append("Grants are left out, as condor_negotiator makes none.")
    return [
        {name: value for name, value in ad.items() if name != "parleygrants"}
        for ad in ads
        if not (long_ads.text_of(ad, "name") or "").startswith("DedicatedScheduler@")
    ]


def give_both_protocols(submitters: list[Ad], notes: list[str]) -> None:
    """A scripted schedd is called over IPv4, so HTCondor cannot be shown one that lacks it."""
    changed = [ad for ad in submitters if has_only_ipv6(long_ads.text_of(ad, "scheddipaddr") or "")]
    for ad in changed:
        ad["scheddipaddr"] = f'"{OF_BOTH_PROTOCOLS}"'
    if count := len({ad.get("scheddname") for ad in changed}):
        notes.append(f"Schedds with only IPv6 count on both sides as having IPv4 too; there are {count}.")


def prepare(parley: Parley, given: dict[str, Path], now: int | None, folder: Path) -> Inputs:
    files, notes = dict(given), []

    def long_form(kind: str, name: str, constraint: str = "true") -> Path:
        return parley.write_long_form(given[kind], folder / f"{name}.ads", "-constraint", constraint)

    slots = long_form("slots", "slots")
    places: dict[str, int] = {}
    heard = 0.0
    for slot in long_ads.read_ads(slots):
        name = long_ads.text_of(slot, "name") or ""
        if name in places:
            notes.append(f"Two slots are named {name}, and condor_negotiator sees only one of them.")
        places.setdefault(name, len(places))
        heard = max(heard, long_ads.number(slot.get("lastheardfrom")) or 0)

    is_active = f"(JobStatus =?= {IDLE} || JobStatus =?= {RUNNING})"
    parallel = long_form("jobs", "parallel", f"{is_active} && {_IS_PARALLEL}")
    if count := sum(1 for _ in long_ads.read_ads(parallel)):
        notes.append(f"Parallel jobs are left out on both sides; there are {count}.")
        files["jobs"] = long_form("jobs", "serial", f"!{_IS_PARALLEL}")
    asking = long_form("jobs", "asking", f"{is_active} && {_NEEDS_SLOT} && !{_IS_PARALLEL}")
    jobs, idle_jobs = _split_by_schedd(asking, folder)

    schedds = set(jobs)
    if "submitters" in given:
        ads = _plain_submitters(list(long_ads.read_ads(long_form("submitters", "advertised"))), notes)
        give_both_protocols(ads, notes)
        schedds |= {long_ads.text_of(ad, "scheddname") or "" for ad in ads}
        files["submitters"] = folder / "submitters.ads"
        files["submitters"].write_bytes(long_ads.as_bytes(ads))
    if len(schedds) > MAX_SCHEDDS:
        raise Failure(f"the pool has {len(schedds)} schedds, and the limit is {MAX_SCHEDDS}")

    priorities = long_form("priorities", "priorities") if "priorities" in given else None
    now = int(heard or time.time()) if now is None else now
    return Inputs(
        files, Dumps(slots, jobs, priorities, files.get("submitters"), now), places, idle_jobs, notes
    )

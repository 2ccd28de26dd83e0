"""A stand-in for condor_schedd that offers the jobs of a file to a negotiator and records the matches."""

from __future__ import annotations

import collections
import dataclasses
import heapq
import math
import re
import socket
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Optional

import long_ads
from addresses import readdressed, stand_in_address
from long_ads import Ad
from plain_cedar import LOOPBACK, Channel, Message, pack_ad, pack_int
from submitter_ads import FIGURES, made_up_ad, updated_ads, without_domain

NEGOTIATE = 416
SEND_JOB_INFO = 417
NO_MORE_JOBS = 418
JOB_INFO = 419
END_NEGOTIATE = 425
PERMISSION_AND_AD = 472
REJECTED_WITH_REASON = 476
SEND_RESOURCE_REQUEST_LIST = 518

IDLE, RUNNING = "1", "2"
ALWAYS_SIGNIFICANT = ("requirements", "rank", "niceuser", "concurrencylimits")
PRIORITIES = ("prejobprio1", "prejobprio2", "jobprio", "postjobprio1", "postjobprio2")
SLOT_USER = ("preemptingaccountinggroup", "preemptinguser", "accountinggroup", "remoteuser")
_OFFER_FIELDS = re.compile(
    rb"\0(name|remotegroup|_condor_resource_cluster|_condor_resource_proc|%s) = ([^\0]*)"
    % "|".join(SLOT_USER).encode(),
    re.IGNORECASE,
)

# Schedds take turns at it, so that their times add up.
_AUTOCLUSTERING = threading.Lock()

JobId = tuple[int, int]
Match = dict[str, Optional[str]]  # as in the JSON of `parley cycle`
Evaluator = Callable[[list[Ad], str], list[str]]  # the value of one expression in each ad, as text


@dataclasses.dataclass
class Run:
    """Consecutive unmatched jobs of one submitter and one autocluster: one counted request."""

    autocluster: int
    job_prio: int
    jobs: collections.deque[JobId]


def submitter_of(job: Ad) -> str:
    user = long_ads.text_of(job, "user")
    if user is None or "@" not in user:
        raise ValueError(
            f"job {job.get('clusterid')}.{job.get('procid')} has no User of the form name@domain"
        )
    group = long_ads.text_of(job, "accountinggroup")
    return f"{group}@{user.rpartition('@')[2]}" if group else user


def priority_of(job: Ad, name: str) -> int:
    number = long_ads.number(job.get(name)) or 0
    return int(number) if math.isfinite(number) else 0


def runs_asked_for(submitter: str, header: Ad, queues: dict[str, list[Run]]) -> list[Run]:
    user = without_domain(submitter)
    in_any_domain = (runs for name, runs in queues.items() if without_domain(name) == user)
    runs = queues[submitter] if submitter in queues else next(in_any_domain, [])
    least, most = float(header.get("jobprio_min", "-inf")), float(header.get("jobprio_max", "inf"))
    return [run for run in runs if least <= run.job_prio <= most]


class ScriptedSchedd:
    def __init__(
        self,
        jobs: Path,
        evaluate: Evaluator,
        now: int | None,
        claim_holders: dict[str, str],
        name: str = "",
        real_address: str = f"<{LOOPBACK}:0>",
        max_job_prios: int | None = None,  # how many JobPrio values it lists, if it does
    ) -> None:
        self.name = name
        self.matches: list[Match] = []
        self.autoclustering_seconds = 0.0  # the negotiator stands still meanwhile
        self.autoclusters: list[Ad] = []
        self._jobs = jobs
        self._evaluate = evaluate
        self._now = now
        self._claim_holders = claim_holders
        self._max_job_prios = max_job_prios
        self._queues: dict[str, list[Run]] | None = None
        self._offered: dict[JobId, Run] = {}
        self.listener = socket.create_server((LOOPBACK, 0))
        self.address = stand_in_address(real_address, self.listener.getsockname()[1], is_called=True)

    def submitter_ads(
        self, weight: str, weight_defaults: Ad, advertised: list[Ad] | None = None
    ) -> list[list[str]]:
        """One ad per submitter: made up, or else those that the real schedd advertised."""
        demand = self._demand(weight, weight_defaults)
        if advertised is None:
            ads = [made_up_ad(submitter, self.name, figures) for submitter, figures in demand.items()]
        else:
            ads = updated_ads(advertised, demand)
        own = {"mytype": '"Submitter"', "condorversion": '"$CondorVersion: 23.9.6 2024-08-08 $"'}
        ads = [{"submittertag": '""'} | readdressed(ad, "scheddipaddr", self.address) | own for ad in ads]
        return [long_ads.lines(ad) for ad in ads]

    def _demand(self, weight: str, weight_defaults: Ad) -> dict[str, Ad]:
        """Each submitter's figures. A job's demand is `weight`, in the job laid over `weight_defaults`."""
        counts: collections.Counter[tuple[str, str, int]] = collections.Counter()
        shapes: dict[tuple[tuple[str, str], ...], int] = {}
        job_prios: dict[str, set[int]] = collections.defaultdict(set)
        needed = long_ads.references(" ".join([weight, *weight_defaults.values()]))
        for job in long_ads.read_ads(self._jobs):
            if (status := job.get("jobstatus", "").strip()) in (IDLE, RUNNING):
                shape, submitter = tuple(long_ads.closure(job, needed).items()), submitter_of(job)
                counts[submitter, status, shapes.setdefault(shape, len(shapes))] += 1
                if status == IDLE:
                    job_prios[submitter].add(priority_of(job, "jobprio"))
        weights = self._evaluate([dict(shape) | weight_defaults for shape in shapes], weight)

        totals: dict[str, dict[str, float]] = collections.defaultdict(lambda: dict.fromkeys(FIGURES, 0))
        for (submitter, status, shape_index), count in counts.items():
            kind = "idlejobs" if status == IDLE else "runningjobs"
            each = float(weights[shape_index])
            totals[submitter][kind] += count
            totals[submitter][f"weighted{kind}"] += count * (int(each) if status == IDLE else each)
        demand = {name: {key: str(value) for key, value in total.items()} for name, total in totals.items()}
        if self._max_job_prios is not None:
            for submitter, ad in demand.items():
                highest = heapq.nlargest(self._max_job_prios, job_prios[submitter])
                ad["jobprioarray"] = f'"{",".join(map(str, highest))}"'
        return demand

    def serve(self, channel: Channel) -> None:
        """Answers one connection of the negotiator, which holds many turns."""
        while (message := channel.receive()) is not None:
            if (command := message.integer()) != NEGOTIATE:
                raise ValueError(f"the negotiator opened a turn with command {command}")
            header = message.ad()
            with _AUTOCLUSTERING:
                if self._queues is None:
                    started = time.monotonic()
                    self._queues = self._autocluster(header)
                    self.autoclustering_seconds = time.monotonic() - started
            submitter = long_ads.text_of(header, "owner") or ""
            self._turn(channel, submitter, runs_asked_for(submitter, header, self._queues))

    def _autocluster(self, header: Ad) -> dict[str, list[Run]]:
        asked = (long_ads.text_of(header, "autoclusterattrs") or "").lower().replace(",", " ").split()
        significant = [*asked, *ALWAYS_SIGNIFICANT]
        ids: dict[tuple[tuple[str, str], ...], int] = {}
        idle: dict[str, list[tuple[int, ...]]] = collections.defaultdict(list)
        for job in long_ads.read_ads(self._jobs):
            if job.get("jobstatus", "").strip() == IDLE:
                autocluster = ids.setdefault(tuple(long_ads.closure(job, significant).items()), len(ids))
                priorities = (-priority_of(job, name) for name in PRIORITIES)
                order = (*priorities, int(job["clusterid"]), int(job["procid"]))
                idle[submitter_of(job)].append((*order, autocluster))
        self.autoclusters = [{n: long_ads.freeze_clock(value, self._now) for n, value in key} for key in ids]

        wanted = [True] * len(ids)
        if constraint := header.get("negotiatorjobconstraint"):
            verdicts = self._evaluate(self.autoclusters, f"ifThenElse({constraint}, 1, 0)")
            wanted = [verdict == "1" for verdict in verdicts]

        queues: dict[str, list[Run]] = collections.defaultdict(list)
        for submitter, jobs in idle.items():
            runs = queues[submitter]
            for _, _, negated_prio, *_, cluster, proc, autocluster in sorted(jobs):
                if wanted[autocluster]:
                    job_prio = 0 if self._max_job_prios is None else -negated_prio
                    if not runs or (runs[-1].autocluster, runs[-1].job_prio) != (autocluster, job_prio):
                        runs.append(Run(autocluster, job_prio, collections.deque()))
                    runs[-1].jobs.append((cluster, proc))
        return queues

    def _turn(self, channel: Channel, submitter: str, runs: list[Run]) -> None:
        rejected: set[int] = set()
        requests = self._requests(submitter, runs, rejected)
        while (message := channel.receive()) is not None:
            command = message.integer()
            if command == END_NEGOTIATE:
                return
            if command in (SEND_RESOURCE_REQUEST_LIST, SEND_JOB_INFO):
                room = message.integer() if command == SEND_RESOURCE_REQUEST_LIST else 1
                batch = [request for _, request in zip(range(room), requests)]
                channel.send(*batch, *([pack_int(NO_MORE_JOBS)] if len(batch) < room else []))
                if not batch:
                    return
            elif command == PERMISSION_AND_AD:
                self._record(submitter, message)
            elif command == REJECTED_WITH_REASON:
                rejected.add(int(message.string().split(b"|")[-3]))
            else:
                raise ValueError(f"unexpected command {command} from the negotiator")

    def _requests(self, submitter: str, runs: list[Run], rejected: set[int]) -> Iterator[bytes]:
        for run in runs:
            if run.jobs and run.autocluster not in rejected:
                cluster, proc = run.jobs[0]
                self._offered[cluster, proc] = run
                request = {
                    "owner": f'"{submitter.partition("@")[0]}"',
                    **self.autoclusters[run.autocluster],
                    "clusterid": str(cluster),
                    "procid": str(proc),
                    "autoclusterid": str(run.autocluster),
                    "_condor_resource_count": str(len(run.jobs)),
                    "wantmatchdiagnostics": "2",
                    "wantpslotpreemption": "true",
                }
                yield pack_int(JOB_INFO) + pack_ad(long_ads.lines(request))

    def _record(self, submitter: str, message: Message) -> None:
        displaced_claims = message.string().decode(errors="surrogateescape").split()[1:]
        message.integer()
        fields = _OFFER_FIELDS.findall(b"\0" + message.data[message.position :])
        offer = {name.decode().lower(): value.decode(errors="surrogateescape") for name, value in fields}
        run = self._offered[int(offer["_condor_resource_cluster"]), int(offer["_condor_resource_proc"])]
        # With NEGOTIATOR_DEPTH_FIRST, HTCondor can make more matches than there are jobs.
        job = "{}.{}".format(*run.jobs.popleft()) if run.jobs else f"surplus-{len(self.matches)}"
        displaced = (
            self._claim_holders[displaced_claims[0]]
            if displaced_claims
            else long_ads.text_of(offer, *SLOT_USER)
        )
        self.matches.append(
            {
                "job": job,
                "submitter": submitter,
                "group": long_ads.text_of(offer, "remotegroup") or "<none>",
                "slot": long_ads.text_of(offer, "name"),
                "preempts": displaced,
                **({"schedd": self.name} if self.name else {}),
            }
        )

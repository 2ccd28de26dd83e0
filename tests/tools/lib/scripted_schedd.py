"""A stand-in for condor_schedd that offers the jobs of a file to a negotiator and records the matches."""

import collections
import dataclasses
import re
import socket
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import long_ads
from long_ads import Ad
from plain_cedar import LOOPBACK, Channel, Message, pack_ad, pack_int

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

JobId = tuple[int, int]
Evaluator = Callable[[list[Ad], str], list[str]]  # the value of one expression in each ad, as text


@dataclasses.dataclass
class Run:
    """Consecutive unmatched jobs of one submitter and one autocluster: one counted request."""

    autocluster: int
    jobs: collections.deque[JobId]


def submitter_of(job: Ad) -> str:
    user = long_ads.text_of(job, "user")
    if user is None or "@" not in user:
        raise ValueError(
            f"job {job.get('clusterid')}.{job.get('procid')} has no User of the form name@domain"
        )
    group = long_ads.text_of(job, "accountinggroup")
    return f"{group}@{user.rpartition('@')[2]}" if group else user


class ScriptedSchedd:
    def __init__(
        self, jobs: Path, evaluate: Evaluator, now: int | None, claim_holders: dict[str, str]
    ) -> None:
        self.matches: list[dict[str, str | None]] = []
        self.autoclustering_seconds = 0.0  # the negotiator stands still meanwhile
        self.autoclusters: list[Ad] = []
        self._jobs = jobs
        self._evaluate = evaluate
        self._now = now
        self._claim_holders = claim_holders
        self._queues: dict[str, list[Run]] | None = None
        self._offered: dict[JobId, Run] = {}
        self.listener = socket.create_server((LOOPBACK, 0))
        self.address = f"<{LOOPBACK}:{self.listener.getsockname()[1]}>"

    def submitter_ads(self, weight: str, weight_defaults: Ad) -> list[list[str]]:
        """One ad per submitter. A job's demand is `weight`, in the job laid over `weight_defaults`."""
        counts: collections.Counter[tuple[str, str, int]] = collections.Counter()
        shapes: dict[tuple[tuple[str, str], ...], int] = {}
        needed = long_ads.references(" ".join([weight, *weight_defaults.values()]))
        for job in long_ads.read_ads(self._jobs):
            if (status := job.get("jobstatus", "").strip()) in (IDLE, RUNNING):
                shape = tuple(long_ads.closure(job, needed).items())
                counts[submitter_of(job), status, shapes.setdefault(shape, len(shapes))] += 1
        weights = self._evaluate([dict(shape) | weight_defaults for shape in shapes], weight)

        totals: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
        for (submitter, status, shape_index), count in counts.items():
            kind = "IdleJobs" if status == IDLE else "RunningJobs"
            each = float(weights[shape_index])
            totals[submitter][kind] += count
            totals[submitter][f"Weighted{kind}"] += count * (int(each) if status == IDLE else each)
        figures = ("IdleJobs", "RunningJobs", "WeightedIdleJobs", "WeightedRunningJobs")
        return [
            [
                'MyType = "Submitter"',
                f'Name = "{submitter}"',
                'ScheddName = "submit.example.org"',
                'Machine = "localhost"',
                f'ScheddIpAddr = "{self.address}"',
                f'MyAddress = "{self.address}"',
                'SubmitterTag = ""',
                'CondorVersion = "$CondorVersion: 23.9.6 2024-08-08 $"',
                *(f"{figure} = {total[figure]}" for figure in figures),
            ]
            for submitter, total in totals.items()
        ]

    def serve(self, channel: Channel) -> None:
        """Answers one connection of the negotiator, which holds many turns."""
        while (message := channel.receive()) is not None:
            if (command := message.integer()) != NEGOTIATE:
                raise ValueError(f"the negotiator opened a turn with command {command}")
            header = message.ad()
            if self._queues is None:
                started = time.monotonic()
                self._queues = self._autocluster(header)
                self.autoclustering_seconds = time.monotonic() - started
            self._turn(channel, long_ads.text_of(header, "owner") or "", self._queues)

    def _autocluster(self, header: Ad) -> dict[str, list[Run]]:
        asked = (long_ads.text_of(header, "autoclusterattrs") or "").lower().replace(",", " ").split()
        significant = [*asked, *ALWAYS_SIGNIFICANT]
        ids: dict[tuple[tuple[str, str], ...], int] = {}
        idle: dict[str, list[tuple[int, ...]]] = collections.defaultdict(list)
        for job in long_ads.read_ads(self._jobs):
            if job.get("jobstatus", "").strip() == IDLE:
                autocluster = ids.setdefault(tuple(long_ads.closure(job, significant).items()), len(ids))
                priorities = (-int(float(job.get(name, 0))) for name in PRIORITIES)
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
            for *_, cluster, proc, autocluster in sorted(jobs):
                if wanted[autocluster]:
                    if not runs or runs[-1].autocluster != autocluster:
                        runs.append(Run(autocluster, collections.deque()))
                    runs[-1].jobs.append((cluster, proc))
        return queues

    def _turn(self, channel: Channel, submitter: str, queues: dict[str, list[Run]]) -> None:
        rejected: set[int] = set()
        requests = self._requests(submitter, queues[submitter], rejected)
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
        displaced_claims = message.string().decode().split()[1:]
        message.integer()
        fields = _OFFER_FIELDS.findall(b"\0" + message.data[message.position :])
        offer = {name.decode().lower(): value.decode(errors="surrogateescape") for name, value in fields}
        run = self._offered[int(offer["_condor_resource_cluster"]), int(offer["_condor_resource_proc"])]
        cluster, proc = run.jobs.popleft()
        displaced = (
            self._claim_holders[displaced_claims[0]]
            if displaced_claims
            else long_ads.text_of(offer, *SLOT_USER)
        )
        self.matches.append(
            {
                "job": f"{cluster}.{proc}",
                "submitter": submitter,
                "group": long_ads.text_of(offer, "remotegroup") or "<none>",
                "slot": long_ads.text_of(offer, "name"),
                "preempts": displaced,
            }
        )

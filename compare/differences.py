"""Where two cycles differ, and which trial made each difference go away."""

from __future__ import annotations

import collections
import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, Optional, TypeVar

from causes import UNEXPLAINED, Cause
from scripted_schedd import Match

Key = TypeVar("Key")
Value = TypeVar("Value")
Sides = Mapping[Key, tuple[Value, Value]]  # only what differs: HTCondor's, then Parley's


class Job(NamedTuple):
    schedd: str
    id: str
    submitter: str


class Place(NamedTuple):
    slot: str
    preempts: Optional[str]


def _differing(
    htcondor: Mapping[Key, Value], parley: Mapping[Key, Value], absent: Value
) -> Sides[Key, Value]:
    both = {key: (htcondor.get(key, absent), parley.get(key, absent)) for key in (*parley, *htcondor)}
    return {key: sides for key, sides in both.items() if sides[0] != sides[1]}


@dataclasses.dataclass(frozen=True)
class Outcome:
    htcondor: list[Match]
    parley: list[Match]

    @functools.cached_property
    def jobs(self) -> Sides[Job, Place | None]:
        def places(matches: list[Match]) -> dict[Job, Place | None]:
            return {
                Job(each.get("schedd") or "", each["job"] or "", each["submitter"] or ""): Place(
                    each["slot"] or "", each["preempts"]
                )
                for each in matches
            }

        return _differing(places(self.htcondor), places(self.parley), None)

    def counts(self, field: str) -> Sides[str, int]:
        """The numbers of matches by `group` or by `submitter`."""
        theirs, ours = (
            collections.Counter(each[field] or "" for each in side) for side in (self.htcondor, self.parley)
        )
        return dict(sorted(_differing(theirs, ours, 0).items()))


@dataclasses.dataclass(frozen=True)
class Difference(Generic[Key, Value]):
    subject: Key
    htcondor: Value
    parley: Value
    cause: Cause


def _explained(
    first: Sides[Key, Value], trials: Sequence[tuple[Cause, Sides[Key, Value]]]
) -> list[Difference[Key, Value]]:
    def cause_of(key: Key) -> Cause:
        """That of the trial from which on the two sides agree."""
        found = UNEXPLAINED
        for cause, left in reversed(trials):
            if key in left:
                break
            found = cause
        return found

    return [Difference(key, *sides, cause_of(key)) for key, sides in first.items()]


class Findings:
    def __init__(self, first: Outcome, trials: Sequence[tuple[Cause, Outcome]]) -> None:
        self.matches = {"htcondor": len(first.htcondor), "parley": len(first.parley)}
        self.jobs = _explained(first.jobs, [(cause, each.jobs) for cause, each in trials])
        self.groups, self.submitters = (
            _explained(first.counts(field), [(cause, each.counts(field)) for cause, each in trials])
            for field in ("group", "submitter")
        )
        self.trials = [(cause, len(each.jobs)) for cause, each in trials]
        found = {each.cause for rows in (self.groups, self.submitters) for each in rows}
        self.job_counts = collections.Counter(each.cause for each in self.jobs)
        found |= set(self.job_counts)
        # A trial can also bring out a difference that was not there at first.
        if trials and trials[-1][1].jobs:
            found.add(UNEXPLAINED)
        self.causes = [cause for cause in (*(cause for cause, _ in trials), UNEXPLAINED) if cause in found]

    @property
    def verdict(self) -> str:
        if not self.causes:
            return "agree"
        return "unexplained" if UNEXPLAINED in self.causes else "explained"

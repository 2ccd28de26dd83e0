"""A comparison as text and as JSON."""

from __future__ import annotations

import dataclasses
import textwrap
from typing import Any

from causes import Cause
from differences import Difference, Findings, Place

MAX_ROWS = 20
_WIDTH = 100
_VERDICTS = {
    "agree": "They agree: every job gets the same slot.",
    "explained": "They differ in {jobs}, for known causes.",
    "unexplained": "They differ in {jobs}, and not all of it is explained.",
}


@dataclasses.dataclass(frozen=True)
class Report:
    version: str
    now: int | None
    slots: int
    idle_jobs: int
    findings: Findings
    notes: list[str]


def printable(text: str) -> str:
    """Users choose some of the names, which must not steer a terminal."""
    return "".join(each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _table(head: list[str], rows: list[list[str]]) -> list[str]:
    if not rows:
        return []
    shown = [head, *([printable(cell) for cell in row] for row in rows[:MAX_ROWS])]
    widths = [max(map(len, column)) for column in zip(*shown)]
    lines = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip() for row in shown]
    more = [f"... and {len(rows) - MAX_ROWS} more; --json has all"] if len(rows) > MAX_ROWS else []
    return ["", *lines, *more]


def _count_table(title: str, rows: list[Difference[str, int]]) -> list[str]:
    largest_first = sorted(rows, key=lambda row: -abs(row.htcondor - row.parley))
    cells = [[row.subject, str(row.htcondor), str(row.parley), row.cause.title] for row in largest_first]
    return _table([title, "HTCondor", "Parley", "Cause"], cells)


def _place(place: Place | None) -> str:
    if place is None:
        return "(idle)"
    return f"{place.slot}, preempting {place.preempts}" if place.preempts else place.slot


def _cause_lines(cause: Cause, jobs: int) -> list[str]:
    label = "Cause" if cause.is_proved or not cause.change else "Likely cause"
    prose, _, setting = cause.advice.partition("\n")
    proof = f"Run again {cause.change}, these agree. " if cause.change else ""
    lines = textwrap.wrap(proof + prose, _WIDTH, initial_indent="  ", subsequent_indent="  ")
    return [
        "",
        f"{label}: {cause.title} ({counted(jobs, 'job')})",
        *lines,
        *([f"  {setting}"] if setting else []),
    ]


def as_text(report: Report) -> str:
    found = report.findings
    lines = [
        f"Slots: {report.slots}  Idle jobs: {report.idle_jobs}",
        f"Matches: {found.matches['htcondor']} by condor_negotiator {report.version}, "
        f"{found.matches['parley']} by Parley",
        "",
        _VERDICTS[found.verdict].format(jobs=counted(len(found.jobs), "job")),
    ]
    if found.jobs and not found.submitters:
        lines.append("Each group and each submitter gets the same number of matches.")
    lines += _count_table("Matches of group", found.groups)
    lines += _count_table("Matches of submitter", found.submitters)
    has_schedds = len({row.subject.schedd for row in found.jobs}) > 1
    gravest_first = sorted(found.jobs, key=lambda row: -found.causes.index(row.cause))
    jobs = [
        [
            f"{row.subject.schedd}#{row.subject.id}" if has_schedds else row.subject.id,
            *(row.subject.submitter, _place(row.htcondor), _place(row.parley), row.cause.title),
        ]
        for row in gravest_first
    ]
    lines += _table(["Job", "Submitter", "HTCondor", "Parley", "Cause"], jobs)
    for cause in reversed(found.causes):
        lines += _cause_lines(cause, found.job_counts[cause])
    for note in report.notes:
        lines += ["", textwrap.fill(f"Note: {printable(note)}", _WIDTH, subsequent_indent="  ")]
    return "\n".join(lines)


def as_json(report: Report) -> dict[str, Any]:
    found = report.findings

    def counts(rows: list[Difference[str, int]]) -> list[dict[str, Any]]:
        return [
            {"name": row.subject, "htcondor": row.htcondor, "parley": row.parley, "cause": row.cause.code}
            for row in rows
        ]

    return {
        "verdict": found.verdict,
        "htcondor_version": report.version,
        "now": report.now,
        "slots": report.slots,
        "idle_jobs": report.idle_jobs,
        "matches": found.matches,
        "groups": counts(found.groups),
        "submitters": counts(found.submitters),
        "jobs": [
            {
                "job": row.subject.id,
                "schedd": row.subject.schedd or None,
                "submitter": row.subject.submitter,
                "htcondor": row.htcondor and row.htcondor._asdict(),
                "parley": row.parley and row.parley._asdict(),
                "cause": row.cause.code,
            }
            for row in found.jobs
        ],
        "causes": [
            {
                "cause": cause.code,
                "title": cause.title,
                "proved": cause.is_proved,
                "jobs": found.job_counts[cause],
                "advice": cause.advice,
            }
            for cause in found.causes
        ],
        "trials": [{"change": cause.change, "jobs_differing": left} for cause, left in found.trials],
        "notes": report.notes,
    }

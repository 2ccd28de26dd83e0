"""The script of a comparison: run both negotiators, and again under each trial until they agree."""

from __future__ import annotations

import re

from both_cycles import BothCycles
from causes import Setting, trials
from condor_daemons import Condor
from differences import Findings, Outcome
from failure import Failure, OutOfTime
from knobs import Knobs
from report import Report, counted

MAX_COMPLAINTS = 5


def htcondor_version(condor: Condor) -> str:
    printed = condor.tool("condor_negotiator", "-v")
    found = re.search(r"\$CondorVersion: (\S+)", printed)
    if not found or "parley" in printed.lower():
        program = condor.program("condor_negotiator")
        raise Failure(f"{program} is not HTCondor's own; name the folder of the real one with --htcondor")
    return found[1]


def _doubt_about_sort(cycles: BothCycles, knobs: Knobs, first: Outcome) -> list[str]:
    """A snapshot has the running negotiator's value, be it set or built in."""
    by_default = cycles.run(Setting(knobs, {"GROUP_SORT_EXPR": ""}), " with its own GROUP_SORT_EXPR")
    moved = len(Outcome(first.parley, by_default.parley).jobs)
    return [
        "GROUP_SORT_EXPR is HTCondor's default here, and a snapshot does not tell whether you set it. Unless "
        "your configuration does, parleyd uses its own default, which in this cycle moves "
        f"{counted(moved, 'job')}. With --config, your configuration is compared."
    ]


def compare(
    cycles: BothCycles, condor: Condor, version: str, knobs: Knobs, knobs_are_snapshots: bool
) -> Report:
    htcondors_sort = condor.tool("condor_config_val", "GROUP_SORT_EXPR").strip()
    first = last = cycles.run(Setting(knobs), "")
    notes = list(cycles.inputs.notes)
    if knobs_are_snapshots and knobs.get("GROUP_NAMES") and knobs.get("GROUP_SORT_EXPR") == htcondors_sort:
        notes += _doubt_about_sort(cycles, knobs, first)
    outcomes = []
    for cause, setting in trials(knobs, htcondors_sort):
        if not last.jobs:
            break
        try:
            last = cycles.run(setting, f" again {cause.change}")
        except OutOfTime as error:
            notes.append(f"Not every cause was tried: parley-compare {error}.")
            break
        outcomes.append((cause, last))

    if not first.htcondor and not first.parley:
        notes.append("Neither made a match, so this shows little. Compare a time when jobs are starting.")
    notes += [f"condor_negotiator logged: {line}" for line in list(cycles.complaints)[:MAX_COMPLAINTS]]
    inputs = cycles.inputs
    return Report(
        version, inputs.dumps.now, len(inputs.slots), inputs.idle_jobs, Findings(first, outcomes), notes
    )

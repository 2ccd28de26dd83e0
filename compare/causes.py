"""The known causes of a difference, each with the change that takes it away."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator

from knobs import Knobs, is_on

_IGNORED = (
    *("NEGOTIATOR_IGNORE_JOB_RANKS", "NEGOTIATOR_CROSS_SLOT_PRIOS", "STARTD_AD_REEVAL_EXPR"),
    "STRICT_CLASSAD_EVALUATION",
    *("CLASSAD_USER_MAPFILE_GROUP_PREFIX", "CLASSAD_USER_MAPDATA_GROUP_PREFIX"),
)


@dataclasses.dataclass(frozen=True)
class Setting:
    knobs: Knobs
    only_for_parley: Knobs = dataclasses.field(default_factory=dict)
    has_parleys_order: bool = False


@dataclasses.dataclass(frozen=True)
class Cause:
    code: str
    title: str
    change: str  # follows "Run again"
    advice: str = ""
    is_proved: bool = True  # If not, the change takes more away than the cause.


UNEXPLAINED = Cause(
    "unexplained",
    "unexplained",
    "",
    "No cause was found for these. They may be a fault of Parley, a change since HTCondor 23.9.6, "
    "or another difference in compatibility.md. With --keep, condor_negotiator's logs are saved.",
    is_proved=False,
)


def _without(setting: Setting, *names: str) -> Setting:
    return dataclasses.replace(
        setting, knobs={key: v for key, v in setting.knobs.items() if key not in names}
    )


def _fault(knob: str) -> Cause:
    advice = (
        "HTCondor 23.9.6 has a fault under that knob which Parley does not imitate; see compatibility.md."
    )
    return Cause("htcondor_fault", knob, f"without {knob}", advice, is_proved=False)


def trials(knobs: Knobs, htcondors_sort: str) -> Iterator[tuple[Cause, Setting]]:
    """Each setting has the changes of those before it.

    A difference with several causes goes to the last of them, so the harmless ones come first.
    """
    setting = Setting(knobs)
    if is_on(knobs, "NEGOTIATOR_MATCHLIST_CACHING", default=True):
        setting = Setting(knobs | {"NEGOTIATOR_MATCHLIST_CACHING": "false"})
        advice = (
            "HTCondor serves like jobs from a list of slots that it sorts once. The list goes stale as slots "
            "are carved or preempted, and has its own order for equal slots. Parley takes the best slot "
            "each time."
        )
        change = "with NEGOTIATOR_MATCHLIST_CACHING = false"
        yield Cause("match_list", "the match list", change, advice), setting

    setting = dataclasses.replace(setting, has_parleys_order=True)
    change = "with slots and submitters in the same order"
    advice = "Slots of equal rank or submitters of equal priority go in another order. Either is right."
    yield Cause("tie", "a tie", change, advice), setting

    if knobs.get("GROUP_NAMES") and not knobs.get("GROUP_SORT_EXPR"):
        setting = dataclasses.replace(setting, only_for_parley={"GROUP_SORT_EXPR": htcondors_sort})
        advice = "Parley's default order of groups differs. To keep HTCondor's, set:\n"
        advice += f"GROUP_SORT_EXPR = {htcondors_sort}"
        change = "with HTCondor's GROUP_SORT_EXPR"
        yield Cause("group_sort_expr", "the default GROUP_SORT_EXPR", change, advice), setting

    if is_on(knobs, "PARLEY_POLICY_VERSION"):
        setting = _without(setting, *(name for name in knobs if name.startswith("PARLEY_")))
        advice = "The configuration turns on policies that HTCondor lacks."
        yield Cause("policy", "Parley's policies", "without the PARLEY_ knobs", advice), setting

    for knob in _IGNORED:
        if is_on(knobs, knob):
            setting = _without(setting, knob)
            yield Cause("ignored_knob", knob, f"without {knob}", "Parley ignores that knob."), setting

    faulty = [knob for knob in ("NEGOTIATOR_DEPTH_FIRST", "ALLOW_PSLOT_PREEMPTION") if is_on(knobs, knob)]
    if not is_on(knobs, "NEGOTIATOR_CONSIDER_PREEMPTION", default=True):
        faulty += [knob for knob in ("NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT",) if knobs.get(knob)]
    for knob in faulty:
        setting = _without(setting, knob)
        yield _fault(knob), setting

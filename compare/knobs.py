"""Expanded knobs as text, and the only ones of them that a real negotiator is given."""

import re

Knobs = dict[str, str]  # upper-case name -> value

_ASSIGNMENT = re.compile(r"^([\w.]+) (?:= ?([^\n]*)|@=(\w+)\n(.*?)\n@\3)$", re.MULTILINE | re.DOTALL)
_MATCH_EXPR = "NegotiatorMatchExpr"
# None of these names a host, a program or a place to write. A test holds the list to Parley's table of knobs.
_DECIDING = re.compile(
    r"""
      GROUP_(NAMES | SORT_EXPR | DYNAMIC_MACH_CONSTRAINT)
    | GROUP_(QUOTA | ACCEPT_SURPLUS | AUTOREGROUP | PRIO_FACTOR).*
    | HFS_(MAX_ALLOCATION_ROUNDS | ROUND_ROBIN_RATE)
    | NEGOTIATOR_(
          (SLOT | SLOT_POOLSIZE | SUBMITTER | JOB)_CONSTRAINT | (PRE | POST)_JOB_RANK
        | ALLOW_QUOTA_OVERSUBSCRIPTION | STRICT_ENFORCE_QUOTA | USE_SLOT_WEIGHTS | USE_WEIGHTED_DEMAND
        | CONSIDER_(EARLY_)?PREEMPTION | IGNORE_(USER_PRIORITIES | JOB_RANKS) | DISCOUNT_SUSPENDED_RESOURCES
        | DEPTH_FIRST | TRIM_SHUTDOWN_THRESHOLD | CLASSAD_USER_MAP_NAMES | MATCHLIST_CACHING
        | CROSS_SLOT_PRIOS | NUM_THREADS | RESOURCE_REQUEST_LIST_SIZE)
    | (FORCE_NEGOTIATOR_ | SCHEDD_ | SCHEDD_USE_)?SLOT_WEIGHT
    | PREEMPTION_(REQUIREMENTS | RANK)(_STABLE)? | ALLOW_PSLOT_PREEMPTION
    | (DEFAULT | REMOTE | NICE_USER)_PRIO_FACTOR | ACCOUNTANT_LOCAL_DOMAIN
    | CONCURRENCY_LIMIT_DEFAULT.* | .+_LIMIT
    | CLASSAD_USER_MAP(FILE | DATA | _PREFIX)_.+ | STRICT_CLASSAD_EVALUATION
    | REMOVE_SIGNIFICANT_ATTRIBUTES(_REGEX)?
    | MATCH_WORKING_CM_SLOTS | (USE | MAX)_GLOBAL_JOB_PRIOS | USE_RESOURCE_REQUEST_COUNTS
    | STARTD_(AD_REEVAL_EXPR | RESOURCE_PREFIX) | (SYSTEM_)?STARTD_JOB_(ATTRS | EXPRS)
    """,
    re.VERBOSE,
)


def read_dump(text: str) -> Knobs:
    """What `parley config --dump` or `condor_config_val -dump -expand` prints."""
    return {name.upper(): line or lines for name, line, _, lines in _ASSIGNMENT.findall(text)}


def as_literal(value: str) -> str:
    """Keeps a reader of configurations from expanding the value again."""
    return value.replace("$", "$(DOLLAR)")


def file_text(knobs: Knobs) -> str:
    text = ""
    for name, value in knobs.items():
        tag = "end"
        while f"@{tag}" in value:
            tag += "_"
        text += f"{name} @={tag}\n{as_literal(value)}\n@{tag}\n"
    return text


def is_on(knobs: Knobs, name: str, default: bool = False) -> bool:
    value = knobs.get(name, "").strip().lower()
    return value not in ("false", "f", "no", "0") if value else default


def deciding(knobs: Knobs) -> Knobs:
    passed = {
        name: value
        for name, value in knobs.items()
        if _DECIDING.fullmatch(name) and not name.startswith("NEGOTIATOR.")
    }
    # The list may name any knob, so each goes by the name that it would get in the slot's ad.
    exprs = {
        name if name.startswith(_MATCH_EXPR) else _MATCH_EXPR + name: knobs[name.upper()]
        for name in re.findall(r"[\w.]+", knobs.get("NEGOTIATOR_MATCH_EXPRS", ""))
        if name.upper() in knobs
    }
    return passed | exprs | ({"NEGOTIATOR_MATCH_EXPRS": ",".join(exprs)} if exprs else {})

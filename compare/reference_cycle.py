"""One cycle of the real condor_negotiator, between a private collector and scripted schedds."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import re
import socket
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import knobs as knob_text
import long_ads
from addresses import OF_BOTH_PROTOCOLS
from condor_daemons import Condor, Daemon
from failure import Failure
from knobs import Knobs
from long_ads import Ad
from plain_cedar import LOOPBACK, Channel, pack_ad, pack_int
from pool_ads import accountant_log, slot_updates, with_consumption_policy
from scripted_schedd import Match, ScriptedSchedd

UPDATE_SUBMITTOR_AD = 11
QUERY_NEGOTIATOR_ADS = 50
RESCHEDULE = 421
# Private slot ads; several types at once, without and with private attributes.
QUERIES_OF_A_CYCLE = (10, 53, 54)
FOREVER = str(30 * 86400)
DELIVERY_SECONDS = 60

WireAds = list[tuple[Ad, bytes]]
Arrangement = Callable[[WireAds], WireAds]


@dataclasses.dataclass(frozen=True)
class Dumps:
    """Files of ads in long form."""

    slots: Path
    jobs: dict[str, Path]  # by schedd; "" if the jobs name none
    priorities: Path | None = None
    submitters: Path | None = None
    now: int | None = None


@dataclasses.dataclass(frozen=True)
class Manner:
    warm: bool = True  # a cycle without jobs runs first, as in a running pool
    carve: bool = False  # plain partitionable slots get a consumption policy
    arrange: Arrangement | None = None  # changes the order in which the negotiator gets the ads
    full_log: bool = False
    program: Path | None = None  # runs in condor_negotiator's place


@dataclasses.dataclass(frozen=True)
class Cycle:
    """A cycle that has ended, with its negotiator still running."""

    negotiator: Daemon
    schedds: list[ScriptedSchedd]
    log_offset: int
    errors: list[Exception]

    def statistics(self) -> Ad:
        return self.negotiator.query(QUERY_NEGOTIATOR_ADS, "Negotiator")[0]

    def matches(self, count: int | None = None) -> list[Match]:
        """Waits until the schedds have as many as the negotiator has counted."""
        if count is None:
            count = int(self.statistics()["lastnegotiationcyclematches0"])
        deadline = time.monotonic() + DELIVERY_SECONDS
        while sum(len(schedd.matches) for schedd in self.schedds) != count:
            if self.errors or time.monotonic() > deadline:
                raise Failure(f"the scripted schedds did not receive every match: {self.errors}")
            time.sleep(0.005)
        return [match for schedd in self.schedds for match in schedd.matches]

    def log_lines(self) -> Iterator[str]:
        with self.negotiator.log.open(errors="replace") as log:
            log.seek(self.log_offset)
            yield from log

    def complaints(self) -> list[str]:
        """Where the negotiator passed over a submitter or a slot for a reason that is no decision."""
        trouble = re.compile(r"Error: Ignoring submitter|has no claim id|ignoring submitter ad")
        return [line.partition(" ")[2].strip() for line in self.log_lines() if trouble.search(line)]


@contextlib.contextmanager
def serving(
    listener: socket.socket, handle: Callable[[Channel], None], errors: list[Exception]
) -> Iterator[int]:
    """Handles each connection in a thread of its own. Gives the port."""

    def converse(connection: socket.socket) -> None:
        try:
            with Channel(connection) as channel:
                handle(channel)
        except ConnectionError:
            pass  # The negotiator is killed once its cycle is over.
        except Exception as error:
            errors.append(error)

    def accept() -> None:
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=converse, args=(listener.accept()[0],), daemon=True).start()

    with listener:
        threading.Thread(target=accept, daemon=True).start()
        try:
            yield listener.getsockname()[1]
        finally:
            listener.shutdown(socket.SHUT_RDWR)


def relay(collector_port: int, arrange: Arrangement, channel: Channel) -> None:
    """Passes a query on and arranges the reply. The collector's own order depends only on the ads' names."""
    while (query := channel.receive()) is not None:
        if query.integer() in QUERIES_OF_A_CYCLE:
            with Channel.connect(collector_port) as collector:
                collector.send(query.data)
                reply = collector.receive()
            ads = arrange(reply.ad_list() if reply else [])
            channel.send(b"".join(pack_int(1) + wire for _, wire in ads) + pack_int(0))


def job_weight(knobs: Knobs) -> tuple[str, Ad]:
    """An expression for the demand of one job, and the attributes that it needs beside the job's own."""

    def first_number(expression: str, fallback: str) -> str:
        return f"(isInteger({expression}) || isReal({expression}) ? ({expression}) : {fallback})"

    cpus = f"int({first_number('RequestCpus', '1')})"
    if not knob_text.is_on(knobs, "SCHEDD_USE_SLOT_WEIGHT", default=True):
        return cpus, {}
    if knobs.get("SCHEDD_SLOT_WEIGHT"):
        return first_number(knobs["SCHEDD_SLOT_WEIGHT"], cpus), {}
    as_slot = {
        name: f"int({first_number(f'Request{name}', f'1024 * {cpus}')})" for name in ("memory", "disk")
    }
    return first_number(knobs.get("SLOT_WEIGHT") or "Cpus", cpus), as_slot | {"cpus": cpus}


def policy_for(condor: Condor, knobs: Knobs, now: int | None) -> Knobs:
    """The knobs that decide, with the clock stopped and with copies of the maps that they name."""
    policy = {}
    for name, value in knob_text.deciding(knobs).items():
        if name.startswith("CLASSAD_USER_MAPDATA_"):
            policy[name] = value
        elif not name.startswith("CLASSAD_USER_MAPFILE_"):
            policy[name] = long_ads.freeze_clock(value, now)
        elif Path(value).is_file():
            policy[name] = str(condor.write(f"map-{len(policy)}", Path(value).read_bytes()))
    return policy


def negotiator_settings(folder: Path, collector_port: int, full_log: bool) -> Knobs:
    lifted = ("MAX_TIME_PER_CYCLE", "MAX_TIME_PER_PIESPIN", "MAX_TIME_PER_SCHEDD", "MAX_TIME_PER_SUBMITTER")
    waits = (
        "INTERVAL",
        "UPDATE_INTERVAL",
        "TIMEOUT",
        "PREFETCH_REQUESTS_MAX_TIME",
        "PREFETCH_REQUESTS_TIMEOUT",
    )
    return {
        **{f"NEGOTIATOR_{name}": FOREVER for name in lifted + waits},
        "QUERY_TIMEOUT": FOREVER,
        "COLLECTOR_HOST": f"{LOOPBACK}:{collector_port}",
        "ACCOUNTANT_DATABASE_FILE": str(folder / "Accountantnew.log"),
        "PARLEY_DATABASE_FILE": str(folder / "parley/parley.db"),
        "PRIORITY_HALFLIFE": "1e30",
        "NEGOTIATOR_CYCLE_DELAY": "0",
        "NEGOTIATOR_MIN_INTERVAL": "0",
        "NEGOTIATOR_INFORM_STARTD": "false",
        "NEGOTIATOR_ADVERTISE_ACCOUNTING": "false",
        "NEGOTIATOR_MATCH_LOG": str(folder / "MatchLog"),
        "NEGOTIATOR_DEBUG": "D_SUB_SECOND D_MATCH" + (" D_FULLDEBUG" if full_log else ""),
        "LOGS_USE_TIMESTAMP": "true",
    }


def scripted_schedds(
    condor: Condor, dumps: Dumps, policy: Knobs, claim_holders: dict[str, str]
) -> Iterator[tuple[ScriptedSchedd, list[list[str]]]]:
    """Each with its submitter ads."""
    advertised: dict[str, list[Ad]] = {}
    for ad in long_ads.read_ads(dumps.submitters) if dumps.submitters else ():
        name = long_ads.text_of(ad, "scheddname") or ""
        advertised.setdefault("" if "" in dumps.jobs and name not in dumps.jobs else name, []).append(ad)
    max_job_prios = None
    if knob_text.is_on(policy, "USE_GLOBAL_JOB_PRIOS"):
        max_job_prios = int(condor.evaluate([{}], f"int({policy.get('MAX_GLOBAL_JOB_PRIOS') or 500})")[0])
    for name in sorted({*dumps.jobs, *advertised}) or [""]:
        ads = advertised.get(name, [])
        address = (long_ads.text_of(ads[0], "scheddipaddr") if ads else None) or OF_BOTH_PROTOCOLS
        jobs = dumps.jobs.get(name, Path("/dev/null"))
        schedd = ScriptedSchedd(jobs, condor.evaluate, dumps.now, claim_holders, name, address, max_job_prios)
        yield schedd, schedd.submitter_ads(*job_weight(policy), ads if dumps.submitters else None)


def await_cycle(negotiator: Daemon, log_offset: int, errors: list[Exception]) -> None:
    over = re.compile(r"(Finished|Aborting) negotiation cycle|cycle: \d|cycle skipped", re.IGNORECASE)
    negotiator.wait_until(lambda: bool(errors or over.search(negotiator.log_tail(after=log_offset))))
    if errors:
        raise Failure(f"a scripted schedd failed: {errors[0]!r}")
    if re.search("Aborting negotiation cycle|cycle skipped", negotiator.log_tail(after=log_offset)):
        raise Failure(f"the negotiator gave up:\n{negotiator.log_tail(800)}")


@contextlib.contextmanager
def reference_cycle(condor: Condor, dumps: Dumps, knobs: Knobs, manner: Manner) -> Iterator[Cycle]:
    """Time limits on the cycle are lifted, and priorities do not decay."""
    policy = policy_for(condor, knobs, dumps.now)
    journal = accountant_log(long_ads.read_ads(dumps.priorities) if dumps.priorities else ())
    condor.write("Accountantnew.log", journal.encode(errors="surrogateescape"))
    errors: list[Exception] = []
    claim_holders: dict[str, str] = {}
    with contextlib.ExitStack() as stack:
        schedds, submitters = [], []
        for schedd, ads in scripted_schedds(condor, dumps, policy, claim_holders):
            schedd_port = stack.enter_context(serving(schedd.listener, schedd.serve, errors))
            schedds.append(schedd)
            submitters += [pack_int(UPDATE_SUBMITTOR_AD) + pack_ad(ad) for ad in ads]

        patient = {"COLLECTOR_QUERY_WORKERS": "0", "CLASSAD_LIFETIME": FOREVER, "QUERY_TIMEOUT": FOREVER}
        collector = stack.enter_context(condor.daemon("collector", patient))
        slots = long_ads.read_ads(dumps.slots)
        slots = map(with_consumption_policy, slots) if manner.carve else slots
        # No startd is ever contacted, so the slots borrow a schedd's port.
        collector.tell(slot_updates(slots, schedd_port, dumps.now, claim_holders))
        port = collector.port()
        if manner.arrange:
            handle = functools.partial(relay, port, manner.arrange)
            port = stack.enter_context(serving(socket.create_server((LOOPBACK, 0)), handle, errors))

        # A negotiator learns RemoteGroupQuota and its kin from the cycle before.
        warm = manner.warm or any("remotegroup" in value.lower() for value in policy.values())
        if not warm:
            collector.tell(submitters)
        settings = policy | negotiator_settings(condor.folder, port, manner.full_log)
        negotiator = stack.enter_context(condor.daemon("negotiator", settings, manner.program))
        log_offset = 0
        await_cycle(negotiator, log_offset, errors)
        if warm:
            collector.tell(submitters)
            log_offset = negotiator.log.stat().st_size
            negotiator.tell([pack_int(RESCHEDULE)])
            await_cycle(negotiator, log_offset, errors)
        yield Cycle(negotiator, schedds, log_offset, errors)

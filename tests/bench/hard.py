"""The parts of the benchmark that use make-hard-pool. They compare the CPU time of all of `parley cycle`."""

import contextlib
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hard_pool import HardPool
from invented_ads import NOW
from pool_folder import input_options

# The features of each pool, and the slots of its smaller form.
SHAPES = {
    "gpu": 2000,
    "gpu,ownreq": 400,
    "full,cheapest,ownreq": 1000,
    "full,cheapest,dominant": 2000,
    "full,pslot": 8000,
    "groups,regroup,rr1": 1000,
    "limitexpr": 3000,
    "full,reserve": 3000,
    "spreadhard": 3000,
    "full,cheapest,dominant,gpu,ownreq": 400,
    "full,pslot,limitexpr,ownreq": 1000,
    "full,pslot,spreadhard": 1000,
    "cheapest,reserve,spreadhard,limitexpr": 1000,
    "groups,regroup,rr1,gpu,spreadhard": 1000,
}
MOST_GROWTH = 15
OWN_ATTRIBUTES = ("ownreq", "sitesjob", "lastmatch", "regexpjob")
MOST_TIMES_PLAIN = 25
Row = str | tuple[list[str], bool]


@contextlib.contextmanager
def pool(features: str, slots: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="pool-") as folder:
        HardPool(set(features.split(",")), slots, 1).write(Path(folder))
        yield Path(folder)


def cpu_seconds(programs: Path, folder: Path, *options: str) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    command = [programs / "parley", "cycle", *input_options(folder), "--now", str(NOW), "--json", *options]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return used() - before


def medians(programs: Path, folders: list[Path], *options: str) -> list[float]:
    """Of three runs each. The pools take turns, so that a slow spell of the machine hits them alike."""
    rounds = [[cpu_seconds(programs, folder, *options) for folder in folders] for _ in range(3)]
    return [sorted(runs)[1] for runs in zip(*rounds)]


def hard(programs: Path) -> Iterator[Row]:
    yield "Features, slots | CPU time | With ten times the slots | Growth | Under grants"
    for features, slots in SHAPES.items():
        with pool(features, slots) as small, pool(features, 10 * slots) as large:
            times = medians(programs, [small, large])
            granted = medians(programs, [small, large], "--grants", "--plain-pslots")
        growths = times[1] / times[0], granted[1] / granted[0]
        cells = [f"`{features}`, {slots:,}", *(f"{each:.2f} s" for each in times)]
        yield cells + [f"{each:.1f}" for each in growths], max(growths) <= MOST_GROWTH


def unalike(programs: Path) -> Iterator[Row]:
    yield "Feature, on 5,000 slots | CPU time | Times the plain pool's"
    with pool("plain", 5000) as plain:
        for feature in OWN_ATTRIBUTES:
            with pool(feature, 5000) as folder:
                base, own = medians(programs, [plain, folder])
            yield [f"`{feature}`", f"{own:.2f} s", f"{own / base:.1f}"], own <= MOST_TIMES_PLAIN * base

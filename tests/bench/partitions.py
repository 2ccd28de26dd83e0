"""The part of the benchmark that divides a large pool into partitions."""

import re
import statistics
from collections.abc import Iterator
from pathlib import Path

import synthetic
from hard import Row

SLOTS = 100_000
PARTITIONS = 50
MOST_TIMES = 2
# What deals each pool's slots out. A job of `glidein` lists sites, and suits few partitions. Others suit all.
NUMBERS = {"site": "KFlops", "glidein": "int(substr(GLIDEIN_Site, -3))", "campus": "KFlops"}


def partitioned(config: str, dealt_by: str) -> str:
    """The groups take turns to own a partition."""
    owners = re.findall(r"^GROUP_QUOTA_DYNAMIC_(\w+) =", config, flags=re.M)
    names = [f"p{number}" for number in range(PARTITIONS)]
    lines = ["PARLEY_POLICY_VERSION = 1", f"PARLEY_PARTITIONS = {', '.join(names)}"]
    for number, name in enumerate(names):
        lines.append(f"PARLEY_PARTITION_{name} = {dealt_by} % {PARTITIONS + 1} == {number}")
        if owners:
            lines.append(f"{name}.GROUP_QUOTA_DYNAMIC_{owners[number % len(owners)]} = 1.0")
    return config + "".join(f"{line}\n" for line in lines)


def partitions(programs: Path) -> Iterator[Row]:
    yield "Pool | Matches: none, 50 partitions | All of `parley cycle` | Ratio | Deciding alone | Ratio"
    command = [str(programs / "parley"), "cycle"]
    for shape, dealt_by in NUMBERS.items():
        with synthetic.pool(shape, SLOTS, 1) as pool:
            path = pool / "condor_config"
            configs = path.read_text(), partitioned(path.read_text(), dealt_by)
            runs: list[list[tuple[int, float, float]]] = [[], []]
            # The two take turns, so that a slow spell of the machine hits them alike.
            for turn in range(10):
                path.write_text(configs[turn % 2])
                run = synthetic.cycle(command, pool)
                runs[turn % 2].append((len(run["matches"]), run["wall"], run["seconds"]["negotiate"]))
        matches, wall, deciding = zip(*(map(statistics.median, zip(*each)) for each in runs))
        cells = [shape, f"{matches[0]:,}, {matches[1]:,}"]
        for without, divided in (wall, deciding):
            cells += [f"{without:.2f} s, {divided:.2f} s", f"{divided / without:.1f}"]
        yield cells, wall[1] <= MOST_TIMES * wall[0] and matches[1] >= 0.9 * matches[0]

"""Runs a negotiator on a pool from make-pool."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from invented_ads import NOW
from pool_folder import input_options

TOOLS = Path(__file__).resolve().parent.parent
REFERENCE = [str(TOOLS / "reference-cycle"), "--quiet-log"]


@contextmanager
def pool(shape: str, slots: int, seed: int) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="pool-") as folder:
        subprocess.run(
            [TOOLS / "make-pool", shape, folder, "--slots", str(slots), "--seed", str(seed)], check=True
        )
        yield Path(folder)


def options_for(shape: str) -> list[str]:
    """For `parley cycle` and reference-cycle, so that they take the pool's slots as they are."""
    return ["--plain-pslots"] if shape == "default" else []


def cycle(command: list[str], folder: Path) -> dict[str, Any]:
    """The cycle's JSON, plus `wall` (seconds) and `rss_mb` of the whole command."""
    arguments = [*input_options(folder), "--now", str(NOW), "--json"]
    with tempfile.TemporaryFile() as output, tempfile.NamedTemporaryFile("r") as peak:
        # A child of this process would report our peak memory as its own.
        timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, *command, *arguments]
        started = time.perf_counter()
        status = subprocess.run(timed, stdout=output).returncode
        wall = time.perf_counter() - started
        if status != 0:
            raise SystemExit(f"{command[0]} failed with status {status}")
        output.seek(0)
        return {**json.load(output), "wall": wall, "rss_mb": int(peak.read()) / 1024}

"""Runs `parley`."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from failure import Failure
from knobs import Knobs, read_dump
from scripted_schedd import Match


class Parley:
    def __init__(self, program: Path) -> None:
        self._program = program
        self.warnings: dict[str, None] = {}  # each once, in order

    def _run(self, *arguments: str | Path, output: IO[Any] | int = subprocess.PIPE) -> str:
        # The environment would override the knobs that are being compared.
        variables = {name: value for name, value in os.environ.items() if "CONDOR_" not in name.upper()}
        done = subprocess.run(
            [self._program, *arguments],
            env=variables | {"CONDOR_CONFIG": "ONLY_ENV"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="surrogateescape",
        )
        if done.returncode:
            lines = [line for line in done.stderr.splitlines() if not line.startswith("parley: warning: ")]
            error = "\n".join(lines).removeprefix("parley: ")
            raise Failure(error or f"parley {arguments[0]} ended with status {done.returncode}")
        self.warnings |= dict.fromkeys(done.stderr.splitlines())
        return done.stdout

    def knobs(self, config: Path, local_name: str | None) -> Knobs:
        naming = ["--local-name", local_name] if local_name else []
        return read_dump(self._run("config", "--dump", "--config", config, *naming))

    def write_long_form(self, source: Path, target: Path, *options: str) -> Path:
        with target.open("x") as output:
            self._run("ads", *options, "--", source, output=output)
        return target

    def cycle(self, options: Iterable[str | Path]) -> list[Match]:
        matches: list[Match] = json.loads(self._run("cycle", "--plain-pslots", "--json", *options))["matches"]
        return matches

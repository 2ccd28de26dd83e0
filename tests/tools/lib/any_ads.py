"""Brings a file of ads into long form without Parley, so that recorded answers owe nothing to it."""

import json
from pathlib import Path
from typing import Any

import long_ads
from condor_daemons import Condor
from long_ads import Ad


def read_json_ads(path: Path) -> list[Ad]:
    """The ads of a JSON array, or of one JSON object per line."""

    def expression(value: Any) -> str:
        if isinstance(value, dict):
            return "[ " + "; ".join(f"{name} = {expression(item)}" for name, item in value.items()) + " ]"
        if isinstance(value, list):
            return "{ " + ", ".join(map(expression, value)) + " }"
        if isinstance(value, str):
            wrapped = value.startswith("/Expr(") and value.endswith(")/")
            return value[len("/Expr(") : -len(")/")] if wrapped else '"' + value.replace('"', '\\"') + '"'
        return "undefined" if value is None else json.dumps(value)

    text = path.read_text().strip()
    ads = json.loads(text) if text.startswith("[") else map(json.loads, text.splitlines())
    return [{name.lower(): expression(value) for name, value in ad.items()} for ad in ads]


def in_long_form(condor: Condor, path: Path, converted: Path) -> Path:
    with path.open(errors="replace") as file:
        start = "".join(file.read(4096).split())
    if not start.startswith(("[", "{", "<")):
        return path
    if start.startswith(("[{", "[]", '{"')):  # condor_status 23.9.6 would read only the first JSON ad
        converted.write_bytes(long_ads.as_bytes(read_json_ads(path)))
    else:
        option = "-ads:xml" if start[0] == "<" else "-ads:new"
        converted.write_text(condor.tool("condor_status", option, "-", "-long", given=path.read_bytes()))
    return converted

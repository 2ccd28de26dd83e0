"""Reads the five formats of ads, each into a list of ("ad", attributes) trees."""

import json
import re
from typing import Any, Callable
from xml.etree import ElementTree

from classad_syntax import Tree, as_bytes, parse, same, spelled_constant, unescape


def read_long(text: str) -> list[Tree]:
    ads = []
    for block in filter(None, re.split(r"\n{2,}", text.strip("\n"))):
        pairs = [line.partition("=") for line in block.split("\n")]
        ads.append(("ad", {name.strip().lower(): parse(value, old_strings=True) for name, _, value in pairs}))
    return ads


def read_new(text: str) -> list[Tree]:
    tree = parse(text) if text.strip() else ("list",)
    if tree[0] != "list":
        raise ValueError("expected { ad, ad, ... }")
    return list(tree[1:])


def from_json(item: Any) -> Tree:
    if isinstance(item, dict):
        return ("ad", {as_bytes(name).lower(): from_json(value) for name, value in item.items()})
    if isinstance(item, list):
        return ("list", *map(from_json, item))
    if isinstance(item, str):
        text = as_bytes(item)
        return parse(text[7:-2]) if text.startswith("\0/Expr(") and text.endswith(")/") else ("string", text)
    return ("undefined",) if item is None else ({bool: "bool", int: "int", float: "real"}[type(item)], item)


def load_json(text: str) -> Tree:
    # Only the escaped slash of "\/Expr(" marks an expression, and json forgets escapes: tag it first.
    tagged = re.sub(r'"(?:[^"\\]|\\.)*"', lambda m: re.sub(r'^"\\/Expr\(', r'"\\u0000/Expr(', m[0]), text)
    return from_json(json.loads(tagged.encode("latin-1").decode("utf-8", "surrogateescape")))


def from_xml(node: ElementTree.Element) -> Tree:
    text = as_bytes(node.text or "")
    builders: dict[str, Callable[[], Tree | None]] = {
        "c": lambda: ("ad", {as_bytes(a.attrib["n"]).lower(): from_xml(a[0]) for a in node}),
        "l": lambda: ("list", *map(from_xml, node)),
        "s": lambda: ("string", unescape(text)),
        "i": lambda: ("int", int(text)),
        "r": lambda: ("real", float(text)),
        "b": lambda: ("bool", node.attrib["v"] == "t"),
        "e": lambda: parse(text),
        "un": lambda: ("undefined",),
        "er": lambda: ("error",),
        "at": lambda: spelled_constant("abstime", text),
        "rt": lambda: spelled_constant("reltime", text),
    }
    return builders[node.tag]() or ("unreadable", text)


READERS: dict[str, Callable[[str], list[Tree]]] = {
    "long": read_long,
    "new": read_new,
    "json": lambda text: list(load_json(text)[1:]) if text.strip() else [],
    "jsonl": lambda text: [load_json(line) for line in text.split("\n") if line],
    "xml": lambda text: list(map(from_xml, ElementTree.fromstring(text.encode("latin-1"))))
    if text.strip()
    else [],
}


def ads_difference(output: str, form: str, meaning: list[dict[str, str]]) -> str | None:
    try:
        ads = READERS[form](output)
    except (ValueError, LookupError, ElementTree.ParseError) as problem:
        return f"the output is not {form} format: {problem}"
    if len(ads) != len(meaning) or any(ad[0] != "ad" for ad in ads):
        return f"expected {len(meaning)} ads, got {len(ads)}"
    for number, ((_, got), wanted) in enumerate(zip(ads, meaning), 1):
        for name, value in wanted.items():
            tree = got.pop(as_bytes(name).lower(), "nothing")
            if not same(tree, parse(as_bytes(value))):
                return f"ad {number}: expected {name} = {value}\n    got      {tree}"
        if got:
            return f"ad {number}: unexpected attributes {sorted(got)}"
    return None

"""Parses ClassAd text into trees that can be compared. Text is held as latin-1, one character per byte."""

from __future__ import annotations

import math
import re
from datetime import datetime
from typing import Any

Tree = tuple[Any, ...]  # (kind, ...); see Parser

TOKEN = r"""\s*(?:(?P<real>(?:\d*\.\d+(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+))|(?P<int>\d+)|(?P<word>[A-Za-z_]\w*)
    |"(?P<string>%s)"|'(?P<quoted>(?:[^'\\]|\\.)*)'
    |(?P<mark>>>>|=\?=|=!=|\?:|<<|>>|<=|>=|==|!=|&&|\|\||[-+*/%%<>!~&|^?:.,;=(){}\[\]]))"""
NEW_TOKEN = re.compile(TOKEN % r'(?:[^"\\]|\\.)*', re.X | re.S | re.A)
OLD_TOKEN = re.compile(TOKEN % r'(?:\\"(?!$)|[^"])*+', re.X | re.A)
ESCAPES = dict(zip("abfnrtv", "\a\b\f\n\r\t\v"))
LEVELS = ["||", "&&", "|", "^", "&", "== != =?= =!=", "< <= > >=", "<< >> >>>", "+ -", "* / %"]
BINDING = {op: level for level, ops in enumerate(LEVELS) for op in ops.split()}
WORD_OPERATORS = {"is": "=?=", "isnt": "=!="}
CONSTANTS = {
    "true": ("bool", True),
    "false": ("bool", False),
    "undefined": ("undefined",),
    "error": ("error",),
}


def unescape(body: str) -> str:
    def one(match: re.Match[str]) -> str:
        code = match[1]
        return chr(int(code, 8)) if code[0] in "01234567" else ESCAPES.get(code, code)

    return re.sub(r"\\([0-3][0-7]{0,2}|[4-7][0-7]?|.)", one, body, flags=re.S)


def spelled_constant(function: str, text: str) -> Tree | None:
    """The value of real("INF"), absTime("...") or relTime("..."), in the forms that values are printed in."""
    if function == "real" and text.lower() in ("inf", "-inf", "nan"):
        return ("real", float(text))
    if function == "abstime" and re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[-+]\d\d:?\d\d)", text):
        moment = datetime.strptime(text, "%Y-%m-%dT%H:%M:%S%z")
        return ("abstime", moment.timestamp(), moment.utcoffset())
    span = re.fullmatch(r"(-?)(?:(\d+)\+)?(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d*)?(?:e-\d+)?)", text)
    if function == "reltime" and span:
        seconds = sum(float(part or 0) * unit for part, unit in zip(span.groups()[1:], (86400, 3600, 60, 1)))
        return ("reltime", -seconds if span[1] else seconds)
    return None


class Parser:
    """Reads one expression. It evaluates nothing; it only gives equal things equal trees."""

    def __init__(self, text: str, old_strings: bool = False) -> None:
        self.tokens: list[tuple[str, str]] = []
        text, at = text.strip(" \t\r\n"), 0
        while at < len(text):
            match = (OLD_TOKEN if old_strings else NEW_TOKEN).match(text, at)
            if not match or not match.lastgroup:
                raise ValueError(f"cannot read {text[at:at + 30]!r}")
            kind, body, at = match.lastgroup, match[match.lastgroup], match.end()
            if kind in ("string", "quoted"):
                body = body.replace('\\"', '"') if old_strings else unescape(body)
            elif kind == "word" and body.lower() in WORD_OPERATORS:
                kind, body = "mark", WORD_OPERATORS[body.lower()]
            self.tokens.append((kind, body))
        self.tokens = [("end", "")] + self.tokens[::-1]

    def peek(self) -> str:
        kind, body = self.tokens[-1]
        return body if kind == "mark" else kind

    def take(self, *wanted: str) -> str:
        if self.peek() not in wanted:
            raise ValueError(f"expected {' or '.join(wanted)}, found {self.tokens[-1][1]!r}")
        return self.tokens.pop()[1]

    def skip(self, mark: str) -> bool:
        return self.peek() == mark and bool(self.tokens.pop())

    def expression(self) -> Tree:
        tree = self.binary(0)
        if not self.skip("?"):
            return tree
        chosen = self.expression()
        self.take(":")
        return ("op", "?", tree, chosen, self.expression())

    def binary(self, level: int) -> Tree:
        tree = self.unary()
        while BINDING.get(self.peek(), -1) >= level:
            op = self.tokens.pop()[1]
            tree = ("op", op, tree, self.binary(BINDING[op] + 1))
        return tree

    def unary(self) -> Tree:
        if self.peek() in ("-", "+", "!", "~"):
            op, operand = self.tokens.pop()[1], self.unary()
            return (
                (operand[0], -operand[1])
                if op == "-" and operand[0] in ("int", "real")
                else ("op", op, operand)
            )
        tree = self.primary()
        while True:
            if self.skip("."):
                tree = ("op", ".", tree, self.take("word", "quoted").lower())
            elif self.skip("["):
                tree = ("op", "[]", tree, *self.items("]"))
            elif self.skip("?:"):
                tree = ("op", "?:", tree, self.unary())
            else:
                return tree

    def items(self, closer: str) -> list[Tree]:
        found: list[Tree] = []
        while not self.skip(closer):
            if found:
                self.take(",")
            found.append(self.expression())
        return found

    def primary(self) -> Tree:
        kind = self.peek()
        body = self.take("int", "real", "string", "quoted", "word", "(", "{", "[", ".")
        if kind in ("int", "real", "string"):
            return (kind, {"int": int, "real": float, "string": str}[kind](body))
        if kind == "(":
            inner = self.expression()
            self.take(")")
            return inner
        if kind == "{":
            return ("list", *self.items("}"))
        if kind == "[":
            attributes: dict[str, Tree] = {}
            while not self.skip("]"):
                if not self.skip(";"):
                    name = self.take("word", "quoted").lower()
                    self.take("=")
                    attributes[name] = self.expression()
            return ("ad", attributes)
        if kind == ".":
            return ("op", ".", self.take("word", "quoted").lower())
        name = body.lower()
        if kind == "word" and self.skip("("):
            arguments = self.items(")")
            spelled = [a[0] for a in arguments] == ["string"] and spelled_constant(name, arguments[0][1])
            return spelled or ("call", name, *arguments)
        return CONSTANTS[name] if kind == "word" and name in CONSTANTS else ("name", name)


def parse(text: str, old_strings: bool = False) -> Tree:
    parser = Parser(text, old_strings)
    tree = parser.expression()
    parser.take("end")
    return tree


def same(a: Any, b: Any) -> bool:
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[name], b[name]) for name in a)
    if not (isinstance(a, tuple) and isinstance(b, tuple)):
        return bool(a == b)
    if a[0] == b[0] == "real":
        return math.isclose(a[1], b[1], rel_tol=1e-12) or (math.isnan(a[1]) and math.isnan(b[1]))
    if a[0] == b[0] == "reltime":  # printed to the millisecond
        return abs(a[1] - b[1]) < 0.0011
    return len(a) == len(b) and all(map(same, a, b))


def as_bytes(text: str) -> str:
    return text.encode("utf-8", "surrogateescape").decode("latin-1")


def readable(text: str) -> str:
    return text.encode("latin-1").decode("utf-8", "replace")

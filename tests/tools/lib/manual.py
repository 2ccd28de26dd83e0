"""The examples in the README, the docs and the manual pages."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)


@dataclass(frozen=True)
class Example:
    page: str
    kind: str
    text: str


def kind_of(label: str, text: str) -> str:
    """A manual page's blocks can have no label."""
    if label:
        return label
    if re.match(r"[A-Z_]+ = ", text):
        return "settings"
    return "submit" if text.startswith("+") else "sh"


def markdown_pages() -> list[Path]:
    return [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def examples(*kinds: str) -> list[Example]:
    """Those of these kinds, or all."""
    pages = [*markdown_pages(), *sorted(ROOT.glob("man/*.scd"))]
    blocks = [
        (page.name, label, textwrap.dedent(text))
        for page in pages
        for label, text in FENCED.findall(page.read_text())
    ]
    every = [Example(page, kind_of(label, text), text) for page, label, text in blocks]
    found = [example for example in every if not kinds or example.kind in kinds]
    if not found:
        raise LookupError(f"the manual has no example of {kinds}")
    return found


def recipes() -> dict[str, str]:
    """The settings of docs/recipes.md by their headings. The first are those that all build on."""
    sections = (ROOT / "docs/recipes.md").read_text().split("\n## ")[1:]
    return {section.partition("\n")[0]: FENCED.findall(section)[0][1] for section in sections}


def recipe(*headings: str) -> str:
    """A whole configuration with these recipes."""
    return "".join(recipes()[heading] for heading in ("The pool", *headings))

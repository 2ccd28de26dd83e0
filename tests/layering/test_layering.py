"""Each folder includes only from itself and from those that docs/architecture.md lists before it."""

import os
import re
import unittest
from pathlib import Path, PurePath
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Folder(NamedTuple):
    pattern: str
    is_internal: bool

    def holds(self, path):
        """A top folder's row covers its subfolders too, and any other row only the folder itself."""
        if self.pattern.count("/") == 1:
            return path.startswith(self.pattern)
        return PurePath("/", path).match(f"/{self.pattern}*")

    def is_hidden_from(self, path):
        """An internal folder is open to its second-level folder, and to the other internal ones there."""
        owner = PurePath(*PurePath(self.pattern).parts[:2])
        if not self.is_internal or PurePath(path).parent == owner:
            return False
        return not (PurePath(path).is_relative_to(owner) and FOLDERS[layer_of(path)].is_internal)


def documented_folders():
    """The table of folders, from the top."""
    table = (ROOT / "docs/architecture.md").read_text().partition("| Folder |")[2].partition("\n\n")[0]
    rows = [[cell.strip(" `") for cell in row.split("|")] for row in table.splitlines()[2:]]
    return [Folder(row[1], row[2].startswith("Internal")) for row in rows]


FOLDERS = documented_folders()
TOPS = {folder.pattern.partition("/")[0] for folder in FOLDERS}


def layer_of(path):
    return next((layer for layer, folder in enumerate(FOLDERS) if folder.holds(path)), None)


def may_include(path, included):
    layer = layer_of(included)
    if layer is None or FOLDERS[layer].is_hidden_from(path):
        return False
    # The folders that share a row with a * must not know each other.
    if layer == layer_of(path) and "*" in FOLDERS[layer].pattern:
        return os.path.dirname(path) == os.path.dirname(included)
    return layer <= layer_of(path)


def wrong_includes(path, text):
    """Paths must start at the top of the tree, so that they show their folder."""
    wrong = []
    for number, line in enumerate(text.splitlines(), 1):
        found = re.match(r'\s*#\s*include\s*([<"])([^>"]+)', line)
        if not found or (found[1] == "<" and found[2].partition("/")[0] not in TOPS):
            continue
        if not may_include(path, os.path.normpath(found[2])):
            wrong.append(f"{path}:{number}: {found[2]}")
    return wrong


class Layering(unittest.TestCase):
    maxDiff = None
    sources = sorted(str(path.relative_to(ROOT)) for top in TOPS for path in (ROOT / top).rglob("*.[ch]pp"))

    def test_the_table_names_every_folder_with_sources_and_no_other(self):
        self.assertEqual([path for path in self.sources if layer_of(path) is None], [])
        self.assertEqual({layer_of(path) for path in self.sources}, set(range(len(FOLDERS))))
        built = re.findall(r"add_subdirectory\((\w+)\)", (ROOT / "CMakeLists.txt").read_text())
        self.assertEqual({top for top in built if any((ROOT / top).rglob("*.cpp"))} - {"tests"}, TOPS)

    def test_no_folder_includes_from_a_later_one(self):
        listed = [path for path in self.sources if layer_of(path) is not None]
        self.assertEqual(
            [each for path in listed for each in wrong_includes(path, (ROOT / path).read_text())], []
        )

    def test_each_kind_of_wrong_include_is_found(self):
        knobs = "config/knobs.cpp"
        cycle = "negotiator/cycle"
        for why, path, include, faults in [
            ("an earlier folder", knobs, '"classad/formats/ad_file.hpp"', 0),
            ("its own folder", knobs, '"config/knobs.hpp"', 0),
            ("a library", knobs, "<fmt/core.h>", 0),
            ("a later folder", knobs, '"accounting/ledger/a.hpp"', 1),
            ("a later folder in angle brackets", knobs, "<accounting/ledger/a.hpp>", 1),
            ("a later folder by a detour", knobs, '"config/../accounting/ledger/a.hpp"', 1),
            ("a relative path", knobs, '"../accounting/ledger/a.hpp"', 1),
            ("an earlier subfolder", f"{cycle}/placement/a.cpp", f'"{cycle}/state/a.hpp"', 0),
            ("a policy from the core", f"{cycle}/placement/a.cpp", f'"{cycle}/policies/spread/a.hpp"', 1),
            ("another policy", f"{cycle}/policies/cheapest/a.cpp", f'"{cycle}/policies/spread/a.hpp"', 1),
            ("an internal folder from its parent", f"{cycle}/a.cpp", f'"{cycle}/state/a.hpp"', 0),
            ("an internal folder from outside", "negotiator/pool/a.cpp", f'"{cycle}/state/a.hpp"', 1),
            ("an internal folder from a public one", f"{cycle}/report/a.cpp", f'"{cycle}/state/a.hpp"', 1),
            ("a folder that is not listed", "negotiator/pool/a.cpp", f'"{cycle}/new/a.hpp"', 1),
        ]:
            with self.subTest(why):
                self.assertEqual(len(wrong_includes(path, f"#include {include}\n")), faults)


if __name__ == "__main__":
    unittest.main()

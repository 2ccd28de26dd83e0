"""Each folder includes only from itself and from those that docs/architecture.md lists before it."""

import os
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def documented_folders():
    """The first column of the table of folders, from the top."""
    table = (ROOT / "docs/architecture.md").read_text().partition("| Folder |")[2].partition("\n\n")[0]
    return [name for row in table.splitlines()[2:] for name in re.findall(r"`(\S+/)`", row.split("|")[1])]


FOLDERS = documented_folders()
TOPS = {folder.partition("/")[0] for folder in FOLDERS}


def layer_of(path):
    return next((layer for layer, folder in enumerate(FOLDERS) if path.startswith(folder)), None)


def wrong_includes(path, text):
    """Paths must start at the top of the tree, so that they show their folder."""
    wrong = []
    for number, line in enumerate(text.splitlines(), 1):
        found = re.match(r'\s*#\s*include\s*([<"])([^>"]+)', line)
        if not found or (found[1] == "<" and found[2].partition("/")[0] not in TOPS):
            continue
        layer = layer_of(os.path.normpath(found[2]))
        if layer is None or layer > layer_of(path):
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
        for why, include, faults in [
            ("an earlier folder", '"classad/ad.hpp"', 0),
            ("its own folder", '"config/knobs.hpp"', 0),
            ("a library", "<fmt/core.h>", 0),
            ("a later folder", '"accounting/ledger.hpp"', 1),
            ("a later folder in angle brackets", "<accounting/ledger.hpp>", 1),
            ("a later folder by a detour", '"config/../accounting/ledger.hpp"', 1),
            ("a relative path", '"../accounting/ledger.hpp"', 1),
        ]:
            with self.subTest(why):
                self.assertEqual(len(wrong_includes("config/knobs.cpp", f"#include {include}\n")), faults)


if __name__ == "__main__":
    unittest.main()

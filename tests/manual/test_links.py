"""The manual's links lead somewhere, and its contents and its links to the next page agree."""

import re
import unittest

from manual import FENCED, ROOT, markdown_pages

CONTENTS = ROOT / "docs/README.md"
RELATIVE_LINK = re.compile(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)")


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page, text):
    """The file and the anchor of each relative link in this text of the page."""
    found = RELATIVE_LINK.findall(re.sub(r"`[^`]*`", "", text))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


def listed_pages():
    rows = "\n".join(line for line in prose(CONTENTS).splitlines() if line.startswith("| ["))
    return [page for page, _ in links(CONTENTS, rows)]


class Links(unittest.TestCase):
    def test_links_resolve(self):
        for page in markdown_pages():
            for target, anchor in links(page, prose(page)):
                with self.subTest(f"{page.name}: {target.name}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_contents_list_each_page_once(self):
        self.assertCountEqual([ROOT / "README.md", CONTENTS, *listed_pages()], markdown_pages())

    def test_each_page_ends_with_a_link_to_the_next(self):
        order = [CONTENTS, *listed_pages(), CONTENTS]
        for page, following in zip(order, order[1:]):
            with self.subTest(page.name):
                self.assertEqual(links(page, page.read_text().splitlines()[-1]), [(following, "")])


if __name__ == "__main__":
    unittest.main()

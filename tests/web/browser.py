"""Headless Chromium, which checks each page that it shows. It needs Debian's Python, which has selenium."""

import os
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

DESKTOP, PHONE = WIDTHS = 1280, 390
PATIENCE_SECONDS = 60
# The page is our own, and the sandbox starts neither for root nor without user namespaces.
FLAGS = """--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --hide-scrollbars
--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync
--no-proxy-server --disable-features=BackForwardCache,RenderDocument""".split()
NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

FIND_FAULTS = r"""
const [width, origin] = arguments, faults = [];
const all = selector => [...document.querySelectorAll(selector)];
const range = document.createRange();
const wraps = (node, start, end) => {
  range.setStart(node, start);
  range.setEnd(node, end);
  return new Set([...range.getClientRects()].filter(box => box.width).map(box => box.top)).size > 1;
};

if (document.documentElement.scrollWidth > width) faults.push("the page is too wide");
for (const table of all("table")) {
  const frame = table.parentElement;
  if (frame.scrollWidth > frame.clientWidth + 1) faults.push("a table is too wide: " + table.innerText);
}

const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
for (let node; node = texts.nextNode();) {
  if (!wraps(node, 0, node.length)) continue;
  for (const {0: word, index} of node.data.matchAll(/[^\s-]+/g)) {
    if (/^[\w.,:;%~()']{2,16}$/.test(word) && wraps(node, index, index + word.length))
      faults.push("broken across lines: " + word);
  }
  if (node.parentElement.closest("td")?.offsetWidth < 120) faults.push("a column is too narrow");
}

for (const cell of all("td:not(:empty)")) {
  const heading = cell.closest("table").tHead?.rows[0].cells[cell.cellIndex];
  if (!cell.checkVisibility({visibilityProperty: true}) || !cell.offsetWidth)
    faults.push("a column is hidden: " + cell.dataset.label);
  else if (heading && !heading.checkVisibility() && cell.matches(".figure")
           && !getComputedStyle(cell, "::before").content.includes(heading.textContent))
    faults.push("a figure has no label: " + heading.textContent);
}

for (const element of all("script, img")) faults.push("a forbidden element: " + element.localName);
for (const {name} of performance.getEntriesByType("resource")) faults.push("a request for " + name);
for (const url of [location.href, ...all("a[href], form").map(each => each.href ?? each.action)]) {
  if (!url.startsWith(origin + "/")) faults.push("a way out: " + url);
}
return [performance.getEntriesByType("navigation")[0].responseStatus, [...new Set(faults)]];
"""
FIND_LINK = """
const [text, within, row] = arguments;
return [...document.querySelectorAll(`:is(${within}) a`)].find(link =>
  (link.ariaLabel ?? link.textContent) == text && (!row || link.closest("tr")?.textContent.includes(row)));
"""


class Browser:
    """Lasts until the test ends. `address` gives the server's present host and port.

    What leads to a new page takes the HTTP `status` that is expected there.
    """

    def __init__(self, test, address):
        self.test, self.address, self.width = test, address, DESKTOP
        self.folder = Path(test.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        options = webdriver.ChromeOptions()
        for flag in (*FLAGS, NO_OTHER_HOSTS):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(self.folder)})
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        options.ignore_local_proxy_environment_variables()
        # The language decides the order in which a date is typed.
        environment = os.environ | {"TMPDIR": str(self.folder), "LANGUAGE": "en_US"}
        service = Service("/usr/bin/chromedriver", env=environment)
        self.driver = webdriver.Chrome(service=service, options=options)
        test.addCleanup(self.driver.quit)

    def resize(self, width):
        self.width = width
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width == PHONE}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)

    def at_both_widths(self, *paths):
        """Calls each function at each width, on the front page."""
        for width in WIDTHS:
            self.resize(width)
            for path in paths:
                with self.test.subTest(path.__name__, width=width):
                    self.open()
                    path()

    def script(self, text, *arguments):
        return self.driver.execute_script(text, *arguments)

    def faults(self, status=200):
        actual, faults = self.script(FIND_FAULTS, self.width, f"http://{self.address()}")
        if actual != status:
            faults.append(f"the status is {actual}: {self.text()}")
        messages = [entry["message"] for entry in self.driver.get_log("browser")]
        expected = f"responded with a status of {status} "
        return faults + [f"on the console: {each}" for each in messages if expected not in each]

    def until(self, what, condition):
        return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.02).until(lambda _: condition(), f"no {what}")

    def go(self, action, status):
        self.script("document.isLeft = true")
        action()
        has_come = "return !document.isLeft && document.readyState == 'complete'"
        self.until("new page", lambda: self.script(has_come))
        if faults := self.faults(status):
            self.test.fail(f"{self.driver.current_url} at {self.width} px: {faults}")

    def open(self, path="/", status=200):
        self.go(lambda: self.driver.get(f"http://{self.address()}{path}"), status)

    def reload(self, status=200):
        self.go(self.driver.refresh, status)

    def link(self, text, within="main", row=""):
        """The first with that text or label, in a table's row that has the text `row` if that is given."""
        link = self.script(FIND_LINK, text, within, row)
        return link or self.test.fail(f"no link {text!r} in:\n{self.text(within)}")

    def click(self, text, within="main", row="", status=200):
        self.go(self.link(text, within, row).click, status)

    def download(self, text):
        """The name and the text of the file that a link gives."""
        self.link(text).click()
        file = self.until("download", lambda: next(self.folder.glob("*.csv"), None))
        self.until("end of the download", lambda: file.stat().st_size)
        content = file.read_bytes().decode()
        file.unlink()
        return file.name, content

    def type(self, name, text):
        field = self.driver.find_element(By.NAME, name)
        if field.get_property("value"):
            field.clear()
        field.send_keys(text)

    def choose(self, name, text):
        Select(self.driver.find_element(By.NAME, name)).select_by_visible_text(text)

    def press(self, button, status=200):
        self.go(self.driver.find_element(By.XPATH, f"//button[.='{button}']").click, status)

    def search(self, text, status=200):
        self.go(lambda: self.type("q", text + Keys.ENTER), status)

    def texts(self, selector):
        """The visible text of each element, with single blanks."""
        find = "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)"
        return [" ".join(text.split()) for text in self.script(find, selector)]

    def text(self, selector="main"):
        return "\n".join(self.texts(selector))

    def tiles(self):
        return dict(zip(self.texts(".tile span"), self.texts(".tile b")))

    def expect(self, *texts, within="main"):
        shown = self.text(within)
        for text in texts:
            self.test.assertIn(text, shown)

"""The status page in headless Chromium, with names that look like markup."""

import json
import signal
import subprocess
import time
import unittest
from html.parser import HTMLParser
from urllib.parse import quote

from page_case import PageTest

MARKUP = """'"><script>alert(1)</script><img/src=x>&amp;"""
GROUP, USER, SLOT, SCHEDD = (kind + MARKUP for kind in ("group", "user", "slot", "schedd"))
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --enable-logging=stderr --dump-dom""".split()


def ads(*attributes):
    return "".join(
        "".join(f"{name} = {json.dumps(value)}\n" for name, value in ad.items()) + "\n" for ad in attributes
    )


class Document(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.values, self.text = set(), set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.values.update(attributes)

    def handle_data(self, data):
        self.text += data


class Browser(PageTest):
    def load(self, path):
        # The page is our own, and the sandbox starts neither for root nor without user namespaces.
        flags = FLAGS + [f"--user-data-dir={self.folder}/browser", "--no-sandbox"]
        command = ["chromium", *flags, f"http://{self.address()}{path}"]
        browser = subprocess.run(command, capture_output=True, text=True, timeout=120)
        self.assertEqual(browser.returncode, 0, browser.stderr)
        self.assertNotIn(":CONSOLE", browser.stderr, "the page keeps to its own security policy")
        document = Document(browser.stdout)
        self.assertIn("form", document.tags)
        self.assertFalse(document.tags & {"script", "img"})
        return document

    def test_names_stay_text(self):
        account = f"{GROUP}.{USER}"
        slot = {"Name": SLOT, "State": "Unclaimed", "Activity": "Idle", "Cpus": 1, "Requirements": True}
        claim = {"Name": "busy", "State": "Claimed", "RemoteUser": "u@x", "AccountingGroup": f"{account}@x"}
        job = {
            "ClusterId": 1,
            "JobStatus": 1,
            "User": "u@x",
            "AccountingGroup": account,
            "Requirements": True,
        }
        self.replace(self.slots, ads(slot, slot | claim))
        self.replace(self.jobs, ads(job | {"ProcId": 0, "GlobalJobId": f"{SCHEDD}#1.0#1"}))
        self.configure(GROUP_NAMES=GROUP, GROUP_AUTOREGROUP="true")
        self.start()
        self.until_cycle(1)
        time.sleep(1.1)  # History is kept by the second.
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)

        front = self.load("/")
        self.assertIn("polygon", front.tags)
        self.assertIn(("title", GROUP), front.values)
        self.assertIn(f"{account}@x", front.text)

        question = f"{SCHEDD}#1.0"
        answer = self.load("/why?job=" + quote(question))
        self.assertIn(("value", question), answer.values)
        for text in (f"Job 1.0 at {SCHEDD}", f"the job gets {SLOT}", account):
            self.assertIn(text, answer.text)

        refusal = self.load("/why?job=" + quote(MARKUP))
        self.assertIn(("value", MARKUP), refusal.values)
        self.assertIn("Not a job id", refusal.text)


if __name__ == "__main__":
    unittest.main()

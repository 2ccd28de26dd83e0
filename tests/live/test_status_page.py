"""The status page of a live pool."""

import re
import unittest
from http.client import HTTPConnection

from live_case import LiveCase
from live_pool import OPEN


class StatusPage(LiveCase):
    def fetch(self, path):
        connection = HTTPConnection(re.search(r"status page at http://(\S+)/", self.log())[1], timeout=30)
        self.addCleanup(connection.close)
        connection.request("GET", path)
        return connection.getresponse().read().decode()

    def test_status_page_explains_any_job_of_a_cluster(self):
        pool = self.pool
        pool.start(OPEN + "PARLEY_HTTP_ADDRESS = 127.0.0.1:0\n")
        cluster = pool.submit(100, 0, "request_cpus = 999")
        pool.tool("condor_hold", f"{cluster}.70")
        pool.start_daemon()
        pool.wait_for_ad()
        pool.wait("the page has the reason", lambda: "never_fits" in self.fetch("/"))
        self.assertIn("never_fits", self.fetch(f"/why?job={cluster}.50"))
        self.assertIn("the job is held", self.fetch(f"/why?job={cluster}.70"))
        self.assertIn("No schedd", self.fetch(f"/why?job={cluster}.100"))
        self.assertEqual(self.fetch("/healthz"), "ok\n")


if __name__ == "__main__":
    unittest.main()

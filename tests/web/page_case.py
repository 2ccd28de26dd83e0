"""Runs parleyd over files, with its status page on a free port."""

import re
from http.client import HTTPConnection

from running_daemon import PATIENCE_SECONDS, DaemonTest


class PageTest(DaemonTest):
    def configure(self, **knobs):
        super().configure(**{"PARLEY_HTTP_ADDRESS": "127.0.0.1:0"} | knobs)

    def address(self):
        self.until_logged("status page at")
        return re.findall(r"status page at http://(\S+)/", self.log_text())[-1]

    def fetch(self, path, method="GET", address=None, headers={}):
        """The status and the body. The headers are left in self.headers."""
        connection = HTTPConnection(address or self.address(), timeout=PATIENCE_SECONDS)
        self.addCleanup(connection.close)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        self.headers = response.headers
        return response.status, response.read().decode()

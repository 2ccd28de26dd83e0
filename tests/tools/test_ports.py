"""The choice of ports for the servers that tests start."""

import socket
import unittest

from ports import unused_port


class Ports(unittest.TestCase):
    def test_port_is_below_those_that_linux_hands_out(self):
        self.assertLess(unused_port(), 32768)

    def test_port_that_either_protocol_holds_is_passed_over(self):
        for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
            with self.subTest(kind=kind), socket.socket(type=kind) as holder:
                taken = unused_port()
                holder.bind(("127.0.0.1", taken))
                self.assertNotEqual(unused_port(), taken)


if __name__ == "__main__":
    unittest.main()

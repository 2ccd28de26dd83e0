"""What parleyd refuses, survives and keeps secret."""

import contextlib
import re
import socket
import struct
import time
import unittest

from live_case import LiveCase
from live_pool import (
    OPEN,
    OPEN_COLLECTOR,
    STATIC_SLOTS,
    USER,
    WAIT_SECONDS,
    check_refused,
    client_wishes,
    secure,
    start_token_pool,
)
from plain_cedar import LOOPBACK, frame, pack_ad, pack_int

HANDSHAKE = pack_int(60010)


class Security(LiveCase):
    def test_wrong_expired_and_revoked_tokens_are_refused(self):
        pool, boss, ada = self.pool, "boss@example.org", "ada@example.org"
        start_token_pool(
            pool,
            OPEN_COLLECTOR + f"ALLOW_ADMINISTRATOR = {boss}, gone@example.org\n"
            "SEC_ENABLE_REMOTE_ADMINISTRATION = false\n",
        )
        revoked = pool.make_token("revoked", "gone@example.org")
        pool.tool("condor_userprio", "-setfactor", ada, "250", **revoked)
        self.assertEqual(pool.factor(ada), 250, "the token must work until it is revoked")

        pool.configure(
            'SEC_TOKEN_REVOCATION_EXPR = sub == "gone@example.org"\n'
            "GROUP_NAMES = physics\nGROUP_QUOTA_physics = 1\n"
        )
        good = pool.make_token("good", boss)
        pool.tool("condor_reconfig", "-daemon", "negotiator", **good)
        pool.wait("the new settings hold", lambda: pool.account("physics", "ConfigQuota"), 1)
        other_keys = str(pool.folder / "other-keys")
        clients = {
            "a token signed by another key": pool.make_token(
                "wrong", boss, SEC_PASSWORD_DIRECTORY=other_keys
            ),
            "an expired token": pool.make_token("expired", boss, "-lifetime", "1"),
            "a revoked token": revoked,
        }
        time.sleep(3)
        for client, settings in clients.items():
            check_refused(pool, client, ada, settings | client_wishes("OPTIONAL"))
        pool.tool("condor_userprio", "-setfactor", ada, "300", **good)
        self.assertEqual(pool.factor(ada), 300)
        for name in ("revoked", "good", "wrong", "expired"):
            signature = pool.read(f"{name}/token").strip().rpartition(".")[2]
            self.assertNotIn(signature, self.log())

    def connect(self, port, data):
        connection = self.enterContext(socket.create_connection((LOOPBACK, port), timeout=WAIT_SECONDS))
        with contextlib.suppress(ConnectionError):
            connection.sendall(data)
        return connection

    def assert_closed(self, connection):
        with contextlib.suppress(ConnectionError):
            self.assertEqual(connection.recv(1), b"")

    def test_truncated_oversized_and_idle_connections_are_survived(self):
        pool = self.pool
        pool.start(OPEN)
        pool.start_daemon()
        port = int(re.match(r"<127\.0\.0\.1:(\d+)", pool.advertised("MyAddress")[0])[1])
        offer = frame(HANDSHAKE + pack_ad(["Command = 451", 'NewSession = "YES"']))
        idle = [self.connect(port, data) for data in (b"", offer[:3], offer[:-1]) for _ in range(20)]
        cases = [
            *((f"an offer cut after {size} bytes", offer[:size]) for size in range(0, len(offer), 7)),
            ("a command without its payload", frame(pack_int(459))),
            ("a packet that claims 4 GiB", struct.pack(">BI", 1, 0xFFFFFFFF) + b"x" * 100),
            ("an ad that claims 2^62 attributes", frame(HANDSHAKE + pack_int(1 << 62))),
            ("an ad that claims -1 attributes", frame(HANDSHAKE + pack_int(-1))),
            ("a string of 8 MiB", frame(HANDSHAKE + pack_int(1) + b"x" * (8 << 20))),
            ("an unknown command", frame(pack_int(987654))),
            ("another protocol", b"GET / HTTP/1.0\r\n\r\n"),
        ]
        for why, data in cases:
            with self.subTest(why):
                connection = self.connect(port, data)
                # The daemon may have hung up already.
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_WR)
                self.assert_closed(connection)
        pool.tool("condor_userprio", "-setfactor", USER, "250")
        self.assertEqual(pool.factor(USER), 250)
        pool.run_jobs()
        for connection in idle:
            self.assert_closed(connection)

    def test_no_claim_id_is_logged_or_stored(self):
        pool = self.pool
        pool.start(secure("FS", USER) + STATIC_SLOTS)
        pool.start_daemon()
        pool.submit(3, 900)
        pool.submit(1, 900, "request_cpus = 99")
        pool.wait("3 slots are charged", lambda: pool.account(USER, "WeightedResourcesUsed"), 3)

        def secrets():
            return set(re.findall(r' ClaimId ".*[]#](\w{16,})"', pool.read("spool/job_queue.log")))

        pool.wait("the schedd has noted 3 claim ids", lambda: len(secrets()), 3)
        self.wait_for_cycles(2)
        own = ["log/NegotiatorLog", "log/parleyd.out", "parley/parley.db", "parley/parley.db-wal"]
        self.assertIn(USER, "".join(map(pool.read, own[2:])), "the database must be among what is searched")
        texts = {name: pool.read(name) for name in own}
        texts["condor_userprio"] = pool.tool("condor_userprio", "-negotiator", "-long")
        texts["the Negotiator ad"] = pool.tool("condor_status", "-negotiator", "-long")
        for name, text in texts.items():
            self.assertIsNone(re.search(r">#\d+#\d+#", text), f"{name} holds something like a claim id")
        texts |= {log.name: pool.read(f"log/{log.name}") for log in pool.folder.glob("log/*Log")}
        texts["condor_q"] = pool.tool("condor_q", "-af", "LastRejMatchReason")
        self.assertEqual([name for name, text in texts.items() if any(s in text for s in secrets())], [])


if __name__ == "__main__":
    unittest.main()

"""Slots and schedds that do what real ones cannot be made to do, advertised to a pool's real collector."""

import contextlib
import socket
import threading
import time

from live_pool import OPEN
from plain_cedar import Channel, pack_ad, pack_int
from scripted_schedd import ScriptedSchedd

UPDATE_STARTD_AD = 0
UPDATE_SUBMITTOR_AD = 11
# No slot is ever claimed, so each is soon offered again.
CONFIG = f"""{OPEN}
DAEMON_LIST = MASTER, COLLECTOR
NEGOTIATOR.SEC_CLIENT_NEGOTIATION = NEVER
MATCH_TIMEOUT = 1
"""


def tell_collector(pool, message):
    with Channel.connect(int(pool.address.rpartition(":")[2])) as channel:
        channel.send(message)
        channel.drain()


def advertise_slot(pool, name, *lines):
    address = "<127.0.0.1:1>"
    identity = ['MyType = "Machine"', f'Name = "{name}"', f'MyAddress = "{address}"']
    public = [f'StartdIpAddr = "{address}"', 'State = "Unclaimed"', "Cpus = 1", "Requirements = true", *lines]
    private = [f'ClaimId = "{address}#1#1#{name}"']
    ads = pack_ad(identity + public) + pack_ad(identity + private)
    tell_collector(pool, pack_int(UPDATE_STARTD_AD) + ads)


class SlowChannel(Channel):
    pause = 0.0

    def send(self, *payloads):
        for payload in payloads:
            time.sleep(self.pause)
            super().send(payload)


class StandInSchedd(ScriptedSchedd):
    """Has a job of the user NAME for each text of extra lines. It pauses before each request."""

    def __init__(self, pool, name, jobs, pause=0.0, submitter_lines=()):
        path = pool.folder / f"{name}.ads"
        common = f'ProcId = 0\nJobStatus = 1\nUser = "{name}@example.org"\nRequirements = true\n'
        path.write_text("".join(f"ClusterId = {i}\n{common}{job}\n\n" for i, job in enumerate(jobs, 1)))
        super().__init__(path, lambda ads, _: ["1"] * len(ads), None, {})
        self.takes_matches = threading.Event()
        self.takes_matches.set()
        self.listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
        threading.Thread(target=self._accept, args=(pause,), daemon=True).start()
        for ad in self.submitter_ads("1", {}):
            lines = [*ad, f'ScheddName = "{name}"', *submitter_lines]
            tell_collector(pool, pack_int(UPDATE_SUBMITTOR_AD) + pack_ad(lines))

    def _accept(self, pause):
        while True:
            channel = SlowChannel(self.listener.accept()[0])
            channel.pause = pause
            threading.Thread(target=self._serve_until_hung_up_on, args=(channel,), daemon=True).start()

    def _serve_until_hung_up_on(self, channel):
        with contextlib.suppress(OSError), channel:
            self.serve(channel)

    def _record(self, submitter, message):
        if self.takes_matches.is_set():
            super()._record(submitter, message)
        else:
            self.takes_matches.wait()
            raise ConnectionAbortedError

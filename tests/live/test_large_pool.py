"""In a large pool, cycles fetch only the slots that have changed."""

import re
import time
import unittest

from live_case import LiveCase
from live_pool import secure

IDLE_SLOTS = 5100


class LargePool(LiveCase):
    def advertise(self, numbers, *lines):
        ad = 'MyType = "Machine"\nName = "slot1@far{}"\nMyAddress = "<127.0.0.1:1>"\nRequirements = false\n'
        ads = "\n".join(ad.format(number) + "".join(f"{line}\n" for line in lines) for number in numbers)
        self.pool.tool("condor_advertise", "-tcp", "-multiple", "UPDATE_STARTD_AD", text=ads)

    def wait_for_cycle(self, slots):
        def last_cycle():
            cycles = re.findall(r"cycle: (\d+) slots.*fetched (\d+) of the slots", self.log())
            return cycles and (int(cycles[-1][0]), int(cycles[-1][1]) < 10)

        self.pool.wait(f"a cycle has {slots} slots, and has fetched few", last_cycle, (slots, True))

    def test_cycles_follow_the_pool_without_fetching_it_again(self):
        pool = self.pool
        pool.start(secure("FS", "*") + "NEGOTIATOR_SLOT_CONSTRAINT = Retired =!= true\n")
        pool.wait_for_slots(1)
        self.advertise(range(IDLE_SLOTS))
        pool.wait_for_slots(IDLE_SLOTS + 1)  # condor_advertise ends before the collector has read them all.
        pool.start_daemon()
        self.wait_for_cycle(IDLE_SLOTS + 1)

        pool.submit(2, 900)
        self.wait_for_busy_slots(2)
        self.wait_for_cycle(IDLE_SLOTS + 3)

        pool.tool("condor_rm", "-all")
        self.advertise([0, 1], "Retired = true")
        # As from a collector that forwards it, and whose clock is behind.
        self.advertise([IDLE_SLOTS], f"LastHeardFrom = {int(time.time()) - 300}")
        self.wait_for_cycle(IDLE_SLOTS)
        self.assertEqual(re.findall("fetched all slots, since (.*)", self.log()), ["none were kept"])


if __name__ == "__main__":
    unittest.main()

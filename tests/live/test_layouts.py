"""Pools that are more than one schedd, one negotiator and jobs of one slot.

condor_negotiator passes these too; tests/tools/lib/live_pool.py says how to run them with it.
"""

import unittest

from live_case import PROGRAMS, LiveCase
from live_pool import STATIC_SLOTS, USER, fresh_pool, secure

SECURE = secure("FS", "*")
HOST = """
DAEMON_LIST = MASTER, COLLECTOR, STARTD
ACCOUNTANT_LOCAL_DOMAIN = example.org
REMOTE_PRIO_FACTOR = 7000
"""
# It has a condor_negotiator, but no slots.
VISITOR = """
DAEMON_LIST = MASTER, COLLECTOR, SCHEDD, NEGOTIATOR
UID_DOMAIN = example.net
MIN_FLOCK_LEVEL = 1
# Its schedd would take the other collector on this host for one of the family.
SEC_USE_FAMILY_SESSION = false
"""
SCHEDULER = "DedicatedScheduler@ap@localhost"
DEDICATED = f"""
SCHEDD_NAME = ap@localhost
DedicatedScheduler = ifThenElse(SlotID > 4, "{SCHEDULER}", undefined)
STARTD_ATTRS = DedicatedScheduler
"""


def negotiator(name, slots, user):
    return f"""
{name}.NEGOTIATOR_NAME = {name}@localhost
{name}.NEGOTIATOR_LOG = $(LOG)/NegotiatorLog.{name}
{name}.NEGOTIATOR_ADDRESS_FILE = $(LOG)/.address.{name}
{name}.ACCOUNTANT_DATABASE_FILE = $(SPOOL)/Accountant.{name}.log
{name}.NEGOTIATOR_SLOT_CONSTRAINT = {slots}
{name}.NEGOTIATOR_SUBMITTER_CONSTRAINT = Name == "{user}@example.org"
"""


class Layouts(LiveCase):
    def test_a_schedd_of_another_pool_flocks_in(self):
        pool, guest = self.pool, USER.replace("example.org", "example.net")
        pool.start(SECURE + STATIC_SLOTS + HOST)
        pool.start_daemon()
        visitor = self.enterContext(fresh_pool(PROGRAMS / "parleyd"))
        visitor.start(f"{SECURE}{VISITOR}FLOCK_TO = {pool.address}\n")
        visitor.submit(3, 900)
        visitor.wait(
            "the jobs run in the other pool", lambda: visitor.running("RemotePool"), {pool.address: 3}
        )
        pool.wait("they are charged there", lambda: pool.account(guest, "ResourcesUsed"), 3)
        self.assertEqual(pool.factor(guest), 7000)

    def test_two_negotiators_each_serve_their_part(self):
        pool = self.pool
        parts = negotiator("north", "SlotID <= 3", "ada") + negotiator("south", "SlotID > 4", "bo")
        pool.start(SECURE + STATIC_SLOTS + parts)
        for user in ("ada", "bo", "cy"):
            pool.submit(6, 900, f"accounting_group_user = {user}")
        self.wait_for_submitters(3)
        for name in ("north", "south"):
            pool.spawn(name, str(pool.program), "-f", "-local-name", name)
        names = ["north@localhost", "south@localhost"]
        pool.wait("both are advertised", lambda: sorted(pool.advertised("Name")), names)

        def holders():
            rows = sorted(pool.rows("condor_status", "-af", "SlotID", "AccountingGroup"))
            return [row[1].partition("@")[0] for row in rows]

        def charged(name):
            rows = pool.rows("condor_userprio", "-name", name, "-negotiator", "-af", "Name", "ResourcesUsed")
            return {user: used for user, used in rows if "@" in user and used != "0"}

        wanted = ["ada"] * 3 + ["undefined"] + ["bo"] * 4
        pool.wait("each has filled its slots", holders, wanted)
        pool.wait("north charges ada", lambda: charged(names[0]), {"ada@example.org": "3"})
        pool.wait("south charges bo", lambda: charged(names[1]), {"bo@example.org": "4"})
        self.wait_for_cycles(4)
        self.assertEqual(holders(), wanted)

    def test_a_parallel_job_runs_on_dedicated_slots(self):
        pool = self.pool
        pool.start(SECURE + STATIC_SLOTS + DEDICATED)
        pool.wait_for_slots(8)
        cluster = pool.submit(1, 0, "universe = parallel", "machine_count = 3")
        pool.start_daemon()
        pool.wait("the job has completed", lambda: pool.completed(cluster), 1)
        [[hosts]] = pool.rows("condor_history", cluster, "-af", "AllRemoteHosts")
        slots = {host.partition("@")[0] for host in hosts.split(",")}
        self.assertEqual(len(slots), 3)
        self.assertLess(slots, {"slot5", "slot6", "slot7", "slot8"})


if __name__ == "__main__":
    unittest.main()

"""parleyd as an administrator installs, keeps and removes it."""

import os
import pwd
import subprocess
import time
import unittest

from live_case import LiveCase
from live_pool import ENVIRONMENT, OPEN, USER, secure

UNDER_MASTER = "DAEMON_LIST = $(DAEMON_LIST), NEGOTIATOR\nNEGOTIATOR.SEC_USE_FAMILY_SESSION = true\n"
ADA, BO = "physics.ada@example.org", "bo@example.org"
WEIGHT = 4


class Upkeep(LiveCase):
    def test_database_survives_preen(self):
        pool = self.pool
        pool.start(OPEN)
        pool.start_daemon()
        pool.tool("condor_userprio", "-setfactor", USER, "250")
        pool.tool("touch", "-d", "last month", "spool/stray", "parley/parley.db", "parley")
        pool.wait("the schedd answers", lambda: pool.attempt("condor_q").returncode == 0)
        pool.tool("condor_preen", "-r")
        self.assertFalse((pool.folder / "spool/stray").exists(), "condor_preen must really have cleaned up")
        pool.stop_daemon()
        pool.start_daemon()
        self.assertEqual(pool.factor(USER), 250)

    @unittest.skipUnless(os.geteuid() == 0, "only root can start a root condor_master")
    def test_root_master(self):
        pool, owner = self.pool, pwd.getpwnam("nobody")
        pool.start(secure("FS, IDTOKENS", f"{USER}, root@*, condor@*") + "USE_SHARED_PORT = true\n")
        pool.stop()
        # A root master would otherwise change the machine's kernel settings, keyrings and mounts.
        pool.configure(
            UNDER_MASTER + f"NEGOTIATOR = {pool.program}\nCONDOR_IDS = {owner.pw_uid}.{owner.pw_gid}\n"
            "ENABLE_KERNEL_TUNING = false\nDISCARD_SESSION_KEYRING_ON_STARTUP = false\n"
            "MOUNT_UNDER_SCRATCH =\nMOUNT_PRIVATE_DEV_SHM = false\n"
            "GROUP_NAMES = physics\nGROUP_QUOTA_physics = 3\n"
        )
        os.chown(pool.folder / "passwords.d/POOL", 0, 0)
        environment = ENVIRONMENT | {"CONDOR_CONFIG": str(pool.folder / "condor_config")}
        master = [pool.folder / "bin/condor_master", "-pidfile", pool.folder / "run/master.pid"]
        subprocess.run(
            master, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
        )
        pool.wait_for_ad()
        pool.run_jobs()

        def groups_for_a_stranger():
            return subprocess.run(
                [self.parley, "groups"],
                env=environment,
                user=4242,
                group=4242,
                extra_groups=[],
                cwd="/",
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            ).stdout

        self.assertIn("physics", groups_for_a_stranger())
        database = pool.folder / "parley"
        for path in (
            pool.folder / "log/NegotiatorLog",
            database,
            database / "parley.db",
            *database.iterdir(),
        ):
            self.assertEqual(path.owner(), owner.pw_name, path)
        pool.tool("condor_off", "-daemon", "negotiator")
        pool.wait(
            "parleyd has stopped",
            lambda: pool.master_log(r"The NEGOTIATOR \(pid \d+\) (.*)"),
            ["exited with status 0"],
        )
        self.assertIn("physics", groups_for_a_stranger())


class Migration(LiveCase):
    """Follows docs/migration.md."""

    def stop_negotiator(self):
        def exits():
            return len(self.pool.master_log(r"The NEGOTIATOR \(pid \d+\) exited with status 0"))

        before = exits()
        self.pool.tool("condor_off", "-daemon", "negotiator")
        self.pool.wait("the negotiator has stopped", exits, before + 1)
        # Long enough that losing this time, or charging it twice, would show.
        time.sleep(5)

    def start_negotiator(self, program, is_parley):
        self.pool.configure(f"NEGOTIATOR = {program}\n")
        self.pool.tool("condor_reconfig", "-daemon", "master")
        time.sleep(2)
        self.pool.tool("condor_on", "-daemon", "negotiator")
        self.pool.wait(
            "the other negotiator runs",
            lambda: [
                "Parley" in row
                for row in self.pool.tool("condor_status", "-negotiator", "-af", "CondorVersion").splitlines()
            ],
            [is_parley],
        )
        self.wait_for_cycles(2)

    def accounts(self):
        names = (
            "PriorityFactor",
            "Ceiling",
            "Floor",
            "WeightedResourcesUsed",
            "BeginUsageTime",
            "WeightedAccumulatedUsage",
            "LastUsageTime",
            "Priority",
        )
        rows = self.pool.rows("condor_userprio", "-negotiator", "-allusers", "-af", "Name", *names)
        return {
            row[0]: {name: float(value) for name, value in zip(names, row[1:]) if value != "undefined"}
            for row in rows
        }

    def check_continues(self, before):
        after = self.accounts()
        for name in (ADA, BO):
            for kept in ("PriorityFactor", "Ceiling", "Floor", "WeightedResourcesUsed", "BeginUsageTime"):
                self.assertAlmostEqual(after[name][kept], before[name][kept], 3, f"{kept} of {name}")
        self.assertEqual(after[BO]["WeightedAccumulatedUsage"], before[BO]["WeightedAccumulatedUsage"])
        for name in (ADA, "physics"):
            growth = {figure: after[name][figure] - before[name][figure] for figure in before[name]}
            self.assertGreater(growth["LastUsageTime"], 5)
            self.assertGreater(growth["Priority"], 0)
            # HTCondor reads the clock anew for each claim that it takes up.
            self.assertAlmostEqual(
                growth["WeightedAccumulatedUsage"], WEIGHT * growth["LastUsageTime"], delta=WEIGHT, msg=name
            )
        return after

    def test_switch_to_parley_and_back(self):
        pool, journal = self.pool, self.pool.folder / "spool/Accountantnew.log"
        pool.start(secure("FS", USER) + UNDER_MASTER + "GROUP_NAMES = physics\nGROUP_QUOTA_physics = 8\n")
        pool.wait_for_ad()
        pool.submit(2, 900, "request_cpus = 2", "accounting_group = physics", "accounting_group_user = ada")
        for change in (
            ("-setfactor", ADA, "250"),
            ("-setceil", ADA, "9"),
            ("-setfloor", BO, "1"),
            ("-setaccum", BO, "3600"),
        ):
            pool.tool("condor_userprio", *change)
        pool.wait("both jobs run", pool.running, {"physics": 2})
        pool.wait("both are charged", lambda: pool.account(ADA, "WeightedResourcesUsed"), WEIGHT)
        self.wait_for_cycles(3)
        accounts = self.accounts()

        self.stop_negotiator()
        left = journal.read_bytes()
        self.start_negotiator(pool.program, is_parley=True)
        self.check_continues(accounts)
        self.assertEqual(journal.read_bytes(), left)
        pool.run_jobs()
        pool.tool("condor_userprio", "-setfactor", BO, "40")
        accounts = self.accounts()

        self.stop_negotiator()
        pool.tool(self.parley, "db", "export", str(journal))
        self.start_negotiator("$(SBIN)/condor_negotiator", is_parley=False)
        self.assertAlmostEqual(self.check_continues(accounts)[BO]["PriorityFactor"], 40, 3)
        pool.run_jobs()


if __name__ == "__main__":
    unittest.main()

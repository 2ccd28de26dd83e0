"""The manual's commands, typed on the central manager of a pool that has yet to switch to Parley."""

import json
import re
import unittest

from compare_command import allows_private_network, install_compare
from live_case import LiveCase
from live_pool import POOL_TOOL, STATIC_SLOTS, USER, secure
from manual import examples

POLICY = """
SCHEDD_CLUSTER_INITIAL_VALUE = 12
GROUP_NAMES = physics
GROUP_QUOTA_physics = 2
PARLEY_DATABASE_FILE = $(LOCAL_DIR)/parley.db
"""
PREPARATION = """
mkdir -p etc/condor/tokens.d
parley snapshot .
parley cycle --slots slots.ads --jobs jobs.ads --db parley.db --now "$(date -u -d 2026-03-01T23:29 +%s)"
"""
INSTALLS_PARLEY = re.compile(r"^(\./dev|sudo) ", re.M)


class Manual(LiveCase):
    def shell(self, script):
        return self.pool.tool("bash", "-e", "-o", "pipefail", "-c", f'PATH="$PWD/build/bin:$PATH"\n{script}')

    def test_the_manuals_commands(self):
        pool = self.pool
        pool.start(secure("FS", USER) + STATIC_SLOTS + POLICY)
        pool.wait_for_slots(8)
        # It knows no spread, and would start the last job before `parley why` could find it idle.
        only_physics = '_CONDOR_NEGOTIATOR_JOB_CONSTRAINT=AcctGroup =?= "physics"'
        pool.spawn("negotiator", "env", only_physics, "condor_negotiator", "-f")
        pool.wait_for_ad()
        pool.submit(4, 900, "accounting_group = physics", "accounting_group_user = ada")
        pool.wait("two jobs run", pool.running, {"physics": 2})
        install_compare(pool.folder / "build/bin")
        self.shell(PREPARATION)
        option = "" if allows_private_network(POOL_TOOL, "run", pool.folder) else "--shared-loopback "

        for example in examples("sh"):
            with self.subTest(example.text):
                if INSTALLS_PARLEY.search(example.text):
                    self.assertIn(example.page, ("README.md", "try-it.md", "installing.md"))
                else:
                    script = example.text.replace(" /etc/", " etc/")
                    self.shell(script.replace("parley-compare ", f"parley-compare {option}"))

        [wishes] = examples("submit")
        cluster = pool.submit(1, 900, wishes.text)
        self.wait_for_submitters(2)
        spread = "_CONDOR_PARLEY_POLICY_VERSION=1 _CONDOR_PARLEY_SPREAD_KEYS=Zone,Machine"
        answer = json.loads(self.shell(f"{spread} parley why {cluster} --config condor_config --json"))
        self.assertEqual(answer["reason"], "spread")
        self.assertIn("Zone", answer["detail"])


if __name__ == "__main__":
    unittest.main()

"""parley-compare with the real condor_negotiator."""

import json
import os
import select
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from compare_command import allows_private_network, install_compare
from live_case import PROGRAMS, LiveCase
from live_pool import (
    POOL_TOOL,
    STATIC_SLOTS,
    USER,
    WAIT_SECONDS,
    family,
    htcondor_program,
    secure,
    survivors,
)
from random_pool import ad

SBIN = htcondor_program("condor_negotiator").parent
CARVED = {"PartitionableSlot": "true", "MachineResources": '"Cpus"', "ConsumptionCpus": "TARGET.RequestCpus"}
CLAIMED = {"State": '"Claimed"', "RemoteUser": '"ada@example.org"', "AccountingGroup": '"a.ada@example.org"'}


def slot(number, **more):
    common = {"State": '"Unclaimed"', "Cpus": 1, "Memory": 1, "SlotID": 1, "SlotWeight": "Cpus", "Rank": 0}
    own = {"Name": f'"slot1@n{number}"', "KFlops": 1000 + number, "Requirements": "true"}
    return ad(common | own | more)


def jobs(cluster, count, user="ada", schedd="ap", **more):
    common = {"ClusterId": cluster, "JobStatus": 1, "RequestCpus": 1, "Requirements": "TARGET.Cpus > 0"}
    names = {"User": f'"{user.rpartition(".")[2]}@example.org"', "AccountingGroup": f'"{user}"'}
    return "".join(
        ad(common | names | {"ProcId": i, "GlobalJobId": f'"{schedd}#{cluster}.{i}#1"'} | more)
        for i in range(count)
    )


class OnFiles(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(dir="/tmp")))
        self.folder.chmod(0o755)
        self.scratch = self.open_folder("tmp")

    def open_folder(self, name):
        (self.folder / name).mkdir()
        (self.folder / name).chmod(0o777)
        return self.folder / name

    def start(self, config, slots, queue, *options, **variables):
        for name, text in {"negotiator.conf": config, "slots.ads": slots, "jobs.ads": queue}.items():
            (self.folder / name).write_text(text)
        # As a user has it: the tools on the PATH, and the daemons beside them.
        own = {"PATH": f"{os.environ['PATH']}:{SBIN.parent / 'bin'}", "TMPDIR": str(self.scratch)}
        command = [PROGRAMS / "parley-compare", self.folder, f"--timeout={WAIT_SECONDS}", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = self.enterContext(subprocess.Popen(command, env=os.environ | own | variables, **pipes))
        self.addCleanup(process.terminate)
        return process

    def compare(self, config, slots, queue, *options, **variables):
        process = self.start(config, slots, queue, "--json", "--shared-loopback", *options, **variables)
        output, errors = process.communicate()
        self.assertIn(process.returncode, (0, 3, 4), errors)
        result = json.loads(output)
        self.assertEqual(
            process.returncode, {"agree": 0, "explained": 3, "unexplained": 4}[result["verdict"]]
        )
        self.assertEqual(list(self.scratch.iterdir()), [])
        return result

    def test_each_cause_is_found(self):
        four = "".join(slot(i) for i in range(4))
        for cause, config, slots, queue in [
            (None, "", four, jobs(1, 2) + jobs(2, 2, JobUniverse=7) + jobs(3, 2, JobUniverse=11)),
            (
                "tie",
                "NEGOTIATOR_MATCHLIST_CACHING = false",
                "".join(slot(i, KFlops=1) for i in range(9, 0, -1)),
                jobs(1, 2),
            ),
            (
                "tie",
                "",
                slot(1),
                "".join(jobs(1, 1, schedd=f"ap{i}") for i in range(9)),
            ),
            ("match_list", "", "".join(slot(i, Cpus=2 + i, **CARVED) for i in range(4)), jobs(1, 6)),
            (
                "group_sort_expr",
                "GROUP_NAMES = a\nGROUP_QUOTA_a = 4\nGROUP_ACCEPT_SURPLUS = true",
                four + slot(4, **CLAIMED) + slot(5),
                jobs(1, 1, "a.ada", JobStatus=2) + jobs(2, 3, "a.ada") + jobs(3, 2, "bo"),
            ),
            ("ignored_knob", "NEGOTIATOR_IGNORE_JOB_RANKS = true", four, jobs(1, 1, Rank="-TARGET.KFlops")),
            # HTCondor 23.9.6 gets `?:` wrong, and no knob takes that away.
            ("unexplained", "", slot(1, Open="false", Requirements="Open ?: true"), jobs(1, 1)),
        ]:
            with self.subTest(cause):
                result = self.compare(config + "\n", slots, queue)
                self.assertEqual(
                    [each["cause"] for each in result["causes"]], [cause] if cause else [], result
                )
                self.assertGreater(result["matches"]["htcondor"], 0)

    def test_the_real_pool_is_never_touched(self):
        """Without the private network, which would hide a mistake in everything else."""
        tcp = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        udp = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(tcp.getsockname())
        host = "{}:{}".format(*tcp.getsockname())
        address, real = f"<{host}?addrs={host.replace(':', '-')}>", self.open_folder("condor")
        hosts = "COLLECTOR_HOST CONDOR_HOST CONDOR_VIEW_HOST CCB_ADDRESS ACCOUNTANT_HOST NEGOTIATOR_HOST"
        folders = "LOCAL_DIR LOG SPOOL LOCK RUN DAEMON_SOCKET_DIR SEC_PASSWORD_DIRECTORY"
        files = "ACCOUNTANT_DATABASE_FILE NEGOTIATOR_LOG NEGOTIATOR_MATCH_LOG NEGOTIATOR_DAEMON_AD_FILE"
        knobs = {
            **dict.fromkeys(hosts.split(), host),
            **dict.fromkeys(folders.split(), str(real)),
            **{name: str(real / name) for name in files.split()},
            **dict.fromkeys(("USE_SHARED_PORT", "NEGOTIATOR_INFORM_STARTD"), "true"),
            "NEGOTIATOR": str(PROGRAMS / "parleyd"),
        }
        knobs |= {f"NEGOTIATOR.{name}": value for name, value in knobs.items()}
        config = ad(knobs) + f"include command into {real}/cache : /bin/echo DB_LIMIT = 9\n"
        addresses = {name: f'"{address}"' for name in ("MyAddress", "StartdIpAddr", "ScheddIpAddr")}
        addresses["AddressV1"] = (
            '"{[ p=\\"primary\\"; a=\\"%s\\"; port=%d; n=\\"Internet\\"; ]}"' % tcp.getsockname()
        )
        addresses["ClaimId"] = addresses["Capability"] = f'"{address}#1#1#secret"'
        waiting = {"Name": '"ada@example.org"', "IdleJobs": 3, "RunningJobs": 0, **addresses}
        (self.folder / "submitters.ads").write_text(
            "".join(ad(waiting | {"ScheddName": f'"{name}"'}) for name in ("ap", "silent"))
        )
        result = self.compare(
            config,
            "".join(slot(i, **addresses) for i in range(3)),
            jobs(1, 3),
            CONDOR_CONFIG=str(self.folder / "negotiator.conf"),
            **{f"_CONDOR_{name}": value for name, value in knobs.items()},
        )
        self.assertEqual((result["verdict"], result["matches"]["htcondor"]), ("agree", 3))
        self.assertEqual(select.select([tcp, udp], [], [], 0)[0], [])
        self.assertEqual(list(real.iterdir()), [])

    def start_long_run(self, *options):
        """Returns the command, and its daemons with their start times."""
        costly = (
            "size(split(" + "join(" * 3 + "MY.Name" + ', split("a b c d e f g h"))' * 3 + ")) < TARGET.Zero"
        )
        slots = "".join(slot(i, Requirements=costly) for i in range(1000))
        process = self.start("", slots, "".join(jobs(i, 1, Zero=-i) for i in range(1, 5000)), *options)
        deadline = time.monotonic() + WAIT_SECONDS
        while not list(self.scratch.glob("*/htcondor-1/negotiator.address")):
            self.assertIsNone(process.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        daemons = family([process.pid])
        del daemons[process.pid]
        self.assertEqual(len(daemons), 2)
        return process, daemons

    def test_an_interrupt_leaves_nothing_behind(self):
        process, daemons = self.start_long_run("--shared-loopback")
        for pid in daemons:
            self.assertNotRegex(Path(f"/proc/{pid}/status").read_text(), r"(?m)^[UG]id:.*\t0\b")
        [folder] = self.scratch.iterdir()
        self.assertEqual([path for path in folder.iterdir() if path.stat().st_mode & 0o077], [])
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)
        self.assertEqual((survivors(daemons), list(self.scratch.iterdir())), ([], []))

    def test_the_daemons_have_a_network_of_their_own(self):
        if not allows_private_network():
            self.skipTest("this system forbids network namespaces")
        process, daemons = self.start_long_run()
        for pid in daemons:
            self.assertNotEqual(os.readlink(f"/proc/{pid}/ns/net"), os.readlink("/proc/self/ns/net"))
        process.kill()
        deadline = time.monotonic() + WAIT_SECONDS
        while survivors(daemons):
            self.assertLess(time.monotonic(), deadline, "the daemons outlive the command")
            time.sleep(0.05)


class OnASnapshot(LiveCase):
    def test_a_running_pool_is_compared_by_its_user(self):
        pool = self.pool
        policy = "GROUP_NAMES = physics\nGROUP_QUOTA_physics = 5\nNEGOTIATOR_POST_JOB_RANK = SlotID\n"
        pool.start(secure("FS", USER) + STATIC_SLOTS + policy)
        pool.wait_for_slots(8)
        pool.submit(2, 900, "accounting_group = physics", "accounting_group_user = ada")
        self.wait_for_submitters(1)
        one_cycle = ("_CONDOR_NEGOTIATOR_INTERVAL=900", "_CONDOR_NEGOTIATOR_CYCLE_DELAY=900")
        pool.spawn("negotiator", "env", *one_cycle, "condor_negotiator", "-f")
        self.wait_for_busy_slots(2)
        pool.tool("condor_userprio", "-setfactor", "physics.cy@example.org", "10")
        for user in ("bo", "cy"):
            pool.submit(4, 900, "accounting_group = physics", f"accounting_group_user = {user}")
        pool.submit(1, 900, "accounting_group_user = dee")
        waiting = (
            "condor_status",
            "-submitters",
            "-constraint",
            "IdleJobs > 0 && RunningJobs == 0",
            "-af",
            "Name",
        )
        names = [["dee@example.org"], ["physics.bo@example.org"], ["physics.cy@example.org"]]
        pool.wait("the new jobs are advertised", lambda: sorted(pool.rows(*waiting)), names)
        pool.tool(self.parley, "snapshot", "today")

        is_private = allows_private_network(POOL_TOOL, "run", pool.folder)
        options = [] if is_private else ["--shared-loopback"]
        text = pool.tool(install_compare(pool.folder / "compare"), "today", *options)
        self.assertRegex(text, r"Matches: ([1-9]) by condor_negotiator \S+, \1 by Parley\n\nThey agree")
        # HTCondor serves the root group last, and Parley's default does not.
        self.assertRegex(" ".join(text.split()), "uses its own default, which in this cycle moves [2-9] jobs")
        self.assertEqual(pool.running(), {"physics": 2})


if __name__ == "__main__":
    unittest.main()

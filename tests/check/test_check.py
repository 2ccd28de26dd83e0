"""parley check: what it finds, what it leaves alone, and how it reports."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

BIN = Path(os.environ["PARLEY_BIN"]).resolve()
ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests/data/samples"

SOUND = """\
GROUP_NAMES = physics, physics.hep, biology, group_a
GROUP_QUOTA_DYNAMIC_physics = 0.5
GROUP_QUOTA_DYNAMIC_physics.hep = 0.75
GROUP_QUOTA_DYNAMIC_biology = 0.25
GROUP_QUOTA_group_a = 4
GROUP_SORT_EXPR = GroupResourcesInUse / GroupQuota
"""
NEXT_LINE = SOUND.count("\n") + 1

# A line to add to SOUND, and words of the one finding's message and fix.
WARNINGS = [
    ("GROUP_ACCEPT_SUPRLUS_biology = false", "not a knob", "GROUP_ACCEPT_SURPLUS_biology"),
    ("GROUP_ACCEPT_SUPRLUS_geology = false", "not a knob", "GROUP_ACCEPT_SURPLUS_geology"),
    ("GROUP_QUOTAgroup_a = 4", "not a knob", "GROUP_QUOTA_group_a"),
    ("GROUP_QUOTA_DYNAMC_physics.hep = 1", "not a knob", "GROUP_QUOTA_DYNAMIC_physics.hep"),
    ("GROUP_DYNAMIC_QUOTA_biology = 1", "not a knob", "GROUP_QUOTA_DYNAMIC_biology"),
    ("GROUP_QUOTA_MAX_ALLOCATION_ROUND = 1", "not a knob", "ROUNDS"),
    ("NEGOTIATOR_INTERVALL = 5", "not a knob", "to NEGOTIATOR_INTERVAL"),
    ("SEC_DEFAULT_ENCRYPTON = REQUIRED", "not a knob", "SEC_DEFAULT_ENCRYPTION"),
    ("MATLAB_LIMT = 5", "not a knob", "MATLAB_LIMIT"),
    ("PARLEY_DATABSE_FILE = x", "not a knob", "PARLEY_DATABASE_FILE"),
    ("PARLEY_FAIRSHARE = dominant", "not a knob", "PARLEY_FAIR_SHARE"),
    ("PARLEY_RESERVATION_DELAY = 5\nPARLEY_POLICY_VERSION = 1", "no effect", "REQUIREMENTS"),
    ("PARLEY_PREEMPTION = cheapest\nPARLEY_POLICY_VERSION = 1", "Rank", "PREEMPTION_REQUIREMENTS"),
    ("PARLEY_COLOUR = red", "not a knob", "parley-knobs(5)"),
    ("GROUP_QUOTA_biolgy = many", "not in GROUP_NAMES", "GROUP_QUOTA_biology"),
    ("GROUP_AUTOREGROUP_hep = true", "not in GROUP_NAMES", "GROUP_AUTOREGROUP_physics.hep"),
    ("GROUP_PRIO_FACTOR_music = 5", "not in GROUP_NAMES", "remove it, or add music"),
    ("GROUP_NAMES = $(GROUP_NAMES) art.clay", "parent 'art'", "add art"),
    ("GROUP_NAMES = $(GROUP_NAMES) Biology", "more than once", "remove"),
    ("GROUP_QUOTA_DYNAMIC_physics = 0.95", "sum to 1.2", "1 or less"),
    ("GROUP_QUOTA_DYNAMIC_physics = 1/4", "which is 0", "0.25"),
    ("GROUP_QUOTA_DYNAMIC_physics.hep = 1 - 1/4", "which is 1", "0.75"),
    ("GROUP_QUOTA_DYNAMIC_group_a = 7", "GROUP_QUOTA_group_a is set too", "remove"),
    ("GROUP_SORT_EXPR = GroupUsage", "no attribute GroupUsage", "GroupResourcesInUse"),
    ("GROUP_SORT_EXPR = frob(GroupQuota)", "no function frob", "functions"),
    ("MATLAB_LIMIT = ten", "no job", "number"),
    ("MATLAB_LIMIT = 10 # seats", "comment", "number"),
    ("MATLAB_LIMIT = -1", "no job", "0 or more"),
    ("a.b.c_LIMIT = 1", "no job can name", "dot"),
    ("CONCURRENCY_LIMIT_DEFAULT_db = ten", "no job", "number"),
    ("GROUP_AUTOREGROUP = yes", "HTCondor refuses", "write true"),
    ("NEGOTIATOR_INFORM_STARTD = perhaps", "ignored", "remove"),
    ("NEGOTIATOR_INFORM_STARTD = $(LOOP)\nLOOP = $(NEGOTIATOR_INFORM_STARTD)", "ignored", "remove"),
    ("NEGOTIATOR_MATCH_EXPRS = Site", "not defined", "NEGOTIATOR_MATCH_EXPRS"),
    ("MAX_NEGOTIATOR_LOG = 1 Day\nLOG = /var/log", "by size", "a size"),
    ("MAX_NEGOTIATOR_MATCH_LOG = 1 Day\nLOG = /var/log", "by size", "a size"),
    ("MAX_DEFAULT_LOG = 1 Day\nLOG = /var/log", "by size", "set MAX_NEGOTIATOR_LOG"),
    ("NEGOTIATOR_LOG = SYSLOG", "standard error", "NEGOTIATOR_LOG"),
    ("PARLEY_DATABASE_FILE = $(SPOOL)/p.db\nSPOOL = /var/spool", "condor_preen", "VALID_SPOOL_FILES"),
    ("NEGOTIATOR_SUBMITTER_CONSTRAINT = ALLOWED\nALLOWED = IdleJobs < 1000", "without $()", "$(ALLOWED)"),
    ("PREEMPTION_REQUIREMENTS = time() - JobStart > 2 * HOUR", "without $()", "$(HOUR)"),
    ("PREEMPTION_RANK = StateTimer", "without $()", "$(StateTimer)"),
    ("GROUP_DYNAMIC_MACH_CONSTRAINT = Big\nBIG = Cpus > 8", "without $()", "$(Big)"),
    ("SEC_TOKEN_REVOCATION_EXPR = iat < CUTOFF\nCUTOFF = 5", "without $()", "$(CUTOFF)"),
    ("GROUP_SORT_EXPR = ORDER\nORDER = GroupQuota", "no attribute ORDER", "$(ORDER)"),
    ("MATLAB_LIMIT = SEATS\nSEATS = 5", "no job", "$(SEATS)"),
    ('NEGOTIATOR_SUBMITTER_CONSTRAINT = Owner != "ada"', "attribute of jobs", "attribute of submitters"),
    ("NEGOTIATOR_SLOT_CONSTRAINT = RequestCpus > 1", "attribute of jobs", "STARTD_ATTRS"),
    ("NEGOTIATOR_JOB_CONSTRAINT = Memory > 1", "attribute of slots", "SUBMIT_ATTRS"),
    ("PREEMPTION_REQUIREMENTS = MY.SubmitterUserPrio < 5", "attribute of jobs", "TARGET.SubmitterUserPrio"),
    ("NEGOTIATOR_PRE_JOB_RANK = -TARGET.Cpus", "attribute of slots", "MY.Cpus"),
    ("SLOT_WEIGHT = Memroy / 1024", "Memroy", "write Memory"),
    ("NEGOTIATOR_POST_JOB_RANK = isDefined(Cpus)", "isDefined(), which is no function", "name"),
    ("SEC_DEFAULT_CRYPTO_METHODS = BLOWFISH\nSEC_DEFAULT_ENCRYPTION = REQUIRED", "AES", "AES"),
    ("CCB_ADDRESS = 127.0.0.1", "broker", "keep it"),
    ("SCITOKENS_SERVER_AUDIENCE = x", "SCITOKENS", "NEGOTIATOR.SCITOKENS_SERVER_AUDIENCE ="),
    ("NEGOTIATOR_SUPER_ADDRESS_FILE = x", "ignored", "remove"),
    ("STATE_FILE = /a\nDAEMON_LIST = REPLICATION\nPARLEY_MIRROR_ACCOUNTANT = true", "copies /a", "add"),
    ("NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = twenty", "reads twenty", "number of seconds"),
    ("NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = LastNegotiationCycleDuration", "does not have", "Duration0"),
    ("NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = 2 * MINUTE", "without $()", "$(MINUTE)"),
    ('NEGOTIATOR_SLOT_CONSTRAINT = "Memory > 5"', "is a string", "drop the quotes"),
    ("NEGOTIATOR_JOB_CONSTRAINT = 'RequestCpus > 5'", "name of an attribute", "drop the quotes"),
    ('PREEMPTION_REQUIREMENTS = Cpus > 1 && !($(OLD))\nOLD = "JobStart < 5"', "JobStart < 5", "quotes"),
    ('NEGOTIATOR_SLOT_CONSTRAINT = Arch == "X86_64" || "aarch64"', "is a string", "compare it"),
    ("NEGOTIATOR_PRE_JOB_RANK = $(MASTER_UPDATE_INTERVAL)", "not defined for Parley", "condor_config_val"),
    ('GROUP_SORT_EXPR = "GroupQuota"', "is a string", "drop the quotes"),
    ('GROUP_NAMES = "$(GROUP_NAMES)"', "part of a name", "drop the quotes"),
    ("GROUP_NAMES = $(GROUP_NAMES), 'art'", "part of a name", "drop the quotes"),
    ('NEGOTIATOR_ATTRS = "Site"\nSite = 1', "part of a name", "drop the quotes"),
    ('NEGOTIATOR_LOG = "/var/log/NegotiatorLog"', "part of a name", "drop the quotes"),
    ("NEGOTIATOR = parleyd", "not a full path", "path of parleyd"),
    ("NEGOTIATOR = /usr/local/bin/parley", "a tool", "path of parleyd"),
    ("NEGOTIATOR = $(SBIN)/condor_schedd", "no negotiator", "path of parleyd"),
    ("NEGOTIATOR = /nowhere/parlyd", "does not exist", "path of parleyd"),
    ("NEGOTIATOR = /nowhere/parleyd\nMASTER = /bin/sh", "does not exist", "path of parleyd"),
    (f"NEGOTIATOR = {ROOT}/README.md", "not an executable", "path of parleyd"),
    (f"NEGOTIATOR = {ROOT}/docs", "not an executable", "path of parleyd"),
    ("GROUP_QUOTA_group_a = 0.25", "not of the pool", "GROUP_QUOTA_DYNAMIC_group_a"),
    ("ALLOW_ADMINSTRATOR = root@*", "not a knob", "to ALLOW_ADMINISTRATOR"),
    ("ALLOW_ADMIN = root@*", "not a knob", "to ALLOW_ADMINISTRATOR"),
    ("DENY_WIRTE_NEGOTIATOR = *", "not a knob", "to DENY_WRITE_NEGOTIATOR"),
    ("ALOW_READ = *", "not a knob", "to ALLOW_READ"),
    ("SEC_DEFALT_ENCRYPTION = REQUIRED", "not a knob", "to SEC_DEFAULT_ENCRYPTION"),
    ("NEGOTIATOR_PRE_JOB_RANK = $(MY_RANK)", "$(MY_RANK), which is not defined", "$(MY_RANK:)"),
    ("NEGOTIATOR_POST_JOB_RANK = $(OURS)\nOURS = $(SPEDE) - Cpus\nSPEED = Mips", "$(SPEDE)", "$(SPEED)"),
    ("NEGOTIATOR_ATTRS = Region", "Region, which is not defined", "define it"),
    ("Region = far north\nNEGOTIATOR_EXPRS = Region", "left out", "double quotes"),
]
ERRORS = [
    ("GROUP_QUOTA_DYNAMIC_biology = 25", "at most 1", "0.25"),
    ("GROUP_QUOTA_group_a = -1", "at least 0", "from 0"),
    ("GROUP_ACCEPT_SURPLUS_biology = maybe", "'maybe'", "true or false"),
    ("NEGOTIATOR_INTERVAL = 60 # seconds", "comment", "whole number"),
    ("HFS_MAX_ALLOCATION_ROUNDS = 0", "at least 1", "from 1"),
    ("GROUP_SORT_EXPR = (GroupQuota", "at the end", "expression"),
    ("PREEMPTION_RANK = 1 +* 2", "at '*", "expression"),
    ("Site = 1 +\nNEGOTIATOR_MATCH_EXPRS = Site", "at the end", "Site"),
    ("NEGOTIATOR_TIMEOUT = 2 * MINUTE", "an integer", "$(MINUTE)"),
    ("NEGOTIATOR_JOB_CONSTRAINT = $(B)\nB = $(B2)\nB2 = $(B)", "each other", "value of NEGOTIATOR_JOB"),
    ("CONCURRENCY_LIMIT_DEFAULT = lots", "a number", "a number"),
    ("SEC_READ_INTEGRITY = MOSTLY", "REQUIRED", "SEC_READ_INTEGRITY"),
    ("ALLOW_READ = +staff", "netgroups", "ALLOW_READ"),
    ("COLLECTOR_HOST = 127.0.0.1:port", "COLLECTOR_HOST", "COLLECTOR_HOST"),
    ("REMOVE_SIGNIFICANT_ATTRIBUTES_REGEX = (", "REGEX", "REGEX"),
    ('NEGOTIATOR_SLOT_CONSTRAINT = (OpSys = "LINUX")', "at '=", "write =="),
    ('NEGOTIATOR_POST_JOB_RANK = OpSys =! "WINDOWS"', "at '=!", "write != or"),
    ("PREEMPTION_REQUIREMENTS = Cpus => 2", "at '=>", "write >="),
    ('NEGOTIATOR_CYCLE_DELAY = "20"', "an integer", "drop the quotes"),
    ("PARLEY_DATABASE_FILE =", "no file", "name a file"),
    ("PARLEY_HTTP_ADDRESS = 9680", "no address", "host:port"),
    ("NEGOTIATOR_NAME = $(A)\nA = $(NEGOTIATOR_NAME)", "NEGOTIATOR_NAME", "NEGOTIATOR_NAME"),
]
# These bear on each other, so they are tried only one at a time.
POLICY_ERRORS = [
    ("NEGOTIATOR_ARGS = -f -b", "unsupported option '-b'", "parleyd --help"),
    ("NEGOTIATOR_ARGS = -p abc", "not 'abc'", "parleyd --help"),
    ("NEGOTIATOR_ARGS = -name 'a b'", "unexpected argument", "parleyd --help"),
    ("""NEGOTIATOR_ARGS = "-sock 'it''s ""a""'" """, """not 'it's "a"'""", "parleyd --help"),
    ("""NEGOTIATOR_ARGS = "-name 'a" """, "quotes", "parleyd --help"),
    ("NEGOTIATOR_ARGS = -version", "and exit", "parleyd --help"),
    ("TWO_ARGS = -b\nTWO = /opt/parleyd\nDAEMON_LIST = TWO\nMASTER = /nowhere", "'-b'", "parleyd --help"),
    ("PARLEY_FAIR_SHARE = dominant", "version 0", "PARLEY_POLICY_VERSION = 1"),
    ("PARLEY_RESERVATION_REQUIREMENTS = true", "version 0", "PARLEY_POLICY_VERSION = 1"),
    ("PARLEY_POLICY_VERSION = 1.5", "whole number", "from 0 to 1"),
    ("PARLEY_MAX_RESERVATIONS = -0.5\nPARLEY_POLICY_VERSION = 1", "whole number", "from 0"),
    ("PARLEY_POLICY_VERSION = 2", "at most 1", "from 0 to 1"),
    ("PARLEY_PREEMPTION = cheap\nPARLEY_POLICY_VERSION = 1", "unknown", "cheapest"),
    ('PARLEY_SPREAD_KEYS = "Zone"\nPARLEY_POLICY_VERSION = 1', "no name", "bare names"),
]
V1 = "\nPARLEY_POLICY_VERSION = 1"
GPU = f"\nPARLEY_PARTITIONS = gpu\nPARLEY_PARTITION_gpu = TotalGPUs > 0{V1}"
ONLY_GPU = f"\nPARLEY_PARTITIONS = gpu{V1}"
WARNINGS += [
    (f"PARLEY_GROUP_MAX_biology = [ GUPs = 4 ]{V1}", "no known resource", "write GPUs"),
    (f"PARLEY_GROUP_MAX_biolgy = [ GPUs = 4 ]{V1}", "not in GROUP_NAMES", "PARLEY_GROUP_MAX_biology"),
    (f"PARLEY_GROUP_MAX_group_a = [ Cpus = 3 ]{V1}", "below the group's quota of 4", "raise the cap"),
    (f"gpu.GROUP_QUOTA_biolgy = 1{GPU}", "not in GROUP_NAMES", "to gpu.GROUP_QUOTA_biology"),
    (f"gpus.GROUP_QUOTA_biology = 1{GPU}", "not in PARLEY_PARTITIONS", "write gpu"),
    (f"PARLEY_PARTITION_big = TotalCpus > 64{GPU}", "not in PARLEY_PARTITIONS", "add big"),
    (f"GROUP_MAX_biology = [ GPUs = 4 ]{V1}", "not a knob", "to PARLEY_GROUP_MAX_biology"),
    (f"FAIR_SHARE = dominant{V1}", "not a knob", "to PARLEY_FAIR_SHARE"),
    (f"gpu_GROUP_QUOTA_biology = 1{GPU}", "not a knob", "to gpu.GROUP_QUOTA_biology"),
    (f"gpu.NEGOTIATOR.GROUP_QUOTA_biology = 1{GPU}", "not a knob", "to gpu.GROUP_QUOTA_biology"),
    (f"gpu.PRIORITY_HALFLIFE = 60{GPU}", "partition", "remove"),
    (f"gpu.GROUP_ACCEPT_SUPRLUS = true{GPU}", "not a knob", "GROUP_ACCEPT_SURPLUS"),
    (f"gpu.SLOT_WEIGHT = Memroy{GPU}", "Memroy", "write Memory"),
    (f"PARLEY_PARTITION_gpu = GPUs > 0{ONLY_GPU}", "falls as jobs start", "TotalGPUs"),
    (f"PARLEY_PARTITION_gpu = TotalGPUs >{ONLY_GPU}", "has no slots", "correct"),
    (f"PARLEY_PARTITION_gpu = 1 / 0{ONLY_GPU}", "is an error", "correct"),
    (
        f"PARLEY_PARTITIONS = two\nPARLEY_PARTITION_two = true\nDAEMON_LIST = TWO{V1}",
        "daemon",
        "another name",
    ),
]
POLICY_ERRORS += [
    ("PARLEY_GROUP_MAX_biology = [ GPUs = 4 ]", "version 0", "PARLEY_POLICY_VERSION = 1"),
    (f"PARLEY_GROUP_MAX_biology = GPUs = 4{V1}", "in brackets", "[ GPUs = 4;"),
    (f"PARLEY_GROUP_MAX_biology = [ GPUs = -1 ]{V1}", "no amount", "a number"),
    (f"PARLEY_PARTITIONS = schedd\nPARLEY_PARTITION_schedd = true{V1}", "subsystem", "another name"),
    (f"PARLEY_PARTITIONS = gpu, GPU\nPARLEY_PARTITION_gpu = true{V1}", "twice", "list it once"),
    (f"PARLEY_PARTITIONS = Default{V1}", "Default", "name"),
    (f"gpu.GROUP_QUOTA_DYNAMIC_biology = 25{GPU}", "at most 1", "0.25"),
]
HARMLESS = [
    f"PARLEY_GROUP_MAX_group_a = [ Cpus = 0 ]{V1}",
    f"PARLEY_GROUP_MAX_biology = [ tpus = 2; Memory = 64 * 1024 ]\nMACHINE_RESOURCE_TPUs = 4{V1}",
    f"gpu.SLOT_WEIGHT = GPUs\nGPU.GROUP_QUOTA_Biology = 2\ndefault.GROUP_ACCEPT_SURPLUS = true{GPU}",
    "",
    "SCHEDD_INTERVAL = soon\nSTART = (\nMY_MACRO = 1/4\nBATCH_TIMEOUT = 5",
    "SCHEDD.NEGOTIATOR_INTERVAL = soon\nOTHER.GROUP_QUOTA_x = 1",
    "GROUP_QUOTA_TOTAL = 100\nGROUP_QUOTA_group_a = $(GROUP_QUOTA_TOTAL) / 3",
    "PARLEY_HOME = /srv\nPARLEY_DATABASE_FILE = $(PARLEY_HOME)/p.db",
    "MEMORY_LIMIT = MemoryUsage > 10\nPREEMPT = $(MEMORY_LIMIT)",
    "CGROUP_LOW_MEMORY_LIMIT = 0.75 * Memory",
    "DAEMON_LIST = MASTER NEGOTIATOR2\nNEGOTIATOR2_LOG = x",
    "OTHER.GROUP_NAMES = art\nGROUP_QUOTA_art = 1",
    "GROUP_QUOTA_DYNAMIC_BIOLOGY = 1.0/2",
    "GROUP_QUOTA_retired =",
    "CLAIM_RECYCLING_CONSIDER_LIMITS = 1",
    "SEC_ADVERTISE_STARTD_SESSION_DURATION = long",
    'NEGOTIATOR_SLOT_CONSTRAINT = Rack == 1 && Site == "x" && TotalTPUs > 0 && Memory2 > 0 && IsWindows',
    'NEGOTIATOR_SUBMITTER_CONSTRAINT = PoolRole == "production" && TARGET.IdleJobs > 0',
    "MEMORY = 4096\nRANK = 0\nNEGOTIATOR_PRE_JOB_RANK = Memory + Rank + RequestCpus + (ARCH == OPSYS)",
    "IsFast = true\nSTARTD_ATTRS = IsFast\nNEGOTIATOR_SLOT_CONSTRAINT = IsFast",
    "IsFast = true\nNEGOTIATOR_SLOT_CONSTRAINT = MY.IsFast",
    "STARTD_JOB_ATTRS = Owner\nPREEMPTION_REQUIREMENTS = MY.Owner != TARGET.Owner",
    "Size = 1\nSLOT_WEIGHT = [Size = Cpus; Owner = Size].Owner + countMatches(Size > 0, AvailableGPUs)",
    "STARTD.CCB_ADDRESS = 127.0.0.1\nUPDATE_COLLECTOR_WITH_TCP = True\nSTARTD_RESOURCE_PREFIX = slot",
    "use EXPERIMENTAL : HAD\nPARLEY_MIRROR_ACCOUNTANT = true",
    "use EXPERIMENTAL : HAD, HADSharedPort(SCHEDD, 127.0.0.1)",
    "use ROLE : get_htcondor_central_manager\nuse SECURITY : FIPS\nuse FEATURE : LIBRARIAN, GPUs",
    """NEGOTIATOR_ARGS = "-f -local-name A -name 'a b' -p 9614" """,
    "NEGOTIATOR = /bin/sh\nNEGOTIATOR_ARGS = -e /usr/sbin/parleyd -f",
    "DAEMON_LIST = SCHEDD\nSCHEDD_ARGS = -b\nNEGOTIATOR = /nowhere/parleyd\nMASTER = /bin/sh",
    "DAEMON_LIST = NEGOTIATOR\nNEGOTIATOR = /nowhere/parleyd\nMASTER = /nowhere/condor_master",
    f"NEGOTIATOR = {BIN}/parleyd\nMASTER = /bin/sh",
    "NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = LastNegotiationCycleDuration12 + MY.MonitorSelfAge + CurrentTime",
    "Grace = 60\nNEGOTIATOR_ATTRS = Grace, Off\nOff =\nNEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = Grace",
    'NEGOTIATOR_SLOT_CONSTRAINT = ("a") == (Cpus > 1 ? "a" : "b") && regexp("x", Name)',
    'DEBUG_TIME_FORMAT = "%H:%M "',
    "ALLOW_ADVERTISE_STARTD = *\nALLOW_READ_COLLECTOR = *\nALLOW_ADMIN_COMMANDS = true\nALLOW_CONFIG = *",
    "NEGOTIATOR_PRE_JOB_RANK = $(A:1) $(B) $(C:) + $(HOUR)\nB =\nALLOW_READ = * $(FLOCK_FROM)\nSTART = $(D)",
]
FAILOVERS = [
    "DAEMON_LIST = MASTER, COLLECTOR, NEGOTIATOR, HAD, REPLICATION\nHAD_CONTROLLEE = NEGOTIATOR",
    "DAEMON_LIST = master had",
    "use EXPERIMENTAL : HAD",
    "MASTER.DAEMON_LIST = COPIER\nCOPIER = $(REPLICATION)",
]


def run(config, *options):
    words = [BIN / "parley", "check", "--config", config, *options]
    return subprocess.run(words, env={}, capture_output=True, text=True)


class Check(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.config = Path(folder.name) / "pool.conf"

    def check(self, text, *options):
        self.config.write_text(text + "\n", errors="surrogateescape")
        return run(self.config, *options)

    def findings(self, text, *options):
        return json.loads(self.check(text, "--json", *options).stdout)["findings"]

    def test_each_fault_is_found_once_with_its_place_and_a_fix(self):
        for severity, cases in (("warning", WARNINGS), ("error", ERRORS + POLICY_ERRORS)):
            for line, message, fix in cases:
                with self.subTest(line):
                    findings = self.findings(SOUND + line)
                    self.assertEqual(len(findings), 1, findings)
                    self.assertEqual(
                        [findings[0][key] for key in ("severity", "file", "line", "knob")],
                        [severity, str(self.config), NEXT_LINE, line.split()[0]],
                    )
                    self.assertIn(message, findings[0]["message"])
                    self.assertIn(fix, findings[0]["fix"])

    def test_a_partition_may_not_have_the_negotiators_local_name(self):
        [found] = self.findings(SOUND + GPU, "--local-name", "GPU")
        self.assertEqual((found["severity"], found["knob"]), ("error", "PARLEY_PARTITIONS"))

    def test_slots_show_an_empty_partition_and_the_size_of_a_fractional_quota(self):
        caps = "PARLEY_GROUP_MAX_biology = [ Cpus = 1 ]\nPARLEY_GROUP_MAX_physics = [ TPUs = 1 ]"
        lines = f"{SOUND}{caps}{ONLY_GPU}\nPARLEY_PARTITION_gpu = TotalCpus > 999"
        found = {
            each["knob"]: each["message"] for each in self.findings(lines, "--slots", SAMPLES / "slots.ads")
        }
        self.assertIn("below the group's quota", found["PARLEY_GROUP_MAX_biology"])
        self.assertIn("none of the given slots has", found["PARLEY_GROUP_MAX_physics"])
        self.assertIn("gets none", found["PARLEY_PARTITION_gpu"])

    def test_what_belongs_to_others_draws_no_complaint(self):
        for lines in HARMLESS:
            with self.subTest(lines):
                self.assertEqual(self.findings(SOUND + lines), [])

    def test_all_bad_values_are_reported_together(self):
        cases = [line for line, _, _ in ERRORS]
        found = self.findings(SOUND + "\n".join(cases))
        self.assertEqual([each["knob"] for each in found], [line.split()[0] for line in cases])

    def test_a_refused_value_does_not_spoil_those_built_on_it(self):
        lines = "GROUP_QUOTA_group_a = -1\nGROUP_PRIO_FACTOR_biology = 5 + $(GROUP_QUOTA_group_a)"
        self.assertEqual([each["knob"] for each in self.findings(SOUND + lines)], ["GROUP_QUOTA_group_a"])

    def test_the_text_of_a_value_does_not_change_the_knob_or_the_fix(self):
        templates = [
            "NEGOTIATOR_INTERVAL = {}",
            "MAX_NEGOTIATOR_LOG = {}\nLOG = /var/log",
            "PREEMPTION_RANK = ) {}",
            "Site = ) {}\nNEGOTIATOR_MATCH_EXPRS = Site",
            "SEC_READ_INTEGRITY = x {}",
            "MATLAB_LIMIT = {}",
            "warning : {}",
            "error : {}",
        ]
        for template in templates:
            [plain] = self.findings(SOUND + template.format("x"))
            for text in ("x; set FOO", "x; write GROUP_NAMES", "it must be", "see GROUP_QUOTA_group_a"):
                with self.subTest(template.format(text)):
                    [found] = self.findings(SOUND + template.format(text))
                    self.assertIn(text, found["message"])
                    self.assertEqual((found["knob"], found["fix"]), (plain["knob"], plain["fix"]))

    def test_a_value_that_quotes_a_fix_does_not_hide_a_warning(self):
        found = self.findings(SOUND + "NEGOTIATOR_INTERVAL : write '='")
        self.assertEqual(sorted(each["severity"] for each in found), ["error", "warning"])

    def test_faults_of_omission(self):
        cases = [
            ("GROUP_NAMES = $(GROUP_NAMES) art", "warning", "GROUP_QUOTA_art"),
            ("GROUP_SORT_EXPR =", "warning", "GROUP_SORT_EXPR"),
            ("PARLEY_SLOTS_FILE = slots.ads", "error", "PARLEY_JOBS_FILE"),
        ]
        for line, severity, knob in cases:
            with self.subTest(line):
                found = [(each["severity"], each["knob"]) for each in self.findings(SOUND + line)]
                self.assertEqual(found, [(severity, knob)])

    def test_the_line_for_htcondors_order_is_the_documented_one_and_can_be_pasted(self):
        groups = "GROUP_NAMES = a\nGROUP_QUOTA_a = 1\n"
        [line] = [each.strip() for each in self.check(groups).stdout.splitlines() if " = " in each]
        self.assertIn(line, (ROOT / "docs/compatibility.md").read_text().splitlines())
        self.assertEqual(self.findings(groups + line), [])

    def test_failover_needs_the_mirror(self):
        for lines in FAILOVERS:
            with self.subTest(lines):
                [found] = self.findings(lines)
                self.assertEqual(found["knob"], "PARLEY_MIRROR_ACCOUNTANT")

    def test_a_setting_that_a_fix_shows_can_be_pasted_and_ends_the_finding(self):
        cases = [
            "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus >= 8",
            "ALL_DEBUG = D_FULLDEBUG",
            "use FEATURE : Remote_Runtime_Config",
            "DAEMON_LIST = REPLICATION\nPARLEY_MIRROR_ACCOUNTANT = true\nACCOUNTANT_DATABASE_FILE = /a",
            *FAILOVERS,
        ]
        for lines in cases:
            with self.subTest(lines):
                [setting] = re.findall(r"\S+ =.*", self.check(lines).stdout)
                self.assertEqual(self.findings(f"{lines}\n{setting}"), [])

    def test_a_short_fix_is_one_line(self):
        text = self.check("PARLEY_RESERVATION_REQUIREMENTS = RequestCpus >= 8").stdout
        self.assertIn("  Fix: add PARLEY_POLICY_VERSION = 1\n", text)

    def test_given_ads_tell_which_attributes_exist(self):
        given = {kind: [f"--{kind}", SAMPLES / f"{kind}.ads"] for kind in ("slots", "jobs", "submitters")}
        cases = [
            ("NEGOTIATOR_SLOT_CONSTRAINT = Rack > 0", "slots", ["none of the given slots"]),
            ("NEGOTIATOR_SLOT_CONSTRAINT = Rack > 0", "jobs", []),
            ("NEGOTIATOR_SLOT_CONSTRAINT = HasSshd && !Offline\nHasSshd = true", "slots", []),
            ("NEGOTIATOR_SUBMITTER_CONSTRAINT = Role > 0", "submitters", ["none of the given submitters"]),
            ("PREEMPTION_RANK = Rack", "slots", []),
            ("PREEMPTION_RANK = Rack", "slots jobs", ["none of the given slots or jobs"]),
            ("PREEMPTION_RANK = TARGET.HasSshd + Iwd", "slots jobs", ["it is an attribute of slots"]),
        ]
        for lines, kinds, messages in cases:
            with self.subTest(lines=lines, kinds=kinds):
                found = self.findings(lines, *[word for kind in kinds.split() for word in given[kind]])
                self.assertEqual(len(found), len(messages), found)
                for finding, message in zip(found, messages):
                    self.assertIn(message, finding["message"])

    def test_a_file_of_no_ads_proves_nothing(self):
        done = self.check("NEGOTIATOR_SLOT_CONSTRAINT = Rack > 0", "--slots", os.devnull, "--strict")
        self.assertEqual(done.returncode, 0)
        self.assertIn("has no ads", done.stderr)

    def test_other_commands_warn_only_of_ignored_knobs_that_bear_on_their_answers(self):
        self.config.write_text("ALL_DEBUG = D_FULLDEBUG\nSTRICT_CLASSAD_EVALUATION = true\n")
        words = [BIN / "parley", "config", "--config", self.config, "HOUR"]
        warned = subprocess.run(words, env={}, capture_output=True, text=True).stderr
        self.assertEqual(re.findall(r"(\w+) is ignored", warned), ["STRICT_CLASSAD_EVALUATION"])

    def test_a_missing_map_file_is_an_error(self):
        lines = f"NEGOTIATOR_CLASSAD_USER_MAP_NAMES = m\nCLASSAD_USER_MAPFILE_m = {self.config}.map"
        found = [(each["severity"], each["line"], each["knob"]) for each in self.findings(lines)]
        self.assertEqual(found, [("error", 2, "CLASSAD_USER_MAPFILE_m")])

    def test_a_configuration_that_does_not_load_is_one_error(self):
        found = self.findings("NEGOTIATOR_INTERVALL = 1\nnonsense \udcff")
        self.assertEqual([(each["severity"], each["line"]) for each in found], [("error", 2)])

    def test_a_local_name_selects_its_knobs(self):
        text = SOUND + "TWO.NEGOTIATOR_INTERVAL = 0\nTWO.GROUP_NAMES ="
        self.assertEqual(self.findings(text), [])
        found = self.findings(text, "--local-name", "TWO")
        self.assertEqual([each["knob"] for each in found], ["NEGOTIATOR_INTERVAL"])

    def test_the_local_name_in_negotiator_args_holds_unless_another_is_given(self):
        text = "NEGOTIATOR_ARGS = -local-name CM\nCM.NEGOTIATOR_INTERVAL = soon"
        self.assertEqual([each["knob"] for each in self.findings(text)], ["NEGOTIATOR_INTERVAL"])
        self.assertEqual(self.findings(text, "--local-name", "OTHER"), [])

    def test_a_local_name_has_its_own_attributes(self):
        text = "NEGOTIATOR_ATTRS = Site\nTWO_Site = 1\nTWO_NEGOTIATOR_ATTRS = Tier"
        self.assertEqual([each["knob"] for each in self.findings(text)], ["NEGOTIATOR_ATTRS"])
        found = self.findings(text, "--local-name", "TWO")
        self.assertEqual([each["knob"] for each in found], ["TWO_NEGOTIATOR_ATTRS"])

    def test_exit_status(self):
        for line, plain, strict in [("", 0, 0), (WARNINGS[0][0], 0, 1), (ERRORS[0][0], 1, 1), ("?", 1, 1)]:
            with self.subTest(line):
                self.assertEqual(self.check(SOUND + line).returncode, plain)
                self.assertEqual(self.check(SOUND + line, "--strict").returncode, strict)

    def test_text_fits_a_terminal(self):
        lines = [line for line, _, _ in WARNINGS] + ["NEGOTIATOR_INTERVAL = \x1b[2J"]
        text = self.check(SOUND + "\n".join(lines)).stdout
        self.assertIn(r"'\x1b[2J'", text)
        self.assertEqual([line for line in text.splitlines() if line.startswith(" ") and len(line) > 80], [])

    def test_sample_sites(self):
        cases = {
            "tier1.conf": ["PARLEY_MIRROR_ACCOUNTANT", "GROUP_QUOTA_DYNAMIC_group_OTHER.neutrino"],
            "campus-gpu.conf": ["GROUP_SORT_EXPR"],
            "glidein.conf": ["GROUP_SORT_EXPR", "NEGOTIATOR_MAX_TIME_PER_PIESPIN"],
        }
        for name, knobs in cases.items():
            with self.subTest(name):
                done = run(ROOT / "tests/data/configs" / name, "--json")
                self.assertEqual([each["knob"] for each in json.loads(done.stdout)["findings"]], knobs)
                self.assertEqual(done.returncode, 0)


if __name__ == "__main__":
    unittest.main()

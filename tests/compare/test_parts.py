"""The parts of parley-compare that need no HTCondor."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from addresses import OF_BOTH_PROTOCOLS, readdressed, stand_in_address
from causes import Cause, trials
from differences import Findings, Outcome
from knobs import deciding, file_text, read_dump
from manual import ROOT
from plain_cedar import pack_ad
from pool_inputs import give_both_protocols
from report import Report, as_text
from scripted_schedd import ScriptedSchedd

PROGRAMS = Path(os.environ["PARLEY_BIN"])
FIRST, SECOND = Cause("first", "first", "one way"), Cause("second", "second", "another way")


def outcome(htcondor, parley, submitter="ada"):
    """Each letter is the slot of one job, and a dot leaves the job idle."""

    def matches(slots):
        common = {"submitter": submitter, "group": "<none>", "preempts": None}
        return [{"job": f"1.{i}", "slot": slot, **common} for i, slot in enumerate(slots) if slot != "."]

    return Outcome(matches(htcondor), matches(parley))


class Knobs(unittest.TestCase):
    def test_each_knob_that_decides_reaches_htcondor(self):
        page = (ROOT / "man/parley-knobs.5.scd").read_text().replace("\\", "")
        sections = dict(re.findall(r"^# ([^\n]+)\n(.*?)(?=^# |\Z)", page, re.M | re.S))
        text = "".join(sections[title] for title in "GROUPS WEIGHTS MATCHING PREEMPTION PRIORITIES".split())
        names = {re.sub("<.*>", "X", name) for name in re.findall(r"^\*(\S+)\* \(", text, re.M)}
        self.assertGreater(len(names), 40)
        self.assertEqual(
            names - set(deciding(dict.fromkeys(names, "1"))),
            {"ACCOUNTANT_DATABASE_FILE", "PRIORITY_HALFLIFE", "NEGOTIATOR_MATCH_EXPRS"},
        )

    def test_no_other_knob_does_even_as_a_match_expr(self):
        others = (
            "COLLECTOR_HOST CONDOR_VIEW_HOST SPOOL LOG CCB_ADDRESS PLUGINS CLASSAD_USER_LIBS NEGOTIATOR.LOG"
        )
        knobs = dict.fromkeys(others.split(), "x") | {"NEGOTIATOR_MATCH_EXPRS": "Plugins, Unset"}
        self.assertEqual(
            deciding(knobs),
            {"NEGOTIATOR_MATCH_EXPRS": "NegotiatorMatchExprPlugins", "NegotiatorMatchExprPlugins": "x"},
        )

    def test_values_stay_text_in_a_file(self):
        knobs = {"A": "$(B) $ENV(HOME)", "B": "one\n@end\ninclude : /missing", "C": ""}
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(file_text(knobs))
            file.flush()
            command = [PROGRAMS / "parley", "config", "--dump", "--config", file.name]
            self.assertEqual(read_dump(subprocess.check_output(command, text=True, env={})), knobs)


class Addresses(unittest.TestCase):
    def test_an_ad_keeps_no_address_and_no_secret(self):
        real = "<192.0.2.1:9618?addrs=192.0.2.1-9618&sock=startd>"
        ad = {
            "addressv1": '"{[ a=\\"192.0.2.1\\" ]}"',
            "claimid": f'"{real}#1#1#secret"',
            "publicclaimid": f'"{real}#1#1#..."',
            "group": '"<none>"',
        }
        self.assertEqual(
            readdressed(ad, "startdipaddr", "<here>"),
            {
                "publicclaimid": '"<here>#1#1#..."',
                "group": '"<none>"',
                "myaddress": '"<here>"',
                "startdipaddr": '"<here>"',
            },
        )

    def test_a_stand_in_has_the_same_protocols(self):
        both = "<127.0.0.1:7?addrs=127.0.0.1-7+[--1]-7>"
        for real, is_called, wanted in [
            ("", False, "<127.0.0.1:7>"),
            ("<192.0.2.1:9618?addrs=192.0.2.1-9618>", False, "<127.0.0.1:7>"),
            ("<192.0.2.1:9618?addrs=192.0.2.1-9618+[2001-db8--1]-9618>", False, both),
            ("<[2001:db8::1]:9618>", False, "<[::1]:7>"),
            ("<[2001:db8::1]:9618>", True, both),
            ("<submit.example.org:9618>", True, both),
        ]:
            with self.subTest(real):
                self.assertEqual(stand_in_address(real, 7, is_called), wanted)

    def test_a_schedd_with_only_ipv6_gets_both_protocols_and_a_note(self):
        real = ["<[2001:db8::1]:9618>", "<192.0.2.1:9618>"]
        ads = [{"scheddname": f'"s{i}"', "scheddipaddr": f'"{address}"'} for i, address in enumerate(real)]
        notes = []
        give_both_protocols(ads, notes)
        self.assertEqual([ad["scheddipaddr"].strip('"') for ad in ads], [OF_BOTH_PROTOCOLS, real[1]])
        self.assertRegex("".join(notes), "only IPv6.*there are 1")

    def test_a_value_cannot_smuggle_an_attribute(self):
        with self.assertRaises(ValueError):
            pack_ad(['Site = "a"\0MyAddress = "<192.0.2.1:9618>"'])


class Schedd(unittest.TestCase):
    def test_it_lists_only_the_highest_job_prios(self):
        jobs = Path(self.enterContext(tempfile.TemporaryDirectory())) / "jobs.ads"
        jobs.write_text("".join(f'User = "ada@x"\nJobStatus = 1\nJobPrio = {n}\n\n' for n in (5, -1, 10, 5)))
        schedd = ScriptedSchedd(jobs, lambda ads, _: ["1"] * len(ads), 0, {}, max_job_prios=2)
        with schedd.listener:
            self.assertIn('jobprioarray = "10,5"', schedd.submitter_ads("1", {})[0])


class Causes(unittest.TestCase):
    def test_a_job_has_the_cause_from_which_on_it_agrees(self):
        for why, first, after_first, after_second, causes, verdict in [
            ("gone at once", "ax", "ab", "ab", ["first"], "explained"),
            ("one each", "xy", "ay", "ab", ["first", "second"], "explained"),
            ("back again", "xy", "ay", "xb", ["unexplained", "second"], "unexplained"),
            ("a new one", "xb", "ab", "ay", ["first"], "unexplained"),
        ]:
            with self.subTest(why):
                steps = [(FIRST, outcome(after_first, "ab")), (SECOND, outcome(after_second, "ab"))]
                found = Findings(outcome(first, "ab"), steps)
                self.assertEqual(([each.cause.code for each in found.jobs], found.verdict), (causes, verdict))

    def test_counts_have_causes_of_their_own(self):
        found = Findings(outcome("a.", "ab"), [(FIRST, outcome("ax", "ab")), (SECOND, outcome("ab", "ab"))])
        [job], [submitter] = found.jobs, found.submitters
        self.assertEqual(
            (job.cause, submitter.cause, submitter.htcondor, submitter.parley), (SECOND, FIRST, 1, 2)
        )

    def test_only_what_the_configuration_allows_is_tried(self):
        for knobs, wanted in [
            ({}, "match_list tie"),
            ({"NEGOTIATOR_MATCHLIST_CACHING": "False", "GROUP_NAMES": "a"}, "tie group_sort_expr"),
            ({"GROUP_NAMES": "a", "GROUP_SORT_EXPR": "1"}, "match_list tie"),
            ({"PARLEY_POLICY_VERSION": "1"}, "match_list tie policy"),
            ({"NEGOTIATOR_DEPTH_FIRST": "true"}, "match_list tie htcondor_fault"),
        ]:
            with self.subTest(knobs):
                self.assertEqual([cause.code for cause, _ in trials(knobs, "0")], wanted.split())

    def test_a_name_cannot_steer_the_terminal(self):
        found = Findings(outcome("a", "b", submitter="\x1b[2Jeve"), [])
        self.assertIn("\\x1b[2Jeve", as_text(Report("23.9.6", 0, 2, 1, found, [])))


class CommandLine(unittest.TestCase):
    def test_mistakes_are_named(self):
        pool = ROOT / "examples/small-pool"
        whole = [pool, "--config", pool / "pool.conf"]
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "condor_negotiator").symlink_to(PROGRAMS / "parleyd")
        (folder / "damaged.ads").write_text('Name = "a"\nCpus = (\n')
        found = [*whole, "--htcondor", folder, "--shared-loopback"]
        for words, status, complaint in [
            ([], 2, "name a snapshot's folder"),
            ([*whole, "--timeout", "0"], 2, "--timeout takes"),
            ([pool / "pool.conf"], 1, "is not a folder"),
            ([pool], 1, "negotiator.conf does not exist"),
            ([*whole, "--jobs", "/dev/null"], 1, "is not a plain file"),
            ([*whole, "--htcondor", pool], 1, "there is no condor_negotiator in"),
            ([*found, "--slots", folder / "damaged.ads"], 1, "damaged.ads:2:"),
            ([*found, "--jobs", pool / "slots.ads"], 1, "small-pool/slots.ads.*expected jobs"),
            ([*found, "--keep", folder], 1, "File exists"),
        ]:
            with self.subTest(complaint):
                done = subprocess.run([PROGRAMS / "parley-compare", *words], capture_output=True, text=True)
                self.assertEqual((done.returncode, done.stdout), (status, ""))
                self.assertRegex(done.stderr, complaint)


if __name__ == "__main__":
    unittest.main()

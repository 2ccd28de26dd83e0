"""What the pages say, beside what the commands say and what their links lead to."""

import re
import signal
import subprocess
import time
import unittest
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote, urldefrag

from page_case import PageTest
from running_daemon import BIN, query

SAMPLES = Path(__file__).resolve().parents[1] / "data/samples"


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.parts, self.links, self.open_link = [], [], None
        self.feed(markup.partition("</style>")[2])
        self.text = " ".join("".join(self.parts).split())

    def handle_starttag(self, tag, attributes):
        self.open_link = dict(attributes).get("href")
        if tag not in ("a", "code", "span"):
            self.parts.append(" ")

    def handle_endtag(self, tag):
        self.open_link = None

    def handle_data(self, data):
        self.parts.append(data)
        if self.open_link:
            self.links.append((data, urldefrag(self.open_link).url.removeprefix("./")))


def ad(**attributes):
    return "".join(f"{name} = {value}\n" for name, value in attributes.items()) + "\n"


def idle_job(cluster, account, schedd="submit", **more):
    return ad(
        ClusterId=cluster,
        ProcId=0,
        JobStatus=1,
        User='"u@x"',
        AccountingGroup=f'"{account}"',
        GlobalJobId=f'"{schedd}#{cluster}.0#1"',
        **{"RequestCpus": 1, "RequestMemory": 1, "RequestDisk": 1, "Requirements": "false"} | more,
    )


class Pages(PageTest):
    maxDiff = None

    def page(self, path, status=200):
        found, body = self.fetch("/" + path)
        self.assertEqual(found, status, path)
        return Page(body)

    def run_on_samples(self, **knobs):
        self.replace(self.slots, (SAMPLES / "slots.ads").read_text())
        self.replace(self.jobs, (SAMPLES / "jobs.ads").read_text())
        self.priorities = SAMPLES / "userprio-modular.ads"
        self.configure(PARLEY_PRIORITIES_FILE=self.priorities, **knobs)
        self.replace(self.config, self.config.read_text() + (SAMPLES / "pool.conf").read_text())
        self.start()
        self.until_cycle(1)

    def why(self, *question):
        files = ["--slots", self.slots, "--jobs", self.jobs, "--priorities", self.priorities]
        return self.parley("why", *question, *files)

    def crawl(self):
        """Every page that links lead to, by its path. They must all answer, in UTF-8."""
        pages, paths = {}, {""}
        while paths:
            path = paths.pop()
            pages[path] = self.page(path)
            paths |= {link for _, link in pages[path].links if link.count("&") < 2} - pages.keys()
        return pages

    def test_they_give_the_answers_of_the_command(self):
        self.run_on_samples()
        for job in ("6.0", "5.4", "5", "3.1", "1.0"):
            answer, text = self.why(job), self.page(f"why?job={job}").text
            obstacles = [each["detail"] for each in answer["obstacles"][1:]]
            for words in (f"Job {answer['job']}", answer["detail"], *obstacles, *answer["suggestions"]):
                self.assertIn(words, text)
            self.assertEqual("You named the whole cluster" in text, job == "5")
        self.assertIn("RequestMemory of 14,336 would start the job", self.page("why?job=6.0").text)
        for step in self.why("--group", "biology")["steps"]:
            self.assertIn(step["detail"].split(": ")[-1], self.page("group?name=biology").text)
        self.assertIn("ceiling 4 is the most", self.page("submitter?name=chemistry.dee@example.org").text)
        [cores] = (each for each in self.why("--pool")["resources"] if each["name"] == "cpus")
        self.assertIn(cores["causes"][0]["detail"], self.page("pool").text)

    def test_every_link_answers_and_every_count_of_jobs_leads_to_as_many(self):
        policy = {"PARLEY_PARTITIONS": "big", "PARLEY_PARTITION_big": "true", "big.GROUP_QUOTA_biology": 4}
        self.run_on_samples(PARLEY_POLICY_VERSION=1, **policy)
        time.sleep(1.1)  # Use is charged by the second.
        self.daemon.send_signal(signal.SIGHUP)
        self.until_cycle(2)
        pages = self.crawl()
        kinds = "group groups submitter submitters reason jobs why matches partition pool resource usage"
        self.assertEqual({path.partition("?")[0] for path in pages}, {"", "usage.csv", *kinds.split()})
        counts = {
            (text, link)
            for page in pages.values()
            for text, link in page.links
            if text.isdigit() and re.match("reason|jobs.*(reason|submitter|partition)=", link)
        }
        self.assertGreater(len(counts), 20)
        for count, link in counts:
            self.assertRegex(
                self.page(link).text, f" {count} jobs? (Jobs Count|The last cycle had none)", link
            )

    def test_a_partition_lists_the_idle_jobs_that_suit_its_slots(self):
        machine = '"gpu1.example.org"'
        needs = [f"TARGET.Machine {test} {machine} && TARGET.Cpus > 0" for test in ("==", "!=")] + ["false"]
        jobs = (
            idle_job(100 * kind + i, "u", Requirements=needs[kind]) for kind in range(3) for i in range(1, 60)
        )
        self.replace(self.jobs, "".join(jobs))
        self.configure(
            PARLEY_POLICY_VERSION=1, PARLEY_PARTITIONS="gpu", PARLEY_PARTITION_gpu=f"Machine == {machine}"
        )
        self.start()
        self.until_cycle(1)
        matched = {match["job"] for match in self.published()["matches"]}
        for kind, name in enumerate(("gpu", "default")):
            listed = {text for text, _ in self.page(f"jobs?partition={name}").links if text.endswith(".0")}
            self.assertEqual(listed, {f"{100 * kind + i}.0" for i in range(1, 60)} - matched)

    def test_names_may_have_any_bytes(self):
        job = idle_job(1, "caf\xe9.jos\xe9&#?+", "s\xff")
        self.jobs.write_bytes(job.encode("latin-1"))
        self.config.write_bytes(self.config.read_bytes() + b"GROUP_NAMES = caf\xe9\n")
        self.start()
        self.until("a cycle", self.matches.exists)
        self.log_text = lambda: self.log.read_text("latin-1")
        titles = {page.text for page in self.crawl().values()}
        for title in ("Group caf\ufffd", "Submitter caf\ufffd.jos\ufffd&#?+@x", "Job 1.0 at s\ufffd"):
            self.assertTrue(any(title in text for text in titles), title)

    def test_a_job_at_two_schedds_is_a_choice(self):
        self.replace(self.jobs, idle_job(1, "ada", "east") + idle_job(1, "bo", "west"))
        self.start()
        self.until_cycle(1)
        choices = [link for text, link in self.page("why?job=1.0").links if "#" in text]
        self.assertEqual(choices, ["why?job=east%231.0", "why?job=west%231.0"])
        self.assertIn("Submitter: bo@x", self.page(choices[1]).text)

    def test_after_a_restart_they_show_the_stored_cycle(self):
        self.start()
        self.until_cycle(1)
        paths = ("groups", "jobs", "matches", "reason?code=pool_busy")
        before = {path: set(self.page(path).links) for path in paths}
        self.assertNotIn("figures are old", self.page("").text)
        self.kill()
        self.slots.unlink()
        self.start()
        self.until_logged("cycle skipped")
        self.assertEqual({path: set(self.page(path).links) for path in paths}, before)
        self.assertIn("figures are old", self.page("").text)
        job = self.published()["matches"][0]
        self.assertIn(f"matched to {job['slot']}", self.page(f"why?job={job['job']}", 503).text)

    def test_jobs_that_were_not_recorded_are_not_shown_as_none(self):
        self.configure(PARLEY_HISTORY_DAYS=0)
        self.start()
        self.until_cycle(1)
        self.kill()
        self.slots.unlink()
        self.start()
        self.until_logged("cycle skipped")
        left = sum(self.published()["idle_by_reason"].values())
        self.assertIn((str(left), "jobs"), self.page("").links)
        self.assertIn("They are not known", self.page("jobs").text)
        self.assertIn("Jobs left idle unknown", self.page("group?name=physics").text)

    def test_the_charts_go_on_after_a_clock_that_ran_ahead_is_set_back(self):
        self.start()
        for cycle in range(1, 7):
            self.until_cycle(cycle)
            if cycle < 6:
                self.daemon.send_signal(signal.SIGHUP)
        now = self.published()["now"]
        for cycle, offset in enumerate((-300, -240, 90_000, -120, -60, 0), 1):
            query(self.database, f"UPDATE cycles SET time = {now + offset} WHERE number = {cycle}")
        body = self.fetch("/")[1]
        self.assertIn("<polygon", body)
        self.assertNotIn("no cycle ran", body)

    def test_autoregroup_does_not_count_the_pool_twice(self):
        self.configure(GROUP_AUTOREGROUP="true")
        self.start()
        self.until_cycle(1)
        root, *groups = self.published()["groups"]
        self.assertGreater(root["allocated"], root["requested"])
        allocated = sum(group["allocated"] for group in groups)
        self.assertIn(f"Allocated {allocated:g} ", self.page("group?name=%3Cnone%3E").text)

    def test_long_lists_come_in_pages_that_leave_nothing_out(self):
        names = [f"g{number}" for number in range(1050)]
        self.replace(self.jobs, "".join(idle_job(i + 1, f"{name}.u") for i, name in enumerate(names)))
        self.configure(GROUP_NAMES=", ".join(names))
        self.start()
        self.until_cycle(1)
        for path, pattern, rows in (
            ("", r"g\d+", 1050),
            ("jobs", r"\d+\.0", 1050),
            ("submitters", r"g.*@x", 1050),
        ):
            seen = set()
            while path is not None:
                self.assertLess(len(self.fetch("/" + path)[1]), 150_000)
                links = self.page(path).links
                seen |= {text for text, _ in links if re.fullmatch(pattern, text)}
                path = dict(links).get("Next")
            self.assertEqual(len(seen), rows, pattern)

    def test_the_report_of_use_is_that_of_the_command(self):
        files = ["--config", self.config, "--slots", self.slots, "--jobs", self.jobs, "--db", self.database]
        start = 1_772_236_800  # 2026-02-28
        for hour in (0, 1, 2, 30, 31):
            cycle = [BIN / "parley", "cycle", *files, "--now", str(start + hour * 3600)]
            subprocess.run(cycle, check=True, capture_output=True)
        self.start()
        self.until_cycle(1)
        period = {"since": "2026-02", "until": "2026-03-01T07:00"}
        for options in (period, period | {"by": "submitter", "per": "month"}):
            command = [BIN / "parley", "usage", "--csv", "--db", self.database]
            command += [f"--{name}={value}" for name, value in options.items()]
            expected = subprocess.run(command, check=True, capture_output=True, text=True).stdout
            asked = "&".join(f"{name}={quote(value)}" for name, value in options.items())
            self.assertEqual(self.fetch("/usage.csv?" + asked), (200, expected))
            self.assertGreater(expected.count("\n"), 3)
        [pool, *_] = self.parley("usage", "--since", period["since"], "--until", period["until"])["usage"]
        text = self.page("usage?since=2026-02&until=2026-03-01T07:00").text
        self.assertIn(f"jobs held {pool['subtree_weight_seconds'] / 3600:.0f} weight-hours", text)
        self.assertIn("No cycle ran for 90.3% of this period", text)
        period = ["--since", period["since"], "--until", period["until"]]
        for day in self.parley("usage", *period, "--per", "day")["series"]:
            hours, gaps = day["usage"][0]["subtree_weight_seconds"] / 3600, day["fraction_in_gaps"] * 100
            self.assertRegex(text, rf"{day['period']} {hours:.0f} ~\d+% no cycle ran for {gaps:.3g}% of it")


if __name__ == "__main__":
    unittest.main()

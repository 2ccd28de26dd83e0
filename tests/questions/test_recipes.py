"""Each recipe of docs/recipes.md does what the page says."""

import re
import unittest
from collections import Counter

from manual import ROOT, recipe, recipes
from question_case import QuestionCase, ad, job, slot

FITS = "TARGET.Cpus >= RequestCpus && TARGET.GPUs >= RequestGPUs"
BOUGHT = {"BoughtBy": '"chemistry"'}
FIRST_CLAIM, TAKE_BACK = "First claim on bought machines", "Take them back by preemption"


def machine(name, cores, gpus=0, guests=(), **more):
    """Each guest holds one core."""
    common = {"MachineResources": '"Cpus Memory GPUs"', "TotalGPUs": gpus, "Rank": 0, "CurrentRank": 0} | more
    claimed = common | {"State": '"Claimed"', "DynamicSlot": "true", "GPUs": 0, "JobStart": 1}
    claims = (
        slot(f"slot1_{number}@{name}", **claimed, RemoteUser=f'"{guest}@example.org"')
        for number, guest in enumerate(guests, 1)
    )
    left = {"Cpus": cores - len(guests), "Memory": 64_000, "GPUs": gpus}
    return slot(f"slot1@{name}", PartitionableSlot="true", **left, **common) + "".join(claims)


class Recipes(QuestionCase):
    def setUp(self):
        super().setUp()
        self.clusters = iter(range(1, 10_000))

    def jobs(self, count, submitter, cores=1, gpus=0):
        request = {"RequestCpus": cores, "RequestGPUs": gpus, "Requirements": FITS}
        return "".join(job(next(self.clusters), submitter, **request) for _ in range(count))

    def matches(self, config, slots, jobs, *options):
        return self.answer("cycle", *self.pool(slots, jobs, config), *options)["matches"]

    def places(self, *inputs):
        return Counter((match["group"], match["partition"]) for match in self.matches(*inputs))

    def test_together_they_draw_no_complaint(self):
        (self.folder / "config").write_text("".join(recipes().values()))
        (self.folder / "slots").write_text(machine("g", 8, 4) + machine("c", 8, **BOUGHT) + machine("n", 8))
        self.parley("check", "--strict", "--config", "config", "--slots", "slots")

    def test_share_gpus_by_quota(self):
        config, slots = recipe("Share GPUs by quota"), machine("g", 64, 8) + machine("n", 4)
        others = self.jobs(9, "physics.ada", cores=1, gpus=1) + self.jobs(9, "chemistry.cy", gpus=1)
        self.assertEqual(
            self.places(
                config, slots, self.jobs(9, "biology.bo", 4, 1) + others + self.jobs(9, "biology.bo")
            ),
            {("biology", "accel"): 6, ("physics", "accel"): 2, ("biology", "default"): 4},
        )
        self.assertEqual(
            self.places(
                config, slots, self.jobs(3, "physics.ada", gpus=1) + self.jobs(9, "chemistry.cy", 1, 1)
            ),
            {("physics", "accel"): 3, ("chemistry", "accel"): 5},
        )

    def test_no_gpu_stays_idle_when_the_shares_end_in_fractions(self):
        jobs = self.jobs(9, "biology.bo", gpus=1) + self.jobs(9, "physics.ada", gpus=1)
        for gpus in range(1, 8):
            self.assertEqual(
                len(self.matches(recipe("Share GPUs by quota"), machine("g", 64, gpus), jobs)), gpus
            )

    def test_guests_do_not_queue_for_a_bought_machine_beside_empty_ones(self):
        slots = machine("c", 64, **BOUGHT) + "".join(machine(f"n{i}", 8) for i in range(5))
        jobs = "".join(self.jobs(3, f"physics.u{i}") for i in range(8))
        for cap in ("", "PARLEY_GROUP_MAX_physics = [ Cpus = 18 ]"):
            answer = self.answer("cycle", *self.pool(slots, jobs, recipe(FIRST_CLAIM) + cap), "--grants")
            self.assertEqual(len({match["slot"] for match in answer["matches"]}), 6)

    def test_first_claim(self):
        config, slots = recipe(FIRST_CLAIM), machine("c", 8, **BOUGHT) + machine("n", 8)
        guests = self.jobs(30, "physics.ada")
        self.assertEqual(
            self.places(config, slots, guests + self.jobs(3, "chemistry.cy")),
            {("chemistry", "chemnodes"): 3, ("physics", "chemnodes"): 5, ("physics", "default"): 8},
        )
        crowded = self.places(config, slots, guests + self.jobs(30, "chemistry.cy"))
        self.assertEqual(crowded["chemistry", "chemnodes"], 8)
        self.assertGreaterEqual(crowded["chemistry", "default"], 2)

        [closing] = re.findall(r"keep all guests out, add `(.*)`", (ROOT / "docs/recipes.md").read_text())
        closed = f"{config}{closing}\n"
        self.assertEqual(self.places(closed, slots, self.jobs(30, "joe")), {("<none>", "default"): 8})
        self.assertEqual(
            self.places(closed, slots, self.jobs(3, "chemistry.cy")), {("chemistry", "chemnodes"): 3}
        )
        self.assertEqual(self.places(closed, slots, guests), {("physics", "default"): 8})
        occupied = machine("c", 8, guests=["physics.ada"] * 8, **BOUGHT)
        self.assertEqual(self.matches(config, occupied, self.jobs(3, "chemistry.cy")), [])

    def test_take_them_back(self):
        config, guests = recipe(FIRST_CLAIM, TAKE_BACK), ["physics.ada"] * 8
        slots = machine("c", 8, guests=guests, **BOUGHT) + machine("n", 8, guests=guests)
        worst = ad(Name='"chemistry.cy@example.org"', Priority=1e9, PriorityFactor=1000.0)
        (self.folder / "priorities").write_text(worst)

        def victims(config, jobs):
            matches = self.matches(config, slots, jobs, "--priorities", "priorities")
            return Counter(name.partition("@")[2] for match in matches for name in match["victims"])

        self.assertEqual(victims(config, self.jobs(30, "chemistry.cy")), {"c": 8})
        self.assertEqual(victims(config, self.jobs(30, "chemistry.cy", cores=3)), {"c": 6})
        self.assertEqual(victims(config, self.jobs(30, "biology.bo")), {})
        half = config + "chemnodes.GROUP_QUOTA_DYNAMIC_chemistry = 0.5\n"
        self.assertEqual(victims(half, self.jobs(30, "chemistry.cy")), {"c": 4})
        self.assertEqual(victims(half, self.jobs(30, "joe")), {})
        subgroup = "GROUP_NAMES = $(GROUP_NAMES) chemistry.organic\n"
        subgroup += "chemnodes.GROUP_QUOTA_DYNAMIC_chemistry.organic = 0.5\n"
        self.assertEqual(victims(config + subgroup, self.jobs(30, "chemistry.organic.cy")), {"c": 4})

        answer = self.answer("cycle", *self.pool(slots, self.jobs(30, "chemistry.cy"), config))
        self.assertEqual(sum(group["in_use"] for group in answer["groups"]), 16)

    def test_guests_of_every_kind_are_evicted(self):
        config = recipe(FIRST_CLAIM, TAKE_BACK)
        for guests in (["joe"] * 8, ["unlisted.joe"] * 8, ["joe", "biology.bo"] * 4):
            slots = machine("c", 8, guests=guests, **BOUGHT)
            self.assertEqual(len(self.matches(config, slots, self.jobs(30, "chemistry.cy"))), 8, guests)
            self.assertEqual(self.matches(config, slots, self.jobs(30, "physics.ada")), [], guests)

    def test_under_grants_a_machine_is_taken_back_one_job_a_cycle(self):
        slots = machine("c", 8, guests=["physics.ada"] * 8, **BOUGHT)
        inputs = (*self.pool(slots, self.jobs(3, "chemistry.cy"), recipe(FIRST_CLAIM, TAKE_BACK)), "--grants")
        self.assertEqual(len(self.answer("cycle", *inputs)["matches"]), 1)
        answer = self.answer("why", "2.0", *inputs)
        self.assertIn("could preempt on 1 machine in a later cycle", answer["detail"])
        self.assertEqual(answer["funnel"][-1]["slots"], 0)

    def test_static_slots_are_taken_back_only_within_the_quota(self):
        guest = {"State": '"Claimed"', "RemoteUser": '"physics.ada@example.org"', "Rank": 0, "CurrentRank": 0}
        slots = "".join(slot(f"s{i}", Cpus=4, GPUs=0, **guest, **BOUGHT) for i in range(4))
        config = recipe(FIRST_CLAIM, TAKE_BACK) + "chemnodes.GROUP_QUOTA_chemistry = 6\n"
        self.assertEqual(len(self.matches(config, slots, self.jobs(9, "chemistry.cy"))), 1)

    def test_cap_a_group(self):
        jobs = self.jobs(9, "biology.bo", gpus=1) + self.jobs(90, "biology.bo")
        answer = self.answer("cycle", *self.pool(machine("g", 128, 8), jobs, recipe("Cap a group")))
        [biology] = (group for group in answer["groups"] if group["name"] == "biology")
        self.assertEqual([biology["resources"][name]["allocated"] for name in ("gpus", "cpus")], [4, 40])
        self.assertEqual(answer["idle_by_reason"]["resource_cap"], 59)

    def test_what_a_cap_leaves_goes_past_a_group_that_cannot_use_it(self):
        config = recipe() + "PARLEY_GROUP_MAX_biology = [ Cpus = 2 ]"
        jobs = (
            self.jobs(30, "biology.bo") + self.jobs(30, "chemistry.cy") + self.jobs(30, "physics.ada", gpus=1)
        )
        self.assertEqual(
            self.places(config, machine("n", 16), jobs),
            {("biology", "default"): 2, ("chemistry", "default"): 14},
        )

    def test_pause_a_group(self):
        slots = machine("n", 16, guests=["physics.ada"] * 2)
        jobs = self.jobs(30, "physics.ada") + self.jobs(30, "biology.bo")
        self.assertEqual(self.places(recipe("Pause a group"), slots, jobs), {("biology", "default"): 14})


if __name__ == "__main__":
    unittest.main()

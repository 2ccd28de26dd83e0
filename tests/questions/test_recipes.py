"""Each recipe of docs/recipes.md does what the page says."""

import unittest
from collections import Counter

from manual import recipe, recipes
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
        self.parley("check", "--strict", "--config", "config")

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

        closed = config + "chemnodes.GROUP_ACCEPT_SURPLUS = false\n"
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

    def test_cap_a_group(self):
        jobs = self.jobs(9, "biology.bo", gpus=1) + self.jobs(90, "biology.bo")
        answer = self.answer("cycle", *self.pool(machine("g", 128, 8), jobs, recipe("Cap a group")))
        [biology] = (group for group in answer["groups"] if group["name"] == "biology")
        self.assertEqual([biology["resources"][name]["allocated"] for name in ("gpus", "cpus")], [4, 40])
        self.assertEqual(answer["idle_by_reason"]["resource_cap"], 59)

    def test_pause_a_group(self):
        slots = machine("n", 16, guests=["physics.ada"] * 2)
        jobs = self.jobs(30, "physics.ada") + self.jobs(30, "biology.bo")
        self.assertEqual(self.places(recipe("Pause a group"), slots, jobs), {("biology", "default"): 14})


if __name__ == "__main__":
    unittest.main()

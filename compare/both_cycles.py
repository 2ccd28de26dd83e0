"""Runs one cycle of each negotiator on the same inputs."""

from __future__ import annotations

import dataclasses
import functools
import shutil
from collections.abc import Callable
from pathlib import Path

import long_ads
from causes import Setting
from condor_daemons import Condor
from differences import Outcome
from knobs import Knobs, deciding, file_text
from parley_program import Parley
from plain_cedar import pack_ad
from pool_inputs import Inputs
from reference_cycle import Manner, WireAds, reference_cycle
from scripted_schedd import Match

# HTCondor orders submitters that tie by their LastHeardFrom, modulo this.
_TIE_MODULUS = 1009


def in_parleys_order(slot_places: dict[str, int], ads: WireAds) -> WireAds:
    """Slots as in their file, and submitters by name and schedd."""

    def key(entry: tuple[long_ads.Ad, bytes]) -> tuple[int, str, str]:
        name, schedd = (long_ads.text_of(entry[0], each) or "" for each in ("name", "scheddname"))
        return slot_places.get(name, len(slot_places)), name, schedd

    ads = sorted(ads, key=key)
    submitters = [i for i, (ad, _) in enumerate(ads) if long_ads.text_of(ad, "mytype") == "Submitter"]
    for rank, i in enumerate(submitters):
        ad = ads[i][0] | {"lastheardfrom": str(rank * _TIE_MODULUS // len(submitters))}
        ads[i] = ad, pack_ad(long_ads.lines(ad))
    return ads


@dataclasses.dataclass
class BothCycles:
    """condor_negotiator is slow, so it runs again only if its setting has changed."""

    parley: Parley
    sbin: Path
    inputs: Inputs
    folder: Path
    announce: Callable[[str], None]
    keeps_logs: bool
    complaints: dict[str, None] = dataclasses.field(default_factory=dict)
    _last: tuple[object, list[Match]] | None = None
    _runs: int = 0

    def run(self, setting: Setting, purpose: str) -> Outcome:
        self.announce(f"running parley cycle{purpose}")
        ours = self._run_parley(setting.knobs | setting.only_for_parley)
        seen_by_htcondor = deciding(setting.knobs), setting.has_parleys_order
        if self._last is None or self._last[0] != seen_by_htcondor:
            self.announce(f"running condor_negotiator{purpose}")
            self._last = seen_by_htcondor, self._run_htcondor(setting)
        return Outcome(htcondor=self._last[1], parley=ours)

    def _run_parley(self, knobs: Knobs) -> list[Match]:
        config = self.folder / "parley.conf"
        config.write_text(file_text(knobs), encoding="utf-8", errors="surrogateescape")
        files = [f"--{kind}={path}" for kind, path in self.inputs.files.items()]
        return self.parley.cycle([f"--config={config}", f"--now={self.inputs.dumps.now}", *files])

    def _run_htcondor(self, setting: Setting) -> list[Match]:
        self._runs += 1
        condor = Condor(self.sbin, self.folder / f"htcondor-{self._runs}")
        arrange = (
            functools.partial(in_parleys_order, self.inputs.slots) if setting.has_parleys_order else None
        )
        with reference_cycle(condor, self.inputs.dumps, setting.knobs, Manner(arrange=arrange)) as cycle:
            matches = cycle.matches()
            self.complaints |= dict.fromkeys(cycle.complaints())
        if not self.keeps_logs:
            shutil.rmtree(condor.folder)
        return matches

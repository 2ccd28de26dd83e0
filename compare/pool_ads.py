"""Slots as their startds would advertise them, and priorities as the accountant would have stored them."""

from __future__ import annotations

import re
import time
from collections.abc import Iterable, Iterator

import long_ads
from addresses import readdressed, stand_in_address
from long_ads import Ad
from plain_cedar import pack_ad, pack_int
from scripted_schedd import SLOT_USER

UPDATE_STARTD_AD = 0


def with_consumption_policy(slot: Ad) -> Ad:
    """The policy that `parley cycle` assumes without --plain-pslots."""
    if not long_ads.is_true(slot, "partitionableslot"):
        return slot
    listed = slot.get("machineresources", '"Cpus Memory Disk"')
    resources = [name for name in long_ads.strings_in(listed)[0].split() if name.lower() != "swap"]
    policy = {f"consumption{name.lower()}": f"TARGET.Request{name}" for name in resources}
    return {"machineresources": listed} | policy | slot


def slot_updates(
    slots: Iterable[Ad], port: int, now: int | None, claim_holders: dict[str, str]
) -> Iterator[bytes]:
    """The slots at a loopback port, with made-up claim ids. Notes who holds each claim."""

    def claim(name: str, index: int = 0) -> str:
        return f"{stand_in_address('', port)}#1#{index}#{name}"

    for slot in slots:
        name = long_ads.text_of(slot, "name")
        if name is None:
            raise ValueError("a slot has no Name")
        if now is not None:
            slot = {attribute: long_ads.freeze_clock(value, now) for attribute, value in slot.items()}
        address = stand_in_address(long_ads.text_of(slot, "myaddress", "startdipaddr") or "", port)
        slot = readdressed(slot, "startdipaddr", address) | {"mytype": '"Machine"'}
        private = {key: slot[key] for key in ("mytype", "name", "myaddress", "startdipaddr")}
        private["claimid"] = f'"{claim(name)}"'
        if holder := long_ads.text_of(slot, *SLOT_USER):
            claim_holders[claim(name)] = holder
        if long_ads.is_true(slot, "partitionableslot"):
            if "consumptioncpus" in slot:
                count = max(1, int(long_ads.number(slot.get("cpus")) or 0))
                private["claimidlist"] = '"' + " ".join(claim(name, index) for index in range(count)) + '"'
            children = long_ads.strings_in(slot.get("childname", ""))
            private["numdynamicslots"] = str(len(children))
            private["childclaimids"] = "{" + ", ".join(f'"{claim(child)}"' for child in children) + "}"
        yield pack_int(UPDATE_STARTD_AD) + pack_ad(long_ads.lines(slot)) + pack_ad(long_ads.lines(private))


def accountant_log(priorities: Iterable[Ad]) -> str:
    """The accountant's transaction log: 101 creates a record and 103 sets an attribute."""
    entries = ["101 Accountant. * *", f"103 Accountant. LastUpdateTime {int(time.time())}"]
    for ad in priorities:
        # `condor_userprio -legacy` prints one ad, with Name1, Name2 and so on.
        for suffix in (name[len("name") :] for name in ad if re.fullmatch(r"name\d*", name)):
            key = f"Customer.{long_ads.text_of(ad, f'name{suffix}')}"
            if len(key.split()) > 1:
                continue
            values = {
                name: long_ads.number(ad.get(name.lower() + suffix))
                for name in ("Priority", "PriorityFactor", "Ceiling", "Floor")
            }
            if (effective := values["Priority"]) is not None:
                values["PriorityFactor"] = factor = values["PriorityFactor"] or 1.0
                values["Priority"] = effective / factor
            entries.append(f"101 {key} * *")
            entries += [f"103 {key} {name} {value!r}" for name, value in values.items() if value is not None]
    return "\n".join([*entries, ""])

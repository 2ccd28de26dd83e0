"""Takes the real pool's addresses and secrets out of an ad."""

import re

from long_ads import Ad
from plain_cedar import LOOPBACK

# Parley takes this for a schedd whose address it does not know.
OF_BOTH_PROTOCOLS = "<0.0.0.0:0?addrs=0.0.0.0-0+[--]-0>"
_SECRETS = ("claimid", "claimidlist", "childclaimids", "pairedclaimid", "preemptdslotclaims", "capability")
_DROPPED = (
    *_SECRETS,
    "remoteadmincapability",
    "addressv1",
    "lastheardfrom",
    "classadlifetime",
    "currenttime",
)
_ADDRESS = re.compile(r'(?<=")<[^<>"\s]+:\d+(?:\?[^<>"]*)?>')


def _protocols(address: str) -> tuple[bool, bool]:
    """Whether it shows IPv4, and whether IPv6."""
    listed = re.search(r"addrs=([^&;>]*)", address)
    hosts = [address[1:], *(listed[1].split("+") if listed else ())]
    return any(host[:1].isdigit() for host in hosts), any(host.startswith("[") for host in hosts)


def has_only_ipv6(address: str) -> bool:
    return _protocols(address) == (False, True)


def stand_in_address(real: str, port: int, is_called: bool = False) -> str:
    """A loopback address of the same protocols, since a slot goes only to a schedd that shares one."""
    ipv4, ipv6 = _protocols(real)
    if (ipv4 and ipv6) or (is_called and not ipv4):
        return f"<{LOOPBACK}:{port}?addrs={LOOPBACK}-{port}+[--1]-{port}>"
    return f"<[::1]:{port}>" if ipv6 else f"<{LOOPBACK}:{port}>"


def readdressed(ad: Ad, attribute: str, address: str) -> Ad:
    """The ad with `address` in `attribute`, in MyAddress and wherever else it had one."""
    kept = {name: _ADDRESS.sub(address, value) if '"<' in value else value for name, value in ad.items()}
    for name in _DROPPED:
        kept.pop(name, None)
    kept["myaddress"] = kept[attribute] = f'"{address}"'
    return kept

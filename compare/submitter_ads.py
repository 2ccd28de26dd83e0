"""The submitter ads of a scripted schedd, by the rules under "Submitter ads" in docs/ad-files.md."""

import long_ads
from long_ads import Ad

_IDLE = ("idlejobs", "weightedidlejobs")
_RUNNING = ("runningjobs", "weightedrunningjobs")
FIGURES = (*_IDLE, *_RUNNING)


def without_domain(submitter: str) -> str:
    return submitter.rpartition("@")[0]


def made_up_ad(submitter: str, schedd: str, figures: Ad) -> Ad:
    schedd = schedd or "unnamed.invalid"
    names = {"name": submitter, "scheddname": schedd, "machine": schedd.rpartition("@")[2]}
    return {attribute: f'"{text}"' for attribute, text in names.items()} | figures


def updated_ads(advertised: list[Ad], demand: dict[str, Ad]) -> list[Ad]:
    """One schedd's real ads, with the figures of its jobs, which are newer."""
    if not demand:
        return advertised
    by_name = {long_ads.text_of(ad, "name") or "": ad for ad in advertised}
    by_user = {without_domain(name): ad for name, ad in by_name.items()}
    ads = []
    for submitter, figures in demand.items():
        if (ad := by_name.get(submitter) or by_user.get(without_domain(submitter))) is None:
            continue
        # Jobs do not tell which pool they are meant for, or run in.
        kept: tuple[str, ...] = ()
        if long_ads.text_of(ad, "submittertag"):
            kept = FIGURES
        elif long_ads.number(ad.get("flockedjobs")):
            kept = _RUNNING
        if "jobprioarray" not in ad:
            kept += ("jobprioarray",)
        ads.append(ad | {name: value for name, value in figures.items() if name not in kept})
    return ads

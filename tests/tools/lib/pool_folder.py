"""A folder that holds the inputs of one cycle."""

from pathlib import Path

FILES = {
    "--config": "condor_config",
    "--slots": "slots.ads",
    "--jobs": "jobs.ads",
    "--priorities": "priorities.ads",
}


def input_options(folder: Path) -> list[str]:
    """The options of `parley cycle` and reference-cycle for the files that the folder has."""
    paths = {flag: folder / name for flag, name in FILES.items()}
    return [word for flag, path in paths.items() if path.exists() for word in (flag, str(path))]

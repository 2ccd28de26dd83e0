"""What an installation holds, relative to its prefix."""

import os
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["PARLEY_BUILD"])


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise AssertionError(f"{command} gave status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


PROGRAMS = {
    "bin/parley",
    "bin/parley-compare",
    "sbin/parleyd",
    "lib/systemd/system/parleyd.service",
    "lib/sysusers.d/parley.conf",
    "share/bash-completion/completions/parley",
    "share/bash-completion/completions/parleyd",
    "share/man/man1/parley.1.gz",
    "share/man/man1/parley-compare.1.gz",
    "share/man/man5/parley-knobs.5.gz",
    "share/man/man8/parleyd.8.gz",
    "share/doc/parley/README.md",
    "share/doc/parley/examples/parley.conf",
    "share/doc/parley/examples/99-parley-grants.conf",
    *(
        f"share/doc/parley/examples/{pool}/{name}"
        for pool in ("small-pool", "three-groups", "recorded-pool")
        for name in files_in(SOURCE / "examples" / pool)
    ),
    *(f"share/doc/parley/docs/{name}" for name in files_in(SOURCE / "docs")),
    "share/parley/monitoring/alerts.yml",
    "share/parley/monitoring/dashboard.json",
    *(f"share/parley/compare/{path.name}" for path in SOURCE.glob("compare/*.py")),
}
LIBRARY = {
    "include/parley/classad.hpp",
    f"{os.environ['PARLEY_LIBDIR']}/libparley_classad.a",
    f"{os.environ['PARLEY_LIBDIR']}/cmake/Parley/ParleyConfig.cmake",
    f"{os.environ['PARLEY_LIBDIR']}/cmake/Parley/ParleyConfigVersion.cmake",
    "share/doc/parley/examples/classad/CMakeLists.txt",
    "share/doc/parley/examples/classad/main.cpp",
}

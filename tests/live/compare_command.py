"""parley-compare where a pool's user can run it."""

import shutil
import subprocess

from live_case import PROGRAMS
from manual import ROOT


def allows_private_network(*launcher):
    """Many containers do not."""
    return subprocess.run([*launcher, "unshare", "-rn", "true"], capture_output=True).returncode == 0


def install_compare(folder):
    """The pool's user may be unable to reach the sources and the build folder."""
    shutil.copytree(ROOT / "compare", folder / "modules")
    shutil.copy(PROGRAMS / "parley", folder)
    command = folder / "parley-compare"
    command.write_text((ROOT / "compare/parley-compare.in").read_text().replace("@modules@", "modules"))
    command.chmod(0o755)
    return str(command)

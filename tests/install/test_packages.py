"""The Debian packages, built and unpacked. fresh-root installs them."""

import tempfile
import unittest
from pathlib import Path

from installed import BUILD, LIBRARY, PROGRAMS, files_in, run


class Packages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.folder, umask=0o022)
        cls.packages = {path.name.split("_")[0]: path for path in cls.folder.glob("*.deb")}
        for name, path in cls.packages.items():
            run("dpkg-deb", "--extract", path, cls.folder / name)

    def test_all_is_under_usr_and_nothing_is_enabled(self):
        self.assertEqual(
            {name: files_in(self.folder / name) for name in self.packages},
            {
                "parley": {f"usr/{name}" for name in PROGRAMS},
                "libparley-classad-dev": {f"usr/{name}" for name in LIBRARY},
            },
        )

    def test_root_owns_all_and_others_only_read(self):
        for path in self.packages.values():
            for line in run("dpkg-deb", "--contents", path).splitlines():
                self.assertRegex(line, r"^(-rw-r--r--|[d-]rwxr-xr-x) root/root ")

    def test_shared_libraries_are_dependencies(self):
        depends = run("dpkg-deb", "--field", self.packages["parley"], "Depends")
        for library in ("libc6 (>=", "libsqlite3-0", "libssl3", "libpcre2-8-0", "libkrb5-3", "libmunge2"):
            self.assertIn(library, depends)

    def test_programs_are_stripped(self):
        for program in ("bin/parley", "sbin/parleyd"):
            self.assertIn(", stripped", run("file", self.folder / "parley/usr" / program))


if __name__ == "__main__":
    unittest.main()

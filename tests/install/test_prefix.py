"""cmake --install, into a temporary prefix."""

import gzip
import re
import tempfile
import unittest
from pathlib import Path

from installed import BUILD, LIBRARY, PROGRAMS, files_in, run
from manual import examples


class Prefix(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        # By component, so that install_manifest.txt stays that of a real installation.
        for component in ("programs", "library"):
            run("cmake", "--install", BUILD, "--component", component, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved prefix")
        cls.examples = cls.prefix / "share/doc/parley/examples"

    def test_files(self):
        self.assertEqual(files_in(self.prefix), PROGRAMS | LIBRARY)

    def test_parley_compare_finds_its_modules(self):
        self.assertIn("--htcondor", run(self.prefix / "bin/parley-compare", "--help", env={}))

    def test_manual_pages_unpack(self):
        self.assertIn(
            b'.TH "parleyd"', gzip.decompress((self.prefix / "share/man/man8/parleyd.8.gz").read_bytes())
        )

    def test_check_finds_nothing_in_the_example_configuration(self):
        shipped = self.examples / "parley.conf"
        text, count = re.subn(r"^# (\w+ = )", r"\1", shipped.read_text(), flags=re.M)
        self.assertGreater(count, 0)
        uncommented = self.folder / "uncommented.conf"
        uncommented.write_text(text)
        for configuration in (shipped, uncommented):
            run(self.prefix / "bin/parley", "check", "--strict", "--config", configuration, env={})

    def test_the_header_includes_only_the_standard_library(self):
        header = (self.prefix / "include/parley/classad.hpp").read_text()
        self.assertNotRegex(header, r"#include (?!<[a-z_]+>)")

    def test_another_project_finds_the_library(self):
        build = self.folder / "example"
        run("cmake", "-S", self.examples / "classad", "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", build)
        self.assertEqual(
            run(build / "matching-slots", self.examples / "small-pool/slots.ads", "TARGET.Cpus > 8"),
            'Owner = "ada"\nRequestCpus = 2\nRequestMemory = 1024\nRequirements = TARGET.Cpus > 8\n\n'
            "slot1@node2.example.org has 10 cores to spare\n",
        )

    def test_the_manuals_program(self):
        project = self.folder / "manual"
        project.mkdir()
        [program], [linking] = examples("cpp"), examples("cmake")
        (project / "main.cpp").write_text(program.text)
        start = (
            "cmake_minimum_required(VERSION 3.16)\nproject(Mine CXX)\nadd_executable(my-program main.cpp)\n"
        )
        (project / "CMakeLists.txt").write_text(start + linking.text)
        run("cmake", "-S", project, "-B", project / "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", project / "build")
        printed = run(project / "build/my-program", cwd=self.examples / "small-pool")
        self.assertEqual(printed, '"slot1@node2.example.org"\n')


if __name__ == "__main__":
    unittest.main()

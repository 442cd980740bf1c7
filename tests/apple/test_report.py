"""What `make test-apple` consists of, as far as Linux can show it: Apple's tools are stand-ins."""

import os
import re
import sys

import stand_ins
from report import Outcome, write_report
from samples import read_samples

import support
from support import expect_status

# Where each page's list of constructs without precedent starts.
LISTS = {"capabilities": "| Area |", "binding": "## Without precedent", "stages": "## Spellings without precedent"}


class Samples(support.TestCase):
    def test_the_simulator_accepts_each(self):
        for sample in read_samples():
            with self.subTest(sample.name):
                target = {"msl_version": sample.major * 10000 + sample.minor * 100, "platform": "macos"}
                support.Translation(sample.msl, target, "").check()

    def test_each_spelling_that_the_docs_list_has_one(self):
        samples = "".join(sample.name + sample.msl for sample in read_samples())
        for page, start in LISTS.items():
            section = (support.ROOT / f"docs/{page}.md").read_text().split(start)[1].split("\n## ")[0]
            spellings = set(re.findall(r"`([^`]+)`", section))
            self.assertTrue(spellings)
            # The docs name these two as having a precedent.
            spellings -= {"reinterpret_cast", "get_committed_intersection_type"}
            self.assertEqual([spelling for spelling in spellings if spelling not in samples], [])


class CompileAll(support.TestCase):
    def compile_all(self, only, status, **variables):
        environment = os.environ | {"PATH": str(self.folder / "bin"), **variables}
        command = [sys.executable, support.TESTS / "apple/compile_all.py", support.SMELT, self.folder, "--only", only]
        return expect_status(support.execute(*command, env=environment), status)

    def test_refusals_are_reported_with_their_msl(self):
        stand_ins.install(self.folder / "bin", "xcrun")
        printed = self.compile_all("sparse", 1, METAL_REFUSES="sparse_read").stdout
        report = (self.folder / "report.md").read_text()
        self.assertIn(report, printed)
        self.assertIn("| Constructs without precedent | 0 | 1 | 0 |", report)
        self.assertIn("- no such thing as sparse_read\n  - in `the sparse_ methods and sparse_color`", report)
        self.assertIn("- metal: A stand-in for metal", report)
        for source in re.findall(r"(\S+\.metal):1:1", (self.folder / "log.txt").read_text()):
            self.assertIn("sparse_read", (self.folder / source).read_text())

    def test_many_shaders_share_a_library(self):
        stand_ins.install(self.folder / "bin", "xcrun")
        self.assertIn("| Many shaders in one library | 1 | 0 | 0 |", self.compile_all(" shaders", 0).stdout)

    def test_without_xcode_it_says_what_to_install(self):
        self.assertIn("install Xcode", self.compile_all("", 2).stderr)

    def test_the_report_stays_short(self):
        said = "/a.metal:3:5: error: no member named 'x{}' in 'S'\n    s.x = 1;\n    ^\n"
        outcomes = [Outcome(f"same{i}", 1, said.format(i)) for i in range(200)]
        outcomes += [Outcome(f"crash{i}", 1, f"a.spv: warning: beware\nLLVM ERROR {i}") for i in range(50)]
        outcomes += [Outcome("new", 1, "error: invalid value 'metal4.0' in '-std=metal4.0'")]
        outcomes += [Outcome("fine", 0, "/a.metal:1:1: warning: odd\n  int x;\n      ^\n")]
        report = write_report([], {"Shaders": outcomes})
        for text in [
            "| Shaders | 1 | 250 | 1 |",
            "- no member named 'x0' in 'S'\n  - at `s.x = 1;`\n  - in `same0`, `same1`, `same2` and 197 more",
            "- LLVM ERROR 0\n",
            "- and 39 other messages",
            "**Warnings**\n\n- odd\n  - at `int x;`",
        ]:
            self.assertIn(text, report)
        self.assertLess(report.count("\n"), 50)

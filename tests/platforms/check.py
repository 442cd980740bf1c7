#!/usr/bin/env python3
"""Runs the Windows command under wine and the 32-bit one natively, and compares them with this machine's.

`.ci/run portable` builds them into $SMELT_PORTS, and then runs this.
"""

import os
import shutil
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
sys.path += [str(TESTS), str(TESTS / "packed")]
import packed_shaders  # noqa: E402

import support  # noqa: E402
from support import expect_status  # noqa: E402

PORTS = Path(os.environ.get("SMELT_PORTS", support.ROOT / "build-ci")).resolve()
WINDOWS = ["wine", PORTS / "windows/smelt.exe"]
I686 = [PORTS / "i686/smelt"]
MODULE = support.ROOT / "examples/tonemap.frag.spv"


def setUpModule():
    os.environ.update(WINEPREFIX=str(PORTS / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="  # no downloads, and no menu entries
    # These make wine's folder and start its services, which would keep a captured pipe open.
    (PORTS / "wine").mkdir(exist_ok=True)
    for command in [("wineserver", "--persistent"), ("wine", "wineboot", "--init")]:
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    unittest.addModuleCleanup(support.execute, "wineserver", "-k")


class SameOutput(support.TestCase):
    def compare(self, port):
        def outcome(command, case):
            reflection = case.module.with_name(f"{id(case)}.json")
            # Under wine the command finds no front end to preprocess a root signature, so the others get none either.
            environment = None if command is WINDOWS else {"PATH": str(self.folder)}
            arguments = [case.module, *case.options, "--reflection", reflection]
            done = support.execute(*command, *arguments, cwd=support.ROOT, env=environment)
            return (done.returncode, done.stderr), done.stdout, done.returncode or reflection.read_bytes()

        def both(case):
            return outcome([support.SMELT], case), outcome(port, case)

        cases = packed_shaders.unpack(self.folder)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            outcomes = list(pool.map(both, cases))
        self.assertGreater(sum(status == 0 for ((status, _), *_), _ in outcomes), 0.9 * len(cases))
        for case, (here, there) in zip(cases, outcomes, strict=True):
            with self.subTest(case.name):
                for expected, actual in zip(here, there, strict=True):
                    self.assertEqual(expected, actual)

    def test_windows(self):
        self.compare(WINDOWS)

    def test_32_bits(self):
        self.compare(I686)


class Windows(support.TestCase):
    def setUp(self):
        super().setUp()
        self.msl = expect_status(support.smelt(MODULE)).stdout.encode()
        self.write("a.spv", MODULE.read_bytes())
        self.write("in/b.spv", MODULE.read_bytes())

    def smelt(self, *arguments, status=0, **options):
        process = expect_status(support.execute(*WINDOWS, *arguments, cwd=self.folder, **options), status)
        self.assertEqual([*self.folder.rglob("*.tmp"), *PORTS.glob("wine/drive_c/users/*/**/Temp/smelt*")], [])
        return process

    def read(self, name):
        return (self.folder / name).read_bytes()

    def test_standard_streams_are_binary(self):
        with open(MODULE, "rb") as module:
            expect_status(support.execute("sh", "-c", '"$@" - >a.metal', "sh", *WINDOWS, stdin=module, cwd=self.folder))
        self.assertEqual(self.read("a.metal"), self.msl)

    def test_folders_with_backslashes_and_drives(self):
        drive = "Z:" + str(self.folder).replace("/", "\\")
        self.smelt("a.spv", rf"{drive}\in\b.spv", "--out-dir", rf"{drive}\new\out", "--depfile", "all.d", "-j2")
        self.assertEqual([self.read("new/out/a.metal"), self.read("new/out/in/b.metal")], [self.msl] * 2)
        self.assertIn(rf"in/b.metal: {drive}\in\b.spv".encode(), self.read("all.d"))

    def test_names_outside_the_code_page(self):
        self.write("影 é.spv", MODULE.read_bytes())
        self.smelt("影 é.spv", "--out-dir", "вывод")
        self.assertEqual(self.read("вывод/影 é.metal"), self.msl)

    def test_wildcards_which_no_shell_expands_there(self):
        self.smelt("in/*.spv", "--out-dir", "out")
        self.assertEqual(self.read("out/b.metal"), self.msl)

    def test_an_output_replaces_an_old_one_but_never_an_input(self):
        self.write("a.metal", "old")
        self.smelt("a.spv", "-o", "a.metal", "--reflection", "NUL")
        self.assertEqual(self.read("a.metal"), self.msl)
        self.assertIn("is the input", self.smelt("a.spv", "-o", r"in\..\A.SPV", status=2).stderr)
        self.assertIn("two outputs", self.smelt("a.spv", "-o", "new", "--reflection", "NEW", status=2).stderr)
        self.assertIn("cannot write", self.smelt("a.spv", "-o", r"missing\a.metal", status=1).stderr)
        self.assertIn("is a folder", self.smelt("in", status=1).stderr)

    def test_a_missing_front_end_is_named(self):
        self.write("a.comp", "#version 450\nvoid main() {}\n")
        self.assertIn("no compiler for it is on PATH", self.smelt("a.comp", status=1).stderr)

    def test_a_library_with_tools_from_path(self):
        self.assertIn("Metal Developer Tools", self.smelt("a.spv", "-o", "all.metallib", status=1).stderr)
        tools = self.folder / "Metal Developer Tools"
        tools.mkdir()
        source = Path(__file__).with_name("metal_stand_in.c")
        expect_status(support.execute("x86_64-w64-mingw32-gcc", source, "-o", tools / "metal.exe"))
        shutil.copy(tools / "metal.exe", tools / "metallib.exe")
        awkward = '-DA="b \\" c\\'
        arguments = ["a.spv", "in/b.spv", "-o", "all.metallib", "--metal-flag", awkward]
        process = self.smelt(*arguments, env=os.environ | {"WINEPATH": str(tools)})
        self.assertEqual(process.stderr, "a note from the stand-in\n" * 3)
        for text in [f"\n{awkward}\n", "\n-std=macos-metal1.2\n", "fragment a_out a(", "fragment b_out b("]:
            self.assertIn(text, self.read("all.metallib").decode())


if __name__ == "__main__":
    unittest.main()

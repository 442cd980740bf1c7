"""The paths that the smelt command writes to: none may overwrite what it reads, and odd ones must work."""

import os
import shutil
import subprocess

import support
from support import expect_status


class PathTest(support.TestCase):
    def setUp(self):
        super().setUp()
        self.module = support.compile_file(support.TESTS / "host/append.hlsl").read_bytes()
        self.write("a.spv", self.module)

    def smelt(self, *arguments, status=0):
        return expect_status(support.smelt(*arguments, cwd=self.folder), status)

    def files(self, folder="."):
        root = self.folder / folder
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


class Overwriting(PathTest):
    def expect_refusal(self, message, *arguments):
        before = self.files()
        self.assertIn(message, self.smelt(*arguments, status=2).stderr)
        self.assertEqual(self.files(), before)

    def test_no_output_is_an_input_however_it_is_spelt(self):
        (self.folder / "soft").symlink_to("a.spv")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "a.spv", self.folder / "hard")
        for flag in ("-o", "--reflection", "--d3d-reflection", "--depfile"):
            for path in ("a.spv", "./a.spv", self.folder / "a.spv", "soft", "hard", "here/a.spv"):
                with self.subTest(flag=flag, path=path):
                    self.expect_refusal("is the input", "a.spv", "--d3d-layout=linear", "-o", "x.metal", flag, path)

    def test_no_output_is_the_input_of_another_job(self):
        self.write("a.metal", self.module)
        self.expect_refusal("is the input a.metal", "a.spv", "a.metal", "--out-dir", ".")
        self.expect_refusal("is the input a.metal", "a.spv", "a.metal", "--out-dir", "new/..")

    def test_no_output_is_another_file_that_is_read(self):
        self.write("root.txt", "UAV(u0)")
        self.write("glslang", "#!/bin/sh\n")
        self.expect_refusal("root signature", "a.spv", "--d3d-root-signature", "root.txt", "-o", "root.txt")
        self.expect_refusal("root signature", "a.spv", "--d3d-root-signature=root.txt", "--reflection", "./root.txt")
        self.expect_refusal("front end", "a.spv", "--front-end", "./glslang", "-o", "glslang")

    def test_two_outputs_are_not_one_file_even_before_it_exists(self):
        (self.folder / "dangling").symlink_to("x.metal")
        (self.folder / "here").symlink_to(".")
        for flag in ("--reflection", "--d3d-reflection", "--depfile"):
            for path in ("x.metal", "./x.metal", self.folder / "x.metal", "dangling", "here//x.metal"):
                with self.subTest(flag=flag, path=path):
                    self.expect_refusal("two outputs", "a.spv", "--d3d-layout=linear", "-o", "x.metal", flag, path)
        self.expect_refusal("two outputs", "a.spv", "--out-dir", "new/sub", "--depfile", "new/./sub/../sub/a.metal")

    def test_a_redirected_stream_is_its_file(self):
        def status(*arguments, **streams):
            return subprocess.run([support.SMELT, *arguments], cwd=self.folder, stderr=subprocess.PIPE, **streams)

        with open(self.folder / "a.spv", "rb") as source, open(self.folder / "a.spv", "ab") as appended:
            expect_status(status("-", "-o", "a.spv", stdin=source), 2)
            expect_status(status("a.spv", stdout=appended), 2)
        with open(self.folder / "both", "wb") as both:
            expect_status(status("a.spv", "--reflection", "both", stdout=both), 2)
            expect_status(status("a.spv", "--reflection", "-", stdout=both))
        self.assertEqual(self.files()["a.spv"], self.module)
        self.assertRegex(self.files()["both"], rb'(?s)kernel void.*"msl_version"')

    def test_devices_take_any_number_of_outputs(self):
        self.smelt("a.spv", "-o", "/dev/null", "--reflection", "/dev/null", "--depfile", "/dev/null")

    def test_a_dangling_link_is_followed_and_a_loop_is_an_error(self):
        (self.folder / "dangling").symlink_to("x.metal")
        (self.folder / "loop").symlink_to("loop")
        self.smelt("a.spv", "-o", "dangling")
        self.assertIn("cannot write loop", self.smelt("a.spv", "-o", "loop", status=1).stderr)
        self.assertTrue((self.folder / "dangling").is_symlink() and (self.folder / "loop").is_symlink())
        self.assertIn(b"kernel void", self.files()["x.metal"])


class Mirroring(PathTest):
    def test_out_dir_repeats_each_path_below_the_shared_folder(self):
        for name in ("v1..2/s.spv", "other/t.spv", "sky:day/u.spv"):
            self.write(name, self.module)
        (self.folder / "link").symlink_to("other")
        for inputs, expected in [
            (["v1..2/s.spv", self.folder / "other/t.spv", "a.spv"], ["v1..2/s", "other/t", "a"]),
            (["sky:day/u.spv", "a.spv"], ["sky:day/u", "a"]),
            (["./other/t.spv", "other//t.spv.spv"], ["t", "t.spv"]),
            ([f"../{self.folder.name}/other/t.spv", "a.spv"], ["other/t", "a"]),
            (["other/../v1..2/s.spv", "other/t.spv"], ["v1..2/s", "other/t"]),
            (["link/t.spv", "a.spv"], ["link/t", "a"]),
        ]:
            with self.subTest(inputs):
                self.write("other/t.spv.spv", self.module)
                self.smelt(*inputs, "--out-dir", "out")
                self.assertEqual(set(self.files("out")), {f"{name}.metal" for name in expected})
                shutil.rmtree(self.folder / "out")


class Depfiles(PathTest):
    def test_make_reads_odd_paths(self):
        make = support.tool("make")
        for stem in ("sky:day", "a b", "a#b", "a$b", "a\\ b", "a\\b"):
            with self.subTest(stem):
                self.write(f"{stem}.spv", self.module)
                self.smelt(f"{stem}.spv", "-o", f"{stem}.metal", "--depfile", "rules.d")
                self.write("Makefile", "include rules.d\n%.metal:\n\t$(info $@ from $<)\n")
                process = expect_status(support.execute(make, "-sB", "--no-print-directory", cwd=self.folder))
                self.assertEqual(process.stdout, f"{stem}.metal from {stem}.spv\n")

    def test_a_path_that_make_cannot_read_gives_a_warning(self):
        self.assertIn("misread a=b.metal", self.smelt("a.spv", "-o", "a=b.metal", "--depfile", "rules.d").stderr)

"""smelt-sim check: what it accepts, what it refuses, and how it says so."""

import collections
import os
import re
import subprocess
from pathlib import Path

import support

CASES = Path(__file__).parent / "check"
PRELUDE = "#include <metal_stdlib>\nusing namespace metal;\n"


class Verdicts(support.TestCase):
    def check_all(self, cases):
        """Returns the messages about each (options, text) pair. One process serves all that share options."""
        paths = [self.write(f"case{i}.metal", PRELUDE + text) for i, (_, text) in enumerate(cases)]
        groups = collections.defaultdict(list)
        for path, (options, _) in zip(paths, cases, strict=True):
            groups[options].append(path)
        lines = []
        for options, group in groups.items():
            done = support.sim("check", *group, *options.split())
            self.assertEqual(done.returncode, int(": error: " in done.stderr), done.stderr)
            lines += done.stderr.splitlines()
        return ["\n".join(line for line in lines if line.startswith(f"{path}:")) for path in paths]

    def test_accepted(self):
        pieces = re.split(r"(?m)^//--- (\w+)(.*)\n", (CASES / "accepted.metal").read_text())
        for name, messages in zip(
            pieces[1::3], self.check_all(list(zip(pieces[2::3], pieces[3::3], strict=True))), strict=True
        ):
            with self.subTest(name):
                self.assertEqual(messages, "")

    def test_refused(self):
        cases = re.findall(r"(?m)^([^#\n]*)=> (.*)\n(.*)", (CASES / "refused.txt").read_text())
        self.assertGreater(len(cases), 70)
        for (_, wanted, text), messages in zip(
            cases, self.check_all([(options, text) for options, _, text in cases]), strict=True
        ):
            with self.subTest(text):
                self.assertRegex(messages, r":3:\d+: error: .*" + re.escape(wanted))


class Command(support.TestCase):
    def test_points_at_the_users_own_text(self):
        line = "kernel void k(device int* a [[buffer(0)]]) { a[0] = true ? 1 : nowhere; }"
        path = self.write("a.metal", "\ufeff// A comment\r\n#line 90\r\n" + line + "\r\n")
        done = support.sim("check", path)
        column = line.index("nowhere")
        message = f"{path}:3:{column + 1}: error: use of undeclared identifier 'nowhere'"
        self.assertEqual((done.returncode, done.stderr.splitlines()), (1, [message, line, " " * column + "^"]))

    def test_a_warning_alone_passes(self):
        path = self.write("a.metal", "bool f(int a, uint b) { return a < b; }")
        done = support.sim("check", path)
        self.assertEqual(done.returncode, 0)
        self.assertIn("warning: comparison of integers of different signs", done.stderr)
        self.assertEqual(support.sim("check", path, "-w").stderr, "")

    def test_included_files_and_macros(self):
        header = self.write("types.h", "#pragma once\n\nstruct Out { float2 uv [[position]]; };\n")
        path = self.write("a.metal", '#include "types.h"\n#ifdef USE\nvertex Out v() { return {}; }\n#endif\n')
        support.expect_status(support.sim("check", path), 0)
        done = support.sim("check", path, "-D", "USE")
        self.assertRegex(done.stderr, re.escape(str(header)) + r":3:\d+: error: type 'float2' is not valid")

    def test_each_header_declares_its_own_part(self):
        for headers, missing in [
            ("", "metal_matrix"),
            ("metal_math", "metal_matrix"),
            ("simd/simd.h", "metal_common"),
            ("simd/simd.h metal_common", None),
            ("metal_stdlib", None),
        ]:
            includes = "".join(f"#include <{header}>\n" for header in headers.split())
            code = "float f(metal::float2x2 m) { return metal::saturate(m[0].x) * INFINITY; }"
            path = self.write("a.metal", includes + code)
            for options in [], ["-DTHROUGH_THE_PREPROCESSOR"]:
                with self.subTest(headers=headers, options=options):
                    done = support.expect_status(support.sim("check", path, *options), int(bool(missing)))
                    self.assertIn(f"undeclared without #include <{missing}>" if missing else "", done.stderr)

    def test_a_loop_hint_may_use_macros(self):
        text = "template <int N> void f() {\n#pragma unroll(TWICE(N))\nfor (;;) {} }\nvoid g() { f<1>(); }"
        support.expect_status(support.sim("check", self.write("a.metal", text), "-DTWICE(n)=2 * n"), 0)

    def test_unfinished_text_is_refused(self):
        text = "struct S { int a [[id(0)]]; }; kernel void k(uint i [[grid_size]]) { do i ? 1 : 2; while (i); }"
        paths = [self.write(f"cut{end}.metal", text[:end]) for end in range(32, len(text), 7)]
        done = support.sim("check", *paths)
        self.assertEqual(done.returncode, 1)
        for path in paths:
            self.assertIn(f"{path}:1:", done.stderr)

    def test_wrong_usage(self):
        path = self.write("a.metal", "")
        binary = self.write("a.spv", "\3\2#\7\0\0")
        for arguments in [], [self.folder / "none"], [binary], [path, "--msl-version", "2.3"], [path, "--mls-ios"]:
            with self.subTest(arguments):
                support.expect_status(support.sim("check", *arguments), 2)

    def test_parallel_first_runs_share_one_cache(self):
        path = self.write("a.metal", PRELUDE + "kernel void k() {}")
        command = [support.sim("--version").args[0], "check", path]
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")}

        without_clang = subprocess.run(command, env={**environment, "SMELT_CLANG": "/no/clang"}, capture_output=True)
        self.assertEqual(without_clang.returncode, 2)
        self.assertIn(b"install clang 19", without_clang.stderr)

        runs = [subprocess.Popen(command, env=environment) for _ in range(4)]
        self.assertEqual([run.wait() for run in runs], [0] * 4)
        self.assertEqual(len(list(self.folder.glob("cache/smelt-sim/*/*.pch*"))), 1)


class Library(support.TestCase):
    def test_an_index_just_past_the_end_is_a_fault(self):
        pipeline = self.write(
            "p.yaml",
            """
            Shaders: [Stage: Compute]
            Buffers: [{Name: N, Format: Int32, Data: [2]}]
            DescriptorSets: [Resources: [{Name: N, Kind: RWStructuredBuffer, VulkanBinding: {Binding: 0}}]]
            """,
        )
        wrapper = "template <class T> struct Two { T at[2]; thread T& operator[](int i) thread { return at[i]; } };"
        for declaration in "float2 a[2][2]", "array<float2, 2> a[2]", "float2x2 a[2]", "Two<float2> a[2]":
            shader = (
                wrapper
                + f"kernel void k(device int& n) {{ {declaration} = {{}}; n = a[0][n - 1].x;\nn = a[0][n + 2].x; }}"
            )
            with self.subTest(declaration):
                done = support.sim("run", pipeline, self.write("a.metal", PRELUDE + shader))
                self.assertRegex(
                    support.expect_status(done, 1).stderr,
                    rf"a\.metal:{3 if 'Two' in declaration else 4}: error: .*outside",
                )

    def test_values(self):
        for entry, threads in ("values", "1"), ("matrices", "32"):
            pipeline = f"""
                Shaders: [{{Stage: Compute, Entry: {entry}}}]
                Buffers: [{{Name: Line, Format: UInt32, Data: [0]}}, {{Name: None, Format: UInt32, Data: [0]}}]
                DescriptorSets: [Resources: [{{Name: Line, Kind: RWStructuredBuffer, VulkanBinding: {{Binding: 0}}}}]]
                Results: [{{Result: Values, Rule: BufferExact, Actual: Line, Expected: None}}]
            """
            with self.subTest(entry):
                support.run(pipeline, CASES / "library.metal", "--threadgroup-size", threads)

"""SPIRV-Cross's C++ API: smelt's classes beside the system's, and CompilerMSL in both of its forms."""

import difflib
import shutil
import unittest

import support

SHADERS = support.TESTS / "compat/shaders"

# What metal.cpp leaves, and the version that it compiled each for.
WRITTEN = {"mapped": 10200, "padded": 20300, "edited": 20100, "kernel": 20100, "scale": 30200}
WRITTEN |= {"filament": 20000, "dolphin": 10200, "bgfx": 10200}

# The client changes the factor from 2 to 7.
SCALE = """
Shaders: [{Stage: Compute, Entry: main0}]
Buffers:
  - {Name: Data, Format: Float32, Stride: 4, Data: [0, 0, 3]}
  - {Name: Expected, Format: Float32, Stride: 4, Data: [21, 0, 3]}
Results: [{Result: Scaled, Rule: BufferExact, Actual: Data, Expected: Expected}]
DescriptorSets:
  - Resources:
      - {Name: Data, Kind: RWStructuredBuffer, DirectXBinding: {Register: 0, Space: 0}, VulkanBinding: {Binding: 0}}
"""


def client(name):
    program = support.BUILD / "tests/compat" / name
    if not program.exists():
        raise unittest.SkipTest(f"{name} needs a C++ compiler, and perhaps the system's SPIRV-Cross")
    return program


class Metal(support.TestCase):
    def run_client(self, name):
        folder = self.folder / name
        folder.mkdir()
        for shader in SHADERS.iterdir():
            shutil.copy(support.compile_file(shader), folder / f"{shader.name}.spv")
        support.expect_status(support.execute(client(name), cwd=folder))
        return folder

    def test_the_standalone_form_gives_msl_that_checks_and_runs(self):
        folder = self.run_client("metal_standalone")
        for name, version in WRITTEN.items():
            support.expect_status(support.sim("check", folder / f"{name}.metal", "--msl-version", str(version)))
        support.run(SCALE, folder / "scale.metal", "--msl-version", "30200")

    def test_the_overlay_gives_the_same_msl_and_leaves_glsl_working(self):
        standalone, overlay = self.run_client("metal_standalone"), self.run_client("metal_overlay")
        for name in WRITTEN:
            self.assertEqual((overlay / f"{name}.metal").read_text(), (standalone / f"{name}.metal").read_text())
        self.assertIn("gl_PointSize = 3.0;", (overlay / "points.glsl").read_text())


class Reflection(support.TestCase):
    def compare(self, modules):
        theirs, ours = (
            support.expect_status(support.execute(client(name), *modules)).stdout.split("== ")[1:]
            for name in ("reflect_on_peer", "reflect_on_smelt")
        )
        pairs = [(wanted, got) for wanted, got in zip(theirs, ours, strict=True) if not wanted.endswith("\nfailed\n")]
        self.assertGreater(len(pairs), 0.9 * len(modules))
        differences = [
            line
            for wanted, got in pairs
            for line in difflib.unified_diff(wanted.splitlines(), got.splitlines(), got.split()[0], n=0, lineterm="")
        ]
        self.assertFalse(differences, "\n".join(differences[:50]))

    def test_own_shaders(self):
        sources = [*SHADERS.iterdir(), *support.TESTS.glob("host/*.*")]
        self.compare([support.compile_file(path) for path in sorted(sources) if path.suffix in support.SOURCE_SUFFIXES])

    def test_corpus_samples(self):
        if modules := sorted(support.ROOT.parent.glob("shared/corpus/samples/**/*.spv")):
            return self.compare(modules)
        raise unittest.SkipTest("there is no corpus")

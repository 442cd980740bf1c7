"""The cases in tests/sim/faults, on which smelt-sim was once wrong. Each one's header says what it must do."""

from pathlib import Path

import shader_cases
import support

FAULTS = Path(__file__).parent / "faults"


class Diff(support.TestCase):
    def mutant(self, name, before, after):
        """Compares the case with smelt's MSL for it, changed. The unchanged MSL must agree."""
        module = support.compile_file(FAULTS / name)
        msl = support.translate(module).msl
        self.assertIn(before, msl)
        support.diff(module)
        done = support.sim("diff", module, "--metal", self.write("wrong.metal", msl.replace(before, after)))
        return support.expect_status(done, 1).stderr

    def test_code_behind_a_specialization_constant(self):
        self.assertIn("Io, byte 8", self.mutant("diff-default-constants-only.comp", " * 3.0", " + 3.0"))

    def test_code_behind_an_exact_value(self):
        self.assertIn("Io, byte 8", self.mutant("diff-default-constants-only.comp", " * 5.0", " + 5.0"))

    def test_a_read_outside_a_texture_excuses_only_its_value(self):
        self.assertIn("target, texel", self.mutant("diff-hides-fault.comp", " + ", " - "))

    def test_a_missing_barrier(self):
        report = self.mutant("diff-misses-barrier.comp", "threadgroup_barrier(", "(void)(")
        self.assertRegex(report, "only the MSL has this fault\n.*a race(.|\n)*the other access")

    def test_an_unset_float(self):
        self.assertIn("never set", self.mutant("diff-misses-unset-float.comp", "total = 0.0", "total"))

    def test_a_sample_at_an_unset_coordinate(self):
        self.assertIn("never set", self.mutant("diff-unset-coordinate.frag", "direction = in.normal", "direction"))

    def test_a_sample_at_a_nan_of_the_source_excuses_only_its_value(self):
        self.assertIn("color 0.r", self.mutant("diff-nan-coordinate.frag", " * 3.0", " * 4.0"))

    def test_denormals(self):
        support.diff(support.compile_file(FAULTS / "diff-denormal-compare.comp"))

    def test_a_frozen_constant(self):
        module = support.compile_file(FAULTS / "diff-frozen-constant.comp")
        support.diff(module, "--freeze-constant", "0", "5")
        other = self.write("other.metal", support.translate(module, "--freeze-constant", "0", "6").msl)
        done = support.sim("diff", module, "--freeze-constant", "0", "5", "--metal", other)
        self.assertIn("Vulkan 5, Metal 6", support.expect_status(done, 1).stderr)

    def test_a_storage_image_on_ios(self):
        support.diff(support.compile_file(FAULTS / "diff-ios-storage-image.comp"), "--msl-ios")

    def test_the_binding_of_another_entry_point(self):
        done = support.diff(support.compile_file(FAULTS / "diff-other-entry-binding.spvasm"), "--entry", "first")
        self.assertIn(": 1 values agree", done.stdout)


class Run(support.TestCase):
    def test_pipelines(self):
        for name in ("denormal-not-flushed.test", "ulp-across-zero.test"):
            with self.subTest(name):
                module, pipeline = shader_cases.load(shader_cases.Run(FAULTS / name, [], []))
                support.run(pipeline, module)

    def test_a_spin_lock_hangs(self):
        done = support.sim("run", FAULTS / "spin_lock.yaml", FAULTS / "spin_lock.metal", "--threadgroup-size=64")
        self.assertRegex(support.expect_status(done, 1).stderr, "does not end.*lockstep")

"""Proves that a comparison can fail, by breaking smelt's MSL on purpose."""

import re

import support


class TestCase(support.TestCase):
    def expect_noticed(self, module, pattern, replacement, mention, *options, partners=()):
        """`diff` must report a difference that has `mention` once the pattern in the module's MSL is replaced."""
        msl, count = re.subn(pattern, replacement, support.translate(module, *options).msl)
        self.assertGreater(count, 0, msl)
        done = support.sim("diff", module, *partners, *options, "--metal", self.write("broken.metal", msl))
        if done.returncode == 3:
            support.require_new_driver()
        self.assertIn("Metal and Vulkan differ", support.expect_status(done, 1).stderr)
        self.assertIn(mention, done.stderr)

    def expect_caught(self, source, before, after, report, *options, name="shader.comp"):
        """The source's MSL must agree, and differ as the pattern `report` says once the first `before` is replaced."""
        module = support.compile_text(source, name)
        msl = support.translate(module, *options).msl
        changed = re.sub(before, after, msl, count=1)
        self.assertNotEqual(changed, msl)
        support.diff(module, *options)
        done = support.sim("diff", module, *options, "--metal", self.write("wrong.metal", changed))
        self.assertRegex(support.expect_status(done, 1).stderr, f"differ(.|\n)*{report}")

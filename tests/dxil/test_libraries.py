"""Ray-tracing pipelines from the DXIL of rays/library.hlsl, which has every stage and every value of a ray."""

import re

import support

FOLDER = support.TESTS / "dxil" / "rays"
WRITE_SPIRV = support.BUILD / "tests" / "write_spirv"


class Libraries(support.TestCase):
    def expect_results(self, name, *options):
        support.run((FOLDER / "library.yaml").read_text(), FOLDER / name, *options)

    def test_optimised(self):
        self.expect_results("optimised.dxil", "--d3d-layout", "root")

    def test_unoptimised(self):
        self.expect_results("unoptimised.dxil")

    def test_handles_of_model_6_6_without_reflection(self):
        self.expect_results("handles.dxil", "--d3d-layout", "linear")

    def test_the_module_is_valid_and_has_the_shaders_in_source_order(self):
        module = self.folder / "library.spv"
        support.expect_status(support.execute(WRITE_SPIRV, FOLDER / "optimised.dxil", module))
        text = support.expect_status(support.execute(support.tool("spirv-dis"), module)).stdout
        names = re.findall(r'OpEntryPoint \w+ \S+ "(\w+)"', text)
        self.assertEqual(names, ["generate", "filter", "flat", "intersect", "round_hit", "sky", "light", "amplify"])
        if not support.front_ends_are_old():
            support.expect_status(support.execute(support.tool("spirv-val"), "--target-env", "vulkan1.3", module))

    def test_a_payload_keeps_the_names_of_its_members(self):
        self.assertIn(".was_filtered = ", support.translate(FOLDER / "optimised.dxil").msl)

    def test_a_resource_needs_a_register(self):
        message = support.expect_status(support.smelt(FOLDER / "unbound.dxil"), 1).stderr
        self.assertIn("Out has no register", message)

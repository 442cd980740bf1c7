"""--relaxed-as-half converts only where the precision changes, and `diff` can still tell when it is wrong."""

import re

import broken

import support

SHADER = support.TESTS / "shaders/relaxed/all-mediump.frag"
VERTEX = """#version 310 es
layout(location = 0) in vec4 place;
layout(location = 0) out highp vec2 uv;
layout(location = 1) out {precision} vec3 normal;
void main() {{ gl_Position = place; uv = place.xy; normal = place.wzy; }}
"""


class Relaxed(broken.TestCase):
    def optimised(self):
        """With its functions inlined, and phis in place of its variables."""
        path = self.folder / "optimised.spv"
        command = [support.tool("spirv-opt"), "-O", support.compile_file(SHADER), "-o", path]
        support.expect_status(support.execute(*command))
        return path

    def test_all_mediump_converts_only_at_the_interface(self):
        for module in (support.compile_file(SHADER), self.optimised()):
            msl = support.translate(module, "--relaxed-as-half").msl
            code = re.sub(r"(?ms)^struct (Scene|main0_in|main0_out) .*?^};", "", msl)
            floats = [line.strip() for line in code.splitlines() if "float" in line]
            self.assertEqual(
                [line for line in floats if not re.search(r"float2 place|out\.color = float4\(", line)], []
            )
            converted = set(re.findall(r"\bhalf(?:\d|\dx\d)?\(([a-z]+\.\w+)\)", code))
            self.assertEqual({name.partition(".")[0] for name in converted}, {"in", "scene"})
        support.diff(self.optimised(), "--relaxed-as-half")

    def test_a_wrong_constant_is_noticed(self):
        self.expect_noticed(
            support.compile_file(SHADER), r"ambient = 0\.2h", "ambient = 0.25h", "color", "--relaxed-as-half"
        )

    def test_the_tolerance_is_only_for_msl_that_has_a_half(self):
        module = support.compile_file(SHADER)
        slightly_off = support.translate(module).msl.replace("return out;", "out.color *= 1.005; return out;")
        process = support.sim("diff", module, "--relaxed-as-half", "--metal", self.write("off.metal", slightly_off))
        self.assertIn("Metal and Vulkan differ", support.expect_status(process, 1).stderr)

    def test_stages_that_disagree_on_a_varying_still_link(self):
        for precision, wanted in (("mediump", "half3"), ("highp", "float3")):
            vertex = support.compile_text(VERTEX.format(precision=precision), "pair.vert")
            fragment = support.compile_text(SHADER.read_text(), "pair.frag")
            folder = self.folder / precision
            support.expect_status(support.smelt(vertex, fragment, "--relaxed-varyings-as-half", "--out-dir", folder))
            types = [re.search(r"(\w+) \w+ \[\[user\(locn1\)", path.read_text())[1] for path in folder.glob("*.metal")]
            self.assertEqual(types, [wanted, wanted])

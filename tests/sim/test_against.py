"""smelt-sim diff --against: two forms of one shader, matched by register and semantic."""

import re
import sys

import support

sys.path.append(str(support.TESTS / "dxbc"))

from dxbc_assembler import assemble

KERNEL = """#version 450
layout(local_size_x = 4) in;
layout(binding = {0}) uniform Constants {{ float gain; }} cb0_0;
layout(binding = {1}) buffer Terms {{ float terms[]; }} t1;
layout(binding = {2}) buffer Sums {{ float sums[]; }} u1;
void main() {{ uint i = gl_GlobalInvocationID.x; u1.sums[i] = {3}; }}
"""

VERTEX = """
struct In {{ {0} }};
struct Out {{ float4 place : SV_Position; {1} }};
Out main(In i) {{ Out o; o.place = float4(i.a, i.b); o.first = i.a * {2}; o.second = i.b.yx; return o; }}
"""

PIXEL = "struct In {{ {0} }}; float4 main(In i) : SV_Target {{ return float4(i.a, i.b * {1}); }}"
A_THEN_B = "float2 a : TEXCOORD; float2 b : NORMAL1;"
B_THEN_A = "float2 b : NORMAL1; float2 a : TEXCOORD0;"

# As dxc writes SPIR-V: semantics only in names, locations in order, and Vulkan's indices for the ids.
TWIN = """#version 450
layout(location = 0) out vec2 SECOND;
layout(location = 1) out float FIRST;
layout(set = 0, binding = 2) uniform Renamed { vec4 scale; };
void main() {
    gl_Position = scale;
    FIRST = gl_VertexIndex;
    SECOND = vec2(gl_InstanceIndex);
}
"""

CONTAINER = """vs_4_0
input SV_VertexID 0 uint v0.x 6
input SV_InstanceID 0 uint v1.x 8
output SV_Position 0 float o0.xyzw 1
output FIRST 0 float o1.x
output SECOND 0 float o1.yz
dcl_constant_buffer cb2[1]
mov o0.xyzw, cb2[0].xyzw
utof o1.x, v0.x
utof o1.yz, v1.xxxx
"""


class Against(support.TestCase):
    def expect(self, name, subject, same, wrong):
        modules = [support.compile_text(text, name) for text in (subject, same, wrong)]
        support.diff(modules[0], "--against", modules[1])
        done = support.sim("diff", modules[0], "--against", modules[2])
        self.assertIn("differ", support.expect_status(done, 1).stderr)

    def test_resources_are_matched_by_register(self):
        self.expect(
            "shader.comp",
            KERNEL.format(0, 1, 2, "t1.terms[i] * cb0_0.gain"),
            KERNEL.format(2, 0, 1, "cb0_0.gain * t1.terms[i]"),
            KERNEL.format(2, 0, 1, "cb0_0.gain + t1.terms[i]"),
        )

    def test_attributes_and_outputs_are_matched_by_semantic(self):
        outputs = ["float2 first : COLOR0;", "float2 second : COLOR1;"]
        self.expect(
            "shader.vert.hlsl",
            VERTEX.format(A_THEN_B, " ".join(outputs), 2),
            VERTEX.format(B_THEN_A, " ".join(reversed(outputs)), 2),
            VERTEX.format(B_THEN_A, " ".join(reversed(outputs)), 3),
        )

    def test_varyings_are_matched_by_semantic(self):
        self.expect("shader.frag.hlsl", PIXEL.format(A_THEN_B, 2), PIXEL.format(B_THEN_A, 2), PIXEL.format(B_THEN_A, 3))

    def test_the_stages_must_be_the_same(self):
        kernel = support.compile_text(KERNEL.format(0, 1, 2, "1"))
        pixel = support.compile_text(PIXEL.format(A_THEN_B, 2), "shader.frag.hlsl")
        done = support.sim("diff", kernel, "--against", pixel)
        self.assertIn("different stages", support.expect_status(done, 2).stderr)

    def test_a_target_that_the_subject_lacks(self):
        source = "#version 450\nlayout(location = 0) out vec4 a;\n{}\nvoid main() {{ a = vec4(1); {} }}"
        one = support.compile_text(source.format("", ""), "a.frag")
        two = support.compile_text(source.format("layout(location = 1) out vec4 b;", "b = a;"), "a.frag")
        done = support.sim("diff", one, "--against", two)
        self.assertIn("lacks component 0 of the output 'b'", support.expect_status(done, 1).stderr)


class AgainstDxc(support.TestCase):
    def diff(self, container=CONTAINER, twin=TWIN, options=()):
        text = support.execute(support.tool("spirv-dis"), support.compile_text(twin, "a.vert")).stdout
        module = support.compile_text(re.sub('"(FIRST|SECOND)"', r'"out.var.\1"', text), "a.spvasm")
        return support.sim("diff", self.write("a.dxbc", assemble(container)), "--against", module, *options)

    def expect_difference(self, done, mention):
        self.assertIn(mention, support.expect_status(done, 1).stderr)

    def test_semantics_registers_and_ids_pair_up(self):
        support.expect_agreement(self.diff())

    def test_another_register(self):
        self.expect_difference(self.diff(CONTAINER.replace("cb2", "cb1")), "SV_Position")

    def test_an_id_that_keeps_its_base(self):
        msl = support.translate(self.write("b.dxbc", assemble(CONTAINER))).msl
        wrong, count = re.subn(r" - SV_StartVertexLocation", "", msl)
        self.assertEqual(count, 1, msl)
        self.expect_difference(self.diff(options=["--metal", self.write("wrong.metal", wrong)]), "FIRST")

    def test_an_output_that_either_form_lacks(self):
        self.expect_difference(self.diff(CONTAINER.replace("o1.yz", "o1.y")), "lacks component 1")
        self.expect_difference(self.diff(twin=re.sub(".*SECOND.*", "", TWIN)), "lacks component 0")

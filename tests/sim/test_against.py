"""smelt-sim diff --against: two forms of one shader, matched by register and semantic."""

import support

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

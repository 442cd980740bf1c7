"""smelt-sim diff: it agrees with right MSL, catches wrong MSL, and says when it cannot tell."""

import os
import re
import sys

import broken

import support

HEADER = "#version 450\nlayout(local_size_x = 8) in;\n"

SHADER = """
struct Item { vec3 place; uint a; uint b; float weight; };
layout(binding = 0, std430) readonly buffer In { Item items[]; };
layout(binding = 1, std430) buffer Out { uvec2 results[]; };
layout(binding = 2, std430) buffer Weights { float weights[]; };
shared uint differences[8];
void main() {
    uint i = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
    differences[lane] = items[i].a - items[i].b;
    barrier();
    results[i] = uvec2(differences[lane / 2], items[i].a < items[i].b);
    weights[i] = items[i].weight * items[i].place.z;
}
"""

BY_HAND = """#include <metal_stdlib>
using namespace metal;
struct Item { packed_float3 place; uint a; uint b; float weight; char padding[8]; };
kernel void main0(const device Item *items [[buffer(0)]], device uint2 *results [[buffer(1)]],
                  device float *weights [[buffer(2)]], uint3 at [[thread_position_in_grid]],
                  uint lane [[thread_index_in_threadgroup]]) {
    threadgroup uint differences[8];
    uint i = at.x;
    differences[lane] = items[i].a - items[i].b;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    results[i] = uint2(differences[lane / 2], items[i].a < items[i].b);
    weights[i] = items[i].weight * items[i].place[2];
}
"""


class TheOracleCanFail(support.TestCase):
    def diff_with(self, before, after):
        self.assertIn(before, BY_HAND)
        metal = self.write("other.metal", BY_HAND.replace(before, after))
        return support.sim("diff", support.compile_text(HEADER + SHADER), "--msl-decoration-binding", "--metal", metal)

    def expect_caught(self, before, after, where):
        self.assertRegex(support.expect_status(self.diff_with(before, after), 1).stderr, f"differ(.|\n)*{where}")

    def test_right_msl_agrees(self):
        self.assertIn("values agree", support.expect_status(self.diff_with("", "")).stdout)

    def test_wrong_offset(self):
        self.expect_caught("float weight; char padding[8];", "char gap[4]; float weight; char padding[4];", "Weights")

    def test_wrong_stride(self):
        self.expect_caught("char padding[8];", "char padding[800];", "outside buffer 'In'")

    def test_dropped_barrier(self):
        self.expect_caught("threadgroup_barrier(mem_flags::mem_threadgroup);", "", "a race")

    def test_swapped_operand(self):
        self.expect_caught("items[i].a - items[i].b", "items[i].b - items[i].a", "Out, byte")

    def test_signed_comparison_for_an_unsigned_one(self):
        self.expect_caught("items[i].a < items[i].b", "int(items[i].a) < int(items[i].b)", "Out, byte")

    def test_float_beyond_the_tolerance(self):
        self.expect_caught("place[2];", "place[2] * 1.003;", "Weights")


class WhoseFault(broken.TestCase):
    """A fault is a difference if only the MSL has it. One in the source excuses only what it touches."""

    BLOCK = "layout(binding = 0) buffer B { uint n; uint words[8]; float x[8]; float y[8]; };\n"

    def kernel(self, body):
        return f"{HEADER}{self.BLOCK}void main() {{ uint i = gl_LocalInvocationIndex; {body} }}"

    def test_faults_of_the_msl_alone(self):
        cases = [
            ("y[i] = x[words[i] % 8];", "% 8u", "% 9u", "an index is outside"),
            ("y[i] = float(words[i] / (n | 1));", r"\| 1u", "& 0u", "division by zero"),
            ("for (uint k = 0; k < i; k += 2) y[i] = x[k];", r"(\+=?) 2u", r"\1 0u", "does not end"),
            ("if (i < 8) { barrier(); y[i] = x[i]; }", "< 8u", "< 7u", "not all threads reach"),
            ("y[i] = sqrt(x[i] * x[i] + 1);", r"\+ 1\.0", "* -1.0", "Metal -?nan"),
            ("y[i] = x[i];", r"buffer\(0\)", "buffer(1)", "nothing is bound"),
        ]
        for body, before, after, report in cases:
            with self.subTest(body):
                self.expect_caught(self.kernel(body), before, after, report)

    def test_faults_of_the_source_excuse_only_their_values(self):
        for fault in ("n += i;", "float unset; y[i] = unset;", "words[atomicAdd(n, 1) % 8] = i;"):
            with self.subTest(fault):
                source = self.kernel(f"o[gl_GlobalInvocationID.x] = x[i] * 3; {fault}")
                source = source.replace("void", "layout(binding = 1) buffer O { float o[]; }; void")
                self.expect_caught(source, r"\* 3\.0", "* 4.0", "O, byte")

    def test_a_fault_that_a_helper_lane_meets_first(self):
        source = """#version 450
        layout(binding = 0) uniform U { vec4 weights[4]; };
        layout(location = 0) out vec4 color;
        void main() { color = vec4(0); for (int i = 0; i < 4; i++) color += weights[i]; }"""
        self.expect_caught(source, "< 4", "< 5", "only the MSL has this fault", name="shader.frag")

    def test_an_index_from_a_negative_float_is_the_sources_fault(self):
        source = """#version 450
        layout(location = 0) in float choice;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(float[](3.0, 5.0, 7.0)[uint(choice)]); }"""
        self.expect_caught(source, r"choice\)\]", "choice) + 3u]", "only the MSL has this fault", name="shader.frag")

    def test_a_sparse_fetch(self):
        body = "vec4 t; if (sparseTexelsResidentARB(sparseTexelFetchARB(image, ivec2(i), 0, t))) y[i] = t.y * 3;"
        source = self.kernel(body).replace("void", "layout(binding = 1) uniform sampler2D image; void")
        source = source.replace("\n", "\n#extension GL_ARB_sparse_texture2 : require\n", 1)
        self.expect_caught(source, r"\* 3\.0", "* 4.0", "B, byte")

    def test_a_sparse_comparison_makes_a_depth_texture(self):
        source = """#version 450
        #extension GL_ARB_sparse_texture2 : require
        layout(binding = 0) uniform texture2D image;
        layout(binding = 1) uniform samplerShadow shadow;
        layout(location = 0) in vec3 at;
        layout(location = 0) out vec4 color;
        void main() { sparseTextureGatherARB(sampler2DShadow(image, shadow), at.xy, at.z, color); }"""
        self.expect_caught(source, r"at\.z", "at.y", "color 0", name="shader.frag")

    def test_one_thread_runs_where_everything_races(self):
        source = self.kernel("n = n * 3 + gl_WorkGroupSize.x;")
        self.assertIn("only one thread ran", support.diff(support.compile_text(source)).stdout)
        self.expect_caught(source, r"\* 3u", "* 4u", "B, byte 0")

    def test_only_the_optimised_run_differs(self):
        body = "words[0] = 1; words[gl_LocalInvocationIndex & 1] = 0; words[7] = words[0];"
        source = f"#version 450\n{self.BLOCK}void main() {{ {body} }}"
        cast = r"((device float*)\1)[\2] = 0.0"
        self.expect_caught(source, r"(\w+\.words)\[(.*& 1u)\] = 0u", cast, "only the optimised run")

    def test_a_depth_texture_that_is_never_compared(self):
        source = self.kernel("words[i] = textureSize(image, 1).x;")
        source = source.replace("void", "layout(binding = 1) uniform sampler2DShadow image; void")
        self.expect_caught(source, "get_width", "get_height", "B, byte")

    def test_a_bit_field_past_its_integer_spoils_only_those_inputs(self):
        source = self.kernel("words[i] = bitfieldExtract(words[i] + 0x87654321u, int(n >> 26) + 3, 20) * 5;")
        self.expect_caught(source, " 5u", " 7u", "B, byte")

    def test_frexp_of_no_number_spoils_only_those_inputs(self):
        body = "int e; y[i] = frexp(uintBitsToFloat(n > 7 ? 0x7f800000u + n % 2 : 0x40400000u), e) * 5;"
        self.expect_caught(self.kernel(body), r" 5\.0", " 7.0", "B, byte")

    def test_a_colour_texture_that_is_declared_as_depth(self):
        source = self.kernel("y[i] = texelFetch(image, ivec2(i), 0).x;")
        source = source.replace("void", "layout(binding = 1) uniform sampler2D image; void")
        self.expect_caught(source, r"texture2d((?s:.*)\))\.x;", r"depth2d\1;", "declared as a depth texture")

    def test_a_linked_list(self):
        source = """#version 450
        #extension GL_EXT_buffer_reference : require
        #extension GL_EXT_buffer_reference_uvec2 : require
        layout(buffer_reference) buffer Node;
        layout(buffer_reference, std430) buffer Node { Node next; uint value; };
        layout(binding = 0) buffer B { Node first; uint sum; };
        void main() {
            uint total = 0, steps = 0;
            for (Node at = first; uvec2(at) != uvec2(0) && steps < 9; at = at.next)
                total += steps++ == 3 ? at.value * 5 : at.value;
            sum = total;
        }"""
        self.expect_caught(source, r"\* 5u", "* 6u", "B, byte 8")

    def test_an_integer_that_is_an_address(self):
        source = """#version 450
        #extension GL_EXT_buffer_reference : require
        #extension GL_ARB_gpu_shader_int64 : require
        layout(buffer_reference, std430) buffer Floats { float values[]; };
        layout(push_constant) uniform P { uint64_t address; };
        void main() { Floats(address).values[0] = Floats(address + 16).values[1] * 3; }"""
        self.expect_caught(source, r"\* 3\.0", "* 4.0", "addressed memory, byte 0")

    def test_a_pointer_that_passes_through_an_integer_makes_no_input_an_address(self):
        source = """#version 450
        #extension GL_EXT_buffer_reference : require
        #extension GL_ARB_gpu_shader_int64 : require
        layout(buffer_reference, std430) buffer Words { uint values[4]; };
        layout(push_constant) uniform P { Words words; uint64_t number; };
        void main() { Words(uint64_t(words)).values[0] = uint(number) * 3u; }"""
        self.expect_caught(source, r"\* 3u", "* 5u", "byte 0")

    def test_a_function_of_normal_doubles_excuses_nothing(self):
        source = """#version 450
        layout(local_size_x = 1) in;
        layout(binding = 0) buffer B { double x, y; };
        void main() { y = floor(x); }"""
        self.expect_caught(source, r"= smelt_dfloor\(", "= (", "B, byte 8")

    def test_lines_that_never_ran_are_listed(self):
        done = support.diff(support.compile_text(self.kernel("y[i] = x[i]; if (i == 8) n = 77;")))
        self.assertRegex(done.stdout, r"3 of 4 lines ran\nnever reached in .*\n +\d+ \| .*n = 77u;\n$")


class Inputs(broken.TestCase):
    def test_an_integer_constant_that_is_read_as_a_float(self):
        source = """#version 450
        layout(constant_id = 0) const int WEIGHT = 0;
        layout(binding = 0) buffer B { float x, y; };
        void main() { y = x + 3 * intBitsToFloat(WEIGHT); }"""
        self.expect_caught(source, r"3\.0", "4.0", "B, byte 4")

    def test_a_rare_combination_of_varyings(self):
        source = """#version 450
        layout(location = 0) flat in vec3 given;
        layout(location = 0) out float color;
        void main() { color = given.x < -0.5 && given.y > 0.5 && given.z > 0.9 ? 3.0 : 1.0; }"""
        self.expect_caught(source, r"3\.0", "4.0", "color 0", name="shader.frag")

    def test_layers_that_no_integer_holds(self):
        source = """#version 450
        layout(binding = 0) uniform sampler2DArray flat_ones;
        layout(binding = 1) uniform samplerCubeArray cubes;
        layout(location = 0) in vec3 at;
        layout(location = 0) out vec4 color;
        void main() {
            color = textureLod(flat_ones, vec3(at.xy, 3e9), 0) + textureLod(cubes, vec4(at, at.x < 0 ? -4e8 : 4e8), 0);
        }"""
        self.expect_caught(
            source, r"(flat_ones\.sample.*?\.xy), .*?, level", r"\1, 0u, level", "color 0", name="a.frag"
        )

    def test_the_base_vertex_shows_in_two_bits(self):
        source = """#version 460
        void main() { gl_Position = vec4((gl_VertexIndex - gl_BaseVertex) & 3); }"""
        module = support.compile_text(source, "shader.vert")
        self.expect_noticed(module, r"- (uint\()?gl_BaseVertex", r"+ \1gl_BaseVertex", "vertex")


class Chance(broken.TestCase):
    HASH = """#version 450
    layout(location = 0) in vec2 place;
    layout(location = 0) out float color;
    void main() {
        float hash = fract(fract(place.x * 3571.7) * 607.7 + fract(place.y * 6007.7) * 811.3);
        color = hash > 0.998 ? 3.0 : 1.0;
    }"""

    def test_a_hash_may_light_other_pixels_than_on_vulkan(self):
        support.diff(support.compile_text(self.HASH, "shader.frag"))

    def test_it_must_light_some(self):
        self.expect_noticed(support.compile_text(self.HASH, "shader.frag"), r"3\.0", "1.0", "Vulkan 3, Metal 1")

    def test_a_lost_case_for_one_exact_value(self):
        source = """#version 450
        layout(local_size_x = 64) in;
        layout(binding = 0) buffer B { float x[]; };
        void main() {
            uint i = gl_GlobalInvocationID.x + 192 * (2 * gl_GlobalInvocationID.z + gl_GlobalInvocationID.y);
            x[i] = x[i] == 0.515625 ? 77.0 : 55.0;
        }"""
        self.expect_noticed(support.compile_text(source), r"77\.0", "55.0", "Vulkan 77, Metal 55")


class DepthPromises(broken.TestCase):
    def test_the_msl_may_promise_only_what_the_source_does(self):
        cases = [("greater", "less", 1), ("less", "greater", 1), ("any", "less", 1), ("less", "any", 0)]
        for source, promise, status in [*cases, ("unchanged", "greater", 0)]:
            with self.subTest(source=source, promise=promise):
                step = {"greater": "+ 0.05", "less": "- 0.05", "any": "* 2 - 0.5", "unchanged": ""}[source]
                module = support.compile_text(
                    f"#version 450\nlayout(depth_{source}) out float gl_FragDepth;\n"
                    f"void main() {{ gl_FragDepth = gl_FragCoord.z {step}; }}",
                    "shader.frag",
                )
                msl = re.sub(r"depth\(\w+\)", f"depth({promise})", support.translate(module).msl)
                done = support.expect_status(support.sim("diff", module, "--metal", self.write("a.metal", msl)), status)
                self.assertEqual(f"as depth({promise})" in done.stderr, status == 1)


class Mutants(support.TestCase):
    def test_the_tool_counts_what_diff_catches(self):
        support.expect_status(support.sim("--version"))
        tool = [sys.executable, support.ROOT / "tools" / "mutate_msl.py", support.SMELT, support.SIM]
        done = support.execute(*tool, "--count=3", "--need=100", input=str(support.compile_text(HEADER + SHADER)))
        self.assertIn("mutants: 3 of 3 caught", support.expect_status(done).stdout)


class Reasons(support.TestCase):
    def test_what_cannot_be_compared(self):
        reasons = [
            ("data[0] += gl_SubgroupInvocationID;", "the result depends on scheduling"),
            ("data[0] = data[1] / (data[2] - data[2]);", "undefined behaviour: .*division by zero"),
            ("while (data[0] == data[0]) data[1] = 1;", "the shader does not end"),
            ("data[0] = data[0];", "the shader writes nothing"),
        ]
        for body, reason in reasons:
            with self.subTest(body):
                module = support.compile_text(
                    f"{HEADER}#extension GL_KHR_shader_subgroup_basic : enable\n"
                    f"layout(binding = 0) buffer B {{ uint data[]; }}; void main() {{ {body} }}"
                )
                done = support.expect_status(support.sim("diff", module, "--max-iterations", "1000"), 3)
                self.assertRegex(done.stderr, f"not compared: {reason}")


class Vulkan(support.TestCase):
    def test_both_sides_check_the_same_pipeline(self):
        module = support.compile_text(
            HEADER + "layout(binding = 2) buffer B { int data[]; }; void main() { atomicAdd(data[0], 3); }"
        )
        pipeline = """
        Shaders: [{ Stage: Compute, Entry: main }]
        Buffers: [{ Name: B, Format: Int32, Data: [1] }, { Name: Want, Format: Int32, Data: [25] }]
        Results: [{ Result: Sum, Rule: BufferExact, Actual: B, Expected: Want }]
        DescriptorSets: [{ Resources: [{ Name: B, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 2 } }] }]
        """
        wrong = self.write("wrong.yaml", pipeline.replace("25", "26"))
        for options in ([], ["--vulkan"]):
            support.run(pipeline, module, *options)
            done = support.expect_status(support.sim("run", wrong, module, *options), 1)
            self.assertIn("expected 26, actual 25", done.stderr)

    def test_a_missing_driver_is_a_missing_tool(self):
        nowhere = dict.fromkeys(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"], str(self.folder / "none.json"))
        done = support.sim("diff", support.compile_text(HEADER + SHADER), env={**os.environ, **nowhere})
        self.assertIn("no Vulkan 1.3 driver", support.expect_status(done, 2).stderr)


class RandomPrograms(support.TestCase):
    def test_sixteen_programs_agree(self):
        support.expect_status(support.sim("--version"))
        if support.front_ends_are_old() or "VK_ICD_FILENAMES" not in os.environ:
            self.skipTest("needs a newer glslang and lavapipe")
        script = support.ROOT / "tools" / "find_wrong_code.py"
        environment = {**os.environ, "SPIRV_BIN": str(support.TOOLS)}
        done = support.expect_status(
            support.execute(sys.executable, script, support.SIM, "--count", "16", env=environment)
        )
        self.assertIn("16 agree", done.stdout)

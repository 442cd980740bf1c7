"""smelt-sim run on Metal files, with values worked out from the specification."""

import json

import support

PRELUDE = "#include <metal_stdlib>\nusing namespace metal;\n"


def resource(name, kind, binding):
    return {"Name": name, "Kind": kind, "VulkanBinding": {"Binding": binding}}


class Kernels(support.TestCase):
    def execute(self, source, size, *options, format_="Int32", buffers=(), resources=(), **more):
        """Binds `size` zeroed words as Out at slot 0. The source starts on line 3."""
        pipeline = {
            "Shaders": [{"Stage": "Compute"}],
            "Buffers": [{"Name": "Out", "Format": format_, "FillSize": 4 * size}, *buffers],
            "DescriptorSets": [{"Resources": [resource("Out", "RWStructuredBuffer", 0), *resources]}],
            **more,
        }
        paths = self.write("p.yaml", json.dumps(pipeline)), self.write("k.metal", PRELUDE + source)
        return support.sim("run", *paths, "--print", "Out", *options)

    def expect(self, source, values, *options, **more):
        done = support.expect_status(self.execute(source, len(values), *options, **more))
        self.assertEqual(json.loads(done.stdout.partition("Data:")[2]), values)


class Execution(Kernels):
    def test_three_dimensional_grid(self):
        source = """kernel void k(device uint *out, uint3 at [[thread_position_in_grid]],
                uint3 size [[threads_per_grid]], ushort3 group [[threadgroup_position_in_grid]],
                uint i [[thread_index_in_threadgroup]]) {
            out[at.x + size.x * (at.y + size.y * at.z)] = 1000 * group.z + 100 * group.y + 10 * group.x + i;
        }"""
        values = [1000 * (z // 2) + 100 * y + x + 2 * (z % 2) for z in range(4) for y in range(3) for x in range(2)]
        self.expect(source, values, "--threadgroup-size", "2,1,2", DispatchParameters={"DispatchGroupCount": [1, 3, 2]})

    def test_barriers_and_atomics(self):
        source = """constant uint3 gl_WorkGroupSize = uint3(64u, 1u, 1u);
        kernel void k(device atomic_uint *out, uint i [[thread_index_in_threadgroup]]) {
            threadgroup uint sums[64];
            sums[i] = i;
            for (uint half_ = 32; half_; half_ /= 2) {
                threadgroup_barrier(mem_flags::mem_threadgroup);
                if (i < half_) sums[i] += sums[i + half_];
            }
            if (i == 0) atomic_fetch_add_explicit(out, sums[0], memory_order_relaxed);
            atomic_fetch_max_explicit(out + 1, i, memory_order_relaxed);
        }"""
        self.expect(source, [2 * sum(range(64)), 63], DispatchParameters={"DispatchGroupCount": [2, 1, 1]})

    def test_simdgroups_under_divergence(self):
        source = """uint count() { return simd_sum(1u); }
        kernel void k(device uint *out, uint i [[thread_index_in_simdgroup]], uint at [[thread_position_in_grid]]) {
            out += 6 * at;
            out[0] = i < 3 ? count() : 10 * count();
            for (uint n = 0; n < 3; n++) {
                if (i % 3 != n) continue;
                out[1] = simd_prefix_inclusive_sum(i);
            }
            for (uint n = 0;; n++)
                if (n == i / 2) { out[2] = uint(simd_vote::vote_t(simd_active_threads_mask())); break; }
            out[3] = quad_shuffle_xor(i, 3) + 10 * simd_shuffle_down(i, 2);
            out[4] = count();
            if (i == 0) return;
            out[5] = simd_broadcast_first(i);
        }"""
        values = []
        for i in range(8):
            below = i + 2 if i < 6 else i
            values += [
                3 if i < 3 else 50,
                sum(range(i % 3, i + 1, 3)),
                3 << i // 2 * 2,
                (i ^ 3) + 10 * below,
                8,
                min(i, 1),
            ]
        self.expect(source, values * 2, "--threadgroup-size", "16", "--simd-width", "8")

    def test_constants_and_half(self):
        source = """constant int given [[function_constant(3)]];
        constant float missing [[function_constant(4)]];
        constant float chosen = is_function_constant_defined(missing) ? missing : 7.0;
        kernel void k(device int *out [[buffer(0)]], constant int2 &pushed [[buffer(1)]],
                      uint width [[threads_per_simdgroup]]) {
            out[0] = given; out[1] = int(chosen); out[2] = pushed.y; out[3] = int(half(2048) + half(out[3] + 1));
            out[4] = width; out[5] = int(bfloat(float(259 + out[5])));
        }"""
        shader = {"Stage": "Compute", "SpecializationConstants": [{"ConstantID": 3, "Type": "Int32", "Value": -5}]}
        pushed = {"Stage": "Compute", "Values": [{"Format": "Int32", "Offset": 4, "Data": [9]}]}
        self.expect(source, [-5, 7, 9, 2048, 32, 260], Shaders=[shader], PushConstants=[pushed])

    def test_textures_in_an_argument_buffer(self):
        source = """struct Set {
            device float *out [[id(0)]];
            texture2d<float> image [[id(1)]];
            sampler smooth [[id(2)]];
            texture_buffer<float> row [[id(3)]];
        };
        kernel void k(constant Set &set [[buffer(0)]]) {
            constexpr sampler tiled(address::repeat), edged(address::clamp_to_zero, filter::linear, coord::pixel);
            device float *out = set.out;
            out[0] = set.image.sample(set.smooth, float2(0.375, 0.25)).x;
            out[1] = set.image.sample(set.smooth, float2(0.25, 0.25), level(0.25)).x;
            out[2] = set.image.sample(set.smooth, float2(0.25), gradient2d(float2(1, 0), float2(0))).x;
            out[3] = set.image.sample(tiled, float2(-0.25, 1.75)).x;
            out[4] = set.image.sample(edged, float2(2, 0.5)).x;
            out[5] = dot(set.image.gather(set.smooth, float2(0.5)), float4(1, 10, 100, 1000));
            out[6] = set.image.read(uint2(0), 1).x + set.image.get_width(1) + set.image.get_num_mip_levels();
            out[7] = set.row.read(1u).y + set.row.get_width();
        }"""
        image = {"Name": "Image", "Format": "Float32", "Data": [0, 4, 8, 2, 100]}
        image["OutputProps"] = {"Width": 2, "Height": 2, "MipLevels": 2}
        row = {"Name": "Row", "Format": "UInt8", "PixelFormat": "rg8", "Data": [0, 0, 0, 255, 0, 0]}
        self.expect(
            source,
            [1, 25, 100, 2, 2, 428, 103, 4],
            format_="Float32",
            buffers=[image, row],
            resources=[
                resource("Image", "Texture2D", 1),
                resource("Smooth", "Sampler", 2),
                resource("Row", "Buffer", 3),
            ],
            Samplers=[{"Name": "Smooth", "MipFilter": "Linear"}],
        )


class UndefinedBehaviour(Kernels):
    def test_faults_name_their_line(self):
        faults = [
            (
                "out[i + 1] = 1;",
                "a store of 4 bytes at offset 16 is outside buffer 'Out', which has 16 bytes (thread 3,",
            ),
            ("int4 v = *(device int4 *)(out - 4); out[0] = v.x;", "a load of 16 bytes at offset -16 is outside"),
            ("int a[3] = {}; out[0] = a[i];", "an index is outside its array"),
            ("out[0] = (int2(0x7fffffff) + int2(i)).y;", "signed integer overflow in an addition"),
            ("out[0] = 1 / out[1];", "integer division by zero"),
            ("if (i) threadgroup_barrier(mem_flags::mem_none);", "not all threads reach this barrier: thread 0 has"),
            ("while (out[0] == 0) {}", "the shader does not end within 1000 loop iterations"),
            ("out[0] = *other;", "nothing is bound to 'other' [[buffer(5)]]"),
            ("out[0] = *(device int *)ulong(out[1]);", "access through a null"),
        ]
        start = "kernel void k(device int *out, device int *other [[buffer(5)]], uint i [[thread_position_in_grid]]) {"
        for statement, message in faults:
            with self.subTest(statement):
                done = self.execute(f"{start}\n{statement}\n}}", 4, "--threadgroup-size=4", "--max-iterations=1000")
                self.assertIn(f"k.metal:4: error: {message}", support.expect_status(done, 1).stderr)
                self.assertIn(f"4 | {statement}", done.stderr)

    def test_an_unspecified_value_is_a_warning(self):
        done = self.execute("kernel void k(device int *out) { out[1] = int(1e20f + out[0]); }", 2)
        self.assertIn("k.metal:3: warning: a float is converted", support.expect_status(done).stderr)

    def test_invalid_metal_does_not_run(self):
        done = self.execute("kernel void k(int *out) {}", 1)
        self.assertIn("address space", support.expect_status(done, 1).stderr)

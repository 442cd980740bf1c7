"""smelt-sim diff: MSL that does not end differs from SPIR-V that ends soon, and only from that."""

import broken

import support

RUNS_AWAY = "only the MSL has this fault"


def kernel(body, functions="", size=8):
    source = f"""#version 450
    layout(local_size_x = {size}) in;
    layout(binding = 0) readonly buffer In {{ uint n; uint words[8]; }};
    layout(binding = 1) buffer Out {{ uint lock; uint sums[]; }};
    {functions}
    void main() {{
        uvec3 at = gl_GlobalInvocationID;
        uint i = at.x + {3 * size} * (2 * at.z + at.y), sum = n;
        {body}
        sums[i] = sum;
    }}"""
    return support.compile_text(source)


class Runaway(broken.TestCase):
    def test_in_a_later_threadgroup(self):
        module = kernel("for (uint k = 0; k < gl_WorkGroupID.y; k += 2) sum += words[k];")
        self.expect_noticed(module, r"(\+=?) 2u", r"\1 0u", RUNS_AWAY)

    def test_on_wild_inputs_alone(self):
        module = kernel("for (uint k = words[i % 8] >> 29; k > 1; k -= 2) sum += k;")
        self.expect_noticed(module, r"(-=?) 2u", r"\1 0u", RUNS_AWAY)

    def test_with_more_calls_than_passes(self):
        module = kernel("for (uint k = 0; k < 5; k += 2) sum = f(f(f(sum)));", "uint f(uint x) { return x * 3; }")
        self.expect_noticed(module, r"(\+=?) 2u", r"\1 0u", RUNS_AWAY)

    def test_a_lock_that_lockstep_never_frees(self):
        module = kernel("while (atomicExchange(lock, 0u) == 77u) {} atomicExchange(lock, 0u);")
        self.expect_noticed(module, r"0u(, memory_order_relaxed(?s:.*?))77u", r"1u\g<1>1u", "lockstep")

    def test_a_loop_that_ends_late(self):
        module = kernel("for (uint k = 0; k < 3; k++) sum = sum * 5 + 1;", size=1)
        self.expect_noticed(module, "< 3u", "< 70000u", "Out, byte")

    def test_inputs_that_hang_the_driver_make_way_for_others(self):
        # The first inputs have negative floats. The switch is for the audit, which must find the way out.
        source = """#version 450
        layout(binding = 0) buffer B { float steps[8]; float sum; };
        void main() {
            float least = min(min(min(steps[0], steps[1]), min(steps[2], steps[3])), min(steps[4], steps[5]));
            for (float x = 0; true; x += least) {
                switch (int(x > 1)) { case 0: sum += x; break; default: return; }
            }
        }"""
        module = support.compile_text(source)
        msl = support.translate(module).msl
        self.assertIn("x > 1.0", msl)
        done = support.sim("diff", module, "--timeout=2", "--metal", self.write("a.metal", msl.replace("x >", "x <")))
        self.assertIn("B, byte 32", support.expect_status(done, 1).stderr)

    def test_a_long_loop_gets_one_full_run(self):
        source = """#version 450
        layout(binding = 0) uniform U { uint n; };
        layout(location = 0) out uint sum;
        void main() {
            sum = n;
            for (uint k = 0; k < 1400; k++) {
                sum *= 3; sum ^= k; sum += 5; sum ^= sum >> 7; sum *= 9; sum -= k; sum ^= 1;
            }
        }"""
        self.expect_noticed(support.compile_text(source, "shader.frag"), " 9u", " 11u", "color 0")

    def test_in_a_fragment_beside_helpers(self):
        source = """#version 450
        layout(binding = 0) uniform U { uint n; };
        layout(location = 0) out uint sum;
        void main() { sum = n; for (uint k = 0; k < 5; k += 2) sum = sum * 3 + k; }"""
        self.expect_noticed(support.compile_text(source, "shader.frag"), r"(\+=?) 2u", r"\1 0u", RUNS_AWAY)

    def test_a_helper_that_waits_for_its_own_store_is_no_fault_of_the_msl(self):
        source = """#version 450
        layout(binding = 0) buffer B { int x; };
        layout(location = 0) out float color;
        void main() { for (x = 0; x < gl_FragCoord.x; x++) {} color = 1; }"""
        done = support.sim("diff", support.compile_text(source, "shader.frag"), "--max-iterations=100000")
        self.assertIn("does not end", support.expect_status(done, 3).stderr)

    def test_loops_of_the_msl_alone_do_not_add_up_to_a_difference(self):
        module = kernel("sum += words[i % 8];", size=64)
        msl = support.translate(module).msl
        slow = msl.replace("uint sum =", "for (uint k = 0; k < 2000; k++) {}\n    uint sum =")
        self.assertNotEqual(slow, msl)
        support.diff(module, "--metal", self.write("slow.metal", slow))

"""smelt-sim run behaves as a GPU and its compiler would: it optimises, flushes denormals and runs lanes in lockstep."""

import json

import support

PRELUDE = "#include <metal_stdlib>\nusing namespace metal;\n"
BARRIER = "threadgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_device);"


class Kernels(support.TestCase):
    def execute(self, source, data, expected, *options, format_="Int32", groups=(1, 1, 1)):
        """The source starts on line 3, and has `data` at slot 0."""
        pipeline = {
            "Shaders": [{"Stage": "Compute"}],
            "DispatchParameters": {"DispatchGroupCount": groups},
            "Buffers": [
                {"Name": "Out", "Format": format_, "Data": data},
                {"Name": "Want", "Format": format_, "Data": expected},
            ],
            "DescriptorSets": [
                {"Resources": [{"Name": "Out", "Kind": "RWStructuredBuffer", "VulkanBinding": {"Binding": 0}}]}
            ],
            "Results": [{"Result": "Out", "Rule": "BufferExact", "Actual": "Out", "Expected": "Want"}],
        }
        paths = self.write("p.yaml", json.dumps(pipeline)), self.write("k.metal", PRELUDE + source)
        return support.sim("run", *paths, *options)


class Optimiser(Kernels):
    def test_a_cast_that_breaks_the_aliasing_rules(self):
        source = """kernel void k(device int *out) {
            int at = out[1];
            out[0] = 1;
            ((device float *)out)[at] = 0.0;
            out[1] = out[0];
        }"""
        done = support.expect_status(self.execute(source, [0, 0], [0, 0]), 1)
        self.assertRegex(done.stderr, r"only the optimised run(.|\n)*Out\[1\]: expected 0, actual 1")
        honest = source.replace("((device float *)out)[at] = 0.0", "out[at] = as_type<int>(0.0)")
        support.expect_status(self.execute(honest, [0, 0], [0, 0]))

    def test_lanes_stay_apart_when_their_branches_are_merged(self):
        source = """kernel void k(device int *out, uint i [[thread_position_in_grid]]) {
            for (uint pass = 0; pass < 2; pass++)
                if (i % 2 == pass) out[i] += simd_sum(1); else if (i == 0) out[i] += simd_sum(1);
        }"""
        support.expect_status(self.execute(source, [0] * 4, [3, 2, 2, 2], "--threadgroup-size=4"))


class Denormals(Kernels):
    def test_results_may_need_them_flushed_or_kept(self):
        source = "kernel void k(device float *out) { out[0] = out[0] * out[1]; }"
        for product, status in ((0, 0), (2.0**-139, 0), (2.0**-138, 1)):
            with self.subTest(product):
                support.expect_status(self.execute(source, [2.0**-140, 2], [product, 2], format_="Float32"), status)


class Races(Kernels):
    def run_lines(self, first, between, second, expected, groups=(1, 1, 1)):
        source = f"""kernel void k(device int *out, uint i [[thread_position_in_grid]]) {{ threadgroup int slots[4];
            {first}
            {between}
            {second}
        }}"""
        return self.execute(source, [0] * 4, expected, "--threadgroup-size=4", groups=groups)

    def test_both_lines_are_named(self):
        cases = [
            ("if (i == 0) slots[0] = 7;", "out[i] = slots[0];", [7] * 4, "thread 1 reads"),
            ("int old = out[3];", "out[i] = old + 1;", [1] * 4, "thread 3 writes"),
        ]
        for first, second, expected, race in cases:
            with self.subTest(first):
                done = support.expect_status(self.run_lines(first, "", second, expected), 1)
                self.assertIn(f"k.metal:6: error: a race: {race}", done.stderr)
                self.assertIn("k.metal:4: note: the other access", done.stderr)
                support.expect_status(self.run_lines(first, BARRIER, second, expected))

    def test_a_barrier_does_not_order_threadgroups(self):
        done = self.run_lines("", BARRIER, "out[i % 4] += 1;", [2] * 4, groups=(2, 1, 1))
        self.assertIn("a thread of another threadgroup", support.expect_status(done, 1).stderr)

    def test_a_plain_load_beside_atomics_is_a_warning(self):
        add = "atomic_fetch_add_explicit((device atomic_int *)out, 1, memory_order_relaxed);"
        done = self.run_lines(add, "", "if (i == 0) out[1] = out[0] > 0;", [4, 1, 0, 0])
        self.assertRegex(support.expect_status(done).stderr, "warning: a race(.|\n)*the other access")

    def test_writes_of_equal_values_are_harmless(self):
        support.expect_status(self.run_lines("slots[0] = 7;", "", "out[0] = slots[0];", [7, 0, 0, 0], (2, 1, 1)))


class Lockstep(Kernels):
    START = """kernel void k(device int *out) {
        device atomic_int *lock = (device atomic_int *)out;
        """
    TAKE = "atomic_exchange_explicit(lock, 1, memory_order_relaxed)"
    WORK = "out[1]++; atomic_store_explicit(lock, 0, memory_order_relaxed);"

    def test_a_lock_that_is_awaited_hangs(self):
        source = f"{self.START}while ({self.TAKE}) {{}}\n{self.WORK} }}"
        done = self.execute(source, [0, 0], [0, 8], "--threadgroup-size=8")
        self.assertRegex(
            support.expect_status(done, 1).stderr, "k.metal:5: error: the shader does not end.*lane 0 waits at line 6"
        )

    def test_a_lock_that_is_released_within_the_loop_works(self):
        source = f"{self.START}for (bool done = false; !done;) if (!{self.TAKE}) {{ {self.WORK} done = true; }} }}"
        support.expect_status(self.execute(source, [0, 0], [0, 128], "--threadgroup-size=64", groups=(2, 1, 1)))


class Pointers(support.TestCase):
    def test_a_pipeline_links_buffers_by_address(self):
        source = """#version 450
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Node;
        layout(buffer_reference, std430) buffer Node { Node next; int value; };
        layout(binding = 0) buffer Root { Node first; };
        void main() { first.next.value += first.value; }"""
        pipeline = """
        Shaders: [{ Stage: Compute, Entry: main }]
        Buffers:
          - { Name: Last, Format: Int32, Data: [0, 0, 30, 0] }
          - { Name: First, Format: Int32, Data: [0, 0, 12, 0], Addresses: [{ Offset: 0, Buffer: Last }] }
          - { Name: Root, Format: Int32, Data: [0, 0], Addresses: [{ Offset: 0, Buffer: First }] }
          - { Name: Want, Format: Int32, Data: [0, 0, 42, 0] }
        Results: [{ Result: Sum, Rule: BufferExact, Actual: Last, Expected: Want }]
        DescriptorSets: [{ Resources: [{ Name: Root, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }] }]
        """
        for options in ([], ["--vulkan"]):
            support.run(pipeline, support.compile_text(source), *options)


class Limits(Kernels):
    def test_a_huge_dispatch_is_refused(self):
        done = self.execute("kernel void k(device int *out) { out[0] = 1; }", [0], [1], groups=[65535] * 3)
        self.assertIn("the dispatch has 281462092005375 threads", support.expect_status(done, 3).stderr)

    def test_runaway_calls_end(self):
        source = "int f0(int x) { return x ^ 1; }\n"
        source += "".join(f"int f{n + 1}(int x) {{ return f{n}(f{n}(x)); }}\n" for n in range(50))
        source += "kernel void k(device int *out) { out[0] = f50(out[0]); }"
        done = self.execute(source, [0], [0], "--max-iterations=100000")
        self.assertIn("does not end within 100000 calls", support.expect_status(done, 1).stderr)

"""The simulator notices faults in doubles and in the locks of 64-bit atomics."""

import re

import broken

import support

HEAD = """#version 450
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer In { double values[]; };
layout(binding = 1) buffer Out { uint64_t total; double results[]; };
"""
LOCKS = "--emulate-64-bit-atomics"


def module(body):
    return support.compile_text(f"{HEAD}void main() {{ uint id = gl_GlobalInvocationID.x; {body} }}")


class Doubles(broken.TestCase):
    def test_the_precision_of_a_float_is_too_little(self):
        quotients = module("if (gl_GlobalInvocationID.yz == uvec2(0)) results[id] = values[id] / 3.0;")
        self.expect_noticed(quotients, r"\(significand >> 11\)", "(significand >> 40 << 29)", "Out, byte")

    def test_a_double_that_fits_no_integer_is_no_difference(self):
        done = support.sim("diff", module("results[id] = double(int(values[id] * 1e12lf));"))
        self.assertIn(done.returncode, (0, 3), done.stderr)


class Locks(broken.TestCase):
    def test_an_update_without_its_lock_is_lost(self):
        sums = module("atomicAdd(total, 1ul << 30);")
        self.expect_noticed(
            sums, r"if \(!atomic_compare_exchange_weak_explicit\(.*\)\)", "if (false)", "Out, byte 0", LOCKS
        )

    def test_waiting_for_a_lock_hangs_the_lanes(self):
        sums = module("atomicAdd(total, 1ul);")
        msl = support.translate(sums, LOCKS).msl
        spin = "while (atomic_fetch_or_explicit(lock, 1u, memory_order_relaxed) % 2u != 0u) {} if (false)"
        spinning = re.sub(r"if \(!atomic_compare_exchange_weak_explicit\(.*\)\)", spin, msl)
        done = support.sim("diff", sums, LOCKS, "--metal", self.write("spinning.metal", spinning))
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("lockstep", done.stderr)

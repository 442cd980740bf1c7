"""`check --cost` counts the work that is left after optimisation."""

import support

KERNEL = """#include <metal_stdlib>
using namespace metal;
struct Data {{ float in[4]; float out; }};
kernel void main0(device Data& data [[buffer(0)]]) {{ {body} }}
"""


class Cost(support.TestCase):
    def cost(self, body: str) -> int:
        process = support.sim("check", "--cost", self.write("kernel.metal", KERNEL.format(body=body)))
        return int(support.expect_status(process).stdout.split()[-2])

    def test_work_counts_and_spelling_does_not(self):
        plain = self.cost("data.out = data.in[0] * 3.0;")
        self.assertEqual(self.cost("float x = data.in[0], unused = sin(x); data.out = 3.0 * x;"), plain)
        self.assertEqual(self.cost("data.out = sqrt(data.in[0] * 3.0);"), plain + 1)

    def test_an_inlined_library_function_counts_once(self):
        spelled_out = self.cost("data.out = data.in[0] * data.in[1] + data.in[2];")
        self.assertLessEqual(self.cost("data.out = fma(data.in[0], data.in[1], data.in[2]);"), spelled_out)

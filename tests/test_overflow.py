"""Each rule that drops a wrapping cast does so up to its edge, and not one step past it."""

import re

import support

MAX, MIN = 2**31 - 1, -(2**31)
INPUTS = [MIN, MIN + 1, -256, -9, -1, 0, 1, 7, 8, 9, 255, 2**30, MAX - 8, MAX - 1, MAX, 100]

# Code in which `@` is a constant, and the last constant for which it cannot overflow. One further from zero it can.
EDGES = [
    ("r = (x & 255) + @;", MAX - 255),
    ("r = (x & 255 | y & 256) + @;", MAX - 511),
    ("r = (x & 255) * @;", MAX // 255),
    ("r = (x & 255) << @;", 23),
    ("r = @ - (x & 255);", MIN + 255),
    ("r = -max(x, @);", MIN + 1),
    ("r = (x >> 8) + @;", MAX - (MAX >> 8)),
    ("r = (x >> 8) + @;", MIN - (MIN >> 8)),
    ("r = int(uint(x) >> 8) + @;", MAX - (2**24 - 1)),
    ("r = x / 4 + @;", MAX - MAX // 4),
    ("r = x / 4 + @;", MIN - MIN // 4),
    ("r = int(uint(x) / 4u) + @;", MAX - (2**30 - 1)),
    ("r = int(uint(x) % 10u) + @;", MAX - 9),
    ("r = min(x, 7) + @;", MAX - 7),
    ("r = int(min(uint(x), 7u)) + @;", MAX - 7),
    ("r = clamp(x, -9, 7) + @;", MIN + 9),
    ("r = (y > 0 ? 3 : 9) + @;", MAX - 9),
    ("r = int(bitfieldExtract(uint(x), 0, 3)) + @;", MAX - 7),
    ("r = int(int16_t(x)) + @;", MAX - 32767),
    ("r = int(uint(uint16_t(x))) + @;", MAX - 65535),
    ("ivec2 v = ivec2(x & 7, x & 255) + @; r = v.y;", MAX - 255),
    ("r = int(gl_LocalInvocationIndex) + @;", MAX - 1023),
    ("r = int(gl_GlobalInvocationID.x) + @;", 2**30),
    ("int v = x & 7; if (y > 0) r = v + @;", MAX - 7),
    ("if (x < 8) r = x + @;", MAX - 7),
    ("if (x <= 8) r = x + @;", MAX - 8),
    ("if (8 > x && y > 0) r = x + @;", MAX - 7),
    ("if (x > -9) r = 1; else r = x + @;", MAX),
    ("if (x >= -9) r = x + @;", MIN + 9),
    ("if (uint(x) < 9u) r = x + @;", MAX - 8),
    ("if (uint(x) <= 9u) r = x + @;", MAX - 9),
    ("do { if (x >= y || y == 3) break; r = x + @; } while (false);", 1),
    ("for (int i = -9; i < 7; i++) r ^= i + @;", MIN + 9),
    ("for (int i = 9; i > 0; i -= 2) r ^= i + @;", MAX - 9),
    ("for (int i = 0; i < 8; i++) for (int j = i; j < 8; j++) r ^= i * j + @;", MAX - 49),
    ("for (int i = 0; i < 8; i++) { if (i == y) continue; r ^= i + @; }", MAX - 7),
]

# Each seems to have a bound that does not hold where it is used. Some input overflows in each.
TRAPS = [
    "int v = 0; if (y > 0) v = x; r = v + 1;",
    "int v = x; if (y > 0) v = 0; r = v + 1;",
    "int v = 0; for (int i = 0; i < 2; i++) { r = v + 1; v = x; }",
    "int v = 0; for (int i = 0; i < 2; i++) { r = v + 1; v = 1; v = x; }",
    "int v = 0; assign(v, x); r = v + 1;",
    "ivec2 v = ivec2(0); v.y = x; r = v.y + 1;",
    "int v = y; if (v < 8) { v = x; r = v + 1; }",
    "int v = y; if (v < (v = x, 8)) r = v + 1;",
    "if (x < 8) r = 1; r ^= x + 1;",
    "if (x < 8 || y > 0) r = x + 1;",
    "if (x < 8 && y > 0) r = 1; else r = x + 1;",
    "if (uint(x) < uint(y | 0x80000000)) r = x + 1;",
    "if (uint(x) > 8u) r = x - 1;",
    "switch (y & 1) { case 0: if (x > 8) break; case 1: r = x + 1; }",
    "for (int i = x; r == 0; i++) { r = 1; if (y > 0) continue; if (i >= 8) break; }",
    "for (int i = 0x7ffffffe; i < 0x7fffffff; i += 2) { r = i - 1; if (i < 0) break; }",
    "for (int i = 0; i < 4; i++) { r = i - 1; if (i < 0) break; i = 0x7fffffff; }",
    "r = (x & -2) + 2;",
    "r = (x | 1) + 1;",
    "r = (x >> (y & 1)) + 1;",
    "r = x / (y & 1 | 1) + 1;",
    "r = int(uint(x) % uint(y | 0x80000000)) + 1;",
    "r = abs(x) - 1;",
]

SHADER = """#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) buffer Results {{ int results[]; }};
const int inputs[] = int[]({inputs});
void assign(out int to, int value) {{ to = value; }}
{functions}
void main() {{
    if (gl_WorkGroupID != uvec3(0u))
        return;
    int x = inputs[gl_LocalInvocationID.x], y = inputs[gl_LocalInvocationID.y];
    uint all = 0u;
    {calls}
    results[gl_LocalInvocationIndex] = int(all);
}}
"""


def literal(number: int) -> str:
    return f"0x{number % 2**32:x}"


def module_of(cases: list[str]):
    """A function for each case, called with each pair of inputs."""
    functions = [
        f"int case{n}(int p, int q) {{ int x = p, y = q, r = 0; {code} return r; }}" for n, code in enumerate(cases)
    ]
    calls = [f"all = all * 31u + uint(case{n}(x, y));" for n in range(len(cases))]
    inputs = ", ".join(map(literal, INPUTS))
    return support.compile_text(SHADER.format(inputs=inputs, functions="\n".join(functions), calls="\n".join(calls)))


class Overflow(support.TestCase):
    def cases_that_wrap(self, cases: list[str]) -> list[str]:
        """Also runs them. The simulator fails on signed overflow."""
        module = module_of(cases)
        bodies = dict(re.findall(r"^int case(\d+)\(.*?\n\{(.*?)^\}", support.translate(module).msl, re.S | re.M))
        support.diff(module)
        # An unsigned operator has an operand that is cast to uint, or an unsigned literal, and gives an int.
        wraps = r"\bint2?\((?:-uint\(|.*(?: [-+*] (?:0x\w+|\d+)u| [-+*] uint2?\(|\du - |uint\(.* << ))"
        return [code for n, code in enumerate(cases) if re.search(wraps, bodies[str(n)])]

    def test_casts_go_up_to_each_edge(self):
        self.assertEqual(self.cases_that_wrap([code.replace("@", literal(edge)) for code, edge in EDGES]), [])

    def test_casts_stay_past_each_edge(self):
        cases = [code.replace("@", literal(edge + (1 if edge > 0 else -1))) for code, edge in EDGES]
        self.assertEqual(self.cases_that_wrap(cases), cases)

    def test_a_bound_holds_only_where_it_is_known(self):
        self.assertEqual(self.cases_that_wrap(TRAPS), TRAPS)

    def test_the_simulator_notices_a_cast_that_was_needed(self):
        process = support.sim("diff", module_of(TRAPS[:1]), "--no-signed-wrap")
        self.assertIn("overflow", support.expect_status(process, 1).stdout + process.stderr)

    def test_a_remainder_is_plain_only_without_negative_operands(self):
        module = module_of(["r = (x & 255) % 7;", "r = max(x, -1) % 7;"])
        self.assertRegex(support.translate(module).msl, r"(?s)\(x & 255\) % 7;.*= smelt_signed_modulo\(max")

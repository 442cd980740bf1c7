"""No line of the MSL is too long to read, and breaking one changes nothing else."""

import support

SOURCE = """#version 450
#extension GL_EXT_debug_printf : require
layout(binding = 0) buffer Data {{ int index; float v[64]; }};
struct Row {{ float cells[300]; }};
const Row rows[2] = {{Row(float[]({numbers})), Row(float[]({numbers}))}};
{variables}
void fill() {{ {fills} }}
void main() {{
    fill();
    float changed[300] = float[]({numbers});
    changed[index & 255] = 0.5;
    v[0] = {tree} + changed[7] + rows[index & 1].cells[index & 127];
    {printing}
}}
"""
MESSAGE = "one, two + three, " * 50


def tree(first: int, count: int) -> str:
    """A balanced expression, which is wide without being deep."""
    half = count // 2
    return f"({tree(first, half)} {'+-'[count % 3 % 2]} {tree(first + half, half)})" if half else f"kept{first % 60}"


def module(printing: str = ""):
    return support.compile_text(
        SOURCE.format(
            numbers=", ".join(f"{n}.5" for n in range(300)),
            variables="".join(f"float kept{n};" for n in range(60)),
            fills="".join(f"kept{n} = v[{n}];" for n in range(60)),
            tree=tree(0, 512),
            printing=printing,
        )
    )


class LongLines(support.TestCase):
    def test_constants_parameters_and_expressions_are_broken(self):
        self.assertLessEqual(max(map(len, support.translate(module()).msl.splitlines())), 800)
        support.diff(module())

    def test_a_string_and_a_header_line_stay_whole(self):
        header = f"#define WORDS {MESSAGE}"
        msl = support.translate(module(f'debugPrintfEXT("{MESSAGE}%d", index);'), "--header-line", header).msl
        self.assertIn(f'"{MESSAGE}%d"', msl)
        self.assertIn(header, msl)

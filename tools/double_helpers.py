#!/usr/bin/env python3
"""Counts the instructions of the helpers for doubles, as clang compiles them for a GPU with 32-bit lanes.

No compiler for Apple's GPUs runs outside macOS and Windows, so AMD's RDNA 2 stands in. Each count has the helpers that
the helper calls, and all its branches, whether or not they are taken.

With a file's name, it prints the helpers that the file mentions instead.
"""

import re
import subprocess
import sys
from pathlib import Path

HELPERS = {path.stem: path.read_text() for path in (Path(__file__).parents[1] / "src/msl/support").glob("*.metal")}
CALLS = ["dless(a, b)", "dfloor(a)", "float_to_double(f)", "double_to_float(a)"]
CALLS += ["dadd(a, b)", "dmul(a, b)", "ddiv(a, b)", "dsqrt(a)", "dfma(a, b, c)"]
METAL = """
typedef unsigned long ulong, ulong2[2], ulong3[3], ulong4[4];
typedef unsigned uint;
template <typename To, typename From> static To as_type(From x) { return __builtin_bit_cast(To, x); }
template <typename T> static T clz(T x) { return __builtin_clzg(x, int(8 * sizeof x)); }
static int max(int a, int b) { return a < b ? b : a; }
static ulong mulhi(ulong a, ulong b) { return (unsigned __int128)a * b >> 64; }
static float rsqrt(float x) { return __builtin_amdgcn_rsqf(x); }
"""


def helpers_for(source: str) -> str:
    """The helpers that the source mentions, each after those that it uses."""
    texts: dict[str, str] = {}

    def add(text: str, user: str) -> None:
        for name in re.findall(r"smelt_(\w+)", text):
            if name in HELPERS and name not in texts and name != user:
                add(HELPERS[name], name)
                texts[name] = HELPERS[name]

    add(source, "")
    return "\n".join(texts.values())


def count_instructions(call: str) -> int:
    function = f"[[gnu::flatten]] auto measured(ulong a, ulong b, ulong c, float f) {{ return smelt_{call}; }}"
    command = [
        "clang++-19",
        "--target=amdgcn-amd-amdhsa",
        "-mcpu=gfx1030",
        "-nogpulib",
        "-O2",
        "-S",
        "-xc++",
        "-o-",
        "-",
    ]
    assembly = subprocess.check_output(command, input=METAL + helpers_for(function) + function, text=True)
    return len(re.findall(r"(?m)^\s+v_", assembly))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(helpers_for(Path(sys.argv[1]).read_text()))
    else:
        for measured in CALLS:
            print(f"{count_instructions(measured):4} smelt_{measured}")

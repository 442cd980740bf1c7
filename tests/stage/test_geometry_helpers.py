"""The MSL helpers that tessellate and fetch vertices, run on their own over more cases than a draw reaches."""

import json
import random
import struct
from typing import Any

import support

HELPERS = support.ROOT / "src/msl/support"

# Each thread checks one patch, and sets a bit for each property that fails.
PATCHES = """
struct Factors { half edge[4]; half inside[2]; };

static uint mixed(int2 a, int2 b) {
    uint x = (uint(a.x) * 0x9e3779b1u ^ uint(a.y)) * 0x85ebca6bu + uint(b.x);
    x = ((x ^ x >> 15) * 0xc2b2ae35u ^ uint(b.y)) * 0x27d4eb2fu;
    return x ^ x >> 13;
}

static int2 point_of(const device Factors& factors, uint4 modes, uint primitive, uint corner) {
    return int2(smelt_tessellate(factors, modes, primitive, corner).xy * 65536.0f);
}

static bool is_on_border(int2 a, int2 b, bool is_quad) {
    bool is_far = is_quad ? any(a + b == 131072) : a.x + a.y + b.x + b.y == 131072;
    return is_far || any(a + b == 0);
}

kernel void main0(const device Factors* all_factors [[buffer(0)]], device uint* faults [[buffer(1)]],
                  uint index [[threadgroup_position_in_grid]]) {
    const device Factors& factors = all_factors[index];
    uint4 modes = uint4(index % 2u, index / 2u % 3u + 1u, index / 6u % 2u, 0u);
    smelt_patch patch;
    patch.set(factors, modes);
    uint triangles = patch.count(), border = 0u, unmatched = 0u, fault = 0u;
    long area = 0;
    for (uint i = 0u; i < triangles; i++) {
        int2 p[3];
        for (uint c = 0u; c < 3u; c++)
            p[c] = point_of(factors, modes, i, c);
        long2 u = long2(p[1] - p[0]), v = long2(p[2] - p[0]);
        long own = (u.x * v.y - u.y * v.x) * (modes.z != 0u ? 1 : -1);
        fault |= own < 0 ? 1u : 0u;
        area += own;
        for (uint c = 0u; c < 3u; c++) {
            int2 a = p[c], b = p[(c + 1u) % 3u];
            if (is_on_border(a, b, modes.x == 1u))
                border++;
            else
                unmatched += mixed(a, b) - mixed(b, a);
        }
    }
    fault |= area != long(modes.x + 1u) << 32 ? 2u : 0u;
    fault |= unmatched != 0u ? 4u : 0u;
    uint segments = 0u;
    for (uint side = 0u; side < patch.sides; side++)
        segments += patch.outer[side].segments;
    fault |= border < segments ? 8u : 0u;

    // Point mode has each vertex once: as many as Euler's formula says, and no two alike. With odd spacing,
    // an inner level of 1 puts the inner ring on the outer one.
    modes.w = 1u;
    patch.set(factors, modes);
    uint points = patch.count();
    fault |= 2u * points != triangles + segments + 2u ? 16u : 0u;
    bool may_coincide = modes.y == 3u && min(factors.inside[0], factors.inside[1]) <= 1.0h;
    for (uint i = 0u; i < points && points < 40u && !may_coincide; i++)
        for (uint j = 0u; j < i; j++)
            fault |= all(point_of(factors, modes, i, 0u) == point_of(factors, modes, j, 0u)) ? 32u : 0u;
    faults[index] = fault;
}
"""

ATTRIBUTES = """
kernel void main0(const device uchar* bytes [[buffer(0)]], device uint4* values [[buffer(1)]],
                  constant ulong* attributes [[buffer(2)]], uint index [[threadgroup_position_in_grid]]) {
    values[index] = smelt_fetch(((constant smelt_attribute*)attributes)[index], 2u, 5u, 1u);
}
"""


def half_bits(value: float) -> int:
    return int(struct.unpack("<H", struct.pack("<e", value))[0])


def float_bits(value: float) -> int:
    return int(struct.unpack("<I", struct.pack("<f", value))[0])


class Helpers(support.TestCase):
    def check(self, helpers: str, kernel: str, groups: int, buffers: list[dict[str, Any]], expected: list[int]) -> None:
        """The second buffer is the result."""
        source = "".join((HELPERS / f"{name}.metal").read_text() for name in helpers.split())
        shader = self.write("helpers.metal", f"#include <metal_stdlib>\nusing namespace metal;\n{source}{kernel}")
        buffers.insert(1, {"Name": "Out", "Format": "Hex32", "FillSize": 4 * len(expected), "FillValue": 0xFFFF})
        resources = [
            {"Name": buffer["Name"], "Kind": "RWByteAddressBuffer", "VulkanBinding": {"Binding": binding}}
            for binding, buffer in enumerate(buffers)
        ]
        pipeline = {
            "Shaders": [{"Stage": "Compute", "Entry": "main"}],
            "DispatchParameters": {"DispatchGroupCount": [groups, 1, 1]},
            "Buffers": [*buffers, {"Name": "Expected", "Format": "Hex32", "Data": expected}],
            "DescriptorSets": [{"Resources": resources}],
            "Results": [{"Result": "All", "Rule": "BufferExact", "Actual": "Out", "Expected": "Expected"}],
        }
        support.run(json.dumps(pipeline), shader)

    def test_triangles_cover_the_domain_once_and_without_cracks(self) -> None:
        generator = random.Random(1)
        levels = []
        for most in [1] * 12 + [2] * 60 + [5] * 120 + [14] * 48 + [70] * 6:
            levels += [half_bits(generator.randint(4, 8 * most) / 8) for _ in range(6)]
        count = len(levels) // 6
        buffers = [{"Name": "Levels", "Format": "Hex16", "Data": levels}]
        self.check("cuts patch band_step patch_corner tessellate", PATCHES, count, buffers, [0] * count)

    def test_each_vertex_format_is_fetched(self) -> None:
        words = [0x40490FDB, 0xC0008001, 0x3C00C080, 0xBF7F7BFF, 0x9FF80001, 0x44C08123, 0x00000000, 0x80000000]
        data = struct.pack("<8I", *words)

        def components(format_: int, count: int, start: int) -> list[int]:
            if format_ >= 13:
                (word,) = struct.unpack_from("<I", data, start)
                fields = [(word >> 10 * i & 1023, 10 if i < 3 else 2) for i in range(count)]
                if format_ == 13:
                    return [float_bits(field / (2**bits - 1)) for field, bits in fields]
                signed = [(field - (field >> bits - 1 << bits), bits) for field, bits in fields]
                return [float_bits(max(field / (2 ** (bits - 1) - 1), -1)) for field, bits in signed]
            raw = list(struct.unpack_from("<4" + "IIieHhHhBbBbB"[format_], data, start))
            raw = [raw[2], raw[1], raw[0], raw[3]] if format_ == 12 else raw
            largest = {3: 1, 6: 65535, 7: 32767, 10: 255, 11: 127, 12: 255}.get(format_)
            if largest is None:
                return [value & 0xFFFFFFFF for value in raw[:count]]
            return [float_bits(value if format_ == 3 else max(value / largest, -1)) for value in raw[:count]]

        table, addresses, expected = [], [], []
        for format_ in range(15):
            # Vertex 2 of instance 5, after base instance 1.
            for count, divisor, element in [(4, 0, 2), (3, 2, 3), (1, 1, 6)] if format_ > 7 else [(4, 0, 2), (2, 2, 3)]:
                addresses.append({"Offset": 4 * len(table), "Buffer": "Bytes"})
                table += [0, 0, 4, divisor, format_, count]
                one = 1 if format_ in (1, 2, 4, 5, 8, 9) else float_bits(1)
                expected += components(format_, count, 4 * element) + [0, 0, 0, one][count:]
        buffers = [
            {"Name": "Bytes", "Format": "Hex32", "Data": words},
            {"Name": "Attributes", "Format": "Hex32", "Data": table, "Addresses": addresses},
        ]
        self.check("attribute fetch", ATTRIBUTES, len(addresses), buffers, expected)

// Values of the Metal library, from the specification's definitions. The kernel writes the first line that fails.
#include <metal_stdlib>
using namespace metal;

#define EXPECT(...) result = result || all(__VA_ARGS__) ? result : __LINE__

constant float3x2 wide = {1, 2, 3, 4, 5, 6};
constant float root = 4.0f / 2;

kernel void values(device uint& result [[buffer(0)]]) {
    float4 v = float4(1, float2(2, 3), 4);
    v.wx = v.xy;
    v.yz.y += 2;
    EXPECT(v == float4(2, 2, 5, 1));
    EXPECT(uchar2(200, 3) + uchar2(100) == uchar2(44, 103));
    EXPECT(ushort2(65535) * ushort2(65535) == ushort2(1));
    EXPECT((short2(1) << short2(17, 1)) == short2(2));
    EXPECT(as_type<uint>(half2(1, -2)) == 0xc0003c00);
    EXPECT(half(2049) + half(1) == half(2048));
    EXPECT(float(bfloat(1.00390625f)) == 1);

    EXPECT(wide * float3(1, 10, 100) == float2(531, 642));
    EXPECT(float2(1, 10) * wide == float3(21, 43, 65));
    EXPECT((wide * transpose(wide))[1] == float2(44, 56));
    EXPECT(float3x2(2)[1] == float2(0, 2) && float3x2(2)[2] == float2(0));
    EXPECT(determinant(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)) == 30);

    float whole;
    int2 exponent;
    EXPECT(root == 2);
    EXPECT(float4{v.x, v.y, v.z} == float4(2, 2, 5, 0));
    EXPECT(float4(v.zw, 7) == float4(5, 1, 7, 7));
    EXPECT(float3(v) == v.xyz);
    EXPECT(rint(float2(2.5, -3.5)) == float2(2, -4) && round(float2(2.5, -3.5)) == float2(3, -4));
    EXPECT(fract(-1e-10f) < 1 && fract(-0.25h) == 0.75h);
    EXPECT(modf(-2.75f, whole) == -0.75f && whole == -2);
    EXPECT(frexp(float2(8, 0), exponent) == float2(0.5, 0));
    EXPECT(exponent == int2(4, 0));
    EXPECT(fmod(-7.0f, 4.0f) == -3 && isnan(powr(-2.0f, 2.0f)) && pow(-2.0f, 2.0f) == 4);
    EXPECT(sinpi(float3(0.5, 1, 1.5)) == float3(1, 0, -1) && cospi(float3(0.5, 1, -2)) == float3(0, -1, 1));
    EXPECT(precise::max(NAN, 1.0f) == 1 && sign(NAN) == 0 && signbit(sign(-0.0f)));
    EXPECT(smoothstep(0.0f, 2.0f, 0.5f) == 0.15625f && step(1.0f, 1.0f) == 1 && median3(3, 1, 2) == 2);
    EXPECT(nextafter(1.0h, 0.0h) == 0x1.ffcp-1h && !isnormal(HALF_MIN / 2.0h));
    EXPECT(cross(float3(1, 0, 0), float3(0, 1, 0)) == float3(0, 0, 1));
    EXPECT(reflect(float2(1, -1), float2(0, 1)) == float2(1, 1));
    EXPECT(refract(float2(0.8, -0.6), float2(0, 1), 2.0f) == float2(0));
    EXPECT(length(half2(300, 400)) == 500);

    EXPECT(abs(INT_MIN) == INT_MIN && absdiff(INT_MIN, INT_MAX) == UINT_MAX);
    EXPECT(addsat(char(100), char(100)) == 127 && subsat(1u, 2u) == 0 && madsat(1ul << 40, 1ul << 40, 1ul) == ULONG_MAX);
    EXPECT(mulhi(-1, 1) == -1 && mulhi(ULONG_MAX, ULONG_MAX) == ULONG_MAX - 1 && hadd(-3, 0) == -2 && rhadd(1u, 2u) == 2);
    EXPECT(clz(ushort(1)) == 15 && ctz(0u) == 32 && popcount(char(-1)) == 8 && reverse_bits(short(1)) == SHRT_MIN);
    EXPECT(rotate(uchar(0x81), uchar(1)) == 3);
    EXPECT(extract_bits(0xf0, 4, 4) == -1 && extract_bits(0xf0u, 4, 4) == 15 && extract_bits(-1, 0, 0) == 0);
    EXPECT(insert_bits(0xffffu, 0x12u, 4, 4) == 0xff2f && insert_bits(0u, ~0u, 0, 32) == ~0u);
    EXPECT(numeric_limits<short>::min() == -32768 && numeric_limits<half>::max() == 65504);

    EXPECT(pack_float_to_unorm4x8(float4(0, 0.5, 2, -1)) == 0x00ff8000);
    EXPECT(pack_float_to_snorm2x16(float2(-2, 0.5)) == 0x40008001);
    EXPECT(unpack_snorm4x8_to_float(0x007f8180) == float4(-1, -1, 1, 0));
    EXPECT(unpack_unorm10a2_to_float(0xc00ffc00) == float4(0, 1, 0, 1));
    EXPECT(pack_float_to_srgb_unorm4x8(float4(0.5)) == 0x80bcbcbc);
}

// One SIMD-group multiplies the numbers 0 to 63 by their transpose.
kernel void matrices(device uint& result [[buffer(0)]], uint lane [[thread_index_in_simdgroup]]) {
    threadgroup float numbers[64], product[64];
    numbers[lane] = lane;
    numbers[lane + 32] = lane + 32;
    simdgroup_barrier(mem_flags::mem_threadgroup);
    simdgroup_float8x8 a, b, sum;
    simdgroup_load(a, numbers);
    simdgroup_load(b, numbers, 8, ulong2(0), true);
    simdgroup_multiply_accumulate(sum, a, b, simdgroup_float8x8(1));
    simdgroup_store(sum, product);
    if (lane == 0)
        EXPECT(product[0] == 141 && product[1] == 364 && product[8 * 7 + 2] == 9324);
}

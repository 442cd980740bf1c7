//--- 1.2 half literals with h
kernel void main0(device half2& out [[buffer(0)]])
{
    out = half2(0.5h, -2.0h);
}

//--- 1.2 enum class
enum class update { add, minimum };

static inline float updated(float value, update how)
{
    return how == update::add ? value + 1.0 : min(value, 1.0);
}

kernel void main0(device float& out [[buffer(0)]])
{
    out = updated(out, update::minimum);
}

//--- 1.2 [[clang::optnone]] static
template <typename T>
[[clang::optnone]] static T product(T x, T y)
{
    return fma(x, y, T(-0.0));
}

kernel void main0(device float& out [[buffer(0)]])
{
    out = product(out, out);
}

//--- 3.2 #pragma METAL fp with fast math
#pragma METAL fp math_mode(fast)
#pragma METAL fp contract(fast)

#include <metal_stdlib>

kernel void main0(device float* out [[buffer(0)]])
{
    out[0] = out[1] * out[2] + out[3];
}

//--- 3.2 #pragma METAL fp with relaxed math
#pragma METAL fp math_mode(relaxed)
#pragma METAL fp contract(fast)

#include <metal_stdlib>

kernel void main0(device float* out [[buffer(0)]])
{
    out[0] = out[1] * out[2] + out[3];
}

//--- 3.2 #pragma METAL fp with safe math
#pragma METAL fp math_mode(safe)
#pragma METAL fp contract(off)

#include <metal_stdlib>

kernel void main0(device float* out [[buffer(0)]])
{
    out[0] = out[1] * out[2] + out[3];
}

//--- 1.2 __attribute__((noinline))
static __attribute__((noinline))
float squared(float x)
{
    return x * x;
}

kernel void main0(device float& out [[buffer(0)]])
{
    out = squared(out);
}

//--- 1.2 #pragma clang loop
#pragma clang diagnostic ignored "-Wpass-failed"

kernel void main0(device int* out [[buffer(0)]])
{
    #pragma clang loop unroll(full)
    for (int i = 1; i < out[0]; i++) {
        out[i] = i;
    }
    #pragma clang loop unroll(disable)
    while (out[1] > 0) {
        out[1] /= 2;
    }
    #pragma clang loop unroll_count(4)
    do {
        out[2] /= 2;
    } while (out[2] > 0);
}

//--- 2.1 max_total_threads_per_threadgroup
[[max_total_threads_per_threadgroup(64)]] kernel void main0(device float& out [[buffer(0)]])
{
    out = 1.0;
}

//--- 2.3 enum : ulong, and clz and mulhi of a ulong
enum : ulong { sign_bit = 0x8000000000000000ul };

kernel void main0(device ulong3& bits [[buffer(0)]])
{
    bits.x = mulhi(bits.y << int(clz(bits.y | 1ul)), bits.z & ~sign_bit);
}

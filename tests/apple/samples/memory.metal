//--- 1.2 __attribute__((__may_alias__)) on a struct
struct __attribute__((__may_alias__)) Words {
    uint value;
};

struct __attribute__((__may_alias__)) Floats {
    float value;
};

kernel void main0(device Words& words [[buffer(0)]])
{
    (*(device Floats*)&words).value = float(words.value);
}

//--- 2.0 __attribute__((__may_alias__)) on a pointer
typedef uint __attribute__((__may_alias__)) aliased_uint;
typedef device uint* __attribute__((__may_alias__)) aliased_pointer;

struct Link {
    device uint* target;
};

kernel void main0(device Link& link [[buffer(0)]])
{
    device uint* target = *(device aliased_pointer*)&link.target;
    *(device aliased_uint*)target = 1u;
}

//--- 1.2 a cast of a float3's address to packed_float3
kernel void main0(device float3* out [[buffer(0)]])
{
    *(device packed_float3*)&out[0] = out[1];
}

//--- 1.2 a cast of a buffer's bytes to the type at an offset
struct Data {
    uint words[16];
};

kernel void main0(device Data& data [[buffer(0)]], uint i [[thread_position_in_grid]])
{
    *(device float2*)((device char*)&data + (ptrdiff_t(i) * 8u)) = float2(1.0);
}

//--- 1.2 a cast of a threadgroup array to a struct
struct Tile {
    float4 color;
    uint count;
};

kernel void main0(device uint& out [[buffer(0)]])
{
    threadgroup uint4 storage[2];
    threadgroup Tile* tile = (threadgroup Tile*)&storage;
    tile->count = out;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    out = tile->count + 1u;
}

//--- 1.2 a cast of nullptr to a pointer
kernel void main0(device uint* out [[buffer(0)]])
{
    device uint* chosen = out[0] == 0u ? ((device uint*)nullptr) : out;
    out[1] = uint(chosen == (device uint*)nullptr);
}

//--- 2.4 atomic_ulong
kernel void main0(device ulong* out [[buffer(0)]], constant ulong& value [[buffer(1)]])
{
    atomic_min_explicit((device atomic_ulong*)&out[0], value, memory_order_relaxed);
    atomic_max_explicit((device atomic_ulong*)&out[1], value, memory_order_relaxed);
}

//--- 3.2 a lock that is chosen by reinterpret_cast<ulong> of a threadgroup address, and 32-bit atomics on a ulong
kernel void main0(device uint& out [[buffer(0)]])
{
    threadgroup ulong total;
    threadgroup uint locks[32];
    threadgroup atomic_uint* words = (threadgroup atomic_uint*)&total;
    threadgroup atomic_uint* lock = (threadgroup atomic_uint*)&locks + (uint(reinterpret_cast<ulong>(words)) / 8u % 32u);
    atomic_store_explicit(lock, 0u, memory_order_relaxed);
    atomic_store_explicit(words + 1, 0u, memory_order_relaxed);
    out = simd_or(atomic_exchange_explicit(lock, 1u, memory_order_relaxed));
}

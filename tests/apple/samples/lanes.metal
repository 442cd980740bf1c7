//--- 3.2 atomic_thread_fence
kernel void main0(device uint* out [[buffer(0)]])
{
    out[0] = 1u;
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup, memory_order_seq_cst, thread_scope_device);
    out[1] = 1u;
}

//--- 1.2 mem_flags::mem_none
kernel void main0()
{
    threadgroup_barrier(mem_flags::mem_none);
}

//--- 3.0 mem_flags::mem_object_data
struct Payload {
    uint count;
};

[[object]] void main0(object_data Payload& payload [[payload]], mesh_grid_properties grid)
{
    payload.count = 1u;
    threadgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_object_data);
    grid.set_threadgroups_per_grid(uint3(payload.count));
}

//--- 2.3 quad_prefix_ scans
kernel void main0(device int* out [[buffer(0)]], uint i [[thread_position_in_grid]])
{
    int value = out[i];
    out[i] = quad_prefix_exclusive_sum(value) + quad_prefix_inclusive_sum(value) +
             quad_prefix_exclusive_product(value) + quad_prefix_inclusive_product(value);
}

//--- 2.1 exchanges of 8-bit integers
kernel void main0(device char4* out [[buffer(0)]], uint i [[thread_position_in_grid]])
{
    char4 value = out[i];
    out[i] = simd_shuffle(value, i ^ 1u) + char4(char(quad_broadcast(uchar(value.x), 1u)));
}

//--- 2.1 a subgroup operation after do { } while (false)
// A compiler can only accept this. Whether the lanes have come together again shows only on a GPU.
kernel void main0(device uint* out [[buffer(0)]], uint i [[thread_position_in_grid]])
{
    uint value = 1u;
    do {
        if (out[i] == 0u)
            break;
        value = 2u;
    } while (false);
    out[i] = simd_sum(value);
}

//--- 2.3 make_filled_simdgroup_matrix
kernel void main0(device float* out [[buffer(0)]])
{
    simdgroup_store(make_filled_simdgroup_matrix<float, 8, 8>(1.0), out, 8u);
}

//--- 2.3 thread_elements()
kernel void main0(device float* out [[buffer(0)]])
{
    simdgroup_float8x8 read, swapped;
    simdgroup_load(read, out, 8u);
    swapped.thread_elements()[0] = read.thread_elements()[1];
    swapped.thread_elements()[1] = read.thread_elements()[0];
    simdgroup_store(swapped, out, 8u);
}

//--- 2.3 SIMD-group matrices of mixed types
kernel void main0(device half* in [[buffer(0)]], device float* out [[buffer(1)]])
{
    simdgroup_half8x8 factor;
    simdgroup_float8x8 sum, product;
    simdgroup_load(factor, in, 8u);
    simdgroup_load(sum, out, 8u);
    simdgroup_multiply_accumulate(product, factor, factor, sum);
    simdgroup_store(product, out, 8u);
}

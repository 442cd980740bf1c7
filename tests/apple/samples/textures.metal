//--- 1.2 texture1d_array
kernel void main0(texture1d_array<float> lines [[texture(0)]], sampler how [[sampler(0)]], device float4& out [[buffer(0)]])
{
    out = lines.sample(how, 0.5, 1u) + lines.read(0u, 1u);
}

//--- 1.2 depth2d_ms
kernel void main0(depth2d_ms<float> depths [[texture(0)]], device float& out [[buffer(0)]])
{
    out = depths.read(uint2(0u), 1u);
}

//--- 3.1 texture2d<ulong>
kernel void main0(texture2d<ulong> wide [[texture(0)]], device ulong& out [[buffer(0)]])
{
    out = wide.read(uint2(0u)).x;
}

//--- 3.2 access::read with memory_coherence_device
kernel void main0(texture2d<uint, access::read, memory_coherence_device> tiles [[texture(0)]], device uint4& out [[buffer(0)]])
{
    out = tiles.read(uint2(0u));
}

//--- 1.2 gradient3d
kernel void main0(texture3d<float> volume [[texture(0)]], sampler how [[sampler(0)]], device float4& out [[buffer(0)]])
{
    out = volume.sample(how, float3(0.5), gradient3d(float3(0.25), float3(0.125)));
}

//--- 2.2 calculate_clamped_lod and calculate_unclamped_lod
fragment float2 main0(float4 position [[position]], texture2d<float> colors [[texture(0)]], sampler how [[sampler(0)]])
{
    return float2(colors.calculate_clamped_lod(how, position.xy), colors.calculate_unclamped_lod(how, position.xy));
}

//--- 1.2 get_num_samples
kernel void main0(texture2d_ms<float> colors [[texture(0)]], device uint& out [[buffer(0)]])
{
    out = colors.get_num_samples();
}

//--- 2.3 the sparse_ methods and sparse_color
kernel void main0(
    texture2d<float> pages [[texture(0)]],
    depth2d<float> shadow [[texture(1)]],
    sampler how [[sampler(0)]],
    device float4* out [[buffer(0)]])
{
    sparse_color<float4> sampled = pages.sparse_sample(how, float2(0.5), level(0.0));
    out[0] = sampled.resident() ? sampled.value() : float4(0.0);
    out[1] = pages.sparse_gather(how, float2(0.5)).value();
    out[2] = pages.sparse_read(uint2(0u), 0u).value();
    out[3] = float4(shadow.sparse_sample_compare(how, float2(0.5), 0.25, level(0.0)).value());
    out[4] = shadow.sparse_gather_compare(how, float2(0.5), 0.25).value();
}

//--- 3.1 atomic_load and atomic_store on a texture
kernel void main0(texture2d<uint, access::read_write> counts [[texture(0)]])
{
    uint4 found = counts.atomic_load(uint2(1u, 0u));
    counts.atomic_store(uint2(0u), found.x);
}

//--- 3.1 the 64-bit atomic_min and atomic_max on a texture
kernel void main0(texture2d<ulong, access::read_write> visibility [[texture(0)]], constant ulong& value [[buffer(0)]])
{
    visibility.atomic_min(uint2(0u), value);
    visibility.atomic_max(uint2(1u), value);
}

//--- 4.0 atomics on a cube
kernel void main0(texturecube<uint, access::read_write> flags [[texture(0)]])
{
    flags.atomic_store(uint2(0u), 2u, 1u);
    flags.atomic_fetch_add(uint2(1u), 2u, 1u);
}

//--- 1.2 a constexpr sampler at program scope
constexpr sampler smooth(filter::linear);

kernel void main0(texture2d<float> colors [[texture(0)]], device float4& out [[buffer(0)]])
{
    out = colors.sample(smooth, float2(0.5), level(0.0));
}

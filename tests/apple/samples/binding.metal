//--- 3.0 a cast of a color texture's descriptor to a depth texture
struct Set {
    texture2d<float> map [[id(0)]];
    sampler comparing [[id(1)]];
};

kernel void main0(constant Set& set [[buffer(0)]], device float& out [[buffer(1)]])
{
    out = (*(constant depth2d<float>*)&set.map).sample_compare(set.comparing, float2(0.5), 0.25, level(0.0));
}

//--- 3.0 C-style casts between members of an argument buffer
struct Words {
    uint value;
};

struct Floats {
    float value;
};

struct Set {
    device Words* words [[id(0)]];
    texture2d<float> map [[id(1)]];
};

kernel void main0(constant Set& set [[buffer(0)]])
{
    ((device Floats*)set.words)->value = (*(constant texture3d<float>*)&set.map).read(uint3(0u)).x;
}

//--- 3.0 the structs for 24-byte descriptors
struct Levels {
    float levels[1];
};

struct LevelsDescriptor {
    device Levels* buffer;
    uint2 pad1;
    uint2 pad2;
};

struct TextureDescriptor {
    uint2 pad0;
    texture2d<float> texture;
    float minLod;
    uint pad3;
};

struct SamplerDescriptor {
    sampler samplerState;
    uint2 pad1;
    float lodBias;
    uint pad3;
};

static_assert(sizeof(LevelsDescriptor) == 24 && sizeof(TextureDescriptor) == 24 && sizeof(SamplerDescriptor) == 24, "");

struct TopLevelArguments {
    TextureDescriptor maps[2];
    LevelsDescriptor out;
    SamplerDescriptor how;
};

kernel void main0(constant TopLevelArguments& arguments [[buffer(2)]])
{
    float lod = max(arguments.how.lodBias, arguments.maps[1].minLod);
    arguments.out.buffer->levels[0] = arguments.maps[1].texture.sample(arguments.how.samplerState, float2(0.5), level(lod)).x;
}

//--- 3.0 an element of an unsized array with more than one handle
struct TextureDescriptor {
    texture2d<float> texture;
    sampler samplerState;
};

kernel void main0(const device TextureDescriptor* maps [[buffer(0)]], device float4* out [[buffer(1)]], uint i [[thread_position_in_grid]])
{
    out[i] = maps[i].texture.sample(maps[i].samplerState, float2(0.5), level(0.0));
}

//--- 2.4 an array of acceleration structures as a discrete argument
kernel void main0(
    device uint& out [[buffer(0)]],
    array<raytracing::acceleration_structure<raytracing::instancing>, 2> scenes [[buffer(1)]])
{
    raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data> query;
    query.reset(raytracing::ray(float3(0.0), float3(1.0), 0.0, 9.0), scenes[out], 255u, raytracing::intersection_params());
    out = uint(query.next());
}

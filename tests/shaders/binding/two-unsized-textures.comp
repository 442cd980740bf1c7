#version 450
#extension GL_EXT_nonuniform_qualifier : require
// The bindless set of an engine: combined samplers, plain textures and samplers, all unsized.
// NEW-DRIVER: The old one has no descriptor indexing.
// DIFF:
// RUN: --msl-argument-buffers --msl-argument-buffer-tier 1
// WARNING: "maps" (set 0, binding 0) is a buffer of its own
// WARNING: "textures" (set 0, binding 1) is a buffer of its own
// RUN: --msl-argument-buffers --msl-argument-buffer-tier 1 --map-binding 0 0 texture=0,sampler=64 --map-binding 0 1 texture=128 --map-binding 0 2 sampler=256
// HAS: array<texture2d<float>, 64> maps [[id(0)]];
// HAS: array<sampler, 64> mapsSmplr [[id(64)]];
// HAS: array<texture2d<float>, 128> textures [[id(128)]];
layout(local_size_x = 2) in;
layout(binding = 0) uniform sampler2D maps[];
layout(binding = 1) uniform texture2D textures[];
layout(binding = 2) uniform sampler samplers[];
layout(set = 1, binding = 0) buffer Out { vec4 o[2]; };

void main() {
    uint i = gl_LocalInvocationIndex;
    o[i] = textureLod(maps[nonuniformEXT(i)], vec2(0.3), 0.0) +
           textureLod(nonuniformEXT(sampler2D(textures[1u - i], samplers[i])), vec2(0.6), 0.0);
}

#version 460
#extension GL_AMD_shader_image_load_store_lod : require
#extension GL_EXT_nonuniform_qualifier : require
// HAS: texture2d_ms_array<float> samples
// MATCHES: samples.read\(uint2\(p\), 1u, 2u\)
// MATCHES: levels.read\(uint2\(p\), 3u\)
// HAS: texture2d<float> rectangle
// DIFF:
layout(binding = 0, rgba8) readonly uniform image2DMSArray samples;
layout(binding = 1, rgba8) readonly uniform image2D levels;
layout(binding = 2) uniform sampler2DRect rectangle;
layout(binding = 3, input_attachment_index = 0) uniform subpassInput attachments[2];
layout(location = 0) out vec4 color;

void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    color = imageLoad(samples, ivec3(p, 1), 2) + imageLoadLodAMD(levels, p, 3) + texelFetch(rectangle, p) +
            subpassLoad(attachments[nonuniformEXT(p.x & 1)]);
}

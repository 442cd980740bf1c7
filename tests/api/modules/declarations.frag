#version 450
#extension GL_EXT_buffer_reference : require
layout(constant_id = 2) const int taps = 3;
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node {
    Node next;
    float weight;
};
struct Light {
    vec3 color;
    float radius[2];
};
layout(set = 0, binding = 1) uniform Scene {
    float exposure;
    layout(row_major) mat2x3 skew;
    float weights[taps * 2];
    Light sun;
} scenes[4][2];
layout(set = 1, binding = 0) buffer Log {
    uint count;
    uint entries[];
} history;
layout(set = 1, binding = 1) uniform sampler2DArrayShadow shadows;
layout(set = 1, binding = 2, r32ui) uniform uimage3D counts;
layout(set = 1, binding = 3) uniform texture2DMS samples;
layout(set = 1, binding = 4) uniform sampler spare;
layout(set = 1, binding = 5, input_attachment_index = 0) uniform subpassInput earlier;
layout(push_constant) uniform Push {
    Node first;
} push;
layout(location = 3) in Light nearest;
layout(location = 0) out vec4 color;

float exposure() {
    return scenes[1][0].exposure;
}

void main() {
    Light light = nearest;
    color = vec4(scenes[0][1].sun.color * exposure() * light.color, push.first.next.weight + gl_FragCoord.x);
    color.a += scenes[2][0].sun.radius[1];
    imageAtomicAdd(counts, ivec3(0), 1u);
}

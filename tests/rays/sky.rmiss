#version 460
#extension GL_EXT_ray_tracing : require
layout(constant_id = 0) const float reach = 100.0;
layout(constant_id = 1) const float haze = 0.25;
layout(set = 0, binding = 1, rgba8) uniform readonly image2D picture;
layout(push_constant) uniform Frame { uint flags; float exposure; } frame;
layout(location = 0) rayPayloadInEXT vec3 color;

void main() {
    color = gl_WorldRayDirectionEXT * (haze * reach * frame.exposure) + imageLoad(picture, ivec2(gl_LaunchIDEXT.xy)).rgb;
}

#version 450
layout(set = 0, binding = 0) uniform Light { vec4 colors[2]; } light;
layout(set = 0, binding = 1) uniform sampler2D albedo;
layout(set = 1, binding = 0) uniform sampler2DShadow shadows;
layout(set = 1, binding = 3) uniform sampler2D spare;
layout(push_constant) uniform Push { float gain; } push;
layout(location = 0) in vec3 place;
layout(location = 2) in vec4 tint;
layout(location = 0) out vec4 color;

void main() {
    color = texture(albedo, place.xy) * texture(shadows, place) * push.gain;
    for (uint chan = 0u; chan < 2u; chan++)
        color += light.colors[chan];
}

#version 450
// With the flag, the second sample has its derivatives beside a discarded fragment too.
// RUN: --msl-version 20300
// MATCHES: discard_fragment\(\);\s+return
// RUN: --discard-as-demote
// MATCHES: discard_fragment\(\);\s+\}\s+out.color = paint.sample
layout(binding = 0) uniform sampler2D cutout;
layout(binding = 1) uniform sampler2D paint;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    if (texture(cutout, uv).a < 0.5)
        discard;
    color = texture(paint, uv * 3.0);
}

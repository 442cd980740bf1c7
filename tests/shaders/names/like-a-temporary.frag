#version 450
// An author's name that a temporary has already taken gets a suffix, and later temporaries pass over the author's.
// HAS: float4 t0 =
// HAS: float t0_1 =
// HAS: float t1 =
// HAS: float t2 =
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;

void main() {
    color.zx = (v * v).xy;
    float t0 = v.y, t1 = v.z;
    color = mat4(v.x + t0)[int(t1)] + color;
}

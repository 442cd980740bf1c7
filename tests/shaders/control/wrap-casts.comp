#version 450
// The indices of neighbours keep their casts, unless the caller promises that nothing overflows.
// RUN:
// HAS: data.v[int(uint(i) + 2u)]
// HAS: int(((uint(data.first) * 3u) & 255u) + uint(data.n))
// HAS: .read(uint2(gl_GlobalInvocationID.x + uint(data.n), 1u))
// DIFF:
// RUN: --no-signed-wrap
// HAS: data.v[i + 2]
// HAS: ((data.first * 3) & 255) + data.n
// HAS: -data.n << 1
layout(binding = 0) buffer Data { int first, n, hash, shifted; float sum, v[]; } data;
layout(binding = 1, r32f) uniform readonly image2D image;

void main() {
    float sum = imageLoad(image, ivec2(gl_GlobalInvocationID.x + data.n, 1)).x;
    for (int i = data.first; i < data.n; i += 4)
        sum += data.v[i] * data.v[i + 2] + data.v[i + 1] * data.v[i + 3];
    if (gl_GlobalInvocationID == uvec3(0u)) {
        data.sum = sum;
        data.hash = (data.first * 3 & 255) + data.n;
        data.shifted = -data.n << 1;
    }
}

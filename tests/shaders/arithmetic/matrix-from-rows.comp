#version 450
// Slang builds each matrix that it loads from the components of its rows. The last two are no such transposes.
// FRONT-END: -Os
// DIFF:
// MATCHES: product = [^;]* \* float2x3\(
// MATCHES: whole = transpose\(float2x3\(
// MATCHES: crossed = float3x2\(
// MATCHES: shorter = float2x2\(
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
    vec3 first, second, factor;
    vec2 product;
    mat3x2 whole, crossed;
    mat2 shorter;
};

void main() {
    vec3 a = first * 2.0, b = second + 1.0;
    product = mat3x2(a.x, b.x, a.y, b.y, a.z, b.z) * factor;
    whole = mat3x2(b.x, a.x, b.y, a.y, b.z, a.z);
    crossed = mat3x2(a.x, b.x, b.y, a.y, a.z, b.z);
    shorter = mat2(a.x, b.x, a.y, b.y);
}

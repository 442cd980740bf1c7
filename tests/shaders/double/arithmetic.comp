#version 450
// DIFF:
// RUN:
// HAS: smelt_dadd(
// HAS: 0x3ff8000000000000ul /* 1.5 */
// HAS: /* about 0.1 */
// WARNING: pass --doubles-as-float
// REFLECTS: {"msl_version": 20300}
// RUN: --doubles-as-float
// HAS: float4 p = double_to_float4(in.cases[id].p) / 7.0;
// LACKS: smelt_dmul
// RUN: --msl-version 20200
// ERROR: a double needs MSL 2.3
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 8) in;
struct Case { dvec4 p, q; double a, b; float f; int i; uint u; int64_t l; };
struct Results { dvec4 wide[14]; double single[24]; ivec4 whole[3]; vec4 narrow; f16vec2 halves; uint64_t big; };
layout(binding = 0) readonly buffer In { Case cases[]; };
layout(binding = 1) buffer Out { Results results[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
#define OUT results[id]
    double a = cases[id].a / 3.0, b = cases[id].b * 1.1lf;
    dvec4 p = cases[id].p / 7.0, q = cases[id].q;
    dvec3 v = p.xyz * a + q.zyx;
    v.yz -= 0.1lf;
    OUT.single[0] = a + b * 1.5;
    OUT.single[1] = -a - b;
    OUT.single[2] = fma(a, b, p.x);
    OUT.single[3] = sqrt(abs(a)) + inversesqrt(abs(b));
    OUT.single[4] = floor(b * 5.0) + 10.0 * ceil(b * 5.0) + 100.0 * trunc(b * 5.0) + 1000.0 * roundEven(b * 5.0);
    OUT.single[5] = fract(b) + mod(b, 0.3lf) + sign(a);
    OUT.single[6] = min(a, b) + 2.0 * max(a, b) + clamp(b, -0.5lf, 0.75lf);
    OUT.single[7] = mix(a, b, p.y) + step(a, b) + smoothstep(-1.0lf, 1.5lf, b);
    OUT.single[8] = dot(p, q) + length(v) + distance(p.xy, q.xy);
    OUT.single[9] = length(a) + normalize(b) + distance(a, b) + reflect(a, b) + faceforward(a, b, p.x);
    OUT.single[10] = modf(b * 9.0, OUT.single[11]);
    OUT.single[12] = frexp(a, OUT.whole[2].x);
    OUT.single[13] = ldexp(a, cases[id].i % 9);
    OUT.single[14] = double(cases[id].f) + double(cases[id].i) + double(cases[id].u) + double(cases[id].l);
    OUT.single[15] = double(a < b) + double(float16_t(cases[id].f)) + double(int16_t(cases[id].i));
    OUT.single[16] = packDouble2x32(unpackDouble2x32(q.x) ^ uvec2(0u, 0x80000000u));
    OUT.single[17] = a > b ? p[cases[id].u % 4u] : 0.0;

    OUT.wide[0] = dvec4(v, 2.0) / q;
    OUT.wide[1] = dvec4(cross(v, q.xyz), -p.w);
    OUT.wide[2] = normalize(q);
    OUT.wide[3] = reflect(p, q);
    OUT.wide[4] = refract(normalize(p), normalize(q), 1.125);
    OUT.wide[5] = faceforward(p, q, q.wzyx);
    OUT.wide[6] = mix(p, q, lessThan(p, q));
    OUT.wide[7] = clamp(q, -0.5, 1.0) + abs(p) + floor(q * 1.1);
    OUT.wide[8] = modf(q * 1.1, OUT.wide[9]);
    OUT.wide[10] = frexp(p, OUT.whole[1]);
    OUT.wide[11] = ldexp(p, ivec4(-3, 0, 5, 40));
    OUT.wide[12] = dvec4(vec2(cases[id].f, 1.0), ivec2(cases[id].i, -7));
    OUT.wide[13] = dvec4(greaterThanEqual(p, q)) + 2.0 * dvec4(notEqual(q, q.yxzw)) + 4.0 * dvec4(equal(q, q.x * dvec4(1.0)));
    OUT.whole[0] = ivec4(q * 1000.3) + ivec4(isnan(p)) + ivec4(isinf(p)) + int(a <= b);
    OUT.narrow = vec4(p);
    OUT.halves = f16vec2(p.xy);
    OUT.big = uint64_t(abs(q.x) * 1099511627776.0);
}

// Apple's headers declare these names.
// HAS: struct complex0 {
// HAS: struct quad0 {
// HAS: plus0(
// HAS: winding0(
// HAS: hermite0 =
// DIFF:
#version 450
struct complex { float re, im; };
struct quad { vec2 lo, hi; };
complex plus(complex a, complex b) { return complex(a.re+b.re,a.im+b.im); }
float winding(quad q) { return q.hi.x-q.lo.x; }
layout(constant_id=0) const float hermite = 0.5;
layout(location=0) in vec4 v; layout(location=0) out vec4 o;
void main(){ complex c=plus(complex(v.x,v.y),complex(v.z,v.w)); o=vec4(c.re,c.im,winding(quad(v.xy,v.zw)),hermite); }

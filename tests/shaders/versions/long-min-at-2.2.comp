// 64-bit integers exist from MSL 2.2, but the library's functions on them only from 2.3.
// RUN:
// REFLECTS: {"msl_version": 20300}
// DIFF:
// RUN: --msl-version 20200
// ERROR: on 64-bit integers needs MSL 2.3
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding=0) buffer B { uint a,b,c; };
void main(){ uint64_t p=uint64_t(a)*b; c=uint(min(p,uint64_t(0xffffffffu))); }

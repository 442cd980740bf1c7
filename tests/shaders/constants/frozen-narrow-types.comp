// Frozen values are rounded to a half, and must fit a byte.
// RUN: --freeze-constant 0 1.5 --freeze-constant 1 255 --freeze-constant 2 true --freeze-constant 3 -9223372036854775808
// REFLECTS: {"constants": [{"name": "H", "value": 1.5}, {"name": "B", "value": 255}, {"name": "ON", "value": true}, {"name": "L", "value": -9223372036854775808}]}
// RUN: --freeze-constant 0 2047.6
// REFLECTS: {"constants": [{"name": "H", "value": 2048}]}
// RUN: --freeze-constant 0 6e-8
// HAS: 6e-8h
// RUN: --freeze-constant 1 -1
// WARNING: wraps around in the constant's type, uchar
// RUN: --freeze-constant 0 65520
// ERROR: does not fit the constant's type, half
// RUN: --freeze-constant 1 300
// ERROR: does not fit the constant's type, uchar
// RUN: --freeze-constant 1 0x100
// ERROR: does not fit the constant's type, uchar
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(constant_id = 0) const float16_t H = 1.0hf;
layout(constant_id = 1) const uint8_t B = uint8_t(1);
layout(constant_id = 2) const bool ON = false;
layout(constant_id = 3) const int64_t L = 1l;
layout(binding = 0) buffer Out { float sum; };
void main() { sum = ON ? float(H) : float(B) + float(L); }

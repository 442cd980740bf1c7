// macOS has these arguments of a constexpr sampler from MSL 2.0.
// RUN: --constexpr-sampler 0 0 anisotropy=4
// REFLECTS: {"msl_version": 20000}
// RUN: --constexpr-sampler 0 0 anisotropy=4 --msl-ios
// REFLECTS: {"msl_version": 10200}
#version 450
layout(binding=0) uniform sampler2D t; layout(location=0) in vec2 v; layout(location=0) out vec4 o;
void main(){ o=texture(t,v); }

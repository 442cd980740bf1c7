// RUN:
// REFLECTS: {"msl_version": 10200}
// RUN: --force-temporary
// REFLECTS: {"msl_version": 20200}
// RUN: --force-temporary --msl-version 20100
// ERROR: an address in a variable
#version 450
#extension GL_EXT_buffer_reference_uvec2 : require
layout(buffer_reference) buffer Word { uint value; };
layout(push_constant) uniform Push { uvec2 address; };
void main() { Word(address).value = 1u; }

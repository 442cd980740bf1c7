// Two physical pointers to different structs may hold one address.
// FRONT-END: --target-env vulkan1.3
// HAS: struct __attribute__((__may_alias__)) Header {
// HAS: struct __attribute__((__may_alias__)) Node {
// DIFF:
#version 460
// glslangValidator -V --target-env vulkan1.3 aliased-pointers.comp -o a.spv && smelt a.spv
// Expected: when both pointers hold one address, seen is 9; both variables are AliasedPointer.
// Seen: members of two unrelated structs. As C++ under clang -O2, the last line stores the constant 7.
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Header { uint count; };
layout(buffer_reference) buffer Node { uint key; uint next; };
layout(push_constant) uniform P { Header header; Node node; };
layout(binding=0) buffer Out { uint seen; };
void main(){ Header h = header; Node n = node; h.count = 7u; n.key = 9u; seen = h.count; }

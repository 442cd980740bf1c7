#version 450
// Command: glslang -V diff-frozen-constant.comp -o a.spv && smelt-sim diff a.spv --freeze-constant 0 5
// Expect: exit 0, with the constant at 5 on both sides (VkSpecializationInfo).
layout(constant_id = 0) const uint GAIN = 2;
layout(binding = 0) buffer Out { uint o[4]; };
void main() { o[0] = GAIN; }

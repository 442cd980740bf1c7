// glslangValidator -V diff-denormal-compare.comp -o x.spv && smelt-sim diff x.spv
// Expected: they agree, or "not compared". The MSL is right.
// Small made-up integers are denormal floats, which lavapipe flushes.
// Every asfloat(ByteAddressBuffer.Load()) has this shape.
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Words { uint words[]; };
void main() {
    float a = uintBitsToFloat(words[0]), b = uintBitsToFloat(words[1]);
    words[2] = uint(a == b);
    words[3] = uint(a < b);
}

#version 450
// glslangValidator -V diff-misses-unset-float.comp -o a.spv && smelt a.spv | sed 's/total = 0.0/total/' > wrong.metal
// smelt-sim diff a.spv --metal wrong.metal
// Expected: exit 1, since the sum starts from an unset variable.
layout(binding = 0) buffer Io { float terms[4]; float sum; };
void main() {
    float total = 0.0;
    for (int i = 0; i < 4; i++) total += terms[i];
    sum = total;
}

#version 450
// glslangValidator -V diff-default-constants-only.comp -o a.spv && smelt a.spv | sed 's/ \* / + /' > wrong.metal
// smelt-sim diff a.spv --metal wrong.metal
// Expected: exit 1, or word that lines never ran.
layout(constant_id = 0) const bool SCALE = false;
layout(binding = 0) buffer Io { float x, flag, y; };
void main() {
    y = x;
    if (SCALE) y = x * 3.0;
    if (flag == 1.0) y = x * 5.0;
}

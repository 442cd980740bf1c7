#version 450
layout(local_size_x = 32, local_size_y = 32) in;
layout(binding = 0) buffer Out { vec4 o[]; };
shared vec4 tile[3072];
void main() {
    tile[gl_LocalInvocationIndex] = o[gl_LocalInvocationIndex];
    barrier();
    o[gl_LocalInvocationIndex] = tile[1023u - gl_LocalInvocationIndex];
}

#version 450
#extension GL_EXT_debug_printf : require
// RUN:
// HAS: os_log_default.log("at %u, %u: %.2f, 100%% of \0440 \"smelt_layer\" %%s %%d",
// LACKS: inline
// RUN: --msl-version 30100
// ERROR: debug printf needs MSL 3.2
layout(local_size_x = 1) in;

void main() {
    debugPrintfEXT("at %v2u: %.2f, 100%% of $0 \"smelt_layer\" %s %d", gl_GlobalInvocationID.xy, 1.5);
}

// The printf raises the version after the images have asked for it. They must still get the forms of MSL 3.2.
// REFLECTS: {"msl_version": 30200}
// HAS: memory_coherence_device
// HAS: hits.atomic_fetch_add(
// LACKS: hits_atomic
// RUN:
// RUN: --msl-version 30200
#version 450
#extension GL_EXT_debug_printf : require
layout(local_size_x = 1) in;
layout(binding = 0, r32ui) uniform uimage2D hits;
layout(binding = 1, rgba8) coherent uniform image2D canvas;
void main() {
    uint before = imageAtomicAdd(hits, ivec2(0), 1u);
    imageStore(canvas, ivec2(1), imageLoad(canvas, ivec2(0)));
    debugPrintfEXT("%u", before);
}

#version 450
// A host that describes the next stage location by location cannot tell it about the struct's padding.
// RUN: --msl-vertex-for-tessellation --msl-shader-output 2 any32 1
// WARNING: the requests leave out the struct at location 0
struct Fog { vec3 tint; float density; };
layout(location = 0) out Fog fog;
layout(location = 2) out float height;
void main() { fog = Fog(vec3(1), 2.0); height = 3.0; }

// The control points of a triangle that covers the target.
vs_5_0
input SV_VertexID 0 uint v0.x 6
output POINT 0 float o0.xy
dcl_global_flags:refactoring
dcl_immediate_buffer -1.0, -1.0, 0.0, 0.0,  3.0, -1.0, 0.0, 0.0,  -1.0, 3.0, 0.0, 0.0

mov r0.x, v0.x
mov o0.xy, icb[r0.x].xyxx
ret

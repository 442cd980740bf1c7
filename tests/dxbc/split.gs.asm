// Two instances write two streams, which both have a register o1. It follows corners.vs.asm.
gs_5_0
input SV_Position 0 float v0.xyzw 1
input TEXCOORD 0 float v1.x
input TEXCOORD 1 float v1.yz
output SV_Position 0 float m0:o0.xyzw 1
output FIRST 0 uint m0:o1.xy
output SECOND 0 float m1:o1.x
dcl_global_flags:refactoring
dcl_input_primitive:2
dcl_output_topology:1
dcl_max_output_vertex_count 3
dcl_gs_instance_count 2

mov r0.x, vGSInstanceID.x
mov o0.xyzw, v[r0.x][0].xyzw
mov o1.x, vPrim.x
mov o1.y, r0.x
emit_stream m0
if:nz r0.x
  add o1.x, v[1][0].x, v[0][1].z
  emit_then_cut_stream m1
endif
ret

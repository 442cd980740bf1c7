// A triangle that covers the target, with w = 2. Two semantics share a register, and one is chosen by index.
vs_4_0
input SV_VertexID 0 uint v0.x 6
input SV_InstanceID 0 uint v1.x 8
output SV_Position 0 float o0.xyzw 1
output TEXCOORD 0 float o1.x
output TEXCOORD 1 float o1.yz
output EXTRA 0 float o2.x
output EXTRA 1 float o3.x
output INDEX 0 uint o4.x
dcl_index_range o2.x, 2
dcl_immediate_buffer -2.0, -2.0, 1.0, 2.0,  6.0, -2.0, 1.0, 2.0,  -2.0, 6.0, 1.0, 2.0

mov r0.x, v0.x
mov o0.xyzw, icb[r0.x].xyzw
mov o1.xyz, l(1.0, 2.0, 3.0, 0.0)
iadd r0.x, v1.x, l(1)
mov o2.x, l(10.0)
mov o[r0.x + 2].x, l(20.0)
mov o4.x, r0.x
ret

// Shows what corners.vs.asm gives it, and discards the second pixel.
ps_4_0
input SV_Position 0 float v0.xyzw 1
input TEXCOORD 0 float v1.x
input TEXCOORD 1 float v1.yz
input EXTRA 0 float v2.x
input EXTRA 1 float v3.x
input INDEX 0 uint v4.x
input SV_IsFrontFace 0 uint v4.y 9
output SV_Target 0 float o0.xyzw
output SV_Depth 0 float o.x
dcl_input_ps_siv:noperspective v0.xw, 1
dcl_input_ps:constant v1.xyz
dcl_input_ps:constant v2.x
dcl_input_ps:constant v3.x
dcl_input_ps:constant v4.x
dcl_index_range v2.x, 2

lt r0.x, l(1.0), v0.x
discard:nz r0.x
deriv_rtx r0.x, v0.x                       // its neighbor is discarded, and runs on
dp3 r0.y, v1.xyzx, l(100.0, 10.0, 1.0, 0.0)
mov r0.z, v4.x
mov o0.xyw, r0.xyxy
mov o0.z, v[r0.z + 2].x
mov o0.w, v0.w
movc oDepth, v4.y, l(0.25), l(0.25)
ret

// Passes on the patch constant and a factor of patch.hs.asm.
ds_5_0
input POINT 0 float v0.xy
patch SV_TessFactor 0 float v0.x 13
patch SUM 0 float v0.y
patch SV_TessFactor 1 float v1.x 13
patch SV_TessFactor 2 float v2.x 13
patch SV_InsideTessFactor 0 float v3.x 14
output SV_Position 0 float o0.xyzw 1
output COLOR 0 float o1.xyzw
dcl_input_control_point_count:3
dcl_tessellator_domain:2
dcl_global_flags:refactoring

mul r0.xy, vDomain.x, vicp[0][0].xyxx
mad r0.xy, vDomain.y, vicp[1][0].xyxx, r0.xyxx
mad o0.xy, vDomain.z, vicp[2][0].xyxx, r0.xyxx
mov o0.zw, l(0.0, 0.0, 0.5, 1.0)
mov o1.xy, vpc0.yxxx
mov o1.z, vpc2.x
mov o1.w, vpc3.x
ret

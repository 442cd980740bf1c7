ps_5_0
input SV_Position 0 float v0.xyzw 1
input COLOR 0 float v1.xyzw
output SV_Target 0 float o0.xyzw
dcl_global_flags:refactoring
dcl_input_ps:linear v1.xyzw

eval_snapped o0.xy, v1.xyxx, l(4, -4, 0, 0)
mov o0.zw, v1.zzzw
ret

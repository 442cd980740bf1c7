// Its SPIR-V must be valid.
gs_5_0
input SV_Position 0 float v0.xyzw 1
output SV_Position 0 float o0.xyzw 1
dcl_global_flags:refactoring
dcl_input_primitive:3
dcl_output_topology:5
dcl_max_output_vertex_count 3

ftod r0.xyzw, v[1][0].xyxx
dadd r0.zw, r0.xyxy, -r0.zwzw
dlt r1.x, r0.xyxy, r0.zwzw
dmovc r0.xy, r1.x, r0.zwzw, r0.xyxy
dtof o0.xy, r0.xyzw
emit_stream m0
cut
ret

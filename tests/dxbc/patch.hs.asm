// The control points pass through. Three instances of a fork phase set the edges, and a join phase reads its results.
hs_5_0
input POINT 0 float v0.xy
output POINT 0 float o0.xy
patch SV_TessFactor 0 float o0.x 13
patch SUM 0 float o0.y
patch SV_TessFactor 1 float o1.x 13
patch SV_TessFactor 2 float o2.x 13
patch SV_InsideTessFactor 0 float o3.x 14
hs_decls
dcl_input_control_point_count:3
dcl_output_control_point_count:3
dcl_tessellator_domain:2
dcl_tessellator_partitioning:1
dcl_tessellator_output_primitive:3
dcl_global_flags:refactoring

hs_fork_phase
dcl_hs_fork_phase_instance_count 3
dcl_index_range o0.x, 3
mov r0.x, vFork.x
utof r0.y, r0.x
add o[r0.x].x, r0.y, l(1.0)
ret

hs_join_phase
call label0
mov o3.x, l(2.0)
mad o0.y, vocp[1][0].x, l(10.0), r0.x
ret
label label0
add r0.x, vpc1.x, vpc2.x
ret

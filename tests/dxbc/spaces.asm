// Shader model 5.1, where an operand names a range and then a register in it.
cs_5_1
dcl_global_flags:refactoring
dcl_thread_group 1, 1, 1
dcl_uav_raw u0[0][0], 0
dcl_constant_buffer cb0[2][2], 1, 3
bind b2_space3 ConstantBuffer Format: UInt32, Data: [1, 2, 3, 4]
dcl_resource_raw t0[4][5], 1
bind t4_space1 ByteAddressBuffer Format: UInt32, ArraySize: 2, Data: [[40], [50]]
dcl_resource_raw t1[4][4], 0
bind t4 ByteAddressBuffer Format: UInt32, Data: [60]

mov r0.xw, cb0[2][0].xxxw
ld_raw r0.x, l(0), t0[r0.x + 4].x
ld_raw r0.y, l(0), t0[4].x
ld_raw r0.z, l(0), t1[4].x
expect r0.xyzw, 50, 40, 60, 4

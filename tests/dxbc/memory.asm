// Buffers, arrays and atomics. Out of bounds, a load gives zero and a store is dropped.
cs_5_0
dcl_global_flags:refactoring
dcl_uav_raw u0
dcl_thread_group 1, 1, 1
binding cbuffer Scene 0
member uint 1 2 0 where 0
member float 1 1 0 scale 12
member float 3 2 0 frame 16
binding texture Words 0
dcl_constant_buffer cb0[3]
bind b0 ConstantBuffer Format: Hex32, Data: [1, 100, 5, 0x40000000,  10, 11, 12, 13,  20, 21, 22, 23]
dcl_resource_raw t0
bind t0 ByteAddressBuffer Format: UInt32, Data: [1, 2, 3]
dcl_resource_structured t1, 12
bind t1 StructuredBuffer Format: Float32, Stride: 12, Data: [1, 2, 3, 4, 5, 6]
dcl_uav_structured u1, 8
bind u1 Counted Format: UInt32, Stride: 8, Data: [1, 2, 3, 4]
dcl_indexable_temp 0, 3, 4
dcl_tgsm_raw g0, 16
dcl_tgsm_structured g1, 8, 2
dcl_immediate_buffer 1.0, 2.0, 3.0, 4.0, 5, 6, 7, 8

mov r3.xy, cb0[0].xyxx                     // 1, and 100
expect cb0[0].wzyx, 2.0, 5, 100, 1         // z and the w of the next rows have no name
expect cb0[r3.x + 1].wxz, 23, 20, 22
expect cb0[r3.y].xy, 0, 0
expect icb[r3.x].wx, 8, 5
expect icb[r3.y].x, 0

ld_raw r0.xyzw, l(4), t0.xyzw
expect r0.xyzw, 2, 3, 0, 0
ld_structured r0.xy, r3.x, l(4), t1.yxxx
ld_structured r0.z, r3.y, l(0), t1.z
expect r0.xyz, 6.0, 5.0, 0
bufinfo r0.x, t0.x
bufinfo r0.y, t1.x
expect r0.xy, 12, 2

store_structured u1.x, r3.x, l(4), l(40)
store_structured u1.xy, r3.y, l(0), r3.xy
imm_atomic_iadd r0.x, u1, l(0, 4, 0, 0), l(5)
imm_atomic_cmp_exch r0.y, u1, l(1, 0, 0, 0), l(3), l(30)
imm_atomic_exch r0.z, u1, r3.y, l(9)
atomic_imin u1, l(0, 0, 0, 0), l(-1)
expect r0.xyz, 2, 3, 0
after u1 Format: UInt32, Data: [4294967295, 7, 30, 40]
imm_atomic_alloc r0.x, u1
imm_atomic_alloc r0.y, u1
imm_atomic_consume r0.z, u1
expect r0.xyz, 0, 1, 1
after u1.counter Format: UInt32, Data: [1]

mov x0[0].xyzw, l(1.0, 2.0, 3.0, 4.0)
mov x0[r3.x + 1].xyzw, x0[0].wzyx
mov x0[2].yw, l(0, 7, 0, 8)
expect x0[r3.x + 1].xyzw, 4.0, 7, 2.0, 8

store_raw g0.xyzw, l(0), l(1, 2, 3, 4)
store_structured g1.xy, r3.x, l(0), l(0.5, 1.5, 0.0, 0.0)
sync:threads:groupshared
imm_atomic_umax r0.x, g0, l(4), l(9)
ishl r0.y, r3.x, l(2)
ld_raw r0.yz, r0.y, g0.xxzx
ld_structured r0.w, r3.x, l(4), g1.x
expect r0.xyzw, 2, 9, 4, 1.5

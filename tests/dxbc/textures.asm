// Samples, loads and sizes. The texture has two levels, of 2 by 2 texels and of one.
cs_5_0
dcl_global_flags:refactoring
dcl_uav_raw u0
dcl_thread_group 1, 1, 1
dcl_resource:texture2d t0, 0x5555
bind t0 Texture2D Format: Float32, Channels: 2, Data: [1, 10, 2, 20, 3, 30, 4, 40, 5, 50], OutputProps: {Width: 2, Height: 2, Depth: 1, MipLevels: 2}
dcl_resource:texture2darray t1, 0x3333
bind t1 Texture2DArray Format: Int32, Channels: 1, Data: [-1, -2, -3, -4, -5, -6], OutputProps: {Width: 2, Height: 1, Depth: 1, ArraySlices: 3}
dcl_resource:texture2d t2, 0x5555
bind t2 Texture2D Format: Depth32, Data: [0.25, 0.75], OutputProps: {Width: 2, Height: 1, Depth: 1}
dcl_uav_typed:texture2d u1, 0x4444
bind u1 RWTexture2D Format: UInt32, Channels: 1, Data: [1, 2], OutputProps: {Width: 2, Height: 1, Depth: 1}
dcl_resource:buffer t3, 0x4444
bind t3 Buffer Format: UInt32, Channels: 1, Data: [11, 12]
dcl_sampler s0
bind s0 Sampler MinFilter: Nearest, MagFilter: Nearest
dcl_sampler:1 s1
bind s1 Sampler MinFilter: Nearest, MagFilter: Nearest, ComparisonOp: Less
dcl_constant_buffer cb0[1]
bind b0 ConstantBuffer Format: UInt32, Data: [0, 1, 2, 63]

sample_l r0.xy, l(0.75, 0.25, 0.0, 0.0), t0.yxzw, s0, l(0.0)
sample_l:offset=-1/1 r0.z, l(0.75, 0.25, 0.0, 0.0), t0.x, s0, l(0.0)
sample_d r0.w, l(0.5), t0.x, s0, l(1.0, 0.0, 0.0, 0.0), l(0.0, 1.0, 0.0, 0.0)
expect r0.xyzw, 20.0, 2.0, 3.0, 5.0
gather4 r0.xyzw, l(0.5), t0.xyzw, s0.y
expect r0.xyzw, 30.0, 40.0, 20.0, 10.0
gather4_po r0.xy, l(0.5), cb0[0].wxxx, t0.xyzw, s0.x     // in six bits, 63 is -1
expect r0.xy, 3.0, 3.0
sample_c_lz r0.x, l(0.25), t2.x, s1, l(0.5)
sample_c_lz r0.y, l(0.75), t2.x, s1, l(0.5)
expect r0.xy, 0.0, 1.0
sample_l_s r0.x, r0.y, l(0.5), t0.x, s0, l(1.0)
check_access_fully_mapped r0.y, r0.y
expect r0.xy, 5.0, -1

ld r0.x, cb0[0].yyxx, t0.x
ld r0.y, cb0[0].xxxy, t0.x
ld r0.z, cb0[0].yxxy, t0.x                 // outside level 1
ld r0.w, cb0[0].xxxz, t0.x                 // no such level
expect r0.xyzw, 4.0, 5.0, 0, 0
ld:offset=-1/0 r0.x, cb0[0].yxzx, t1.x
ld r0.y, cb0[0].xxwx, t1.x
expect r0.xy, -5, 0
ld r0.x, cb0[0].y, t3.x
ld r0.y, cb0[0].z, t3.x
bufinfo r0.z, t3.x
expect r0.xyz, 12, 0, 2

resinfo:uint r0.xyzw, cb0[0].y, t0.xyzw
expect r0.xyzw, 1, 1, 0, 2
resinfo r0.xyzw, cb0[0].z, t0.wxyz
expect r0.xyzw, 2.0, 0, 0, 0
resinfo:rcp r0.xyzw, l(0), t1.xyzw
expect r0.xyzw, 0.5, 1.0, 3.0, 1.0

store_uav_typed u1.xyzw, cb0[0].xxxx, l(7)
store_uav_typed u1.xyzw, cb0[0].zxxx, l(8)
imm_atomic_iadd r0.x, u1, cb0[0].yxxx, l(3)
imm_atomic_cmp_exch r0.y, u1, cb0[0].yxxx, l(5), l(6)
imm_atomic_iadd r0.z, u1, cb0[0].xyxx, l(3)
ld_uav_typed r0.w, cb0[0].xxxx, u1.x
expect r0.xyzw, 2, 5, 0, 7
after u1 Format: UInt32, Data: [7, 6]

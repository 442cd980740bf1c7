// Arithmetic on floats, and the cases in which Direct3D defines what Metal leaves open.
cs_5_0
dcl_global_flags:refactoring
dcl_uav_raw u0
dcl_thread_group 1, 1, 1
dcl_constant_buffer cb0[3]
bind b0 ConstantBuffer Format: Float32, Data: [1.5, -2.5, 4, 0.25,  nan, inf, 5e9, -5e9,  65520, 1.0009, 0.00001, -0.75]

add r0.xy, cb0[0].xyxx, -cb0[0].zzzz
expect r0.xy, -2.5, -6.5
add r0.zw, -cb0[0].xxxy, l(0.0, 0.0, -1.0, -1.0)
expect r0.zw, -2.5, 1.5
mad r0.xy, -cb0[0].xyxx, |cb0[0].y|, -cb0[0].w
expect r0.xy, -4.0, 6.0
mad:precise r0.x, cb0[0].x, -cb0[0].y, l(1.0)
expect r0.x, 4.75
dp3 r0.yw, cb0[0].xyzx, cb0[0].xyzx
expect r0.yw, 24.5, 24.5
div r0.x, cb0[0].x, cb0[0].w
rcp r0.y, cb0[0].z
rsq r0.z, cb0[0].z
sqrt r0.w, cb0[0].w
expect r0.xyzw, 6.0, 0.25, 0.5, 0.5
exp r0.x, cb0[0].z
log r0.y, cb0[0].w
frc r0.z, cb0[2].w
expect r0.xyz, 16.0, -2.0, 0.25
round_ne r0.x, cb0[0].y
round_ni r0.y, cb0[0].y
round_pi r0.z, cb0[0].x
round_z r0.w, cb0[0].x
expect r0.xyzw, -2.0, -3.0, 2.0, 1.0
add r0.x, cb0[0].x, -cb0[0].x
sincos r0.x, r0.y, r0.x                    // the cosine must not see the sine
expect r0.xy, 0.0, 1.0

// NaN loses, saturates to zero, and is unequal to itself.
min r0.x, cb0[1].x, cb0[0].x
max r0.y, cb0[0].y, cb0[1].x
mov:sat r0.zw, cb0[1].xxxy
expect r0.xyzw, 1.5, -2.5, 0.0, 1.0
ne r0.x, cb0[1].x, cb0[1].x
eq r0.y, cb0[1].x, cb0[1].x
ge r0.z, cb0[1].x, cb0[0].x
lt r0.w, cb0[0].y, cb0[0].x
expect r0.xyzw, -1, 0, 0, -1

// Conversions clamp.
ftoi r0.xyzw, cb0[1].xyzw
expect r0.xyzw, 0, 0x7fffffff, 0x7fffffff, 0x80000000
ftou r0.xyzw, cb0[1].xyzw
expect r0.xyzw, 0, -1, -1, 0
ftoi r0.x, cb0[0].y
itof r0.y, r0.x
utof r0.z, r0.x
expect r0.xyz, -2, -2.0, 4294967296.0

// Halves round toward zero, so nothing finite becomes infinite.
f32tof16 r0.xyzw, cb0[2].xyzw
expect r0.xyzw, 0x7bff, 0x3c00, 0x00a7, 0xba00
f32tof16 r1.xyz, cb0[1].xywx
expect r1.xyz, 0x7e00, 0x7c00, 0xfbff
or r0.w, r0.w, l(0x12340000)
f16tof32 r0.xy, r0.xwxx
expect r0.xy, 65504.0, -0.75

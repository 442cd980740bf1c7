// Arithmetic on integers and bits, and truth values as masks.
cs_5_0
dcl_global_flags:refactoring
dcl_uav_raw u0
dcl_thread_group 1, 1, 1
dcl_constant_buffer cb0[2]
bind b0 ConstantBuffer Format: Hex32, Data: [7, 0, 0xfffffff8, 33,  0x80000000, 0x12345678, 28, 0xffffffff]

iadd r0.xy, cb0[0].x, -cb0[0].zwzz
iadd r0.z, cb0[0].x, l(-9)
imad r0.w, -cb0[0].x, cb0[0].z, l(1)
expect r0.xyzw, 15, -26, -2, 57
imin r0.x, cb0[0].x, cb0[0].z
umin r0.y, cb0[0].x, cb0[0].z
imax r0.z, cb0[0].z, -cb0[0].z
ineg r0.w, cb0[1].x
expect r0.xyzw, -8, 7, 8, 0x80000000
imul r0.x, r0.y, cb0[0].z, cb0[1].y
umul r0.z, null, cb0[0].z, cb0[1].y
expect r0.xyz, -1, 0x6e5d4c40, 0x12345677
uaddc r0.xy, r1.xy, cb0[0].zxzz, l(9)
expect r0.xy, 1, 16
expect r1.xy, 1, 0
usubb r0.x, r0.y, cb0[0].x, cb0[0].w
expect r0.xy, -26, 1

// Division by zero gives all ones, and five bits of a shift count.
udiv r0.xy, r0.zw, cb0[0].w, cb0[0].xyxy
expect r0.xyzw, 4, -1, 5, -1
ishl r0.x, cb0[0].x, cb0[0].w
ishr r0.y, cb0[0].z, cb0[0].w
ushr r0.z, cb0[0].z, l(60)
expect r0.xyz, 14, -4, 15

// Fields may be empty, or pass bit 31.
ubfe r0.xyz, cb0[0].xywx, cb0[1].z, cb0[0].z
ubfe r0.w, l(8), l(4), cb0[1].y
expect r0.xyzw, 15, 0, 1, 0x67
ibfe r0.xyz, cb0[0].xywx, cb0[1].z, cb0[1].x
ibfe r0.w, l(4), l(0), cb0[1].y
expect r0.xyzw, -8, 0, 0, -8
bfi r0.xy, cb0[0].xyxx, cb0[1].z, cb0[1].w, cb0[1].y
bfi r0.z, l(8), l(4), cb0[0].x, cb0[1].y
expect r0.xyz, 0xf2345678, 0x12345678, 0x12345078
firstbit_hi r0.xyz, cb0[0].xyzx
expect r0.xyz, 29, -1, 0
firstbit_shi r0.xy, cb0[0].zxzz
firstbit_shi r0.z, cb0[1].w
expect r0.xyz, 29, 29, -1
firstbit_lo r0.xy, cb0[0].zyzz
countbits r0.z, cb0[1].y
bfrev r0.w, cb0[0].x
expect r0.xyzw, 3, -1, 13, 0xe0000000
msad r0.x, l(0x10005080), cb0[1].y, cb0[0].x
expect r0.x, 23

// True is all ones, whatever is done with it.
ilt r0.xy, cb0[0].zxzz, l(0)
ult r0.z, cb0[0].z, cb0[0].x
uge r0.w, cb0[0].z, cb0[0].x
and r1.xy, r0.xyxx, l(2.5)
xor r1.z, r0.x, r0.w
not r1.w, r0.z
expect r1.xyzw, 2.5, 0, 0, -1
or r1.xy, r0.xyxx, cb0[0].x
iadd r1.z, -r0.x, l(4)
movc r1.w, cb0[1].x, r0.x, l(3)            // the bits of -0.0 are true
expect r1.xyzw, -1, 7, 5, -1
swapc r1.xy, r2.xy, r0.xyxx, l(1), l(2)
expect r1.xy, 2, 1
expect r2.xy, 1, 2

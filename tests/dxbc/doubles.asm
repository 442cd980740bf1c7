// Doubles, which lie in pairs of components. An expected double is its low word, then its high one.
cs_5_0
binding cbuffer numbers 0
member double 1 2 0 pair 0
dcl_global_flags:refactoring:doubles
dcl_uav_raw u0
dcl_thread_group 1, 1, 1
dcl_constant_buffer cb0[3]
bind b0 ConstantBuffer Format: Float64, Data: [0.1, -3, 5e-324, 1e300, nan, 5e9]

dadd r0.xyzw, cb0[0].xyzw, d(0.2, 1.0)
expect r0.xyzw, 0x33333334, 0x3fd33333, 0x0, 0xc0000000
dmul r0.zw, -cb0[0].zwzw, |cb0[1].xyxy|     // three times the least denormal
expect r0.zw, 3, 0
ddiv r0.xyzw, cb0[0].zwxy, cb0[0].xyzw
expect r0.xyzw, 0x0, 0xc03e0000, 0x11111111, 0xbfa11111
dfma r0.xy, cb0[0].xyxy, d(10.0, 10.0), d(-1.0, -1.0)     // the error of 0.1, which a product would round away
expect r0.xy, 0x0, 0x3c900000
drcp r0.xy, cb0[0].zwzw
dmov:sat r0.zw, cb0[1].zwzw
expect r0.xyzw, 0x55555555, 0xbfd55555, 0x0, 0x3ff00000
dmin r0.xyzw, cb0[2].xyzw, cb0[0].xyzw
expect r0.xyzw, 0x9999999a, 0x3fb99999, 0x0, 0xc0080000
dmax r0.xyzw, cb0[0].xyzw, cb0[2].xyzw
expect r0.xyzw, 0x9999999a, 0x3fb99999, 0x20000000, 0x41f2a05f

dlt r0.xy, cb0[0].xyzw, cb0[2].xyzw
dne r0.zw, cb0[2].xyzw, cb0[2].xyzw
expect r0.xyzw, 0, -1, -1, 0
dge r1.xy, cb0[1].xyzw, d(0.0, inf)
deq r1.zw, cb0[1].xyzw, d(0.0, 1e300)
expect r1.xyzw, -1, 0, 0, -1
dmovc r0.xyzw, r1.xyxx, cb0[0].xyzw, d(7.0, 8.0)
expect r0.xyzw, 0x9999999a, 0x3fb99999, 0x0, 0x40200000

// Conversions to integers saturate, and take NaN to zero.
dtoi r0.xy, cb0[2].xyzw
dtou r0.zw, cb0[0].zwxy
expect r0.xyzw, 0, 0x7fffffff, 0, 0
dtof r1.xy, cb0[0].xyzw
ftoi r1.z, r1.y
dtoi r1.w, cb0[0].zwzw
expect r1.xyzw, 0.1, -3.0, -3, -3
ftod r0.xyzw, r1.xyxx
expect r0.xyzw, 0xa0000000, 0x3fb99999, 0x0, 0xc0080000
itod r0.xy, r1.z
utod r0.zw, r1.z
expect r0.xyzw, 0x0, 0xc0080000, 0xffa00000, 0x41efffff

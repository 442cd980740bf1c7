// Metal has no double. These hold the bits of IEEE 754's binary64: a sign, an exponent field of 11 bits, and a
// fraction of 52.
typedef ulong smelt_double;
typedef ulong2 smelt_double2;
typedef ulong3 smelt_double3;
typedef ulong4 smelt_double4;

enum : ulong {
    smelt_dsign_bit = 0x8000000000000000ul,
    smelt_dinfinity = 0x7ff0000000000000ul,
    smelt_dnan = 0x7ff8000000000000ul,
    smelt_dunit = 0x3ff0000000000000ul
};

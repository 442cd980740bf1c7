// Integer and bit functions. None of them overflows.
#pragma once

#include "math.h"

namespace __smelt {

template <class T> constexpr int bit_count = 8 * sizeof(T);
template <class T> constexpr bool is_signed = __is_signed(T);
template <class T> constexpr T largest = T(~0ul >> (64 - bit_count<T> + is_signed<T>));
template <class T> constexpr T smallest = T(~largest<T>);

// Wide enough for a product and a sum of any two values of T.
template <class T> constexpr auto wide(T value) {
    if constexpr (is_same<T, ulong>)
        return (unsigned __int128)value;
    else
        return (__int128)value;
}

template <class T, class Wide> constexpr T saturated(Wide value) {
    return value > Wide(largest<T>) ? largest<T> : value < Wide(smallest<T>) ? smallest<T> : T(value);
}

template <class T> constexpr ulong bits_of(T value) {
    return ulong(value) & (~0ul >> (64 - bit_count<T>));
}

template <class T> constexpr T rotated(T value, T count) {
    int by = int(count & (bit_count<T> - 1));
    return by ? T(bits_of(value) << by | bits_of(value) >> (bit_count<T> - by)) : value;
}

template <class T> constexpr T extracted(T value, uint offset, uint count) {
    if (count == 0)
        return 0;
    ulong at_top = ulong(value) << (64 - offset - count);
    return is_signed<T> ? T(long(at_top) >> (64 - count)) : T(at_top >> (64 - count));
}

template <class T> constexpr T inserted(T base, T field, uint offset, uint count) {
    ulong mask = count ? ~0ul >> (64 - count) << offset : 0;
    return T((ulong(base) & ~mask) | (ulong(field) << offset & mask));
}

} // namespace __smelt

namespace metal {

#define __SMELT_BIT_FIELD_LANES(T, N, mark) \
    mark inline vec<T, N> extract_bits(vec<T, N> value, uint offset, uint count) \
        __SMELT_EACH_LANE(T, N, __smelt::extracted(value.__lanes[i], offset, count)) \
    mark inline vec<T, N> insert_bits(vec<T, N> base, vec<T, N> field, uint offset, uint count) \
        __SMELT_EACH_LANE(T, N, __smelt::inserted(base.__lanes[i], field.__lanes[i], offset, count))

#define __SMELT_INTEGER(T, Unsigned, mark) \
    __SMELT_FUNCTION1(T, T, abs, a < 0 ? -ulong(a) : a, mark) \
    __SMELT_FUNCTION2(T, Unsigned, absdiff, a < b ? ulong(b) - ulong(a) : ulong(a) - ulong(b), mark) \
    __SMELT_FUNCTION2(T, T, min, a < b ? a : b, mark) \
    __SMELT_FUNCTION2(T, T, max, a < b ? b : a, mark) \
    __SMELT_FUNCTION3(T, T, clamp, min(max(a, b), c), mark) \
    __SMELT_ORDER3(T, , mark __SMELT_SINCE(20100, 20100)) \
    __SMELT_FUNCTION2(T, T, addsat, __smelt::saturated<T>(__int128(a) + b), mark) \
    __SMELT_FUNCTION2(T, T, subsat, __smelt::saturated<T>(__int128(a) - b), mark) \
    __SMELT_FUNCTION2(T, T, hadd, (__int128(a) + b) >> 1, mark) \
    __SMELT_FUNCTION2(T, T, rhadd, (__int128(a) + b + 1) >> 1, mark) \
    __SMELT_FUNCTION2(T, T, mulhi, __smelt::wide(a) * b >> __smelt::bit_count<T>, mark) \
    __SMELT_FUNCTION3(T, T, madhi, ulong(mulhi(a, b)) + ulong(c), mark) \
    __SMELT_FUNCTION3(T, T, madsat, __smelt::saturated<T>(__smelt::wide(a) * b + c), mark) \
    __SMELT_FUNCTION1(T, T, clz, __builtin_clzg(Unsigned(a), __smelt::bit_count<T>), mark) \
    __SMELT_FUNCTION1(T, T, ctz, __builtin_ctzg(Unsigned(a), __smelt::bit_count<T>), mark) \
    __SMELT_FUNCTION1(T, T, popcount, __builtin_popcountg(Unsigned(a)), mark) \
    __SMELT_FUNCTION1(T, T, reverse_bits, __builtin_bitreverse64(a) >> (64 - __smelt::bit_count<T>), \
                      mark __SMELT_SINCE(10200, 10200)) \
    __SMELT_FUNCTION2(T, T, rotate, __smelt::rotated(a, b), mark) \
    mark __SMELT_SINCE(10200, 10200) inline T extract_bits(T value, uint offset, uint count) { \
        return __smelt::extracted(value, offset, count); \
    } \
    mark __SMELT_SINCE(10200, 10200) inline T insert_bits(T base, T field, uint offset, uint count) { \
        return __smelt::inserted(base, field, offset, count); \
    } \
    __SMELT_FOR_WIDTHS(T, __SMELT_BIT_FIELD_LANES, mark __SMELT_SINCE(10200, 10200))

__SMELT_INTEGER(char, uchar, )
__SMELT_INTEGER(uchar, uchar, )
__SMELT_INTEGER(short, ushort, )
__SMELT_INTEGER(ushort, ushort, )
__SMELT_INTEGER(int, uint, )
__SMELT_INTEGER(uint, uint, )
__SMELT_INTEGER(long, ulong, __SMELT_SINCE(20300, 20300))
__SMELT_INTEGER(ulong, ulong, __SMELT_SINCE(20300, 20300))

#define __SMELT_24_BITS(T) \
    __SMELT_FUNCTION2(T, T, mul24, uint(a) * uint(b), __SMELT_SINCE(20100, 20100)) \
    __SMELT_FUNCTION3(T, T, mad24, uint(a) * uint(b) + uint(c), __SMELT_SINCE(20100, 20100))
__SMELT_24_BITS(int)
__SMELT_24_BITS(uint)

} // namespace metal

// Pixel types, which hold a colour in the bits of a pixel format. They can be checked but not run.
#pragma once

#include "vector.h"

namespace metal {

// T is the type to which the pixel converts: floats, or halves where they are exact enough.
#define __SMELT_PIXEL(name, Word, words, channels, has_halves) \
    template <class T> struct __SMELT_SINCE(20300, 20000) name { \
        static_assert(__smelt::lane_count<T> == channels && (__smelt::is_same<__smelt::lane_type<T>, float> || \
                                                             (__smelt::is_same<__smelt::lane_type<T>, half> && has_halves)), \
                      "this pixel format does not convert to that type"); \
        Word __words[words]; \
        __SMELT_COPYABLE(name) \
        name(T color); \
        name &operator=(T color); \
        __SMELT_READER(operator T()) \
        bool operator==(name) const; \
        bool operator!=(name) const; \
    };
__SMELT_PIXEL(r8unorm, uchar, 1, 1, true)
__SMELT_PIXEL(r8snorm, uchar, 1, 1, true)
__SMELT_PIXEL(r16unorm, ushort, 1, 1, false)
__SMELT_PIXEL(r16snorm, ushort, 1, 1, false)
__SMELT_PIXEL(rg8unorm, uchar, 2, 2, true)
__SMELT_PIXEL(rg8snorm, uchar, 2, 2, true)
__SMELT_PIXEL(rg16unorm, ushort, 2, 2, false)
__SMELT_PIXEL(rg16snorm, ushort, 2, 2, false)
__SMELT_PIXEL(rgba8unorm, uchar, 4, 4, true)
__SMELT_PIXEL(rgba8snorm, uchar, 4, 4, true)
__SMELT_PIXEL(srgba8unorm, uchar, 4, 4, true)
__SMELT_PIXEL(rgba16unorm, ushort, 4, 4, false)
__SMELT_PIXEL(rgba16snorm, ushort, 4, 4, false)
__SMELT_PIXEL(rgb10a2, uint, 1, 4, true)
__SMELT_PIXEL(rg11b10f, uint, 1, 3, true)
__SMELT_PIXEL(rgb9e5, uint, 1, 3, true)
#undef __SMELT_PIXEL

} // namespace metal

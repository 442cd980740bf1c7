// Imageblocks: the pixels of a tile, in memory on the chip. They can be checked but not run.
#pragma once

#include "vector.h"

namespace metal {

struct __SMELT_SINCE(20300, 20000) imageblock_layout_explicit {};
struct __SMELT_SINCE(20300, 20000) imageblock_layout_implicit {};
enum class __SMELT_SINCE(20300, 20000) imageblock_data_rate { color = 1, sample };

template <class Element, class Layout> struct __SMELT_SINCE(20300, 20000) imageblock_slice {
    device void *__slice;
};

// Metal infers a missing layout from the attributes of T. Here such an imageblock has the methods of both layouts.
template <class T, class Layout = void> struct __SMELT_SINCE(20300, 20000) imageblock {
    enum {
        __is_explicit = !__smelt::is_same<Layout, imageblock_layout_implicit>,
        __is_implicit = !__smelt::is_same<Layout, imageblock_layout_explicit>,
    };
    device void *__block;

    ushort get_width() const;
    ushort get_height() const;
    ushort get_num_samples() const;
    ushort get_num_colors(ushort2 coord) const;
    ushort get_color_coverage_mask(ushort2 coord, ushort color_index) const;
    void write(T value, ushort2 coord, ushort color_coverage_mask);

    threadgroup_imageblock T *data(ushort2 coord) const __SMELT_WHEN(__is_explicit);
    threadgroup_imageblock T *data(ushort2 coord, ushort index, __SMELT_CONSTANT imageblock_data_rate rate) const
        __SMELT_WHEN(__is_explicit);
    template <class E>
    imageblock_slice<__smelt::unqualified<E>, imageblock_layout_explicit>
    slice(const threadgroup_imageblock E &member, ushort2 size = 0) const __SMELT_WHEN(__is_explicit);

    T read(ushort2 coord) const __SMELT_WHEN(__is_implicit);
    T read(ushort2 coord, ushort index, __SMELT_CONSTANT imageblock_data_rate rate) const __SMELT_WHEN(__is_implicit);
    void write(T value, ushort2 coord) __SMELT_WHEN(__is_implicit);
    void write(T value, ushort2 coord, ushort index, __SMELT_CONSTANT imageblock_data_rate rate)
        __SMELT_WHEN(__is_implicit);
    template <class E>
    imageblock_slice<E, imageblock_layout_implicit> slice(__SMELT_CONSTANT uint index, ushort2 size = 0) const
        __SMELT_WHEN(__is_implicit);
};

} // namespace metal

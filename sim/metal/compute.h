// Barriers.
#pragma once

#include "simdgroup.h"

namespace metal {

enum class mem_flags {
    mem_none = 0,
    mem_device = 1,
    mem_threadgroup = 2,
    mem_device_and_threadgroup = 3,
    mem_texture __SMELT_SINCE(10200, 20000) = 4,
    mem_threadgroup_imageblock __SMELT_SINCE(20300, 20000) = 8,
    mem_object_data __SMELT_SINCE(30000, 30000) = 16,
};

#define __SMELT_FLAG_OPERATOR(op) \
    __SMELT_SINCE(10200, 10200) constexpr mem_flags operator op(mem_flags a, mem_flags b) { \
        return mem_flags(int(a) op int(b)); \
    }
__SMELT_FLAG_OPERATOR(|)
__SMELT_FLAG_OPERATOR(&)
__SMELT_FLAG_OPERATOR(^)
#undef __SMELT_FLAG_OPERATOR
__SMELT_SINCE(10200, 10200) constexpr mem_flags operator~(mem_flags a) {
    return mem_flags(~int(a));
}

// All memory is coherent here, so the flags change nothing.
__SMELT_ONLY("kernel mesh object") inline void threadgroup_barrier(mem_flags) {
    __smelt::smelt_sim_barrier();
}

__SMELT_SINCE(20000, 10200) inline void simdgroup_barrier(mem_flags) {
    __smelt::ballot(__smelt::whole_simdgroup, true);
}

} // namespace metal

// The functions that the lanes of a SIMD-group or of a quad carry out together.
#pragma once

#include "runtime.h"

namespace __smelt {

template <class T>
constexpr bool is_exchangeable = __is_arithmetic(lane_type<T>) && !is_same<lane_type<T>, bool> &&
                                 !is_same<lane_type<T>, bfloat> && sizeof(lane_type<T>) < sizeof(long);

enum scope { whole_simdgroup, one_quad };

// The values of the active lanes of the caller's SIMD-group or quad, numbered from its first lane.
template <class T> struct peers {
    const T *values;
    ulong active;
    uint self, width;

    peers(scope within, T value) {
        values = static_cast<const T *>(smelt_sim_exchange(&value, sizeof value, &active));
        width = within == one_quad ? 4 : smelt_sim_simd_width();
        self = smelt_sim_lane() % width;
        values += smelt_sim_lane() - self;
        active = active >> (smelt_sim_lane() - self) & ~0ul >> (64 - width);
    }
    T from(uint lane) const {
        return values[lane % width];
    }
    uint first() const {
        return __builtin_ctzl(active);
    }
};

enum combination { by_sum, by_product, by_min, by_max, by_and, by_or, by_xor };

template <combination How, class T> T combine(T a, T b) {
    if constexpr (lane_count<T> > 1)
        __SMELT_EACH_LANE(lane_type<T>, lane_count<T>, combine<How>(a.__lanes[i], b.__lanes[i]))
    else if constexpr (How == by_min)
        return b < a || a != a ? b : a;
    else if constexpr (How == by_max)
        return b > a || a != a ? b : a;
    else if constexpr (is_floating<T>)
        return How == by_sum ? a + b : a * b;
    else
        return T(How == by_sum       ? uint(a) + uint(b)
                 : How == by_product ? uint(a) * uint(b)
                 : How == by_and     ? a & b
                 : How == by_or      ? a | b
                                     : a ^ b);
}

enum extent { all_lanes, inclusive, exclusive };

template <combination How, class T> T reduce(scope within, extent lanes, T value) {
    peers<T> group(within, value);
    uint end = lanes == all_lanes ? group.width : group.self + (lanes == inclusive);
    if (end <= group.first())
        return T(lane_type<T>(How == by_product));
    T result = group.from(group.first());
    for (uint lane = group.first() + 1; lane < end; lane++)
        if (group.active >> lane & 1)
            result = combine<How>(result, group.from(lane));
    return result;
}

inline ulong ballot(scope within, bool predicate) {
    peers<bool> group(within, predicate);
    ulong votes = 0;
    for (uint lane = 0; lane < group.width; lane++)
        if (group.active >> lane & 1)
            votes |= ulong(group.from(lane)) << lane;
    return votes;
}

// Shifts values by `delta` lanes within windows of `modulo` lanes; the lanes left open come from `filling`.
template <class T> T shift_and_fill(scope within, T data, T filling, int delta, uint modulo) {
    struct both {
        T data, filling;
    };
    peers<both> group(within, both{data, filling});
    modulo = modulo ? modulo : group.width;
    uint place = group.self % modulo, source = place + uint(delta);
    both other = group.from(group.self - place + source % modulo);
    if (source < modulo)
        return other.data;
    return other.filling;
}

} // namespace __smelt

namespace metal {

__SMELT_SINCE(20100, 20300) inline bool simd_is_helper_thread() {
    return __smelt::smelt_sim_is_helper();
}

__SMELT_SINCE(20100, 20300) inline bool quad_is_helper_thread() {
    return __smelt::smelt_sim_is_helper();
}

#define __SMELT_VOTE(name, Bits, every_lane) \
    struct __SMELT_SINCE(20100, 20200) name { \
        typedef Bits vote_t; \
        vote_t __votes; \
        constexpr explicit name(vote_t votes = 0) : __votes(votes) {} \
        constexpr explicit operator vote_t() const { \
            return __votes; \
        } \
        bool all() const { \
            return (__votes & (every_lane)) == (every_lane); \
        } \
        bool any() const { \
            return __votes & (every_lane); \
        } \
    };
__SMELT_VOTE(simd_vote, ulong, ~0ul >> (64 - __smelt::smelt_sim_simd_width()))
__SMELT_VOTE(quad_vote, ushort, 15)
#undef __SMELT_VOTE

#define __SMELT_SHUFFLE(name, within, since, source) \
    template <class T, __SMELT_IF(__smelt::is_exchangeable<T>)> since T name(T data, ushort n) { \
        __smelt::peers<T> group(__smelt::within, data); \
        return group.from(source); \
    }

#define __SMELT_FILL(name, within, sign) \
    template <class T, __SMELT_IF(__smelt::is_exchangeable<T>)> \
    __SMELT_SINCE(20400, 20400) T name(T data, T filling, ushort delta, ushort modulo = 0) { \
        return __smelt::shift_and_fill(__smelt::within, data, filling, sign delta, modulo); \
    }

#define __SMELT_REDUCTION(name, within, how, lanes, condition) \
    template <class T, __SMELT_IF(__smelt::is_exchangeable<T> && condition)> __SMELT_SINCE(20100, 20300) T name(T data) { \
        return __smelt::reduce<__smelt::how>(__smelt::within, __smelt::lanes, data); \
    }

// `basic` is the version of the first shuffles, and `later` that of the votes and the other shuffles.
#define __SMELT_GROUP_FUNCTIONS(p, within, basic, later) \
    __SMELT_SHUFFLE(p##_broadcast, within, basic, n) \
    __SMELT_SHUFFLE(p##_shuffle, within, basic, n) \
    __SMELT_SHUFFLE(p##_shuffle_xor, within, basic, group.self ^ n) \
    __SMELT_SHUFFLE(p##_shuffle_up, within, basic, group.self < n ? group.self : group.self - n) \
    __SMELT_SHUFFLE(p##_shuffle_down, within, basic, group.self + n < group.width ? group.self + n : group.self) \
    __SMELT_SHUFFLE(p##_shuffle_rotate_up, within, later, group.self - n) \
    __SMELT_SHUFFLE(p##_shuffle_rotate_down, within, later, group.self + n) \
    __SMELT_FILL(p##_shuffle_and_fill_up, within, -) \
    __SMELT_FILL(p##_shuffle_and_fill_down, within, +) \
    __SMELT_REDUCTION(p##_sum, within, by_sum, all_lanes, true) \
    __SMELT_REDUCTION(p##_product, within, by_product, all_lanes, true) \
    __SMELT_REDUCTION(p##_min, within, by_min, all_lanes, true) \
    __SMELT_REDUCTION(p##_max, within, by_max, all_lanes, true) \
    __SMELT_REDUCTION(p##_and, within, by_and, all_lanes, __smelt::is_integer<__smelt::lane_type<T>>) \
    __SMELT_REDUCTION(p##_or, within, by_or, all_lanes, __smelt::is_integer<__smelt::lane_type<T>>) \
    __SMELT_REDUCTION(p##_xor, within, by_xor, all_lanes, __smelt::is_integer<__smelt::lane_type<T>>) \
    __SMELT_REDUCTION(p##_prefix_inclusive_sum, within, by_sum, inclusive, true) \
    __SMELT_REDUCTION(p##_prefix_exclusive_sum, within, by_sum, exclusive, true) \
    __SMELT_REDUCTION(p##_prefix_inclusive_product, within, by_product, inclusive, true) \
    __SMELT_REDUCTION(p##_prefix_exclusive_product, within, by_product, exclusive, true) \
    template <class T, __SMELT_IF(__smelt::is_exchangeable<T>)> later T p##_broadcast_first(T data) { \
        __smelt::peers<T> group(__smelt::within, data); \
        return group.from(group.first()); \
    } \
    later inline bool p##_is_first() { \
        __smelt::peers<bool> group(__smelt::within, true); \
        return group.self == group.first(); \
    } \
    later inline p##_vote p##_ballot(bool predicate) { \
        return p##_vote(p##_vote::vote_t(__smelt::ballot(__smelt::within, predicate))); \
    } \
    later inline p##_vote p##_active_threads_mask() { \
        return p##_ballot(true); \
    } \
    later inline bool p##_any(bool predicate) { \
        return __smelt::ballot(__smelt::within, predicate) != 0; \
    } \
    later inline bool p##_all(bool predicate) { \
        return __smelt::ballot(__smelt::within, !predicate) == 0; \
    }

__SMELT_GROUP_FUNCTIONS(simd, whole_simdgroup, __SMELT_SINCE(20000, 20200), __SMELT_SINCE(20100, 20200))
__SMELT_GROUP_FUNCTIONS(quad, one_quad, __SMELT_SINCE(20000, 20000), __SMELT_SINCE(20100, 20200))

#undef __SMELT_GROUP_FUNCTIONS
#undef __SMELT_REDUCTION
#undef __SMELT_FILL
#undef __SMELT_SHUFFLE

} // namespace metal

// Numeric limits.
#pragma once

#include "constants.h"
#include "integer.h"

namespace metal {

enum float_round_style {
    round_indeterminate = -1,
    round_toward_zero,
    round_to_nearest,
    round_toward_infinity,
    round_toward_neg_infinity,
};
enum float_denorm_style { denorm_indeterminate = -1, denorm_absent, denorm_present };

// A vector has the limits of its lanes.
template <class T> struct numeric_limits {
    typedef __smelt::lane_type<T> __lane;

    static constexpr __lane __by_type(float of_half, float of_bfloat, float of_float, __lane of_integer = 0) {
        return __smelt::is_same<__lane, half>     ? __lane(of_half)
               : __smelt::is_same<__lane, bfloat> ? __lane(of_bfloat)
               : __smelt::is_same<__lane, float>  ? __lane(of_float)
                                                  : of_integer;
    }

    static constexpr constant bool is_specialized = __smelt::is_scalar<__lane>;
    static constexpr constant bool is_signed = __is_signed(__lane);
    static constexpr constant bool is_integer = __is_integral(__lane);
    static constexpr constant bool is_exact = is_integer;
    static constexpr constant bool has_infinity = !is_integer;
    static constexpr constant bool has_quiet_NaN = !is_integer;
    static constexpr constant bool has_signaling_NaN = !is_integer;
    static constexpr constant bool is_bounded = true;
    static constexpr constant bool is_modulo = !is_signed;
    static constexpr constant float_round_style round_style = is_integer ? round_toward_zero : round_to_nearest;
    static constexpr constant int radix = 2;
    static constexpr constant int digits = int(__by_type(11, 8, 24, __smelt::bit_count<__lane> - is_signed));
    static constexpr constant int digits10 = (digits - !is_integer) * 301 / 1000;
    static constexpr constant int max_digits10 = int(__by_type(5, 4, 9));
    static constexpr constant int min_exponent = int(__by_type(HALF_MIN_EXP, FLT_MIN_EXP, FLT_MIN_EXP));
    static constexpr constant int max_exponent = int(__by_type(HALF_MAX_EXP, FLT_MAX_EXP, FLT_MAX_EXP));
    static constexpr constant int min_exponent10 = int(__by_type(HALF_MIN_10_EXP, FLT_MIN_10_EXP, FLT_MIN_10_EXP));
    static constexpr constant int max_exponent10 = int(__by_type(HALF_MAX_10_EXP, FLT_MAX_10_EXP, FLT_MAX_10_EXP));

    static constexpr T max() {
        if constexpr (is_integer)
            return __smelt::largest<__lane>;
        else
            return __by_type(HALF_MAX, 0x1.fep127f, FLT_MAX);
    }
    static constexpr T lowest() {
        if constexpr (is_integer)
            return is_signed ? __smelt::smallest<__lane> : __lane(0);
        else
            return -max();
    }
    static constexpr T min() {
        return is_integer ? lowest() : T(__by_type(HALF_MIN, FLT_MIN, FLT_MIN));
    }
    static constexpr T epsilon() {
        return __by_type(HALF_EPSILON, 0x1p-7f, FLT_EPSILON);
    }
    static constexpr T round_error() {
        return __by_type(0.5f, 0.5f, 0.5f);
    }
    static constexpr T denorm_min() {
        return __by_type(0x1p-24f, 0x1p-133f, 0x1p-149f);
    }
    static constexpr T infinity() {
        return __by_type(INFINITY, INFINITY, INFINITY);
    }
    static constexpr T quiet_NaN() {
        return __by_type(NAN, NAN, NAN);
    }
    static constexpr T signaling_NaN() {
        return quiet_NaN();
    }
};

} // namespace metal

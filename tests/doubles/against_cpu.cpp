// Compares the helpers for doubles with the processor, bit for bit. Of a NaN, only the payload is compared: processors
// differ in its sign, and in which of two they pass on.
// test_helpers.py writes helpers.metal, which is the text that shaders get.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>

// ---- As much of Metal as the helpers use

using ulong = unsigned long;
using uint = unsigned;
using ulong2 = ulong[2];
using ulong3 = ulong[3];
using ulong4 = ulong[4];
using std::clamp, std::max, std::min;

template <typename To, typename From> static To as_type(From value) {
    static_assert(sizeof(To) == sizeof(From));
    To result;
    std::memcpy(&result, &value, sizeof result);
    return result;
}

template <typename T> static T clz(T bits) {
    return T(bits ? __builtin_clzl(bits) - 64 + 8 * int(sizeof bits) : 8 * int(sizeof bits));
}

static ulong mulhi(ulong a, ulong b) {
    return ulong(static_cast<unsigned __int128>(a) * b >> 64);
}

static std::mt19937_64 next_random(754);

// A GPU's is only an estimate, so this one is off by up to 8 in the last place.
static float rsqrt(float x) {
    return as_type<float>(as_type<uint>(1 / std::sqrt(x)) + uint(next_random() % 17) - 8);
}

#include "helpers.metal"

// ---- Operands

// Long runs of equal bits make the ties and carries that uniform bits all but never do.
static ulong any_bits() {
    ulong bits = next_random(), run = ~0ul >> next_random() % 64;
    switch (next_random() % 6) {
    case 0: return bits & ~run;
    case 1: return bits | run;
    case 2: return run ^ 1ul << bits % 64;
    case 3: return bits % 3 - 1;
    default: return bits;
    }
}

// Its exponent is any, or near that of `other`, of 1, of the denormals, of infinity, or of the limits of float.
static double any_double(double other) {
    const ulong centres[] = {0, 2047, 1023, 1023 + 52, 1023 - 140, 1023 + 127, 511, 1535, next_random()};
    ulong field = next_random() % 3 ? centres[next_random() % 9] : as_type<ulong>(other) >> 52;
    field += next_random() % 2 ? 0 : next_random() % 2 ? next_random() % 5 - 2 : next_random() % 121 - 60;
    return as_type<double>(next_random() << 63 | (field & 2047) << 52 | (any_bits() & ~0ul >> 12));
}

// One that cancels `value`, or nearly does.
static double nearly_opposite(double value) {
    return as_type<double>(as_type<ulong>(-value) + next_random() % 5 - 2);
}

// ---- Comparing

static unsigned failures;
static double x, y, z;
static ulong n;
static bool knows_payload;

static void expect_bits(const char *call, ulong actual, ulong expected) {
    if (actual != expected && ++failures <= 20)
        std::printf("%s is %lx, not %lx, for %a, %a, %a and %lx\n", call, actual, expected, x, y, z, n);
}

template <typename T> static void expect(const char *call, ulong actual, T expected) {
    expect_bits(call, actual, ulong(expected));
}

static void expect(const char *call, ulong actual, double expected) {
    ulong open = !std::isnan(expected) || !std::isnan(as_type<double>(actual)) ? 0
                 : knows_payload                                               ? 0x8008ul << 48
                                                                               : ~0ul;
    expect_bits(call, actual | open, as_type<ulong>(expected) | open);
}

static void expect(const char *call, float actual, float expected) {
    expect_bits(call, as_type<uint>(actual), as_type<uint>(expected));
}

#define EXPECT(call, expected) expect(#call, call, expected)

static void check_arithmetic(ulong a, ulong b, ulong c) {
    EXPECT(smelt_dadd(a, b), x + y);
    EXPECT(smelt_dsub(a, b), x - y);
    EXPECT(smelt_dmul(a, b), x * y);
    EXPECT(smelt_ddiv(a, b), x / y);
    EXPECT(smelt_dfma(a, b, c), std::fma(x, y, z));
    EXPECT(smelt_dsqrt(a), std::sqrt(x));
    EXPECT(smelt_dsqrt(as_type<ulong>(y * y)), std::sqrt(y * y));
    EXPECT(smelt_ddiv(as_type<ulong>(x * y), b), x * y / y);
    EXPECT(smelt_dneg(a), -x);
    EXPECT(smelt_dabs(a), std::fabs(x));
}

static void check_comparisons(ulong a, ulong b) {
    EXPECT(smelt_dless(a, b), x < y);
    EXPECT(smelt_dless_equal(a, b), x <= y);
    EXPECT(smelt_dequal(a, b), x == y);
    EXPECT(smelt_ddiffer(a, b), std::islessgreater(x, y));
    EXPECT(smelt_disnan(a), std::isnan(x));
    EXPECT(smelt_disinf(a), std::isinf(x));
    EXPECT(smelt_dmin(a, b), std::isnan(x) || y < x ? y : x);
    EXPECT(smelt_dmax(a, b), std::isnan(x) || x < y ? y : x);
}

static void check_parts(ulong a) {
    double whole = 0;
    int exponent = 0, power = n % 64 ? int(n % 4400) - 2200 : int(n >> 32);
    std::frexp(x, &exponent);
    EXPECT(smelt_dfloor(a), std::floor(x));
    EXPECT(smelt_dceil(a), std::ceil(x));
    EXPECT(smelt_dtrunc(a), std::trunc(x));
    EXPECT(smelt_drint(a), std::rint(x));
    EXPECT(smelt_dmodf(a), std::modf(x, &whole));
    EXPECT(smelt_dexponent(a), std::isfinite(x) ? exponent : 0);
    EXPECT(smelt_dldexp(a, power), std::ldexp(x, power));
}

static void check_conversions(ulong a) {
    float narrow = as_type<float>(uint(n >> 7));
    EXPECT(smelt_float_to_double(narrow), double(narrow));
    EXPECT(smelt_double_to_float(a), float(x));
    EXPECT(smelt_ulong_to_double(n), double(n));
    EXPECT(smelt_long_to_double(long(n)), double(long(n)));
    if (x > -1 && x < 0x1p64)
        EXPECT(smelt_double_to_integer(a), ulong(x));
    if (x >= -0x1p63 && x < 0x1p63)
        EXPECT(smelt_double_to_integer(a), long(x));
    float odd = smelt_double_to_odd_float(a), nearest = float(x);
    if (std::fabs(x) > 0x1p-126 && std::isnormal(nearest) && double(nearest) != x)
        EXPECT(as_type<uint>(odd), (as_type<uint>(nearest) - uint(std::fabs(nearest) > std::fabs(x))) | 1);
    else if (std::isinf(x) || x == 0 || (std::isnormal(nearest) && double(nearest) == x))
        EXPECT(odd, nearest);
    EXPECT(std::isnan(odd), std::isnan(x));
}

static void check_formulas(ulong a, ulong b, ulong c) {
    EXPECT(smelt_dsign(a), x > 0 ? 1 : x < 0 ? -1 : x);
    EXPECT(smelt_dstep(a, b), y < x ? 0.0 : 1.0);
    EXPECT(smelt_dfract(a), x - std::floor(x));
    EXPECT(smelt_dmod(a, b), x - y * std::floor(x / y));
    EXPECT(smelt_drem(a, b), x - y * std::trunc(x / y));
    EXPECT(smelt_drsqrt(a), 1 / std::sqrt(x));
    EXPECT(smelt_dmix(a, b, c), x * (1 - z) + y * z);
    double t = (z - x) / (y - x);
    t = t > 1 ? 1 : t >= 0 ? t : 0;
    EXPECT(smelt_dsmoothstep(a, b, c), t * t * (3 - 2 * t));
}

int main() {
    unsigned counts[FP_NORMAL + 1] = {};
    for (int round = 0; round < 1000000; round++) {
        n = any_bits() >> next_random() % 4 * 13;
        x = any_double(1);
        y = next_random() % 8 ? any_double(x) : nearly_opposite(next_random() % 2 ? x : -x);
        z = next_random() % 4 ? any_double(x * y) : nearly_opposite(x * y);
        ulong a = as_type<ulong>(x), b = as_type<ulong>(y), c = as_type<ulong>(z);
        counts[std::fpclassify(x)]++;
        knows_payload = std::isnan(x) + std::isnan(y) + std::isnan(z) < 2;
        check_arithmetic(a, b, c);
        check_comparisons(a, b);
        check_parts(a);
        check_conversions(a);
        knows_payload = false; // a step may make a NaN of its own
        check_formulas(a, b, c);
    }
    std::printf("%u failures; %u zeros, %u denormals, %u infinities, %u NaNs\n", failures, counts[FP_ZERO],
                counts[FP_SUBNORMAL], counts[FP_INFINITE], counts[FP_NAN]);
    return failures != 0;
}

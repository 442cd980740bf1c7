#include "pipeline/results.h"

#include "base/keep.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { DIFFERENCES_SHOWN = 8 };

static bool is_denormal(Scalar scalar, double value) {
    return scalar.size > 2 && value != 0 && fabs(value) < (scalar.size == 4 ? FLT_MIN : DBL_MIN);
}

// How many floats lie on the way from one to the other, which may lead through zero.
static uint64_t ulps_between(Scalar scalar, uint64_t a, uint64_t b) {
    uint64_t sign = UINT64_C(1) << (8 * scalar.size - 1);
    if ((a ^ b) & sign)
        return (a & ~sign) + (b & ~sign);
    return a > b ? a - b : b - a;
}

static bool matches(const Expectation *result, uint64_t expected_bits, uint64_t actual_bits) {
    if (result->rule == RULE_EXACT)
        return expected_bits == actual_bits;

    Scalar scalar = result->expected->scalar;
    double expected = scalar_to_double(scalar, expected_bits), actual = scalar_to_double(scalar, actual_bits);
    if (isnan(expected) || isnan(actual))
        return isnan(expected) && isnan(actual);
    if (expected == actual)
        return true;
    if (!result->keeps_denormals && is_denormal(scalar, expected) && actual == 0 &&
        !signbit(actual) == !signbit(expected))
        return true;
    if (result->rule == RULE_EPSILON)
        return fabs(expected - actual) < result->epsilon;
    if (fabs(expected) <= result->zero_tolerance && result->zero_tolerance > 0)
        return fabs(expected - actual) <= result->zero_tolerance;
    return ulps_between(scalar, expected_bits, actual_bits) <= result->ulps;
}

static bool check(const Expectation *result) {
    Scalar scalar = result->expected->scalar;
    size_t per_buffer = result->expected->size / scalar.size, count = per_buffer * result->expected->array_size;
    size_t differences = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t expected = scalar_load(scalar, result->expected->bytes + i * scalar.size);
        uint64_t actual = scalar_load(scalar, result->actual->bytes + i * scalar.size);
        if (matches(result, expected, actual) || ++differences > DIFFERENCES_SHOWN)
            continue;
        const char *element = result->actual->array_size > 1 ? keep_format("[%zu]", i / per_buffer) : "";
        fprintf(stderr, "%s%s%s[%zu]: expected %s, actual %s\n",
                differences == 1 ? keep_format("error: result '%s': ", result->name) : "  ", result->actual->name,
                element, i % per_buffer, scalar_to_text(scalar, expected), scalar_to_text(scalar, actual));
    }
    if (differences)
        fprintf(stderr, "  %zu of %zu elements differ from '%s'\n", differences, count, result->expected->name);
    return differences == 0;
}

bool results_check(const Pipeline *pipeline) {
    bool all_hold = true;
    for (size_t i = 0; i < pipeline->expectation_count; i++)
        all_hold &= check(&pipeline->expectations[i]);
    return all_hold;
}

bool results_hold(const Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->expectation_count; i++) {
        const Expectation *result = &pipeline->expectations[i];
        Scalar scalar = result->expected->scalar;
        for (size_t at = 0; at < result->expected->size * result->expected->array_size; at += scalar.size)
            if (!matches(result, scalar_load(scalar, result->expected->bytes + at),
                         scalar_load(scalar, result->actual->bytes + at)))
                return false;
    }
    return true;
}

void results_print_buffer(const Buffer *buffer) {
    Scalar scalar = buffer->scalar;
    bool nested = buffer->array_size > 1;
    printf("- Name: %s\n  Data: %s", buffer->name, nested ? "[ " : "");
    for (uint32_t element = 0; element < buffer->array_size; element++) {
        printf("%s[", element ? ", " : "");
        for (size_t at = 0; at < buffer->size; at += scalar.size)
            printf("%s %s", at ? "," : "",
                   scalar_to_text(scalar, scalar_load(scalar, buffer_element(buffer, element) + at)));
        printf(" ]");
    }
    puts(nested ? " ]" : "");
}

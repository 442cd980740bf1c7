/* Shortest round-trip printing of floats. A double has 29 bits to spare, so plain arithmetic can find and prove it. */
#include "base/text.h"
#include <float.h>
#include <stdbool.h>

typedef struct Decimal {
    uint32_t digits;
    int exponent; /* the value is digits * 10^exponent */
} Decimal;

static inline double times_power_of_ten(double number, int exponent) {
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    size_t magnitude = (size_t)(exponent < 0 ? -exponent : exponent);
    double power = powers[magnitude % COUNT_OF(powers)];
    for (; magnitude >= COUNT_OF(powers); magnitude -= COUNT_OF(powers))
        power *= 1e16;
    return exponent < 0 ? number / power : number * power;
}

/* The margin covers our own rounding, and a parser that goes through double. */
static bool reads_back(Decimal decimal, float number) {
    double value = times_power_of_ten(decimal.digits, decimal.exponent);
    return value < 3.4028235677e38 && (float)(value * (1 - 1e-14)) == number && (float)(value * (1 + 1e-14)) == number;
}

static Decimal shortest_decimal(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    /* The power of ten of the first digit. The guess from the power of two is never too low: log10(2) is 0.301. */
    int twos = (int)(bits >> 23) - 126, leading = twos > 0 ? twos * 31 / 100 : twos * 3 / 10;
    while (times_power_of_ten(1, leading) > number)
        leading--;
    /* A normal float keeps FLT_DIG digits, so any shorter decimal shows there with zeros behind it. */
    for (int count = number < FLT_MIN ? 1 : FLT_DIG;; count++) {
        int exponent = leading + 1 - count;
        Decimal decimal = {(uint32_t)(times_power_of_ten(number, -exponent) + 0.5), exponent};
        if (count < 9 && !reads_back(decimal, number))
            continue;
        for (; decimal.digits % 10 == 0; decimal.digits /= 10)
            decimal.exponent++;
        return decimal;
    }
}

NOT_INLINED static void put_decimal(Text *text, float number) {
    Decimal decimal = shortest_decimal(number);
    char buffer[10];
    const char *digits = text_digits_before(buffer + sizeof buffer, decimal.digits);
    int count = (int)(buffer + sizeof buffer - digits);

    int point = count + decimal.exponent; /* how many digits stand before it */
    bool scientific = point < -4 || decimal.exponent >= 0;
    int whole = scientific ? 1 : point;
    if (whole > 0) {
        text_append(text, digits, (size_t)whole);
        if (whole < count)
            text_char(text, '.');
        text_append(text, digits + whole, (size_t)(count - whole));
    } else {
        text_append(text, "0.0000", (size_t)(2 - whole));
        text_append(text, digits, (size_t)count);
    }
    if (scientific)
        text_format(text, "e%d", point - 1);
}

void text_float(Text *text, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    if (bits >> 31) {
        text_char(text, '-');
        number = -number;
    }
    if (number < 1e7f && number == (float)(uint32_t)number) {
        text_unsigned(text, (uint32_t)number);
        text_put(text, ".0");
    } else {
        put_decimal(text, number);
    }
}

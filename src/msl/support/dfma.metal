struct smelt_dwide {
    ulong high, low;
};

// As smelt_dshift, on 128 bits.
static inline smelt_dwide smelt_dshift_wide(smelt_dwide x, int count)
{
    if (count >= 64) {
        return smelt_dwide{0ul, smelt_dshift(x.high, count - 64) | ulong(x.low != 0ul)};
    }
    return smelt_dwide{x.high >> count, x.high << 1 << (63 - count) | smelt_dshift(x.low, count)};
}

static inline smelt_dwide smelt_dneg_wide(smelt_dwide x)
{
    return smelt_dwide{~x.high + ulong(x.low == 0ul), 0ul - x.low};
}

// a * b + c, rounded once.
static inline smelt_double smelt_dfma(smelt_double a, smelt_double b, smelt_double c)
{
    if (!smelt_disfinite(a) || !smelt_disfinite(b) || smelt_dabs(a) == 0ul || smelt_dabs(b) == 0ul) {
        return smelt_dadd(c, smelt_dmul(a, b));
    }
    if (!smelt_disfinite(c)) {
        return smelt_disnan(c) ? c | smelt_dnan : c;
    }
    // Both terms take one exponent, which leaves two bits free for the sum's carry and sign.
    smelt_dparts x = smelt_dsplit(a), y = smelt_dsplit(b), z = smelt_dsplit(c);
    int exponent = max(x.exponent + y.exponent, z.exponent - 64) + 2;
    smelt_dwide product = {mulhi(x.significand, y.significand), x.significand * y.significand};
    product = smelt_dshift_wide(product, exponent - x.exponent - y.exponent);
    smelt_dwide sum = smelt_dshift_wide(smelt_dwide{z.significand, 0ul}, exponent - z.exponent + 64);
    if (long(a ^ b ^ c) < 0l) {
        sum = smelt_dneg_wide(sum);
    }
    sum.low += product.low;
    sum.high += product.high + ulong(sum.low < product.low);
    ulong sign = (sum.high | sum.low) == 0ul ? 0ul : (a ^ b ^ sum.high) & smelt_dsign_bit;
    if (long(sum.high) < 0l) {
        sum = smelt_dneg_wide(sum);
    }
    int surplus = 64 - int(clz(sum.high));
    return smelt_dnearest(sign, smelt_dshift_wide(sum, surplus).low, exponent + surplus);
}

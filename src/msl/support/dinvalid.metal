// The NaN that an operation gives. It has the payload of an operand that is one.
static inline smelt_double smelt_dinvalid(smelt_double a, smelt_double b)
{
    return (smelt_disnan(a) ? a : smelt_disnan(b) ? b : 0ul) | smelt_dnan;
}

// A float that rounds to 16 bits as the double would: it is odd unless it is exact, and so never a false tie.
// Below FLT_MIN it is the nearest float.
static inline float smelt_double_to_odd_float(smelt_double a)
{
    ulong magnitude = smelt_disfinite(a) ? min(smelt_dabs(a), 0x47efffffe0000000ul /* FLT_MAX */) : smelt_dabs(a);
    return smelt_double_to_float((a & smelt_dsign_bit) | smelt_dshift(magnitude, 29) << 29);
}

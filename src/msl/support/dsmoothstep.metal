static inline smelt_double smelt_dsmoothstep(smelt_double low, smelt_double high, smelt_double a)
{
    smelt_double t = smelt_dclamp(smelt_ddiv(smelt_dsub(a, low), smelt_dsub(high, low)), 0ul, smelt_dunit);
    return smelt_dmul(smelt_dmul(t, t), smelt_dsub(0x4008000000000000ul /* 3.0 */, smelt_dadd(t, t)));
}

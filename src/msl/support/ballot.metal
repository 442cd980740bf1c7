static inline __attribute__((always_inline))
uint4 smelt_ballot(bool predicate)
{
    return uint4(as_type<uint2>(simd_vote::vote_t(simd_ballot(predicate))), 0u, 0u);
}

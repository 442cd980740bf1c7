// Adds one to a 64-bit count. True when it has run out.
static inline __attribute__((always_inline))
bool smelt_count_pass(thread uint2& passes)
{
    passes += uint2(1u, uint(passes.x == 0xffffffffu));
    return (passes.x | passes.y) == 0u;
}

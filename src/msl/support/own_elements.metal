// The two elements of a SIMD-group matrix that this lane holds.
template <typename T>
static inline __attribute__((always_inline))
vec<T, 2> smelt_own_elements(simdgroup_matrix<T, 8, 8> whole)
{
    return vec<T, 2>(whole.thread_elements()[0], whole.thread_elements()[1]);
}

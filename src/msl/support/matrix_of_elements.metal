// The SIMD-group matrix of which this lane holds these two elements.
template <typename Matrix, typename Elements>
static inline __attribute__((always_inline))
Matrix smelt_matrix_of_elements(Elements own)
{
    Matrix whole;
    whole.thread_elements()[0] = own.x;
    whole.thread_elements()[1] = own.y;
    return whole;
}

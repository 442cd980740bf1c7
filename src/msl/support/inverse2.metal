template <typename T>
static inline __attribute__((always_inline))
matrix<T, 2, 2> smelt_inverse2(matrix<T, 2, 2> m)
{
    T scale = T(1.0) / (m[0].x * m[1].y - m[1].x * m[0].y);
    return matrix<T, 2, 2>(vec<T, 2>(m[1].y, -m[0].y) * scale, vec<T, 2>(-m[1].x, m[0].x) * scale);
}

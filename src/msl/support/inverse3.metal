// Each row of the inverse is perpendicular to the other two columns.
template <typename T>
static inline __attribute__((always_inline))
matrix<T, 3, 3> smelt_inverse3(matrix<T, 3, 3> m)
{
    vec<T, 3> row0 = cross(m[1], m[2]), row1 = cross(m[2], m[0]), row2 = cross(m[0], m[1]);
    return transpose(matrix<T, 3, 3>(row0, row1, row2)) * (T(1.0) / dot(m[0], row0));
}

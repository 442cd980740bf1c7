// From the direction and the moment of the lines through the first and the last two columns.
template <typename T>
static inline __attribute__((always_inline))
matrix<T, 4, 4> smelt_inverse4(matrix<T, 4, 4> m)
{
    vec<T, 3> a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
    vec<T, 3> moment_ab = cross(a, b), moment_cd = cross(c, d);
    vec<T, 3> along_ab = a * m[1].w - b * m[0].w, along_cd = c * m[3].w - d * m[2].w;
    matrix<T, 4, 4> rows = matrix<T, 4, 4>(
        vec<T, 4>(cross(b, along_cd) + moment_cd * m[1].w, -dot(b, moment_cd)),
        vec<T, 4>(cross(along_cd, a) - moment_cd * m[0].w, dot(a, moment_cd)),
        vec<T, 4>(cross(d, along_ab) + moment_ab * m[3].w, -dot(d, moment_ab)),
        vec<T, 4>(cross(along_ab, c) - moment_ab * m[2].w, dot(c, moment_ab)));
    return transpose(rows) * (T(1.0) / (dot(moment_ab, along_cd) + dot(moment_cd, along_ab)));
}

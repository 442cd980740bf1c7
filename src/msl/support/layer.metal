// The nearest layer of an array. Metal clamps it from above.
static inline __attribute__((always_inline))
uint smelt_layer(float coordinate)
{
    return uint(rint(max(coordinate, 0.0)));
}

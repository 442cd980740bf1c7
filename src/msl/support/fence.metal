// Lets this thread read what it has written. The texture is copied, as fence() cannot be called on a constant one.
template <typename Texture>
static inline __attribute__((always_inline))
void smelt_fence(Texture image)
{
    image.fence();
}

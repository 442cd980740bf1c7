// A pointer's position in its buffer, after a signed number of steps. One that has left the buffer stays outside.
template <typename Count>
static inline __attribute__((always_inline))
uint smelt_step_position(uint position, Count count, uint stride)
{
    uint steps = count < 0 ? 0u - uint(count) : uint(count);
    uint bytes = Count(int(count)) == count ? madsat(steps, stride, 0u) : 0xffffffffu;
    if (count >= 0) {
        return addsat(position, bytes);
    }
    return bytes <= position && position != 0xffffffffu ? position - bytes : 0xffffffffu;
}

// Makes room for as many of a stream's primitives as all its buffers can hold.
static inline __attribute__((always_inline))
void smelt_advance_feedback(device smelt_feedback& state, uint stream, uint primitives, uint corners, uint4 strides)
{
    uint count = primitives;
    for (uint i = 0u; i < 4u; i++)
        if (strides[i] != 0u && state.size[i] != ~0u)
            count = min(count, (state.size[i] - min(state.offset[i], state.size[i])) / (corners * strides[i]));
    for (uint i = 0u; i < 4u; i++)
        if (state.size[i] != ~0u)
            state.offset[i] += count * corners * strides[i];
    state.generated[stream] += primitives;
    state.written[stream] += count;
    state.scratch[stream] = count;
}

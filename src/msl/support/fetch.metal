// The bits of a vertex attribute, as four floats or four integers. The formats are those of SmeltFetchFormat.
static inline __attribute__((always_inline))
uint4 smelt_fetch(constant smelt_attribute& source, uint vertex_index, uint instance, uint base_instance)
{
    uint element = source.divisor == 0u ? vertex_index : base_instance + instance / source.divisor;
    const device uchar* bytes = source.address + ulong(element) * source.stride;
    uint format = source.format;
    bool is_integer = (0x0336u >> format & 1u) != 0u;
    bool is_signed = (0x4aa4u >> format & 1u) != 0u;
    uint4 result = uint4(0u, 0u, 0u, is_integer ? 1u : as_type<uint>(1.0f));
    for (uint i = 0u; i < min(source.components, 4u); i++) {
        uint width = format <= 2u ? 32u : format <= 7u ? 16u : format <= 12u ? 8u : i == 3u ? 2u : 10u;
        uint bits = width == 32u   ? ((const device uint*)bytes)[i]
                    : width == 16u ? uint(((const device ushort*)bytes)[i])
                    : width == 8u  ? uint(bytes[format == 12u && i < 3u ? 2u - i : i])
                                   : extract_bits(*(const device uint*)bytes, 10u * i, width);
        if (is_signed)
            bits = uint(extract_bits(int(bits), 0u, width));
        if (format == 3u)
            bits = as_type<uint>(float(as_type<half>(ushort(bits))));
        else if (!is_integer && format != 0u)
            bits = as_type<uint>(max(float(int(bits)) / float((1u << (width - uint(is_signed))) - 1u), -1.0f));
        result[i] = bits;
    }
    return result;
}

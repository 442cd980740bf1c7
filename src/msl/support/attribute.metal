// SmeltFetch.
struct smelt_attribute {
    const device uchar* address;
    uint stride, divisor, format, components;
};

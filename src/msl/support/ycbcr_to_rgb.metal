// `color` is (Cr, Y', Cb, A), and `weights` are the shares of red and blue in Y'.
static inline __attribute__((always_inline))
float4 smelt_ycbcr_to_rgb(float4 color, float2 weights)
{
    float2 red_and_blue = color.y + 2.0 * (1.0 - weights) * color.xz;
    float green = (color.y - dot(weights, red_and_blue)) / (1.0 - weights.x - weights.y);
    return float4(red_and_blue.x, green, red_and_blue.y, color.w);
}

// RUN: --d3d-root-signature %DIR/static-sampler-bias.frag.hlsl
// WARNING: the static sampler "Sharp" (s0, space 0) has a mipLODBias
// LACKS: bias(
// RUN: --d3d-root-signature %DIR/static-sampler-bias.frag.hlsl --d3d-sampler-lod-bias
// HAS: bias(-1.5)
// HAS: .lodBias)
// REFLECTS: {"resources": [{"name": "Pair", "lod_bias": {"kind": "descriptor", "offset": 24}}]}
// RUN: --d3d-layout linear --d3d-sampler-lod-bias --d3d-min-lod-clamp
// HAS: min_lod_clamp(arguments.Paint.minLod)
// RUN: --d3d-sampler-lod-bias
// ERROR: they need --d3d-layout
#define LAYOUT "DescriptorTable(SRV(t0)), StaticSampler(s0, mipLODBias = -1.5)," \
               "StaticSampler(s1), StaticSampler(s2, mipLODBias = 1)"
Texture2D Paint : register(t0);
SamplerState Sharp : register(s0);
SamplerState Pair[2] : register(s1);

float4 main(float2 at : TEXCOORD0, nointerpolation uint which : WHICH) : SV_Target {
    return Paint.Sample(Sharp, at) + Paint.Sample(Pair[which], at);
}

// A buffer in a table is checked. A root descriptor has no size, and is left alone as in D3D12.
// RUN: --robust-buffer-access --d3d-layout root --d3d-root-signature %DIR/root-descriptor.hlsl
// MATCHES: if \(madsat\(.*\) <= Source
// MATCHES: \n    arguments.Sink->
StructuredBuffer<uint> Source : register(t0);
RWStructuredBuffer<uint> Sink : register(u1);
#define LAYOUT "DescriptorTable(SRV(t0)), UAV(u1)"
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) { Sink[i] = Source[i]; }

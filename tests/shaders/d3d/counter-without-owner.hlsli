RWStructuredBuffer<uint> Tickets : register(u0), Sink : register(u2);
[RootSignature("DescriptorTable(UAV(u0, numDescriptors = 3))")] void main();

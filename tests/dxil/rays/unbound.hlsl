// dxc -T lib_6_3 -Qstrip_reflect
RWStructuredBuffer<uint> Out;

[shader("raygeneration")]
void generate() { Out[0] = 1; }

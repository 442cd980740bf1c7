#version 450
// A shader that only moves doubles needs no helper.
// DIFF:
// LACKS: static inline
layout(binding = 0) buffer Data { dvec3 from, to; };
void main() { to = from.zxy; }

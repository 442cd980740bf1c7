#version 450
// DIFF:
// RUN:
// HAS: constant smelt_double scale_tmp [[function_constant(0)]];
// REFLECTS: {"constants": [{"name": "scale", "type": "double"}]}
// RUN: --freeze-constant 0 0.1
// HAS: 0x3fb999999999999aul
// RUN: --doubles-as-float
layout(constant_id = 0) const double scale = 1.0lf / 3.0lf;
layout(constant_id = 1) const float offset = 0.25;
const double wide = double(offset);
const float narrow = float(scale);
const double table[5] = {1e300lf, -1e-300lf, 0.7lf, 2.0lf, -0.0lf};
layout(push_constant) uniform Push { uint index; double factor; };
layout(binding = 0) buffer Out { dvec2 scaled; double looked_up; float rounded; };

void main() {
    scaled = dvec2(scale, wide) * factor;
    looked_up = table[index % 5u];
    rounded = narrow;
}

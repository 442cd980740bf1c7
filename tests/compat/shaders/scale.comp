#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const float factor = 2.0;
layout(constant_id = 2) const int count = 4;
layout(binding = 0) buffer Data { float values[]; } data;
shared float staged[count];

void main() {
    staged[0] = data.values[data.values.length() - 1];
    data.values[0] = isnan(staged[0]) ? 0.0 : staged[0] * factor;
}

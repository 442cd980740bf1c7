#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
// What the author computes from specialization constants keeps its name, whatever casts its arithmetic takes.
// DIFF:
// MATCHES: constant int STEP = .*LEVEL
// MATCHES: constant int AREA = .*STEP.*STEP
// MATCHES: constant int BACK = .*AREA
// MATCHES: constant uint WIDE = .*BACK
// MATCHES: constant int NARROW = .*WIDE
// MATCHES: constant bool IS_LARGE = .*AREA
// MATCHES: constant int CHOSEN = .*IS_LARGE
// MATCHES: constant int REST =
// MATCHES: constant short SMALL = .*STEP
// MATCHES: constant int ROWS = .*DEPTH
// HAS: [ROWS]
layout(constant_id = 0) const int LEVEL = 2;
layout(constant_id = 1) const int DEPTH = 3;
const int STEP = 1 << LEVEL;
const int AREA = STEP * STEP;
const int BACK = -AREA;
const uint WIDE = uint(BACK);
const int NARROW = int(WIDE);
const bool IS_LARGE = AREA > 9;
const int CHOSEN = IS_LARGE ? 1 : 0;
const int REST = AREA % 5;
const int16_t SMALL = int16_t(STEP);
const int ROWS = DEPTH * 2;
layout(binding = 0) buffer Out { int o[4]; };

void main() {
    int rows[ROWS];
    for (int i = 0; i < ROWS; i++)
        rows[i] = i * STEP + AREA;
    o[0] = rows[o[1] & 3] + BACK + NARROW + CHOSEN * REST + SMALL + int(WIDE >> 4);
}

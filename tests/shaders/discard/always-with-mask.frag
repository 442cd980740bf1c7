// The code that sets the mask cannot follow the discard.
// RUN: --msl-additional-fixed-sample-mask 0x22
// HAS: discard_fragment();
#version 450
layout(location = 0) out vec4 color;
void main() {
    color = vec4(1.0);
    discard;
}

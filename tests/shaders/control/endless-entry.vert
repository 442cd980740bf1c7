// The code that flips the position goes after a loop that nothing leaves.
// RUN: --flip-vert-y
// HAS: return out;
#version 450
void main() {
    for (int i = 0;; i++)
        gl_Position = vec4(i);
}

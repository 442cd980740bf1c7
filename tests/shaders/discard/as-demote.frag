#version 450
// A discarded fragment goes on as a helper and stores nothing. A discard that may be what ends a loop still returns.
// RUN: --discard-as-demote
// MATCHES: w < 0.25\) \{[^}]*discard_fragment\(\);[^}r]*(is_helper = true;\s+)?\}
// MATCHES: x > 1.5\) \{\s+discard_fragment\(\);\s+is_helper = true;\s+\}
// MATCHES: > 1.75\) \{\s+discard_fragment\(\);\s+return
// MATCHES: if \(!is_helper\) \{\s+\w+.was_drawn = 1u;
// REFLECTS: {"msl_version": 20300}
// DIFF:
// RUN: --discard-as-demote --msl-version 20200
// ERROR: needs MSL 2.3
layout(binding = 0) buffer Log { uint was_drawn; };
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;

float checked(float x) {
    if (x > 1.5)
        discard;
    else
        return x * 2.0;
}

void main() {
    if (tint.a < 0.25)
        discard;
    color = tint * checked(tint.r);
    for (int i = 0; i < 3; i++)
        if (tint[i] > 1.75)
            discard;
    was_drawn = 1u;
}

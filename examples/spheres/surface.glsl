// What a ray has met. The sky has no distance, and shines with its colour.
struct Surface {
    vec3 color, normal;
    float distance, metal;
};

const vec3 sun = normalize(vec3(-0.75, 0.62, 0.3));

vec3 sky(vec3 direction) {
    float height = max(direction.y, 0);
    vec3 color = mix(vec3(1.05, 0.8, 0.62), vec3(0.12, 0.33, 0.75), 1 - exp(-11 * height));
    float towards_sun = max(dot(direction, sun), 0);
    return color + vec3(1, 0.8, 0.55) * (0.5 * pow(towards_sun, 12) + 12 * pow(towards_sun, 300));
}

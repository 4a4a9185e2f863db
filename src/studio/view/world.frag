// Colours one pixel. `shader.rs` defines the constants.

uniform vec2 world_size;

flat in vec3 color;
flat in float upward;
in vec2 in_face;
in vec2 on_ground;

out vec4 pixel;

// How much of this pixel is on a line at a whole coordinate. Lines fade as they crowd together.
float on_line(vec2 place) {
    vec2 per_pixel = max(fwidth(place), 1e-6);
    vec2 pixels_away = abs(place - round(place)) / per_pixel;
    vec2 cover = clamp(1.0 - pixels_away, 0.0, 1.0) * (1.0 - smoothstep(0.1, 0.3, per_pixel));
    return max(cover.x, cover.y);
}

vec3 grass() {
    return GRASS * mix(1.0, GRID, on_line(on_ground));
}

void main() {
#if PASS == GROUND
    pixel = vec4(mix(color, grass(), step(0.5, upward)), 1.0);
#elif PASS == SHADOWS
    pixel = vec4(grass() * SHADOW, 1.0);
    if (on_ground != clamp(on_ground, vec2(0.0), world_size)) discard;
#else
    float outline = on_line(in_face);
    float opacity = PASS == GHOSTS ? mix(GHOST_OPACITY, GHOST_OUTLINE_OPACITY, outline) : 1.0;
    pixel = vec4(color * mix(1.0, OUTLINE, outline), 1.0) * opacity;
#endif
}

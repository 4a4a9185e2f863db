// Places one vertex of one instance. `shader.rs` defines the constants.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;
layout(location = 3) in vec2 corner;
layout(location = 4) in vec3 origin;
layout(location = 5) in vec4 look;
layout(location = 6) in vec4 motion;
layout(location = 7) in float heading;

uniform mat4 camera;
uniform vec2 world_size;
uniform float glide;

flat out vec3 color;
flat out float upward;
out vec2 in_face;
out vec2 on_ground;

// Both passes over the ghosts must find the same depths.
invariant gl_Position;

void main() {
#if PASS == GROUND
    vec3 place = position * vec3(world_size, 1.0) - vec3(0.5, 0.5, 0.0);
    vec3 facing = normal;
#else
    float angle = (heading + glide * motion.w) * radians(90.0);
    mat3 turn = mat3(cos(angle), -sin(angle), 0.0, sin(angle), cos(angle), 0.0, 0.0, 0.0, 1.0);
    float width = look.w < WHOLE ? UNFINISHED_WIDTH : 1.0;
    vec3 place = origin + glide * motion.xyz + turn * (position * vec3(width, width, look.w / WHOLE));
    vec3 facing = turn * normal;
#endif
#if PASS == SHADOWS
    place -= SUN * (place.z / SUN.z);
#endif
    color = paint.rgb * mix(vec3(1.0), look.rgb / 255.0, paint.a) * (AMBIENT + SUNLIGHT * dot(facing, SUN));
    upward = facing.z;
    in_face = corner;
    on_ground = place.xy + 0.5;
    gl_Position = camera * vec4(place, 1.0);
}

// Drops or flakes, a triangle each, in a box that repeats round the eye.

// How far they have fallen, and the share that is snow; then their velocity.
uniform vec4 object[2];

PASSED vec3 at;
PASSED float opacity;

#ifdef VERTEX

const float BOX = 24.0;

void main()
{
    int drop = gl_VertexID / 3, corner = gl_VertexID % 3;
    vec2 seed = vec2(drop % 128, drop / 128);
    vec3 start = vec3(hash(seed), hash(seed + 131.0), hash(seed + 277.0));
    bool flake = hash(seed + 419.0) < object[0].w;
    at = (fract(start + object[0].xyz / BOX) - 0.5) * BOX;
    if (flake)
        at += 0.15 * sin(2.0 * PI * (seconds / 4.0 + start.yzx * 9.0));
    float distance = length(at), true_width = flake ? 0.016 : 0.003;
    float width = max(true_width, distance * pixel_angle * 0.8);
    vec3 streak = flake ? above * -2.0 * width : object[1].xyz * 0.06;
    vec3 side = normalize(cross(streak, at)) * width;
    at += corner == 0 ? -streak : corner == 1 ? side : -side;
    opacity = (flake ? 0.9 : 0.55) * sqrt(true_width / width) * smoothstep(0.5, 0.3, distance / BOX) *
              smoothstep(0.4, 1.2, distance);
    project(at);
}

#else

out vec4 result;

void main()
{
    if (depth_at(place_of(at)) < dot(at, forward))
        discard;
    result = vec4(1.1 * ambient + 0.2 * light + 0.1 * darkness * LAMP_COLOUR, 1.0) * opacity;
}

#endif

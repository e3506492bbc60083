// Plants, which sway by the formula of lw_flora_sway().

#define CUT_OUT
#include "solid.glsl"

// The colour and stiffness of roots, trunk and crown; then the species' height, and 1 if it has
// its leaves in sheets.
uniform vec4 object[4];

PASSED vec3 within;    // the model's own position
PASSED float laciness; // how much of a sheet of leaves is cut away
#ifndef SHADOW
PASSED vec3 facing, colour;
PASSED float openness, leafiness;
#endif

#ifdef VERTEX

vec3 swayed(vec3 p, vec3 upward, float green)
{
    float height = object[3].x, phase = traits.x;
    vec3 level = wind - upward * dot(wind, upward);
    float speed = length(level), rise = saturate(position.y / height);
    float lean = 0.6 * speed / (speed + 12.0) * (1.0 - mix(object[1].w, object[2].w, rise * rise));
    float hertz = ceil(1024.0 * 1.1 / sqrt(height * traits.y)) / 1024.0;
    float angle = 2.0 * PI * fract(hertz * seconds + phase);
    vec3 downwind = level / max(speed, 1e-6);
    vec3 toward = downwind * (1.0 + 0.45 * sin(angle)) + cross(upward, downwind) * 0.25 * cos(angle);
    vec3 flutter = sin(2.0 * PI * fract(seconds * 1.25) + position.yzx * 2.3) * green * rise;
    return turned(normalize(vec4(cross(upward, toward) * lean / 2.0, 1.0)), p) +
           flutter * 0.006 * min(speed, 10.0) * min(height / 5.0, 1.0);
}

void main()
{
    vec4 parts = vec4(0.0);
    for (int i = 0; i < 4; i++)
        parts += vec4(equal(vec4(materials[i]), vec4(0, 1, 2, 3))) * weights[i];
    vec3 p = swayed(turned(rotation, position) * placing.w, up_at(placing.xyz), parts.z);
    project(placing.xyz + p);
    within = position + traits.x * 40.0;
    laciness = float(parts.z > 0.1) * object[3].y * smoothstep(110.0, 45.0, length(placing.xyz));
#ifndef SHADOW
    float tone = fract(traits.x * 17.0) - 0.5, hue = fract(traits.x * 101.0) - 0.5;
    vec3 leaves = object[2].rgb * (1.15 + 0.5 * tone) * (1.0 + hue * vec3(0.6, 0.15, -0.2));
    leaves = mix(leaves, brightness(leaves) * vec3(1.2, 1.0, 0.45), 0.28);
    colour = (object[0].rgb * parts.x + object[1].rgb * parts.y + leaves * parts.z) /
             max(1.0 - parts.w, 0.01) * (1.0 - 0.45 * parts.w);
    openness = 1.0 - 0.8 * parts.w;
    leafiness = parts.z;
    facing = turned(rotation, normal);
#endif
}

#else

// Near the eye, a sheet is cut into single leaves, and the sun comes through between them.
vec4 leaves_at()
{
    vec4 leaves = grain(within * (object[3].x > 6.0 ? 0.13 : 0.3));
    if (leaves.w < mix(-1.1, -0.12, sqrt(laciness)))
        discard;
    return leaves;
}

void main()
{
    vec4 leaves = leaves_at();
#ifndef SHADOW
    bool leaf = leafiness > 0.1;
    vec4 rough = grain(within * (leaf ? vec3(0.015) : vec3(0.4, 0.04, 0.4)));
    rough += leaves * laciness;
    leave(colour * (1.0 + (leaf ? 0.4 : 0.8) * rough.w), openness,
          normalize(normalize(facing) + 0.6 * rough.xyz), leaf ? LEAF : 0.0);
#endif
}

#endif

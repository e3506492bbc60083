// The glow round a lantern.

#include "solid.glsl"

PASSED vec2 across;
PASSED float strength;

#ifdef VERTEX

void main()
{
    float distance = length(placing.xyz), size = max(1.3, distance * 0.0045);
    // It stands a little before the lantern, and before coarse ground.
    vec3 centre = placing.xyz * (1.0 - min(0.4 / distance + 0.015, 0.5));
    vec2 there = place_of(centre);
    bool seen = dot(centre, forward) > NEAR && depth_at(there) > dot(centre, forward);
    across = position.xy;
    strength = darkness * exp(-distance * 1.7 / visibility) * pow(1.3 / size, 0.4);
    project(centre + (right * position.x + above * position.y) * size * float(seen));
}

#else

void main()
{
    float out_by = length(across);
    float glow = 9.0 * exp(-60.0 * out_by * out_by) + 0.7 * pow(saturate(1.0 - out_by), 3.0);
    result = vec4(LAMP_COLOUR * glow * strength, 0.0);
}

#endif

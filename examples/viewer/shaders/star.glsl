// Stars and planets. A point's normal is its colour, whose length is 10 plus its magnitude.

#include "solid.glsl"

PASSED vec3 colour;
flat PASSED float size;

#ifdef VERTEX

void main()
{
    float excess = faintest + 0.8 - (length(normal) - 10.0);
    float glow = 0.035 * (exp2(0.8 * max(excess, 0.0)) - 1.0);
    colour = mix(normalize(normal) * 1.7, vec3(1.0), 0.35) * min(glow, 3.0);
    size = max(0.0042 / pixel_angle, 3.0) * (1.0 + 0.25 * min(glow, 4.0));
    gl_PointSize = size;
    project(star_axes * position * 1e6);
    gl_Position.z = 0.0;
}

#else

void main()
{
    result = vec4(colour * exp(-16.0 * dot(gl_PointCoord - 0.5, gl_PointCoord - 0.5)), 0.0);
}

#endif

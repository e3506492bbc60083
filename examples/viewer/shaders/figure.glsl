// People and birds. A copy's traits are how far it is through a stride or a wingbeat, its speed,
// and a random number for its looks.

#include "solid.glsl"

#ifndef SHADOW
PASSED vec3 facing, colour;
#endif

#ifdef VERTEX

const int SKIN = 0, HAIR = 1, COAT = 2, HOSE = 3, LEATHER = 4, LINEN = 5, CLOTHS = 8;
const int LEFT_LEG = 1, RIGHT_LEG = 2, LEFT_ARM = 3, RIGHT_ARM = 4, WING = 5;
const float HIP = 0.88, SHOULDER = 1.38;

// Madder, woad, weld, and what comes of mixing them.
const vec3 DYES[6] = vec3[](vec3(0.38, 0.05, 0.035), vec3(0.05, 0.13, 0.32), vec3(0.52, 0.34, 0.06),
                            vec3(0.08, 0.19, 0.08), vec3(0.2, 0.06, 0.14), vec3(0.4, 0.15, 0.05));

vec3 colour_of(int cloth, float looks)
{
    float other = fract(looks * 37.0), third = fract(looks * 211.0);
    if (cloth == SKIN)
        return mix(vec3(0.66, 0.42, 0.3), vec3(0.24, 0.12, 0.07), other * other);
    if (cloth == HAIR)
        return mix(vec3(0.02, 0.015, 0.01), vec3(0.3, 0.17, 0.06), third * third);
    if (cloth == COAT)
        return DYES[int(looks * 5.999)] * (0.7 + 0.6 * other);
    if (cloth == HOSE)
        return mix(DYES[int(third * 5.999)], vec3(0.08, 0.07, 0.06), 0.7);
    if (cloth == LEATHER)
        return vec3(0.12, 0.07, 0.035) * (0.5 + other);
    return cloth == LINEN ? vec3(0.72, 0.67, 0.56) : vec3(0.035);
}

void main()
{
    int limb = int(materials.x) / CLOTHS;
    float beat = sin(2.0 * PI * traits.x), swing = 0.3 * traits.y * beat;
    vec3 p = position, n = normal;
    if (limb == WING) {
        p.y += abs(p.x) * (0.2 + 0.75 * sin(2.0 * PI * traits.x - 1.5 * abs(p.x)));
    } else if (limb > 0) {
        float angle = limb == LEFT_LEG || limb == RIGHT_ARM ? swing : -swing;
        vec3 joint = vec3(0.0, limb <= RIGHT_LEG ? HIP : SHOULDER, 0.0);
        vec4 turn = vec4(sin(angle / 2.0), 0.0, 0.0, cos(angle / 2.0));
        p = joint + turned(turn, p - joint);
        n = turned(turn, n);
    }
    p.y -= 0.4 * HIP * (1.0 - cos(swing));
    project(placing.xyz + turned(rotation, p) * placing.w);
#ifndef SHADOW
    facing = turned(rotation, n);
    colour = colour_of(int(materials.x) % CLOTHS, traits.z);
#endif
}

#endif
#ifdef SURFACE

void main()
{
    leave(colour, 1.0, normalize(facing), 0.0);
}

#endif

// Seas, lakes, rivers, and the field's own water and lava. `source` holds what lies behind.

#include "solid.glsl"

uniform vec4 object[3]; // the model's origin, with 1 if the sea is painted on the ground instead

PASSED vec3 at, facing, current;
flat PASSED int kind;

const int SEA_WATER = 1, LAVA = 5;

#ifdef VERTEX

void main()
{
    at = object[0].xyz + position;
    facing = normal;
    current = flow;
    kind = int(materials.x);
    project(at);
}

#else

#include "sky.glsl"
#include "shade.glsl"
#include "waters.glsl"

// Two copies of the grain are carried downstream in turn, each fading before it is too stretched.
vec4 carried(float period, vec3 velocity, float cycle)
{
    float phase = fract(seconds / cycle);
    vec3 churn = up_at(at) * (period * seconds / 128.0);
    vec4 first = grain_at(at + churn - velocity * cycle * phase, period);
    vec4 second = grain_at(at + churn - velocity * cycle * fract(phase + 0.5) + 0.37 * period, period);
    return mix(first, second, abs(2.0 * phase - 1.0));
}

// Looks along the mirrored ray for something that is in the picture.
vec3 reflection(vec3 ray)
{
    vec3 sky = dome(ray);
    float along = (0.6 + 0.012 * length(at)) * (1.0 + 0.4 * dither());
    for (int i = 0; i < 18; i++, along *= 1.4) {
        vec3 p = at + ray * along;
        vec2 there = place_of(p);
        float behind = dot(p, forward) - depth_at(there), edge = max(abs(there.x - 0.5), abs(there.y - 0.5));
        if (edge > 0.5 || dot(p, forward) < NEAR)
            break;
        if (behind > 0.0 && behind < 0.7 * along)
            return mix(textureLod(source, there, 0.0).rgb, sky,
                       max(smoothstep(0.45, 0.5, edge), 1.0 - exp(-3.0 * along / visibility)));
    }
    return sky;
}

void main()
{
    if (kind == SEA_WATER && object[0].w > 0.0)
        discard;
    KEEP_DEPTH;
    float distance = length(at), pixel = distance * pixel_angle;
    vec3 ray = at / distance, normal = normalize(facing), direct, diffuse;
    vec3 velocity = current + 0.04 * wind;
    vec4 ripples = carried(8.0, velocity, 2.0), waves = carried(64.0, velocity, 4.0);
    if (kind == LAVA) {
        float heat = smoothstep(0.35, -0.3, ripples.w + 0.5 * waves.w);
        result = vec4(mix(vec3(0.03, 0.008, 0.005), vec3(5.0, 0.9, 0.08), heat * heat), 1.0);
        return;
    }
    float rough = 0.02 + 0.004 * min(length(wind), 15.0) + 0.015 * min(length(current), 3.0) + 0.03 * wetness;
    vec3 slope = ripples.xyz * smoothstep(0.3, 0.02, pixel) + waves.xyz * 0.7 * smoothstep(1.5, 0.05, pixel) +
                 grain_at(at, 1024.0).xyz * 0.3 * smoothstep(40.0, 3.0, pixel);
    slope = rough * (slope - normal * dot(slope, normal));
    normal = normalize(normal - slope) * (dot(ray, normal) > 0.0 ? -1.0 : 1.0);

    vec2 here = place_of(at);
    float depth = dot(at, forward), through = (depth_at(here) / depth - 1.0) * distance;
    vec2 bent = here + vec2(dot(slope, right), dot(slope, above)) * min(through, 2.0) / (depth + 2.0);
    vec3 bed = textureLod(source, depth_at(bent) > depth ? bent : here, 0.0).rgb;
    float deep = max(through, 0.0) * abs(dot(ray, up_at(at)));

    light_at(at, direct, diffuse);
    direct *= cloud_shade(at) * cast_shade(at, normal);
    vec3 falling = direct * saturate(dot(up_at(at), light_direction)) + diffuse * 1.35;
    vec3 body = kind == SEA_WATER ? mix(DEEP_WATER, vec3(0.012, 0.085, 0.11), exp(-deep / 12.0))
                                  : vec3(0.014, 0.05, 0.052);
    vec3 colour = mix(body * falling, bed, exp(-WATER_ABSORPTION * (deep + min(max(through, 0.0), 2.0 * deep))));

    // Far off, the faces of waves that are seen lean toward the eye, and show higher sky.
    float far = smoothstep(0.05, 5.0, pixel), shore = saturate(through / 0.25);
    vec3 mirrored = reflect(ray, normal);
    mirrored = normalize(mirrored + up * (max(-2.0 * dot(mirrored, up), 0.0) + 0.1 * far));
    colour = mix(colour, reflection(mirrored), fresnel(ray, normal) * mix(0.9, 0.6, far) * shore * (1.0 - space));
    colour += direct * glitter(ray, normal, distance) * shore;

    float surf = kind == SEA_WATER ? exp(-deep * 2.5) * (0.75 + 0.25 * sin(2.0 * PI * seconds / 8.0 + 9.0 * deep)) : 0.0;
    float foam = smoothstep(0.75, 1.2, surf + 0.12 * min(length(current), 4.0) + 0.6 * ripples.w + 0.3 * waves.w);
    result = vec4(mix(colour, 0.6 * falling, foam * shore * (1.0 - far)), 1.0);
}

#endif

// Lights what the solid things have left.

#include "screen.glsl"

#ifdef FRAGMENT

#include "sky.glsl"
#include "shade.glsl"
#include "waters.glsl"

const int LAMPS = 24, NOOKS = 8;

uniform vec4 object[LAMPS]; // positions and strengths
uniform sampler2D albedo_map, normal_map, overlay_map;

// The share of the sky that is not hidden by what is close by in the picture.
float openness_at(vec3 p, vec3 normal, float depth)
{
    float reach = 0.9 + 0.025 * depth, hidden = 0.0, turn = dither();
    vec2 size = min(reach / depth, 0.25) * 0.5 / vec2(spread_x, spread_y);
    for (int i = 0; i < NOOKS; i++) {
        float along = (float(i) + turn) / float(NOOKS), angle = 2.4 * float(i) + 2.0 * PI * turn;
        vec2 there = place + size * along * vec2(cos(angle), sin(angle));
        vec3 offset = ray_at(there) * depth_at(there) - p;
        float distance = length(offset) + 0.01 * reach;
        hidden += saturate(dot(offset, normal) / distance - 0.25) * saturate(2.0 - distance / reach);
    }
    return saturate(1.0 - 1.7 * hidden / float(NOOKS));
}

vec3 lamplight(vec3 p, vec3 normal)
{
    float sum = 0.0;
    for (int i = 0; i < LAMPS; i++) {
        vec3 offset = object[i].xyz - p;
        float squared = dot(offset, offset);
        float facing = saturate(dot(offset, normal) * inversesqrt(squared) * 0.85 + 0.15);
        sum += object[i].w * facing * square(saturate(1.0 - squared / 900.0)) / (squared + 4.0);
    }
    return LAMP_COLOUR * sum * 30.0;
}

vec4 overlay_at(vec3 p)
{
    vec2 on_map = vec2(measure(p, overlay_east), measure(p, overlay_north));
    vec4 colour = texture(overlay_map, on_map + 0.5);
    return vec4(pow(colour.rgb, vec3(2.2)),
                0.8 * colour.a * smoothstep(0.5, 0.495, max(abs(on_map.x), abs(on_map.y))));
}

void main()
{
    float depth = depth_at(place);
    if (depth > 0.5 * NOWHERE) {
        result = vec4(0.0);
        return;
    }
    vec4 colour = texture(albedo_map, place), surface = texture(normal_map, place);
    vec3 p = ray_at(place) * depth, ray = normalize(p), upward = up_at(p);
    vec3 albedo = colour.rgb * colour.rgb, normal = surface.xyz, direct, diffuse;
    float kind = surface.w, gloss = kind <= 1.0 ? kind : 0.0;
    light_at(p, direct, diffuse);
    vec3 bounced = (direct * saturate(dot(upward, light_direction)) + diffuse) * vec3(0.17, 0.16, 0.1);
    direct *= cloud_shade(p) * cast_shade(p, kind == LEAF ? light_direction : normal);

    float wet = wetness * float(kind <= 1.0) * saturate(0.4 + dot(normal, upward)) * (1.0 - space);
    albedo *= 1.0 - 0.4 * wet;
    float openness = colour.a * (depth < 3000.0 ? openness_at(p, normal, depth) : 1.0);
    float facing = dot(normal, light_direction), skyward = 0.5 + 0.5 * dot(normal, upward);
    vec3 falling = mix(bounced, diffuse * 1.35, skyward) * openness;
    if (kind == LEAF) {
        // A leaf lets light through, and yellows it.
        float behind = pow(saturate(dot(ray, light_direction)), 3.0);
        falling += direct * (saturate(0.7 * facing + 0.3) + vec3(1.0, 0.95, 0.3) * (0.12 + 0.7 * behind));
        falling += bounced * 0.5 * openness;
    } else {
        falling += direct * saturate(facing);
    }
    // By the moon and the stars the eye sees little colour.
    vec3 lit = mix(albedo, vec3(brightness(albedo)), 0.6 * darkness * (1.0 - space)) * falling;
    if (darkness > 0.0 && depth < 1500.0)
        lit += albedo * darkness * lamplight(p, normal) * (0.4 + 0.6 * openness);
    if (kind == ROOM)
        lit += albedo * LAMP_COLOUR * (0.02 + 1.3 * darkness * smoothstep(-0.3, 0.1, grain_at(p, 512.0).w));

    if (kind == SEA) {
        vec3 mirrored = reflect(ray, normal);
        lit = mix(lit, dome(normalize(mirrored + upward * 0.1)), 0.6 * fresnel(ray, normal) * (1.0 - space));
        lit += direct * glitter(ray, normal, length(p));
    } else {
        float highlight = pow(saturate(dot(normalize(light_direction - ray), normal)), 40.0);
        lit += direct * gloss * 0.25 * highlight * saturate(facing * 4.0);
        lit += wet * 0.5 * fresnel(ray, normal) * openness * dome(reflect(ray, normal));
    }
    if (overlay_east.xyz != vec3(0.0)) {
        vec4 overlay = overlay_at(p);
        lit = mix(lit, overlay.rgb * (0.12 + 0.35 * min(brightness(falling), 2.0)), overlay.a);
    }
    result = vec4(lit, 1.0);
}

#endif

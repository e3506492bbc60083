// Puts the air, the clouds and the heavens round what has been lit, which is in `source`.

#include "screen.glsl"

#ifdef FRAGMENT

#include "sky.glsl"

// So large do the sun and the moon seem, beside their true size.
const float SUN_SCALE = 1.8, MOON_SCALE = 3.5;
const int STEPS = 12;

uniform sampler2D galaxy_map, world_cloud_map, vapour_map;

vec2 on_globe(vec3 direction)
{
    return vec2(atan(direction.x, direction.z) / (2.0 * PI), 0.5 + asin(clamp(direction.y, -1.0, 1.0)) / PI);
}

vec3 heavens(vec3 ray)
{
    vec3 colour = 2.5 * sky_tint * textureLod(galaxy_map, on_globe(ray * star_axes), 0.0).rgb;
    float off = length(ray - sun_direction), disc = sun_radius * SUN_SCALE;
    vec3 sun = mix(light * float(dot(light_direction, sun_direction) > 0.999), sunlight, space);
    colour += sun * (40.0 * smoothstep(disc + pixel_angle, disc, off) + 0.5 * exp(-off / 0.025));

    vec3 across = (ray - moon_direction) / max(moon_radius * MOON_SCALE, 1e-6);
    float out_by = length(across), rim = pixel_angle / max(moon_radius * MOON_SCALE, 1e-6);
    vec3 normal = across - moon_direction * sqrt(saturate(1.0 - out_by * out_by));
    float seas = 0.75 + 0.35 * smoothstep(-0.25, 0.15, grain(normal * star_axes * 0.06).w);
    float face = smoothstep(-0.03, 0.2, dot(normal, moon_sunward)) * seas * mix(0.4, 1.5, darkness);
    float halo = 0.05 * darkness * (0.5 - 0.5 * dot(moon_direction, moon_sunward)) * exp(-0.35 * out_by);
    colour += vec3(1.0, 0.96, 0.88) * (face * smoothstep(1.0, 1.0 - rim, out_by) + halo);
    return colour * max(space, smoothstep(-0.02, 0.01, dot(ray, up)) * (1.0 - overcast));
}

// Haze thins with height, and takes the colour of the horizon.
vec3 hazed(vec3 colour, vec3 ray, float distance)
{
    const float HAZE_HEIGHT = 2200.0;
    float from = max(eye_altitude - cloud_base + 1000.0, 0.0) / HAZE_HEIGHT;
    float rise = max(altitude_at(ray * distance) - cloud_base + 1000.0, 0.0) / HAZE_HEIGHT - from;
    float density = abs(rise) > 0.01 ? (exp(-from) - exp(-from - rise)) / rise : exp(-from);
    vec3 rate = mix(vec3(0.62, 0.9, 1.4), vec3(1.0), smoothstep(12000.0, 3000.0, visibility));
    vec3 level = normalize(ray + up * (max(-dot(ray, up), 0.0) + 0.012));
    return mix(dome(level), colour, exp(-rate * distance * density * 1.7 / visibility));
}

// Single scattering through the whole of the air.
vec3 scattered(vec3 colour, vec3 ray, float distance)
{
    vec2 span = crossings(ray, 9.0 * air_height);
    span = vec2(max(span.x, 0.0), min(span.y, distance));
    float stride = (span.y - span.x) / float(STEPS), toward = dot(ray, sun_direction);
    vec3 sum = vec3(0.0), kept = vec3(1.0);
    for (int i = 0; i < STEPS && stride > 0.0; i++) {
        vec3 p = ray * (span.x + stride * (float(i) + 0.5));
        float altitude = max(altitude_at(p), 0.0);
        vec3 passed = exp(-0.75 * RAYLEIGH * exp(-altitude / air_height) * stride / air_height);
        sum += kept * (1.0 - passed) * sunlight_through(altitude, dot(up_at(p), sun_direction));
        kept *= passed;
    }
    return colour * kept + sum * 0.2 * (1.0 + toward * toward);
}

// The planet's weather, beyond the map of the clouds nearby.
vec3 under_world_clouds(vec3 colour, vec3 ray, float distance, float nearby)
{
    float along = crossings(ray, cloud_top).x;
    if (radius == 0.0 || along <= 0.0)
        return colour;
    vec3 p = ray * along, upward = up_at(p), direct, diffuse;
    vec4 swirl = grain(upward * 0.09);
    vec3 q = upward + 0.05 * cross(upward, swirl.xyz) + 0.012 * grain(upward * 0.4).xyz;
    float cover = textureLod(world_cloud_map, on_globe(normalize(q)), 0.0).r;
    float pixel = along * pixel_angle / radius, shape = 0.0, weight = 0.36;
    for (float scale = 0.35; scale * pixel < 0.016 && scale < 400.0; scale *= 3.1, weight *= 0.8)
        shape += weight * smoothstep(0.016, 0.007, scale * pixel) * grain(q * scale).w;
    float thick = square(smoothstep(0.25, 1.15, 0.24 + 0.62 * cover + shape));
    light_at(p, direct, diffuse);
    vec3 cloud = 0.72 * (direct * saturate(dot(upward, light_direction) * 0.9 + 0.1) + diffuse);
    return mix(colour, cloud, thick * (1.0 - nearby * well_within(on_cloud_map(p, 1))));
}

vec4 vapour_at()
{
    vec2 texel = 0.9 / vec2(textureSize(vapour_map, 0));
    return (texture(vapour_map, place + texel) + texture(vapour_map, place - texel) +
            texture(vapour_map, place + vec2(texel.x, -texel.y)) +
            texture(vapour_map, place - vec2(texel.x, -texel.y))) / 4.0;
}

void main()
{
    vec3 ray = ray_at(place);
    float distance = depth_at(place) * length(ray);
    bool open = distance > 0.5 * NOWHERE;
    ray = normalize(ray);
    vec3 colour = open ? heavens(ray) : texture(source, place).rgb;

    float nearby = smoothstep(1.2, 0.4, eye_altitude / cloud_width);
    float entry = eye_altitude < cloud_base ? crossings(ray, cloud_base).y
                                            : max(crossings(ray, cloud_top).x, 0.0);
    float behind = smoothstep(0.0, 0.5 * (cloud_top - cloud_base), distance - entry);
    vec4 vapour = mix(vec4(0.0, 0.0, 0.0, 1.0), vapour_at(), behind * nearby);
    vec3 low = vec3(0.0), high = vec3(0.0);
    if (eye_altitude > cloud_top)
        colour = under_world_clouds(colour, ray, distance, nearby);
    if (space < 1.0)
        low = (open ? colour + dome(ray) : hazed(colour, ray, distance)) * vapour.a + vapour.rgb;
    if (space > 0.0)
        high = scattered(colour * vapour.a + vapour.rgb, ray, distance);
    // Stars show only where the alpha is above 0.
    float starry = float(open && length(ray - moon_direction) > moon_radius * MOON_SCALE) * vapour.a *
                   max(space, smoothstep(0.0, 0.2, dot(ray, up)) * (1.0 - overcast));
    result = vec4(min(mix(low, high, space), 1000.0), starry);
}

#endif

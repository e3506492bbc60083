// The clouds near the eye, marched at half size: their light, and the share that they let through.

#include "screen.glsl"

#ifdef FRAGMENT

#include "sky.glsl"

const int STEPS = 56;
const float BILLOW_PERIOD = 32768.0;

uniform sampler2D high_cloud_map;

float rise_at(vec3 p)
{
    float r = sky_radius() + eye_altitude;
    float altitude = eye_altitude + (2.0 * r * dot(p, up) + dot(p, p)) / (length(p + up * r) + r);
    return (altitude - cloud_base) / (cloud_top - cloud_base);
}

// A cloud has a flat base, and rises highest where the map is thickest.
float bulk_at(vec3 p, float rise)
{
    return low_cloud(p) - 0.14 - 0.75 * rise * rise - 0.3 * square(saturate(1.0 - rise * 8.0));
}

float billows_at(vec3 p)
{
    p = (p + cloud_shift) / BILLOW_PERIOD;
    return 0.3 * grain(p * 3.0).w + 0.16 - 0.4 * abs(grain(p * 11.0).w);
}

vec4 cumulus(vec3 ray, vec3 direct, vec3 diffuse)
{
    vec2 base = crossings(ray, cloud_base), top = crossings(ray, cloud_top);
    float from = eye_altitude < cloud_base ? base.y : max(top.x, 0.0);
    float to = eye_altitude > cloud_base && base.x > 0.0 ? base.x : top.y;
    float thickness = cloud_top - cloud_base, toward = dot(ray, light_direction);
    float stride = min(to - from, 8.0 * thickness) / float(STEPS);
    float lobe = 0.75 + 0.35 * toward + 1.6 * pow(saturate(toward), 12.0);
    vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
    float along = from + stride * dither();
    for (int i = 0; i < STEPS && stride > 0.0 && sum.a > 0.02; i++, along += stride) {
        vec3 p = ray * along;
        float rise = rise_at(p), bulk = bulk_at(p, rise);
        if (bulk < -0.2)
            continue;
        float billows = billows_at(p);
        float density = saturate(7.0 * (bulk + billows * smoothstep(-0.2, 0.1, bulk) * (1.0 - rise * rise * rise)));
        if (density <= 0.0)
            continue;
        vec3 sunward = p + light_direction * thickness * 0.22;
        float shade = max(bulk_at(sunward, rise_at(sunward)) + billows_at(sunward), 0.0) + 0.1 * density;
        vec3 colour = direct * lobe * 0.6 * (exp(-7.0 * shade) + 0.2 * exp(-1.5 * shade)) +
                      diffuse * mix(0.8, 1.3, rise) * mix(vec3(1.1), vec3(0.8, 0.9, 1.05) * (0.75 - 1.1 * billows), overcast);
        float kept = exp(-density * stride * 9.0 / thickness);
        sum = vec4(sum.rgb + colour * sum.a * (1.0 - kept), sum.a * kept);
    }
    float clear = exp(-from * 1.2 / max(visibility, 9000.0) * saturate(1.0 - eye_altitude / 9000.0));
    return mix(vec4(0.0, 0.0, 0.0, 1.0), sum, clear);
}

vec4 cirrus(vec3 ray, vec3 direct, vec3 diffuse)
{
    vec3 p = ray * crossings(ray, cirrus_altitude).y, q = (p + cloud_shift) / BILLOW_PERIOD;
    vec2 on_map = on_cloud_map(p, 0);
    vec4 swirl = grain(q * 0.25);
    float wisps = grain(q - east * dot(q, east) * 0.85 + 0.012 * swirl.xyz).w + swirl.w;
    float cover = textureLod(high_cloud_map, on_map, 0.0).r * well_within(on_map) *
                  saturate(0.45 + 0.6 * wisps) * 0.5 * smoothstep(0.0, 0.12, dot(ray, up)) *
                  float(eye_altitude < cirrus_altitude) * (1.0 - overcast);
    return vec4((0.5 * direct + 1.3 * diffuse) * cover, 1.0 - cover);
}

void main()
{
    vec3 ray = normalize(ray_at(place)), direct, diffuse;
    light_at(up * (cloud_top - eye_altitude), direct, diffuse);
    // The sun sets later up there.
    float afterglow = smoothstep(-0.1, -0.02, dot(sun_direction, up)) * smoothstep(0.06, 0.0, dot(sun_direction, up));
    direct += afterglow * brightness(ambient) * vec3(3.0, 1.0, 0.55) * (1.0 - overcast);
    vec4 low = cumulus(ray, direct, diffuse), high = cirrus(ray, direct, diffuse);
    result = vec4(low.rgb + low.a * high.rgb, low.a * high.a);
}

#endif

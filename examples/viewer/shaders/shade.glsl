// What stands between a point and the sun.

uniform sampler2DShadow shadow_map;

float cloud_shade(vec3 p)
{
    float below = mix(cloud_base, cloud_top, 0.2) - altitude_at(p);
    float cloud = low_cloud(p + light_direction * below / max(dot(light_direction, up), 0.15));
    return 1.0 - 0.8 * smoothstep(0.08, 0.4, cloud) * step(0.0, below) * (1.0 - space);
}

// The four beams lie in the quarters of one map.
float cast_shade(vec3 p, vec3 normal)
{
    float edge = 0.97 - 0.12 * dither();
    for (int i = 0; i < int(cascade_count); i++) {
        float texel = 2.0 * beams[i].w / shadow_side;
        vec3 b = in_beam(p + (normal * 1.6 + light_direction) * (texel + 0.012), beams[i]);
        if (max(abs(b.x), abs(b.y)) > edge)
            continue;
        vec2 centre = (b.xy * 0.5 + 0.5 + vec2(i & 1, i >> 1)) / 2.0;
        vec2 reach = vec2(0.42, 0.18) / shadow_side;
        return (texture(shadow_map, vec3(centre + reach, b.z)) +
                texture(shadow_map, vec3(centre - reach, b.z)) +
                texture(shadow_map, vec3(centre + vec2(-reach.y, reach.x), b.z)) +
                texture(shadow_map, vec3(centre + vec2(reach.y, -reach.x), b.z))) / 4.0;
    }
    return 1.0;
}

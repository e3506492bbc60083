// The colour of water, and what its surface reflects.

const vec3 DEEP_WATER = vec3(0.004, 0.028, 0.062);
const vec3 WATER_ABSORPTION = vec3(0.5, 0.17, 0.15); // a metre

// Schlick's share of light that is reflected.
float fresnel(vec3 ray, vec3 normal)
{
    return 0.02 + 0.98 * pow(1.0 - saturate(-dot(ray, normal)), 5.0);
}

// Waves too small to see spread the sun's image.
float glitter(vec3 ray, vec3 normal, float distance)
{
    float tightness = mix(1500.0, 90.0, saturate(log2(1.0 + distance / 30.0) / 8.0));
    tightness *= 1.0 - 0.55 * space;
    vec3 between = normalize(light_direction - ray);
    return pow(saturate(dot(between, normal)), tightness) * tightness / 8.0 * fresnel(ray, between) * (1.0 - 0.5 * space);
}

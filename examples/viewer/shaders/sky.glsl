// The sky from the ground, which the library paints, and the air from above, which is marched.

uniform sampler2D dome_map, low_cloud_map;

// What a whole column of air scatters, straight up.
const vec3 RAYLEIGH = vec3(0.046, 0.108, 0.265);

vec3 dome(vec3 ray)
{
    const float ROWS = 24.0;
    float heading = atan(dot(ray, east), dot(ray, north)) / (2.0 * PI);
    float rise = sqrt(saturate(dot(ray, up)));
    vec3 colour = sky_tint * textureLod(dome_map, vec2(heading, (0.5 + rise * (ROWS - 1.0)) / ROWS), 0.0).rgb;
    // Like a photographer's filter, this holds the glare back and lets the colour through.
    float glare = brightness(colour) + 1e-6;
    colour = glare * pow(colour / glare, vec3(1.3)) / (1.0 + 0.6 * glare);
    return colour * mix(vec3(1.0), vec3(0.9, 1.0, 1.14), overcast);
}

// The radius of the sky's layers. Over a flat world they curve as Earth's do.
float sky_radius()
{
    return radius > 0.0 ? radius : 6371000.0;
}

// The distances at which a ray enters and leaves the sphere of an altitude; below 0 if it misses.
vec2 crossings(vec3 ray, float altitude)
{
    float b = (sky_radius() + eye_altitude) * dot(ray, up);
    float c = (eye_altitude - altitude) * (2.0 * sky_radius() + eye_altitude + altitude);
    if (b * b < c)
        return vec2(-1.0);
    float far = -b - (b < 0.0 ? -1.0 : 1.0) * sqrt(b * b - c);
    return vec2(min(far, c / far), max(far, c / far));
}

// The sun's light at an altitude, by Schueler's form of the Chapman function.
vec3 sunlight_through(float altitude, float sun_height)
{
    float x = sky_radius() / air_height, h = max(altitude, 0.0) / air_height, c = sqrt(x + h);
    float columns = c / (c * abs(sun_height) + 1.0) * exp(-h);
    if (sun_height < 0.0) {
        float lowest = sqrt(1.0 - sun_height * sun_height) * (x + h);
        columns = 2.0 * sqrt(lowest) * exp(min(x - lowest, 30.0)) - columns;
    }
    return sunlight * exp(-(RAYLEIGH + 0.02) * columns) * smoothstep(-0.3, -0.1, sun_height);
}

// The direct light at a point, and the sky's. From space each place has its own time of day.
void light_at(vec3 p, out vec3 direct, out vec3 diffuse)
{
    direct = light;
    diffuse = ambient + flash * vec3(0.9, 1.0, 1.4);
    if (space > 0.0) {
        float sun_height = dot(up_at(p), sun_direction);
        direct = mix(direct, sunlight_through(altitude_at(p), sun_height), space);
        vec3 day = sunlight * vec3(0.07, 0.1, 0.16) * smoothstep(-0.12, 0.4, sun_height);
        diffuse = mix(diffuse, day + vec3(0.012, 0.018, 0.035), space);
    }
}

vec2 on_cloud_map(vec3 p, int layer)
{
    return 0.5 + vec2(measure(p, cloud_east[layer]), -measure(p, cloud_north[layer]));
}

// From 1 in the middle of a map to 0 at its edge.
float well_within(vec2 place)
{
    return smoothstep(0.5, 0.36, length(place - 0.5));
}

float low_cloud(vec3 p)
{
    vec2 place = on_cloud_map(p, 1);
    return textureLod(low_cloud_map, place, 0.0).r * max(well_within(place), overcast);
}

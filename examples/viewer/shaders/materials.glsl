// The texture of each material, from noise and arithmetic.

const int ROCK = 0, STRATA = 1, GRASS = 2, FOREST = 3, GRIT = 4, SAND = 5, SNOW = 6, FIELD = 7,
          COBBLES = 8, MASONRY = 9, PLASTER = 10, TIMBER = 11, TILES = 12, THATCH = 13;

struct Spot {
    vec3 position, normal, up;
    float altitude;
    float pixel;      // metres across one
    vec4 fine, broad; // grain near a pixel's size, and far above it
};

struct Look {
    vec3 albedo, slope;
    float gloss;
};

// Four bands of grain, which slide to keep the finest near the size of a pixel.
void take_grain(inout Spot s)
{
    float band = max(log2(s.pixel * 300.0) / 3.0, 0.0), fade = fract(band);
    float period = exp2(3.0 * floor(band));
    vec4 a = grain_at(s.position, period), b = grain_at(s.position, period * 8.0);
    vec4 c = grain_at(s.position, period * 64.0), d = grain_at(s.position, period * 512.0);
    s.fine = a * (1.0 - fade) + b * mix(0.7, 1.0, fade) + c * 0.7 * fade;
    s.broad = b * 0.5 * (1.0 - fade) + c * mix(0.9, 0.5, fade) + d * 0.9 * fade;
}

// How much of a pattern of that size shows, before it would shimmer.
float sharpness(Spot s, float size)
{
    return smoothstep(0.5, 0.12, s.pixel / size);
}

// Metres along a wall or a roof, and up it. On a floor they run east and north.
vec2 on_face(Spot s)
{
    vec2 map = vec2(measure(s.position, survey_east), measure(s.position, survey_north));
    vec2 facing = abs(vec2(dot(s.normal, survey_east.xyz), dot(s.normal, survey_north.xyz)));
    float lean = length(facing);
    return lean < 0.3 ? map : vec2(facing.x > facing.y ? map.y : map.x, s.altitude);
}

// Courses of blocks. Gives a tone for each, and how far a point is from its joints and up it.
vec3 courses(vec2 at, vec2 size)
{
    at /= size;
    at.x += hash(vec2(floor(at.y), 7.0));
    vec2 inside = fract(at), edge = min(inside, 1.0 - inside) * size;
    return vec3(hash(mod(floor(at), 512.0)) - 0.5, min(edge.x, edge.y), inside.y);
}

float stonework(Spot s, vec2 size, float joint, float wander)
{
    vec3 block = courses(on_face(s) + wander * grain_at(s.position, 16.0).xy, size);
    float face = smoothstep(0.0, joint + s.pixel, block.y);
    return mix(0.92, (1.0 + 0.45 * block.x) * mix(0.5, 1.0, face), sharpness(s, size.y));
}

vec3 roofing(Spot s, bool thatch)
{
    vec2 at = on_face(s);
    vec3 tile = courses(at, thatch ? vec2(0.035, 0.42) : vec2(0.2, 0.19));
    float lap = mix(1.15, 0.6, tile.z * tile.z), gap = smoothstep(0.0, 0.012 + s.pixel, tile.y);
    float shade = thatch ? mix(1.0, lap, 0.5) * (1.0 + 0.5 * tile.x * sharpness(s, 0.06))
                         : lap * (1.0 + 0.5 * tile.x) * mix(0.7, 1.0, gap);
    // Each roof has weathered in its own way.
    float age = grain_at(s.position, 256.0).w;
    return mix(0.92, shade, sharpness(s, 0.25)) * (1.0 + age * vec3(0.55, 0.45, 0.15));
}

vec3 field_of(Spot s)
{
    vec2 map = vec2(measure(s.position, survey_east), measure(s.position, survey_north));
    float furrow = sin(2.0 * PI * dot(map, vec2(0.8, 0.6)) / 0.9 + 2.0 * s.broad.w);
    return vec3(1.0 + 0.22 * furrow * sharpness(s, 0.7));
}

vec3 turf_of(Spot s)
{
    return (1.0 + 0.4 * s.fine.w) * (1.0 + s.broad.w * vec3(0.5, 0.25, 0.1));
}

Look texture_of(Spot s, vec3 albedo, int pattern)
{
    vec3 tone = vec3(1.0 + 0.2 * s.fine.w + 0.14 * s.broad.w);
    float bump = 0.12, gloss = 0.0;
    if (pattern <= STRATA) {
        float bed = s.altitude + 0.5 * s.broad.w;
        tone *= 1.0 + 0.2 * s.fine.w + s.broad.x * vec3(0.16, 0.08, 0.0);
        if (pattern == STRATA)
            tone *= 1.0 + 0.14 * sin(bed * 5.0) * sharpness(s, 1.0) + 0.1 * sin(bed * 0.7);
        bump = 0.55;
        gloss = 0.1;
    } else if (pattern == GRASS) {
        tone = turf_of(s);
        bump = 0.22;
    } else if (pattern == FOREST) {
        // Near, it is leaf litter and moss. Beyond the last tree it stands in for their crowns.
        float far = smoothstep(250.0, 1300.0, length(s.position));
        vec4 crowns = grain_at(s.position, 512.0) * sharpness(s, 25.0);
        float litter = smoothstep(-0.1, 0.5, s.broad.w + 0.7 * s.fine.w) * (1.0 - far);
        tone = turf_of(s) * mix(vec3(1.15), vec3(2.3, 0.85, 1.3), litter) *
               (1.0 + far * (0.7 * crowns.w - 0.1));
        s.fine.xyz += 3.0 * far * crowns.xyz;
        bump = 0.3;
    } else if (pattern == GRIT) {
        tone *= 1.0 + 0.35 * smoothstep(0.45, 0.7, s.fine.w) * sharpness(s, 0.1);
        bump = 0.25;
    } else if (pattern == SAND || pattern == SNOW) {
        tone = mix(tone, vec3(1.0), 0.6);
        gloss = pattern == SNOW ? 0.3 : 0.0;
    } else if (pattern == FIELD) {
        tone *= field_of(s);
    } else if (pattern == COBBLES) {
        tone *= stonework(s, vec2(0.26, 0.18), 0.025, 0.035);
        gloss = 0.2;
    } else if (pattern == MASONRY) {
        tone *= stonework(s, vec2(0.62, 0.3), 0.018, 0.015);
    } else if (pattern == PLASTER) {
        tone = mix(tone, vec3(1.0), 0.55) * (1.0 + grain_at(s.position, 512.0).w * vec3(0.06, 0.16, 0.34));
        bump = 0.04;
    } else if (pattern == TIMBER) {
        tone *= stonework(s, vec2(0.17, 2.6), 0.008, 0.0);
    } else {
        tone *= roofing(s, pattern == THATCH);
        gloss = pattern == TILES ? 0.15 : 0.0;
    }
    return Look(albedo * tone, bump * s.fine.xyz, gloss);
}

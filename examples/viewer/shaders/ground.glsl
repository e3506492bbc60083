// The ground and the buildings.

#include "solid.glsl"

// The model's origin, with 1 if the sea is painted on it or -1 if it is a building. Then two rulers
// across a house, which are within 1 of 0 indoors. Then its floor's altitude, the height of
// a storey, and a random number.
uniform vec4 object[4];

#ifndef SHADOW
PASSED vec3 at, facing;
PASSED vec4 shares;
PASSED float altitude;
flat PASSED mat4 layers; // the colour and the pattern of each material
#endif

#ifdef VERTEX

uniform sampler2D material_map;

void main()
{
    vec3 p = object[0].xyz + position;
#ifndef SHADOW
    altitude = object[0].w > 0.0 ? flow.x : altitude_at(p);
    if (object[0].w > 0.0)
        p -= up_at(p) * min(altitude, 0.0);
    at = p;
    facing = normal;
    shares = weights;
    for (int i = 0; i < 4; i++)
        layers[i] = texelFetch(material_map, ivec2(materials[i], 0), 0);
#endif
    project(p);
#ifndef SHADOW
    // A building's own mesh wins over its voxels, which lie in the same place.
    if (object[0].w < 0.0)
        gl_Position *= vec4(0.998, 0.998, 1.0, 0.998);
#endif
}

#endif
#ifdef SURFACE

#include "materials.glsl"
#include "waters.glsl"

// Posts, rails and corner braces. `along` is metres from the wall's middle.
float timbering(Spot s, float along, float half_length)
{
    float storey = object[3].y, rise = altitude - object[3].x;
    float bay = half_length / max(floor(half_length / 1.1), 1.0);
    float up_storey = mod(rise, storey), from_corner = half_length - abs(along);
    float post = abs(mod(from_corner + bay / 2.0, bay) - bay / 2.0) - (from_corner < 0.3 ? 0.14 : 0.0);
    float rail = min(min(up_storey, storey - up_storey) - 0.05, abs(up_storey - 0.85) + 0.015);
    float brace = from_corner < bay ? 0.4 * abs(up_storey - storey * (1.0 - from_corner / bay)) : 1.0;
    float edge = min(min(post, rail), brace) + 0.008 * s.fine.w;
    float wood = mix(0.25, smoothstep(0.07 + s.pixel / 2.0, 0.07 - s.pixel / 2.0, edge), sharpness(s, 1.0));
    return wood * step(fract(object[3].z * 7.0) < 0.5 ? storey - 0.12 : 0.0, rise);
}

// Gives each house a wash of its own, and many a timber frame. True indoors.
bool decorate(Spot s, int pattern, inout vec3 albedo)
{
    const vec3 WASHES[4] = vec3[](vec3(0.95), vec3(0.98, 0.82, 0.55), vec3(0.9, 0.88, 0.8), vec3(0.95, 0.72, 0.6));
    if (object[1].xyz == vec3(0.0))
        return false;
    float looks = object[3].z;
    if (pattern >= TILES) {
        albedo = mix(albedo, vec3(brightness(albedo)), 0.5 * square(fract(looks * 13.0))) *
                 (0.65 + 0.45 * fract(looks * 29.0));
        return false;
    }
    vec2 inside = vec2(measure(at, object[1]), measure(at, object[2]));
    if (max(abs(inside.x), abs(inside.y)) < 1.0)
        return true;
    if (pattern == PLASTER) {
        vec2 halves = 1.0 / vec2(length(object[1].xyz), length(object[2].xyz));
        vec2 metres = inside * halves, beyond = abs(metres) - halves;
        int face = beyond.x > beyond.y ? 1 : 0;
        albedo *= WASHES[int(fract(looks * 53.0) * 3.999)] *
                  (1.0 - 0.35 * smoothstep(1.2, 0.0, altitude - object[3].x + 0.6 * s.broad.w));
        if (looks < 0.6)
            albedo = mix(albedo, vec3(0.07, 0.04, 0.022), timbering(s, metres[face], halves[face] + 0.3));
    }
    return false;
}

void main()
{
    Spot s;
    s.position = at;
    s.normal = normalize(facing);
    s.up = up_at(at);
    s.altitude = altitude;
    float wide = length(dFdx(at)), high = length(dFdy(at));
    s.pixel = sqrt(wide * high);
    take_grain(s);

    // Materials meet along a ragged line, and not in a blur.
    vec4 ragged = 0.55 * s.fine + 0.45 * s.broad.yzxw;
    vec4 w = max(shares, 1e-4) * exp2(1.5 * vec4(ragged.w, -ragged.w, ragged.x, -ragged.x));
    w = pow(w, vec4(mix(3.5, 1.3, saturate(log2(s.pixel / 8.0) / 6.0))));
    w /= dot(w, vec4(1.0));
    vec4 first = w.x > w.y ? layers[0] : layers[1], second = w.z > w.w ? layers[2] : layers[3];
    int pattern = int((max(w.x, w.y) > max(w.z, w.w) ? first : second).a);
    Look look = texture_of(s, (layers * w).rgb, pattern);

    float depth = -altitude - 0.004 * s.pixel * (s.fine.w + 2.0 * s.broad.w);
    if (object[0].w > 0.0 && depth > 0.0) {
        vec3 shallows = mix(vec3(0.012, 0.085, 0.11), look.albedo, exp(-WATER_ABSORPTION * depth));
        leave(mix(DEEP_WATER, shallows, exp(-depth / (12.0 + 0.015 * s.pixel))), 1.0, s.up, SEA);
        return;
    }
    vec3 slope = look.slope - s.normal * dot(look.slope, s.normal);
    bool room = decorate(s, pattern, look.albedo);
    leave(look.albedo, room ? 0.12 : 1.0, normalize(s.normal - slope), room ? ROOM : look.gloss);
}

#endif

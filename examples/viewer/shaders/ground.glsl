// The ground and the buildings.

#include "solid.glsl"

// The model's origin, with 1 if the sea is painted on it or -1 if it is a building. Then two rulers
// across a house, which are within 1 of 0 indoors.
uniform vec4 object[3];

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

bool indoors(Spot s, int pattern)
{
    return object[1].xyz != vec3(0.0) && pattern < TILES &&
           max(abs(measure(at, object[1])), abs(measure(at, object[2]))) < 1.0;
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
    bool room = indoors(s, pattern);
    leave(look.albedo, room ? 0.3 : 1.0, normalize(s.normal - slope), room ? ROOM : look.gloss);
}

#endif

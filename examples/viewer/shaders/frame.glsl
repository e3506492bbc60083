// What every shader starts with. Positions are metres from the eye, along the world's axes.
// Light is already exposed: a surface shows as its albedo times the light that falls on it.

layout(std140) uniform Frame {
    vec3 right;           float spread_x;     // the tangent of half of the field of view
    vec3 above;           float spread_y;
    vec3 forward;         float nearest;      // a flat leaves out all that is nearer
    vec3 up;              float eye_altitude;
    vec3 east;            float radius;       // 0 for a flat world
    vec3 north;           float pixel_angle;
    vec3 eye_wrapped;     float seconds;      // modulo GRAIN_PERIOD, and modulo 1024
    vec3 eye_position;    float space;        // from 0 on the ground to 1 above the air
    vec4 survey_east, survey_north;           // rulers that stay put as the eye moves
    vec3 light_direction; float darkness;     // the sun's or the moon's; 1 when lamps are lit
    vec3 light;           float overcast;
    vec3 sun_direction;   float sun_radius;
    vec3 sunlight;        float air_height;   // above the air; metres in which that thins by e
    vec3 moon_direction;  float moon_radius;
    vec3 moon_sunward;    float exposure;
    vec3 ambient;         float visibility;
    vec3 sky_tint;        float wetness;      // exposes what is in cd/m^2
    vec3 wind;            float faintest;     // the magnitude of the last star that shows
    mat3 star_axes;
    vec4 cloud_east[2], cloud_north[2];       // rulers of the high and the low map
    vec3 cloud_shift;     float cloud_base;   // altitudes, as the next two are
    float cloud_top, cirrus_altitude, cloud_width, flash;
    vec4 overlay_east, overlay_north;
    vec3 beam_right;      float cascade_count;
    vec3 beam_above;      float shadow_side;
    vec4 beams[4], beam;                      // centres and half widths; the last is being cast
};

uniform sampler3D grain_map;
uniform sampler2D source, depth_map;

const float PI = 3.14159265;
const float NEAR = 0.08;
const float GRAIN_PERIOD = 4096.0;
const float NOWHERE = 1e12;
const vec3 LAMP_COLOUR = vec3(1.0, 0.52, 0.19);

// What a surface is, beside a gloss from 0 to 1.
const float LEAF = 2.0, ROOM = 3.0, SEA = 4.0;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float brightness(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }
float measure(vec3 p, vec4 ruler) { return dot(p, ruler.xyz) + ruler.w; }

float hash(vec2 p)
{
    vec3 q = fract(p.xyx * 0.1031);
    q += dot(q, q.yzx + 33.33);
    return fract((q.x + q.y) * q.z);
}

vec3 up_at(vec3 p)
{
    return radius > 0.0 ? normalize(p + up * (radius + eye_altitude)) : up;
}

// Written so that the planet's radius cancels exactly.
float altitude_at(vec3 p)
{
    float r = radius + eye_altitude, rise = dot(p, up);
    return eye_altitude +
           (radius > 0.0 ? (2.0 * r * rise + dot(p, p)) / (length(p + up * r) + r) : rise);
}

// A slope along three axes and a value, each within 1 of 0. It repeats at each whole number, and
// is turned so that no plane of the world's cuts it squarely.
vec4 grain(vec3 p)
{
    const mat3 TURN = mat3(1, 2, 2, 2, 1, -2, 2, -2, 1);
    vec4 texel = textureLod(grain_map, TURN * p, 0.0) * 2.0 - 1.0;
    return vec4(TURN * texel.xyz / 3.0, texel.w);
}

// A period up to GRAIN_PERIOD must divide it.
vec4 grain_at(vec3 p, float period)
{
    return grain((p + (period <= GRAIN_PERIOD ? eye_wrapped : eye_position)) / period);
}

// A place in a beam of the sun, from -1 to 1 across it and from 0 to 1 toward the sun.
vec3 in_beam(vec3 p, vec4 which)
{
    p -= which.xyz;
    return vec3(vec2(dot(p, beam_right), dot(p, beam_above)) / which.w,
                0.5 + dot(p, cross(beam_right, beam_above)) / (8.0 * which.w + 6000.0));
}

// The direction through a place in the picture, from 0 to 1. It is 1 long along `forward`.
vec3 ray_at(vec2 place)
{
    place = place * 2.0 - 1.0;
    return forward + right * place.x * spread_x + above * place.y * spread_y;
}

vec2 place_of(vec3 p)
{
    return 0.5 + 0.5 * vec2(dot(p, right) / spread_x, dot(p, above) / spread_y) / dot(p, forward);
}

// Metres along `forward` to what has been drawn there.
float depth_at(vec2 place)
{
    return NEAR / max(textureLod(depth_map, place, 0.0).r, NEAR / NOWHERE);
}

#ifdef VERTEX

void project(vec3 p)
{
#ifdef SHADOW
    gl_Position = vec4(in_beam(p, beam), 1.0);
#ifndef CLIP_CONTROL
    gl_Position.z = gl_Position.z * 2.0 - 1.0;
#endif
#else
    gl_Position = vec4(dot(p, right) / spread_x, dot(p, above) / spread_y, NEAR, dot(p, forward));
    gl_ClipDistance[0] = length(p) - nearest;
#endif
}

#else

// Without clip control, OpenGL would add 1 to the depth and lose its digits.
#if defined(CLIP_CONTROL) || defined(SHADOW)
#define KEEP_DEPTH
#else
#define KEEP_DEPTH gl_FragDepth = NEAR * gl_FragCoord.w
#endif

// Jimenez's interleaved gradient noise, from 0 to 1.
float dither()
{
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

#endif

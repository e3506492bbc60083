// What the shaders of solid things share: a model's attributes, and what they leave to be lit.

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 materials;
layout(location = 3) in vec4 weights;
layout(location = 4) in vec3 flow;
layout(location = 5) in vec4 placing; // a copy's position and scale
layout(location = 6) in vec4 rotation;
layout(location = 7) in vec4 traits;

vec3 turned(vec4 q, vec3 v)
{
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

#elif defined(SHADOW)

#ifndef CUT_OUT
void main() {}
#endif

#else

#define SURFACE
layout(location = 0) out vec4 result;
layout(location = 1) out vec4 result_normal;

// `openness` is the share of the sky's light that reaches it.
void leave(vec3 albedo, float openness, vec3 normal, float kind)
{
    result = vec4(sqrt(max(albedo, 0.0)), openness);
    result_normal = vec4(normal, kind);
    KEEP_DEPTH;
}

#endif

// Fits the picture to the window, and smooths its edges after Lottes's FXAA.

#include "screen.glsl"

#ifdef FRAGMENT

vec3 tap(vec2 offset)
{
    return textureLod(source, place + offset, 0.0).rgb;
}

void main()
{
    vec2 texel = 1.0 / vec2(textureSize(source, 0)), pixel = vec2(dFdx(place.x), dFdy(place.y));
    bool finer = pixel.x > 1.5 * texel.x;
    vec2 reach = finer ? 0.27 * pixel : 0.5 * texel;
    vec3 a = tap(-reach), b = tap(vec2(reach.x, -reach.y)), c = tap(vec2(-reach.x, reach.y)), d = tap(reach);
    if (finer) {
        result = vec4((a + b + c + d) / 4.0, 1.0);
        return;
    }
    vec4 corners = vec4(brightness(a), brightness(b), brightness(c), brightness(d));
    vec2 edge = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
    float contrast = length(edge);
    edge = clamp(edge / (min(abs(edge.x), abs(edge.y)) + 0.02), -3.0, 3.0) * texel;
    vec3 along = (tap(edge / 6.0) + tap(-edge / 6.0) + tap(edge / 2.0) + tap(-edge / 2.0)) / 4.0;
    result = vec4(mix(tap(vec2(0.0)), along, smoothstep(0.04, 0.16, contrast)), 1.0);
}

#endif

// Keeps a flat: its lit colour, and its depth in kilometres, which is 0 where it is clear.

#include "screen.glsl"

#ifdef FRAGMENT

void main()
{
    float depth = depth_at(place);
    result = depth < 0.5 * NOWHERE ? vec4(texture(source, place).rgb, depth / 1000.0) : vec4(0.0);
}

#endif

// From light to the colours of a screen.

#include "screen.glsl"

#ifdef FRAGMENT

void main()
{
    vec3 c = max(texture(source, place).rgb, 0.0) * 0.72;
    c *= 1.0 - 0.45 * square(length(place - 0.5));
    // Narkowicz's fit of the ACES curve, with some of its toe taken out to keep shadows open.
    c = mix((c * (2.51 * c + 0.03)) / (c * (2.43 * c + 0.59) + 0.14), 1.0 - exp(-1.5 * c), 0.45);
    result = vec4(pow(min(c, 1.0), vec3(1.0 / 2.2)) + (dither() - 0.5) / 255.0, 1.0);
}

#endif

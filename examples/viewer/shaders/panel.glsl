// Lettering on a dark ground. `source` is the share of each pixel that the letters cover.

// Two opposite corners in the window, from -1 to 1; then the ground's opacity.
uniform vec4 object[2];

PASSED vec2 place;

#ifdef VERTEX

void main()
{
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(mix(object[0].xy, object[0].zw, place), 0.0, 1.0);
}

#else

out vec4 result;

void main()
{
    const float CORNER = 6.0; // pixels
    vec2 size = vec2(textureSize(source, 0));
    float outside = length(max(abs(place - 0.5) * size - size / 2.0 + CORNER, 0.0)) - CORNER;
    float ink = texture(source, place).r;
    vec4 ground = vec4(0.04, 0.05, 0.07, 1.0) * object[1].x * saturate(0.5 - outside);
    // Headings are below 0, and gold.
    vec3 colour = ink < 0.0 ? vec3(1.0, 0.83, 0.48) : vec3(0.96, 0.95, 0.92);
    result = mix(ground, vec4(colour, 1.0), abs(ink));
}

#endif

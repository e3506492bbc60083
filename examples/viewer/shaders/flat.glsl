// Hangs a flat, which is in `source`, behind what is real.

// Its middle, and the least depth that it may take; then from there to its side and to its top.
uniform vec4 object[3];

PASSED vec2 place;
PASSED vec3 at;

#ifdef VERTEX

void main()
{
    // It overlaps its neighbours by a hair.
    vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * vec2(1.003, 1.0);
    place = 0.5 + 0.5 * corner;
    at = object[0].xyz + object[1].xyz * corner.x + object[2].xyz * corner.y;
    project(at);
}

#else

out vec4 result;

void main()
{
    ivec2 size = textureSize(source, 0);
    vec4 kept = texelFetch(source, clamp(ivec2(place * vec2(size)), ivec2(0), size - 1), 0);
    if (kept.a == 0.0)
        discard;
    vec3 facing = normalize(cross(object[2].xyz, object[1].xyz));
    float distance = max(1000.0 * kept.a / dot(normalize(at), facing), object[0].w);
    gl_FragDepth = NEAR / (distance * dot(normalize(at), forward));
    result = vec4(kept.rgb, 1.0);
}

#endif

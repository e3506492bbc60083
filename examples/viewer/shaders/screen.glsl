// The vertex stage of a pass over the whole picture.

PASSED vec2 place;

#ifdef VERTEX
void main()
{
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
#else
out vec4 result;
#endif

/* Value noise with its gradient, a point at a time, for textures. */
#include "frame.h"

/* Beyond any coordinate, so that a cast rounds down, and small enough to leave a fraction. */
#define POSITIVE 1099511627776.0

static inline float lattice(uint32_t key)
{
    key = (key ^ key >> 15) * 0x2c1b3c6du;
    return (float)(int32_t)(key >> 8) * (2.0f / (1 << 24)) - 1;
}

double grain(vec at, vec *gradient)
{
    /* Turned, so that no level ground or upright wall lies along the lattice. */
    static const vec turn[3] = {{0.36, 0.8, -0.48}, {-0.8, 0.576, 0.168}, {0.48, 0.168, 0.861}};
    static const uint32_t step[3] = {0x8da6b343u, 0xd8163841u, 0xcb1ab31fu};
    float t[3], slope[3];
    uint32_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        double along = vec_dot(at, turn[axis]) + POSITIVE;
        int64_t cell = (int64_t)along;
        float u = (float)(along - (double)cell);
        key += (uint32_t)cell * step[axis];
        t[axis] = u * u * (3 - 2 * u);
        slope[axis] = 6 * u * (1 - u);
    }
    float line[4], rise[4];
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t own = key + (i & 1) * step[1] + (i >> 1) * step[2];
        float first = lattice(own);
        rise[i] = lattice(own + step[0]) - first;
        line[i] = first + t[0] * rise[i];
    }
    float low = line[1] - line[0], high = line[3] - line[2];
    float front = line[0] + t[1] * low, back = line[2] + t[1] * high;
    float rise_front = rise[0] + t[1] * (rise[1] - rise[0]);
    float rise_back = rise[2] + t[1] * (rise[3] - rise[2]);
    vec g = vec_scale(turn[0], slope[0] * (rise_front + t[2] * (rise_back - rise_front)));
    g = vec_step(g, turn[1], slope[1] * (low + t[2] * (high - low)));
    *gradient = vec_step(g, turn[2], slope[2] * (back - front));
    return front + t[2] * (back - front);
}

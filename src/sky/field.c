/* Normal values on a lattice, blended with weights whose squares sum to 1. */
#include "sky/field.h"

#include "core/random.h"

#define NORMAL_REACH 4.0 /* Standard deviations that the table of ranks covers either way. */
#define NORMAL_STEP (2 * NORMAL_REACH / LWI_NORMAL_STEPS)

/* A turn that lays no lattice plane along a map or a parallel. */
static const lwi_axes askew = {{0.60, 0.64, -0.48}, {-0.80, 0.48, -0.36}, {0.00, 0.60, 0.80}};

static double bell(double x)
{
    return lwi_exp(-x * x / 2);
}

void lwi_sky_normal_init(lwi_normal *normal)
{
    double area[LWI_NORMAL_STEPS + 1] = {0};
    for (int i = 0; i < LWI_NORMAL_STEPS; i++)
        area[i + 1] = area[i] + bell((i + 0.5) * NORMAL_STEP - NORMAL_REACH);
    for (int i = 0; i <= LWI_NORMAL_STEPS; i++)
        normal->ranks[i] = (float)(area[i] / area[LWI_NORMAL_STEPS]);

    double values[128], squares = 0;
    for (int i = 0, step = 0; i < 128; i++) {
        double wanted = (i + 0.5) / 256 * area[LWI_NORMAL_STEPS];
        while (area[step + 1] < wanted)
            step++;
        double within = (wanted - area[step]) / (area[step + 1] - area[step]);
        values[i] = (step + within) * NORMAL_STEP - NORMAL_REACH;
        squares += values[i] * values[i];
    }
    for (int i = 0; i < 128; i++) {
        normal->values[i] = (float)(values[i] / sqrt(squares / 128));
        normal->values[255 - i] = -normal->values[i];
    }
}

double lwi_sky_normal_rank(const lwi_normal *normal, double value)
{
    double at = lwi_clamp((value + NORMAL_REACH) * (1 / NORMAL_STEP), 0, LWI_NORMAL_STEPS);
    int step = LWI_MIN((int)at, LWI_NORMAL_STEPS - 1);
    return lwi_lerp(normal->ranks[step], normal->ranks[step + 1], at - step);
}

typedef struct cell {
    uint64_t corners[8]; /* Their hashes, x fastest. */
    float along[3];      /* The far corner's weight on each axis. */
    float scale;
} cell;

static inline void find_cell(uint64_t key, lwi_vec3 point, cell *found)
{
    static const uint64_t strides[3] = {0x9e3779b97f4a7c15u, 0xc2b2ae3d27d4eb4fu,
                                        0xd6e8feb86659fd93u};
    /* Each key mirrors its lattice in one of eight ways, so that no grain is common to all. */
    lwi_vec3 mirrored = {key >> 60 & 1 ? point.x : point.y, key >> 60 & 1 ? point.y : point.x,
                         point.z};
    mirrored.x *= 1 - 2 * (int)(key >> 61 & 1);
    mirrored.y *= 1 - 2 * (int)(key >> 62 & 1);
    lwi_vec3 turned = lwi_out_of(&askew, mirrored);
    const double at[3] = {turned.x, turned.y, turned.z};
    uint64_t base = key;
    float squares = 1;
    for (int axis = 0; axis < 3; axis++) {
        /* Each key shifts its lattice, so that no place is always at a corner. */
        double shifted = at[axis] + (int32_t)(key >> 16 * axis & 0xffff) * 0x1p-16;
        int64_t whole = (int64_t)shifted;
        whole -= shifted < (double)whole;
        /* Adding 1 rounds away what would be denormal once cubed. */
        float t = (float)(shifted - (double)whole + 1) - 1, far = t * t * (3 - 2 * t);
        found->along[axis] = far;
        squares *= 1 - 2 * far * (1 - far);
        base += (uint64_t)whole * strides[axis];
    }
    found->scale = 1 / sqrtf(squares);
    for (int i = 0; i < 8; i++)
        found->corners[i] = lwi_mix(base + (i & 1 ? strides[0] : 0) + (i & 2 ? strides[1] : 0) +
                                    (i & 4 ? strides[2] : 0));
}

static inline float between(float a, float b, float t)
{
    return a + (b - a) * t;
}

static inline float blend(const lwi_normal *normal, const cell *in, int channel)
{
    float edges[4];
    for (int i = 0; i < 4; i++)
        edges[i] =
            between(normal->values[in->corners[2 * i] >> 8 * channel & 255],
                    normal->values[in->corners[2 * i + 1] >> 8 * channel & 255], in->along[0]);
    return in->scale * between(between(edges[0], edges[1], in->along[1]),
                               between(edges[2], edges[3], in->along[1]), in->along[2]);
}

double lwi_sky_field(const lwi_normal *normal, uint64_t key, lwi_vec3 point)
{
    cell in;
    find_cell(key, point, &in);
    return blend(normal, &in, 0);
}

void lwi_sky_fields(const lwi_normal *normal, uint64_t key, lwi_vec3 point, float *values)
{
    cell in;
    find_cell(key, point, &in);
    for (int channel = 0; channel < LWI_CHANNELS; channel++)
        values[channel] = blend(normal, &in, channel);
}

double lwi_sky_fractal_field(const lwi_normal *normal, uint64_t key, lwi_vec3 point, int octaves,
                             double gain)
{
    double sum = 0, squares = 0, weight = 1;
    for (int octave = 0; octave < octaves; octave++) {
        sum += weight * lwi_sky_field(normal, lwi_draw(key, (uint64_t)octave), point);
        squares += weight * weight;
        weight *= gain;
        point = lwi_scale(lwi_out_of(&askew, point), 2);
    }
    return sum / sqrt(squares);
}

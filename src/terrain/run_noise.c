/* Gradient noise (Perlin 2002) for a run, eased into -1 to 1 so that its bounds are nearly met. */
#include "terrain/gradients.h"
#include "terrain/run.h"

/* Longer octaves are so tall that a float's rounding would show in the normals; metres. */
#define LONGEST_IN_FLOATS 1500

/* Where a vector of points falls on an octave's lattice. */
typedef struct placing {
    vd offset[3][LWI_DOUBLE_PARTS]; /* From the cell's middle. */
    vu keys[3][2];
} placing;

LWI_INLINE void place(const lwi_terrain_octave *octave, const lwi_row point[3], uint32_t i,
                      placing *p)
{
    for (int axis = 0; axis < 3; axis++) {
        const double *row = octave->axes[axis];
        vd wholes[LWI_DOUBLE_PARTS];
        for (uint32_t part = 0; part < LWI_DOUBLE_PARTS; part++) {
            vd x = point[0].v[i + part] * row[0] + point[1].v[i + part] * row[1] +
                   point[2].v[i + part] * row[2] + octave->shift[axis];
            wholes[part] = vd_round(x);
            p->offset[axis][part] = x - wholes[part];
        }
        lwi_corner_keys(axis, lwi_lattice_number(wholes, octave->first_cell[axis]), p->keys[axis]);
    }
}

LWI_INLINE vu corner_bits(const placing *p, int corner)
{
    return lwi_corner_bits(p->keys[0][corner & 1],
                           p->keys[1][corner >> 1 & 1] ^ p->keys[2][corner >> 2]);
}

/* These serve floats and doubles alike. */
#define FADE(x) (0.5f + (x) * (((x) * (x)*6.0f - 5.0f) * ((x) * (x)) + 1.875f))
#define LERP(a, b, t) ((a) + ((b) - (a)) * (t))

LWI_INLINE vf noise_in_floats(const placing *p)
{
    vf from[3][2], fade[3], rows[4];
    for (int axis = 0; axis < 3; axis++) {
        vf x = vf_from_doubles(p->offset[axis]);
        from[axis][0] = x + 0.5f;
        from[axis][1] = x - 0.5f;
        fade[axis] = FADE(x);
    }
    for (int row = 0; row < 4; row++) {
        vf ends[2];
        for (int end = 0; end < 2; end++) {
            vu bits = corner_bits(p, 2 * row + end);
            ends[end] = lwi_corner_times(bits, 0, from[0][end]) +
                        lwi_corner_times(bits, 1, from[1][row & 1]) +
                        lwi_corner_times(bits, 2, from[2][row >> 1]);
        }
        rows[row] = LERP(ends[0], ends[1], fade[0]);
    }
    vf near = LERP(rows[0], rows[1], fade[1]), far = LERP(rows[2], rows[3], fade[1]);
    return LERP(near, far, fade[2]);
}

LWI_INLINE vd noise_in_doubles(const placing *p, int part, vd gradients[8][3])
{
    vd from[3][2], fade[3], rows[4];
    for (int axis = 0; axis < 3; axis++) {
        vd x = p->offset[axis][part];
        from[axis][0] = x + 0.5;
        from[axis][1] = x - 0.5;
        fade[axis] = FADE(x);
    }
    for (int row = 0; row < 4; row++) {
        vd ends[2];
        for (int end = 0; end < 2; end++) {
            const vd *gradient = gradients[2 * row + end];
            ends[end] = gradient[0] * from[0][end] + gradient[1] * from[1][row & 1] +
                        gradient[2] * from[2][row >> 1];
        }
        rows[row] = LERP(ends[0], ends[1], fade[0]);
    }
    vd near = LERP(rows[0], rows[1], fade[1]), far = LERP(rows[2], rows[3], fade[1]);
    return LERP(near, far, fade[2]);
}

LWI_INLINE vd fold(lwi_action action, vd noise)
{
    vd x = vd_clamp(noise, -1, 1);
    x = x * (1.5 - 0.5 * (x * x));
    if (action == LWI_DO_FBM)
        return x;
    x = vd_abs(x);
    return action == LWI_DO_BILLOW ? x : (1 - x) * (1 - x);
}

static void add_short_octave(const lwi_terrain_run *run, const lwi_terrain_octave *octave,
                             const lwi_row point[3], lwi_action action, double amplitude,
                             lwi_row *sum)
{
    for (uint32_t i = 0; i < run->vectors; i += LWI_DOUBLE_PARTS) {
        placing p;
        place(octave, point, i, &p);
        vf noise = noise_in_floats(&p);
        for (int part = 0; part < LWI_DOUBLE_PARTS; part++)
            (sum->v + i)[part] += fold(action, vd_from_floats(noise, part)) * amplitude;
    }
}

/* Nearby points mostly share a long octave's cell, so its gradients are kept. */
static void add_long_octave(const lwi_terrain_run *run, const lwi_terrain_octave *octave,
                            const lwi_row point[3], lwi_action action, double amplitude,
                            lwi_row *sum)
{
    vd gradients[LWI_DOUBLE_PARTS][8][3];
    vu kept[3][2];
    for (uint32_t i = 0; i < run->vectors; i += LWI_DOUBLE_PARTS) {
        placing p;
        place(octave, point, i, &p);
        vu change = vu_set(i == 0);
        for (int axis = 0; i > 0 && axis < 3; axis++)
            change |= (kept[axis][0] ^ p.keys[axis][0]) | (kept[axis][1] ^ p.keys[axis][1]);
        if (i == 0 || vi_mask_bits(~vi_equal((vi)change, vi_set(0)))) {
            memcpy(kept, p.keys, sizeof kept);
            for (int corner = 0; corner < 8; corner++)
                for (int axis = 0; axis < 3; axis++)
                    for (int part = 0; part < LWI_DOUBLE_PARTS; part++)
                        gradients[part][corner][axis] = vd_from_floats(
                            lwi_corner_gradient(corner_bits(&p, corner), axis), part);
        }
        for (int part = 0; part < LWI_DOUBLE_PARTS; part++)
            (sum->v + i)[part] +=
                fold(action, noise_in_doubles(&p, part, gradients[part])) * amplitude;
    }
}

void lwi_run_noise(lwi_terrain_run *run, const lwi_operation *op)
{
    const lwi_row *point = run->datum;
    lwi_row lifted[3], *sum = &run->registers[op->to];
    if (op->a.scale != 0 || op->a.offset != 0) {
        LWI_EACH(run, i) {
            vd lift = run->registers[op->a.from].v[i] * op->a.scale + op->a.offset;
            for (int axis = 0; axis < 3; axis++)
                lifted[axis].v[i] = run->datum[axis].v[i] + run->up[axis].v[i] * lift;
        }
        point = lifted;
    }
    const lwi_terrain_octave *first = run->type->octaves + op->first, *end = first + op->count;
    double faded = 0;
    for (const lwi_terrain_octave *octave = first; octave < end; octave++)
        faded += octave->amplitude * (1 - lwi_showing(octave->wavelength, run->resolution));
    lwi_row_fill(run, sum, faded * lwi_octave_mean(op->action));
    for (const lwi_terrain_octave *octave = first; octave < end; octave++) {
        double amplitude = octave->amplitude * lwi_showing(octave->wavelength, run->resolution);
        if (amplitude == 0)
            break;
        if (octave->wavelength > LONGEST_IN_FLOATS)
            add_long_octave(run, octave, point, op->action, amplitude, sum);
        else
            add_short_octave(run, octave, point, op->action, amplitude, sum);
    }
}

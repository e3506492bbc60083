/* Gradient noise (Perlin 2002) for a run, eased into -1 to 1 so that its bounds are nearly met. */
#include "terrain/gradients.h"
#include "terrain/run.h"

/* Longer octaves are so tall that a float's rounding would show in the normals; metres. */
#define LONGEST_IN_FLOATS 1500

#define VECTORS (LWI_RUN / LWI_LANES)

/* Where a vector of points falls on an octave's lattice. */
typedef struct placing {
    vd offset[3][LWI_DOUBLE_PARTS]; /* From the cell's middle. */
    vu cell[3];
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
        p->cell[axis] = lwi_lattice_number(wholes, octave->first_cell[axis]);
    }
}

LWI_INLINE void hash_corners(const placing *p, vu bits[8])
{
    vu keys[3][2];
    for (int axis = 0; axis < 3; axis++)
        lwi_corner_keys(axis, p->cell[axis], keys[axis]);
    for (int corner = 0; corner < 8; corner++)
        bits[corner] =
            lwi_corner_bits(keys[0][corner & 1], keys[1][corner >> 1 & 1] ^ keys[2][corner >> 2]);
}

/* These serve floats and doubles alike. */
#define FADE(x) (0.5f + (x) * (((x) * (x)*6.0f - 5.0f) * ((x) * (x)) + 1.875f))
#define LERP(a, b, t) ((a) + ((b) - (a)) * (t))

LWI_INLINE vf noise_in_floats(const placing *p)
{
    vu corners[8];
    hash_corners(p, corners);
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
            vu bits = corners[2 * row + end];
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

#define EASE(x) ((x) * (1.5f - 0.5f * ((x) * (x))))

LWI_INLINE vf fold_floats(lwi_action action, vf noise)
{
    vf x = vf_min(vf_max(noise, vf_set(-1)), vf_set(1));
    x = action == LWI_DO_FBM ? EASE(x) : vf_abs(EASE(x));
    return action == LWI_DO_RIDGED ? (1 - x) * (1 - x) : x;
}

LWI_INLINE vd fold_doubles(lwi_action action, vd noise)
{
    vd x = vd_clamp(noise, -1, 1);
    x = action == LWI_DO_FBM ? EASE(x) : vd_abs(EASE(x));
    return action == LWI_DO_RIDGED ? (1 - x) * (1 - x) : x;
}

/* Each stage has a loop of its own: one long chain would leave the processor waiting. */
static void add_short_octave(uint32_t count, const placing *placings, lwi_action action,
                             double amplitude, lwi_row *sum)
{
    vf noise[VECTORS];
    for (uint32_t i = 0; i < count; i++)
        noise[i] = noise_in_floats(&placings[i]);
    for (uint32_t i = 0; i < count; i++) {
        vf folded = fold_floats(action, noise[i]);
        for (uint32_t part = 0; part < LWI_DOUBLE_PARTS; part++)
            sum->v[i * LWI_DOUBLE_PARTS + part] += vd_from_floats(folded, (int)part) * amplitude;
    }
}

LWI_INLINE bool in_same_cells(const placing *a, const placing *b)
{
    vu change = (a->cell[0] ^ b->cell[0]) | (a->cell[1] ^ b->cell[1]) | (a->cell[2] ^ b->cell[2]);
    return !vi_mask_bits(~vi_equal((vi)change, vi_set(0)));
}

/* Nearby points mostly share a long octave's cell, so its gradients are kept. */
static void add_long_octave(uint32_t count, const placing *placings, lwi_action action,
                            double amplitude, lwi_row *sum)
{
    vd gradients[LWI_DOUBLE_PARTS][8][3];
    lwi_row noise;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || !in_same_cells(&placings[i], &placings[i - 1])) {
            vu bits[8];
            hash_corners(&placings[i], bits);
            for (int corner = 0; corner < 8; corner++)
                for (int axis = 0; axis < 3; axis++)
                    for (int part = 0; part < LWI_DOUBLE_PARTS; part++)
                        gradients[part][corner][axis] =
                            vd_from_floats(lwi_corner_gradient(bits[corner], axis), part);
        }
        for (uint32_t part = 0; part < LWI_DOUBLE_PARTS; part++)
            noise.v[i * LWI_DOUBLE_PARTS + part] =
                noise_in_doubles(&placings[i], (int)part, gradients[part]);
    }
    for (uint32_t i = 0; i < count * LWI_DOUBLE_PARTS; i++)
        sum->v[i] += fold_doubles(action, noise.v[i]) * amplitude;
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
        placing placings[VECTORS];
        uint32_t count = run->vectors / LWI_DOUBLE_PARTS;
        for (uint32_t i = 0; i < count; i++)
            place(octave, point, i * LWI_DOUBLE_PARTS, &placings[i]);
        if (octave->wavelength > LONGEST_IN_FLOATS)
            add_long_octave(count, placings, op->action, amplitude, sum);
        else
            add_short_octave(count, placings, op->action, amplitude, sum);
    }
}

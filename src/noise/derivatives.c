/* Fractal sums that need their octaves' derivatives: gradients, and the damped fractal. */
#include "noise/family.h"

/* Gradients smaller than this become 0, which hides whether the host flushes denormals. */
#define LEAST_GRADIENT 1e-25f

/* A fractal sum with its gradient. Changes are by the metre. */
typedef struct sloped_sum {
    lwi_sum sum;
    vf total_change[3];
    vf detail_change[3];       /* Ridged. */
    vf steepness[3];           /* Damped: the sum of the octaves' slopes, each by its own cells. */
    vf steepness_change[3][3]; /* Of each of those, along each axis. */
} sloped_sum;

LWI_INLINE vf masked(vi mask, vf x)
{
    return vf_from_bits(vf_bits(x) & mask);
}

/* Adds an octave to the steepness, and gives what its value is divided by (Quilez 2008). */
LWI_INLINE vf damp(const lw_noise *noise, const lwi_jet *jet, int dimensions, vf steepness[3])
{
    vf square = vf_set(0);
    for (int a = 0; a < dimensions; a++) {
        steepness[a] += jet->slope[a];
        square += steepness[a] * steepness[a];
    }
    return 1.0f + square * (float)noise->desc.damping;
}

/* Each of these turns an octave's change into that of its term in the sum. */

LWI_INLINE void change_billow(vf value, int dimensions, vf change[3])
{
    for (int a = 0; a < dimensions; a++)
        change[a] = vf_flip_sign(change[a] * 2.0f, (vu)vf_less(value, vf_set(0)));
}

LWI_INLINE void change_ridge(lwi_fold fold, vf value, int dimensions, sloped_sum *s, vf change[3])
{
    vf ridge = vf_max(vf_set(0), 1.0f - vf_abs(value) * fold.ridge_slope);
    vf rate = vf_flip_sign(ridge * s->sum.detail * (-2 * fold.ridge_slope),
                           (vu)vf_less(value, vf_set(0)));
    vi rising = vf_less(ridge * ridge * s->sum.detail * fold.ridge_gain, vf_set(1));
    for (int a = 0; a < dimensions; a++) {
        vf signal = rate * change[a] + ridge * ridge * s->detail_change[a];
        s->detail_change[a] = masked(rising, signal * fold.ridge_gain);
        change[a] = signal * 2.0f;
    }
}

LWI_INLINE void change_damped(const lw_noise *noise, const lwi_octave *octave, const lwi_jet *jet,
                              vf divisor, int dimensions, sloped_sum *s, vf change[3])
{
    vf pull = jet->value / divisor * (2 * (float)noise->desc.damping);
    for (int a = 0; a < dimensions; a++) {
        vf rise = vf_set(0);
        for (int b = 0; b < dimensions; b++) {
            s->steepness_change[b][a] += jet->curve[b][a] * octave->rate[a];
            rise += s->steepness[b] * s->steepness_change[b][a];
        }
        change[a] = (change[a] - pull * rise) / divisor;
    }
}

LWI_INLINE void add_octave(const lw_noise *noise, const lwi_octave *octave, lwi_jet *jet,
                           int dimensions, sloped_sum *s)
{
    lwi_fold fold = lwi_fractal_fold(noise, octave);
    vf value = jet->value, change[3];
    for (int a = 0; a < dimensions; a++)
        change[a] = jet->slope[a] * octave->rate[a];
    if (fold.fractal == LW_FRACTAL_BILLOW) {
        change_billow(value, dimensions, change);
    } else if (fold.fractal == LW_FRACTAL_RIDGED) {
        change_ridge(fold, value, dimensions, s, change);
    } else if (fold.fractal == LW_FRACTAL_DAMPED) {
        vf divisor = damp(noise, jet, dimensions, s->steepness);
        change_damped(noise, octave, jet, divisor, dimensions, s, change);
        value /= divisor;
    }
    lwi_fractal_add(fold, value, &s->sum);
    for (int a = 0; a < dimensions; a++)
        s->total_change[a] += change[a] * fold.weight;
}

/* The value and the gradient of a field, apart from its warp. */
static void sum_octaves(const lw_noise *noise, const double *const axes[3], vf *value,
                        vf gradient[3])
{
    const lwi_family *family = lwi_family_of(noise);
    sloped_sum s = {.sum = lwi_fractal_start()};
    for (uint32_t i = 0; i < noise->octave_count; i++) {
        lwi_jet jet;
        family->find_jet(&noise->octaves[i], axes, noise->desc.fractal == LW_FRACTAL_DAMPED, &jet);
        if (noise->desc.dimensions == 2)
            add_octave(noise, &noise->octaves[i], &jet, 2, &s);
        else
            add_octave(noise, &noise->octaves[i], &jet, 3, &s);
    }
    *value = lwi_fractal_finish(noise->desc.fractal, &s.sum);
    for (int a = 0; a < 3; a++)
        gradient[a] = s.total_change[a];
}

/* The same through the warp, by the chain rule. */
static void sum_warped(const lw_noise *noise, const double *const axes[3], vf *value,
                       vf gradient[3])
{
    int dimensions = noise->desc.dimensions == 2 ? 2 : 3;
    double moved[3][LWI_LANES];
    vf shear[3][3], unwarped[3];
    for (int a = 0; a < dimensions; a++) {
        vf push;
        sum_octaves(noise->warp[a], axes, &push, shear[a]);
        for (int lane = 0; lane < LWI_LANES; lane++)
            moved[a][lane] = axes[a][lane] + noise->desc.warp * LWI_LANE(push, lane);
    }
    sum_octaves(noise, (const double *const[]){moved[0], moved[1], moved[2]}, value, unwarped);
    for (int a = 0; a < dimensions; a++) {
        gradient[a] = unwarped[a];
        for (int b = 0; b < dimensions; b++)
            gradient[a] += unwarped[b] * (shear[b][a] * (float)noise->desc.warp);
    }
}

/* NaN and infinity become 0 too. */
LWI_INLINE vf tidy_gradient(vf x)
{
    vf size = vf_abs(x);
    return masked(vf_less(vf_set(LEAST_GRADIENT), size) & vf_less(size, vf_set(INFINITY)), x);
}

void LWI_KERNEL(lwi_noise_gradients)(const lw_noise *noise, const double *positions, size_t count,
                                     float *values, float *gradients)
{
    size_t dimensions = noise->desc.dimensions == 2 ? 2 : 3;
    for (size_t at = 0; at < count; at += LWI_LANES) {
        size_t lanes = count - at < LWI_LANES ? count - at : LWI_LANES;
        double coordinates[3][LWI_LANES] = {{0}};
        for (size_t a = 0; a < dimensions; a++) {
            for (size_t lane = 0; lane < lanes; lane++)
                coordinates[a][lane] = positions[(at + lane) * dimensions + a];
            lwi_into_period(noise->desc.period[a], coordinates[a], LWI_LANES);
        }
        const double *const axes[3] = {coordinates[0], coordinates[1], coordinates[2]};
        vf value, gradient[3];
        if (noise->warp[0])
            sum_warped(noise, axes, &value, gradient);
        else
            sum_octaves(noise, axes, &value, gradient);
        for (size_t lane = 0; values && lane < lanes; lane++)
            values[at + lane] = LWI_LANE(value, lane);
        for (size_t a = 0; a < dimensions; a++) {
            vf tidy = tidy_gradient(gradient[a]);
            for (size_t lane = 0; lane < lanes; lane++)
                gradients[(at + lane) * dimensions + a] = LWI_LANE(tidy, lane);
        }
    }
}

void LWI_KERNEL(lwi_noise_sum_damped)(const lw_noise *noise, const lwi_run *run, lwi_sum *sums)
{
    const lwi_family *family = lwi_family_of(noise);
    vf steepness[LWI_RUN_SAMPLES / LWI_LANES][3];
    memset(steepness, 0, run->vectors * sizeof *steepness);
    for (uint32_t octave = 0; octave < noise->octave_count; octave++) {
        for (size_t i = 0; i < run->vectors; i++) {
            size_t at = i * LWI_LANES;
            const double *const axes[3] = {run->axes[0] + at, run->axes[1] + at, run->axes[2] + at};
            lwi_jet jet;
            family->find_jet(&noise->octaves[octave], axes, false, &jet);
            vf divisor = noise->desc.dimensions == 2 ? damp(noise, &jet, 2, steepness[i])
                                                     : damp(noise, &jet, 3, steepness[i]);
            sums[i].total += jet.value / divisor * noise->octaves[octave].weight;
        }
    }
}

void LWI_KERNEL(lwi_noise_probe)(const lw_noise *noise, const lwi_octave *octave,
                                 const double position[3], lwi_probe *probe)
{
    const lwi_family *family = lwi_family_of(noise);
    double coordinates[3][LWI_LANES];
    for (int a = 0; a < 3; a++)
        for (int lane = 0; lane < LWI_LANES; lane++)
            coordinates[a][lane] = position[a];
    lwi_run run = {{coordinates[0], coordinates[1], coordinates[2]}, 1};
    lwi_jet jet = {.value = vf_set(0)};
    if (family->find_jet) {
        family->find_jet(octave, run.axes, false, &jet);
    } else {
        /* A sum of this octave alone, at full weight, is its value. */
        lw_noise plain = *noise;
        lwi_octave whole = *octave;
        lwi_sum sum = lwi_fractal_start();
        plain.desc.fractal = LW_FRACTAL_FBM;
        whole.weight = 1;
        family->add_run(&plain, &whole, &run, &sum);
        jet.value = sum.total;
    }
    probe->value = LWI_LANE(jet.value, 0);
    for (uint32_t a = 0; a < 3; a++)
        probe->slope[a] = a < noise->desc.dimensions ? LWI_LANE(jet.slope[a], 0) : 0;
}

/* Folding octaves into a fractal sum. For kernels alone. */
#ifndef LWI_NOISE_FRACTAL_H
#define LWI_NOISE_FRACTAL_H

#include "core/simd.h"
#include "noise/noise.h"

/* Results smaller than this become 0, which hides whether the host flushes denormals. */
#define LWI_LEAST_NOISE 0x1p-40f

/* What a fractal keeps between octaves, for one vector of samples. */
typedef struct lwi_sum {
    vf total;
    vf detail; /* Ridged: how much of the next octave shows, from 0 to 1. */
} lwi_sum;

/* One octave's part in the sum. */
typedef struct lwi_fold {
    uint32_t fractal;
    float weight;
    float ridge_slope;
    float ridge_gain;
} lwi_fold;

LWI_INLINE lwi_fold lwi_fractal_fold(const lw_noise *noise, const lwi_octave *octave)
{
    return (lwi_fold){noise->desc.fractal, octave->weight, (float)(1 / noise->desc.ridge_offset),
                      (float)noise->desc.ridge_gain};
}

LWI_INLINE lwi_sum lwi_fractal_start(void)
{
    return (lwi_sum){vf_set(0), vf_set(1)};
}

/* The ridged multifractal (Musgrave 1994), with each ridge scaled to a height of 1. */
LWI_INLINE vf lwi_fractal_ridge(lwi_fold fold, vf value, lwi_sum *sum)
{
    vf ridge = vf_max(vf_set(0), 1.0f - vf_abs(value) * fold.ridge_slope);
    vf signal = ridge * ridge * sum->detail;
    /* Rounded to a fixed step, or a run of valleys would drive it denormal. */
    sum->detail = vf_min(signal * fold.ridge_gain + 1.0f, vf_set(2)) - 1.0f;
    return signal;
}

/* Adds an octave's value, which is from -1 to 1, or NaN. A damped one is divided already. */
LWI_INLINE void lwi_fractal_add(lwi_fold fold, vf value, lwi_sum *sum)
{
    if (fold.fractal == LW_FRACTAL_RIDGED)
        value = lwi_fractal_ridge(fold, value, sum);
    else if (fold.fractal == LW_FRACTAL_BILLOW)
        value = vf_abs(value) * 2.0f - 1.0f;
    sum->total += value * fold.weight;
}

/* The field's value. The clamp only ever takes off rounding error; NaN becomes 0. */
LWI_INLINE vf lwi_fractal_finish(uint32_t fractal, const lwi_sum *sum)
{
    vf value = fractal == LW_FRACTAL_RIDGED ? sum->total * 2.0f - 1.0f : sum->total;
    vi keep = vf_less(vf_set(LWI_LEAST_NOISE), vf_abs(value));
    value = vf_from_bits(vf_bits(value) & keep);
    return vf_min(vf_max(value, vf_set(-1)), vf_set(1));
}

#endif

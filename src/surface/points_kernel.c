/* The loops over every point while they are spread out. */
#include "core/simd.h"
#include "surface/sphere.h"

/* 1 / sqrt(x) within 4%, which is all that a push needs, by halving and negating the exponent.
 * It is finite at 0. */
LWI_INLINE vf rough_inverse_root(vf x)
{
    return vf_from_bits(0x5f376430 - (vf_bits(x) >> 1));
}

static void repel(const lwi_repulsion *round, size_t begin, size_t end)
{
    const float *xs = round->from[0], *ys = round->from[1], *zs = round->from[2];
    for (size_t i = begin; i < end; i += LWI_LANES) {
        vf x = vf_load(xs + i), y = vf_load(ys + i), z = vf_load(zs + i);
        vf push_x = vf_set(0), push_y = push_x, push_z = push_x;
        for (uint32_t k = 0; k < round->offset_count; k++) {
            ptrdiff_t other = (ptrdiff_t)i + round->offsets[k];
            vf dx = x - vf_load(xs + other), dy = y - vf_load(ys + other);
            vf dz = z - vf_load(zs + other);
            vf inverse = rough_inverse_root(dx * dx + dy * dy + dz * dz);
            vf shortfall = vf_max(round->range * inverse - 1.0f, vf_set(0));
            push_x += dx * shortfall;
            push_y += dy * shortfall;
            push_z += dz * shortfall;
        }
        x += push_x * round->stiffness;
        y += push_y * round->stiffness;
        z += push_z * round->stiffness;
        vf scale = 1.0f / vf_sqrt(x * x + y * y + z * z);
        vf_store(round->to[0] + i, x * scale);
        vf_store(round->to[1] + i, y * scale);
        vf_store(round->to[2] + i, z * scale);
    }
}

/* This needs doubles, so it is a plain loop for the compiler to vectorise. */
static void place(const lwi_bins *bins, const float *const from[3], size_t begin, size_t end,
                  uint32_t *restrict places)
{
    const float *x = from[0], *y = from[1], *z = from[2];
    const lwi_bins copy = *bins;
    for (size_t i = begin; i < end; i++)
        places[i] = lwi_bins_square(&copy, lwi_refine(x[i], y[i], z[i]));
    for (size_t i = begin; i < end; i++)
        places[i] = lwi_bins_rank(&copy, places[i]);
}

const lwi_points_table LWI_KERNEL(lwi_points) = {repel, place};

/* Splats on the unit sphere. */
#ifndef LWI_SPLAT_SPHERE_H
#define LWI_SPLAT_SPHERE_H

#include "noise/splat.h"

/* Radians. Float directions place a rim this small to a thousandth of its radius. */
#define LWI_LEAST_SPLAT_ANGLE 1e-4

/* Squared lengths within this factor of 1 neither overflow nor feel denormals. */
#define LWI_SAFE_SQUARE 0x1p500

/* Draws, measures and indexes the splats. False if memory runs out. */
bool lwi_splat_make_sphere(lw_splat *splat);

/* Splat number `index` of a resolved descriptor, before the guide has turned it. */
lwi_disc lwi_splat_on_sphere(const lw_splat_desc *desc, uint32_t index);

/* False if memory runs out, and then there is nothing to free. */
bool lwi_splat_tree_build(lw_context *context, const lwi_disc *discs, uint32_t count,
                          lwi_splat_tree *tree);

void lwi_splat_tree_free(lwi_splat_tree *tree);

/* Brings a vector of extreme length into the safe range. False if it has no direction. */
bool lwi_splat_rescale(double p[3]);

/* The unit vector of a point. If it has none, gives false and leaves `direction` alone. */
static inline bool lwi_splat_direction(const double *const axes[3], size_t at, double direction[3])
{
    double p[3] = {axes[0][at], axes[1][at], axes[2][at]};
    double square = p[0] * p[0] + p[1] * p[1] + p[2] * p[2];
    if (!(square > 1 / LWI_SAFE_SQUARE && square < LWI_SAFE_SQUARE)) {
        if (!lwi_splat_rescale(p))
            return false;
        square = p[0] * p[0] + p[1] * p[1] + p[2] * p[2];
    }
    double scale = 1 / sqrt(square);
    for (int axis = 0; axis < 3; axis++)
        direction[axis] = p[axis] * scale;
    return true;
}

#endif

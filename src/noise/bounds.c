/* Bounds of a fractal field over a box. */
#include "noise/noise.h"

void lwi_noise_bounds(const lw_noise *noise, const double least[3], const double most[3],
                      float *low, float *high)
{
    (void)noise, (void)least, (void)most;
    *low = -1;
    *high = 1;
}

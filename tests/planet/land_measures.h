/* Measures of a sphere's relief and plates, by which they are held against Earth's. */
#ifndef LAND_MEASURES_H
#define LAND_MEASURES_H

#include "world.h"

/* A sphere's cells, until the test ends. */
typedef struct globe {
    const lw_surface *surface;
    uint32_t cells;
    double (*up)[3];
    double *share; /* Of the whole area. */
} globe;

globe read_globe(const lw_surface *surface);

double share_between(const globe *sphere, const float *height, double low, double high);

/* Continents cover 1% of the globe or more, as Australia does; the rest are islands. */
typedef struct land_masses {
    uint32_t continents, islands;
} land_masses;

land_masses count_land_masses(const globe *sphere, const float *height);

/* How many times longer than wide the highest 3% of the globe is: each piece's span squared over
 * its area, averaged by area. A disc gives 1.27. */
double range_elongation(const globe *sphere, const float *height);

/* Of the borders that span 0.4 radians or more, the least by which one strays from the great circle
 * through its ends, as a share of that span. */
double straightest_border(const globe *sphere, const uint32_t *plate, uint32_t plates);

#endif

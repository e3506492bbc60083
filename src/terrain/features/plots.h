/* Where a planet's regions lie. The waters of a place come from one source: 0 for the planet, or
 * else 1 + the index of the last region that holds it. */
#ifndef LWI_PLOTS_H
#define LWI_PLOTS_H

#include "terrain/features/box_tree.h"
#include "terrain/features/span.h"

/* It is saved whole. */
typedef struct lwi_plot {
    lwi_vec3 centre, east, south;
    double half_width, half_depth, cell_size;
} lwi_plot;

typedef struct lwi_plots {
    lwi_plot *plots;
    uint32_t count;
    lwi_box_tree tree;
} lwi_plots;

bool lwi_plots_index(lw_context *context, const lwi_datum *datum, lwi_plots *plots);

uint32_t lwi_plots_source(const lwi_plots *plots, const lwi_datum *datum, lwi_vec3 point);

/* How much of the planet's own lakes is left within `radius` of a point: 1 outside every region,
 * and 0 from a few cells inside one. */
lwi_span lwi_plots_openness(const lwi_plots *plots, const lwi_datum *datum, lwi_vec3 point,
                            double radius);

#endif

/* Which region holds a point. */
#include "terrain/features/plots.h"

/* Regions that may overlap at one point. */
#define MOST_PLOTS 64

/* A region's cells over which its lakes take over from the planet's. */
#define HANDOVER 2.5

typedef struct indexing {
    const lwi_datum *datum;
    const lwi_plot *plots;
} indexing;

static lwi_extent plot_box(const void *data, uint32_t item, double *coarsest)
{
    const indexing *job = data;
    const lwi_plot *plot = &job->plots[item];
    *coarsest = INFINITY;
    lwi_extent box = lwi_no_extent();
    for (int corner = 0; corner < 4; corner++) {
        lwi_vec3 east = lwi_scale(plot->east, corner & 1 ? plot->half_width : -plot->half_width);
        lwi_vec3 south = lwi_scale(plot->south, corner & 2 ? plot->half_depth : -plot->half_depth);
        lwi_vec3 at = lwi_add(plot->centre, lwi_add(east, south));
        lwi_extend(&box, at, at);
    }
    return lwi_widen(box, lwi_datum_sag(job->datum, LWI_MAX(plot->half_width, plot->half_depth)));
}

bool lwi_plots_index(lw_context *context, const lwi_datum *datum, lwi_plots *plots)
{
    indexing job = {datum, plots->plots};
    return lwi_box_tree_build(context, &plots->tree, plots->count, plot_box, &job);
}

/* Metres inside the border, in the region's stereographic plane; below 0 outside it. */
static double inset(const lwi_plot *plot, const lwi_datum *datum, lwi_vec3 point)
{
    lwi_vec3 offset = lwi_datum_offset(datum, plot->centre, point);
    double scale = 1;
    if (datum->radius > 0) {
        double spread = lwi_dot(offset, offset) / (4 * datum->radius * datum->radius);
        if (!(spread < 0.5))
            return -0.5 * datum->radius;
        scale = 1 / (1 - spread);
    }
    return LWI_MIN(plot->half_width - scale * fabs(lwi_dot(offset, plot->east)),
                   plot->half_depth - scale * fabs(lwi_dot(offset, plot->south)));
}

uint32_t lwi_plots_source(const lwi_plots *plots, const lwi_datum *datum, lwi_vec3 point)
{
    lwi_hit hits[MOST_PLOTS];
    lwi_extent box = {point, point};
    uint32_t found = lwi_box_tree_find(&plots->tree, datum, &box, 0, hits, MOST_PLOTS), source = 0;
    for (uint32_t i = 0; i < LWI_MIN(found, MOST_PLOTS); i++) {
        if (hits[i].item >= source && inset(&plots->plots[hits[i].item], datum, point) >= 0)
            source = hits[i].item + 1;
    }
    return source;
}

lwi_span lwi_plots_openness(const lwi_plots *plots, const lwi_datum *datum, lwi_vec3 point,
                            double radius)
{
    lwi_hit hits[MOST_PLOTS];
    lwi_extent box = lwi_extent_about(point, radius);
    uint32_t found = lwi_box_tree_find(&plots->tree, datum, &box, 0, hits, MOST_PLOTS);
    if (found > MOST_PLOTS && radius > 0)
        return (lwi_span){0, 1};
    /* The projection stretches no length by more than this where it is used. */
    double slack = datum->radius > 0 ? 2.5 * radius : radius;
    lwi_span open = {1, 1};
    for (uint32_t i = 0; i < LWI_MIN(found, MOST_PLOTS); i++) {
        const lwi_plot *plot = &plots->plots[hits[i].item];
        double inside = inset(plot, datum, point), band = HANDOVER * plot->cell_size;
        open.low = LWI_MIN(open.low, lwi_smoothstep(band, 0, inside + slack));
        open.high = LWI_MIN(open.high, lwi_smoothstep(band, 0, inside - slack));
    }
    return open;
}

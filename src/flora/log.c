/* The boxes in which plants have changed. */
#include "flora/flora.h"

#include "terrain/terrain.h"

/* A plant that rings a host may stand this many times as far above or below it as beside it. */
#define STEEPEST 3

/* Metres above and below a clearing's middle at which the search for open air and solid rock
 * begins, beyond its own radius. */
#define FIRST_MARGIN 16

/* A box beyond all the ground about a point of the datum: above it for a `side` of 1, and below it
 * for -1. */
static lw_box beyond_ground(const lw_flora *flora, lwi_vec3 foot, double radius, double side)
{
    double middle = 0;
    lw_terrain_heights(flora->terrain, (const double *)&foot, 1, 0, &middle);
    for (double margin = radius + FIRST_MARGIN;; margin *= 2) {
        double altitude = middle + side * margin;
        lw_box box = lwi_box_about(lwi_datum_lift(&flora->datum, foot, altitude), radius);
        float low = 0, high = 0;
        lw_terrain_bounds(flora->terrain, &box, 0, &low, &high);
        if ((side > 0 ? low > 0 : high < 0) || margin > LW_PLANET_MAX_HEIGHT)
            return box;
    }
}

static lw_box clearing_box(const lw_flora *flora, const lwi_mark *mark)
{
    lwi_vec3 centre = mark->centre;
    double radius = mark->radius + 2 * flora->content->widest_berth + flora->content->widest_ring;
    lw_box box = beyond_ground(flora, centre, radius, -1),
           top = beyond_ground(flora, centre, radius, 1);
    lwi_box_include(&box, top.least, top.most);
    return box;
}

void lwi_flora_log(lw_flora *flora, lw_box box)
{
    flora->log[flora->logged++ % LWI_FLORA_LOG] = box;
}

void lwi_flora_log_mark(lw_flora *flora, const lwi_mark *mark)
{
    uint32_t kind = lwi_mark_kind(mark->id);
    if (kind == LWI_ID_CLEARING)
        lwi_flora_log(flora, clearing_box(flora, mark));
    else
        lwi_flora_log(
            flora,
            lwi_box_about(lwi_vec3_at(mark->as.plant.position),
                          kind == LWI_ID_WILD_PLANT ? STEEPEST * flora->content->widest_ring : 0));
}

double lwi_flora_reach(const lw_flora *flora)
{
    return LWI_HEADROOM + STEEPEST * flora->content->widest_ring;
}

lw_status lw_flora_list_changes(const lw_flora *flora, uint64_t *cursor, lw_box *boxes,
                                size_t capacity, size_t *count)
{
    if (!flora)
        return LW_ERROR_ARGUMENT;
    return lwi_read_box_log(flora->log, LWI_FLORA_LOG, flora->logged, cursor, boxes, capacity,
                            count);
}

/* The sea's currents and temperature. The wind's curl drives gyres that crowd against their
 * western shores (Stommel 1948). They carry heat, and cold water wells up where the wind drives
 * the surface away from a coast. */
#include "planet/weather.h"

#define BOUNDARY_WIDTH 0.04  /* Radians: of a western boundary current. */
#define GYRE_DECAY 0.5       /* A radian: how a gyre forgets the wind to its east. */
#define SHORE_DECAY 300      /* The same on land, where there is no flow. */
#define GYRE_SPEED 0.00371f  /* m/s of current for each m/s of wind. */
#define DRIFT 0.012          /* The share of the wind's speed with which it drags the surface. */
#define SEA_MEMORY 136.0f    /* Days for which water keeps the warmth of where it was. */
#define SHORE_MEMORY 258.0f  /* The same over land, which sets how far inland a sea is felt. */
#define SEA_SPREAD 0.000205f /* Square radians a day, by eddies. */
#define UPWELLING 0.0177f    /* K of cooling for each m/s of wind along a coast a radian wide. */
#define AIR_FEEDBACK 0.0898f /* The share of the air's excess warmth that passes to the sea. */
#define OVERTURNING 4.09f    /* K that subpolar seas gain as their cooled water sinks. */

#define STILL_WATER 10 /* The stream function on land; not 0, whose approach would be denormal. */
#define FASTEST_CURRENT 2
#define GYRE_ROWS_A_SWEEP 8
#define SEA_ROWS_A_SWEEP 6

static void describe_gyre(const lwi_atlas *atlas, const lwi_node *node,
                          lwi_transport *restrict terms)
{
    const lwi_zone *zone = node->zone;
    float land = atlas->land[node->at], spin = (float)atlas->desc->spin;
    float loss = (float)GYRE_DECAY + SHORE_DECAY * land * land;
    float per_column = 0.5f / zone->width, per_row = 0.5f / atlas->row_step;
    LWI_EACH_MONTH(m) {
        float curl =
            (atlas->north[node->east].in[m] - atlas->north[node->west].in[m]) * per_column -
            (atlas->east[node->north].in[m] - atlas->east[node->south].in[m]) * per_row;
        terms->east.in[m] = -spin * zone->cosine;
        terms->north.in[m] = 0;
        terms->spread.in[m] = (float)BOUNDARY_WIDTH;
        terms->loss.in[m] = loss;
        terms->gain.in[m] = loss * STILL_WATER + (1 - land) * curl;
    }
}

static void find_current(const lwi_atlas *atlas, const lwi_node *node)
{
    const lwi_year *gyre = atlas->gyre;
    float east = (lwi_year_mean(&gyre[node->north]) - lwi_year_mean(&gyre[node->south])) /
                 (2 * atlas->row_step);
    float north = (lwi_year_mean(&gyre[node->west]) - lwi_year_mean(&gyre[node->east])) /
                  (2 * node->zone->width);
    float drift = (float)DRIFT * (1 - atlas->land[node->at]);
    east = GYRE_SPEED * east + drift * lwi_year_mean(&atlas->east[node->at]);
    north = GYRE_SPEED * north + drift * lwi_year_mean(&atlas->north[node->at]);
    atlas->current_east[node->at] = lwi_clampf(east, -FASTEST_CURRENT, FASTEST_CURRENT);
    atlas->current_north[node->at] = lwi_clampf(north, -FASTEST_CURRENT, FASTEST_CURRENT);
}

/* Solves for the sea's excess over a still ocean, whose own balance already counts the mixing
 * between latitudes. Over land it is the excess of the seas nearby, which fades inland. */
static void describe_sea(const lwi_atlas *atlas, const lwi_node *node,
                         lwi_transport *restrict terms)
{
    const lwi_zone *zone = node->zone;
    uint32_t at = node->at;
    /* Ekman's transport is to the right of the wind where the Coriolis parameter is positive. */
    float f = zone->coriolis, ekman = UPWELLING * f / (f * f + 0.03f) * zone->cosine;
    float shore_east = (atlas->land[node->east] - atlas->land[node->west]) / (2 * zone->width);
    float shore_north =
        (atlas->land[node->north] - atlas->land[node->south]) / (2 * atlas->row_step);
    float exchange = (1 - atlas->land[at]) / SEA_MEMORY;
    const lwi_zone *to_north = zone - (node->north != at), *to_south = zone + (node->south != at);
    float brought = LWI_ARC_A_DAY * atlas->current_north[at] * (1 - atlas->land[at]) *
                    (to_south->temperature - to_north->temperature) / (2 * atlas->row_step);
    float sinking = OVERTURNING * lwi_bell(fabsf(zone->latitude), 62, 12) *
                    lwi_clampf(atlas->current_north[at] * zone->sine * 30, -1, 1);
    LWI_EACH_MONTH(m) {
        float offshore =
            ekman * (atlas->east[at].in[m] * shore_north - atlas->north[at].in[m] * shore_east);
        float excess = atlas->air[at].in[m] - zone->sea.in[m];
        terms->east.in[m] = LWI_ARC_A_DAY * atlas->current_east[at];
        terms->north.in[m] = LWI_ARC_A_DAY * atlas->current_north[at];
        terms->spread.in[m] = SEA_SPREAD;
        terms->loss.in[m] = exchange + atlas->land[at] / SHORE_MEMORY;
        terms->gain.in[m] =
            brought + exchange * (sinking + AIR_FEEDBACK * excess - lwi_clampf(offshore, 0, 40));
    }
}

static void add_still_ocean(const lwi_atlas *atlas, const lwi_node *node, float sign)
{
    lwi_year sea = atlas->sea[node->at];
    LWI_EACH_MONTH(m)
        sea.in[m] += sign * node->zone->sea.in[m];
    atlas->sea[node->at] = sea;
}

static void prepare_node(const lwi_atlas *atlas, const lwi_node *node)
{
    find_current(atlas, node);
    add_still_ocean(atlas, node, -1);
}

static void restore_node(const lwi_atlas *atlas, const lwi_node *node)
{
    add_still_ocean(atlas, node, 1);
}

static void still_node(const lwi_atlas *atlas, const lwi_node *node)
{
    LWI_EACH_MONTH(m)
        atlas->gyre[node->at].in[m] = STILL_WATER;
}

void lwi_start_currents(const lwi_atlas *atlas)
{
    lwi_atlas_visit(atlas, still_node);
}

void lwi_drive_currents(const lwi_atlas *atlas)
{
    lwi_atlas_carry(atlas, atlas->gyre, describe_gyre, GYRE_ROWS_A_SWEEP);
    lwi_atlas_visit(atlas, prepare_node);
    lwi_atlas_carry(atlas, atlas->sea, describe_sea, SEA_ROWS_A_SWEEP);
    lwi_atlas_visit(atlas, restore_node);
}

/* Steps down to the ground, and stairs between floors. */
#include "structure/site.h"

#define MOST_STEPS 600
#define LONGEST_LOW_TREAD 0.35 /* Metres. */
#define LANDING 1.1            /* Metres. */

/* Each reaches back under the two above it. */
static void lay_step(lwi_site *site, lwi_vec3 nose, lwi_vec3 way, double width, double length,
                     double bottom, uint32_t material)
{
    lwi_vec3 across = {way.z * width / 2, 0, way.x * width / 2};
    lwi_vec3 heel = lwi_sub(lwi_sub(nose, lwi_scale(way, length)), across);
    heel.y = bottom;
    lwi_site_box(site, heel, lwi_add(nose, across), material);
}

static double step_length(int step, double tread)
{
    return LWI_MIN(step * tread + 2 * LWI_LAP, 3 * tread);
}

lwi_vec3 lwi_site_steps(lwi_site *site, lwi_vec3 edge, lwi_vec3 way, double width, double tread)
{
    lwi_vec3 nose = edge;
    for (int step = 1;; step++) {
        /* Shallow steps would never catch up with a hillside. */
        tread = nose.y < 0 ? LWI_MIN(tread, LONGEST_LOW_TREAD) : tread;
        nose = lwi_add(nose, lwi_scale(way, tread));
        nose.y -= LWI_RISER;
        double ground = lwi_site_ground(site, nose.x, nose.z);
        if (nose.y <= ground || step == MOST_STEPS) {
            lwi_vec3 foot = lwi_add(nose, lwi_scale(way, 0.5));
            foot.y = lwi_site_ground(site, foot.x, foot.z);
            return foot;
        }
        /* The ground may fall away to either side. */
        lay_step(site, nose, way, width, step_length(step, tread), ground - LWI_FOOTING - width / 3,
                 site->desc.stone_material);
    }
}

double lwi_flight_room(double rise)
{
    return rise / 2 + LANDING;
}

static double sign_of(const lwi_flight *flight)
{
    return flight->side > 0 ? 1 : -1;
}

/* It climbs at 45 degrees. */
void lwi_site_flight(lwi_site *site, const lwi_flight *flight)
{
    double sign = sign_of(flight), rise = flight->above - flight->below;
    double z = flight->side - sign * flight->width / 2;
    lwi_site_box(
        site, (lwi_vec3){-sign * (rise / 2 + 0.3), flight->below + 1, flight->side},
        (lwi_vec3){sign * rise / 2, flight->above + 1, flight->side - sign * flight->width},
        LWI_HOLLOW);
    int steps = (int)ceil(rise / LWI_RISER);
    double riser = rise / steps;
    for (int step = 1; step < steps; step++) {
        lwi_vec3 nose = {sign * (rise / 2 - step * riser), flight->above - step * riser,
                         z + sign * LWI_LAP};
        lay_step(site, nose, (lwi_vec3){-sign, 0, 0}, flight->width + 2 * LWI_LAP,
                 step_length(step, riser), flight->below - LWI_LAP, flight->material);
    }
}

void lwi_site_walk_flight(lwi_site *site, const lwi_flight *flight, bool upward)
{
    double sign = sign_of(flight), z = flight->side - sign * flight->width / 2;
    double x = sign * (lwi_flight_room(flight->above - flight->below) - LANDING / 2);
    const lwi_vec3 way[] = {{0, flight->below, 0}, {-x, flight->below, 0}, {-x, flight->below, z},
                            {x, flight->above, z}, {x, flight->above, 0},  {0, flight->above, 0}};
    for (size_t i = 1; i < LWI_COUNT(way); i++) {
        lwi_site_spot(site,
                      i + 1 < LWI_COUNT(way) ? LW_STRUCTURE_SPOT_WAY : LW_STRUCTURE_SPOT_FLOOR,
                      way[upward ? i : LWI_COUNT(way) - 1 - i], 0);
    }
}

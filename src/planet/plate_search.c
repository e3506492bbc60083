/* Which plate a place is on, and which borders reach it.
 *
 * The plates are a power diagram of their lobes, rounded by a smooth minimum and looked up at a
 * warped position. Every pair of near plates has a share that fades as a third comes nearer, so
 * nothing jumps at a triple junction or in the middle of a plate. */
#include "planet/land.h"

/* As shares of the plates' squared spacing: over what difference in squared distance lobes merge,
 * and a border fades out. */
#define ROUNDING 0.2
#define FADING 0.2

/* Places for which the far plates are ruled out together. */
#define GROUP 16
#define MOST_NEAR 6

static double squared_distance(lwi_vec3 a, lwi_vec3 b)
{
    lwi_vec3 offset = lwi_sub(a, b);
    return lwi_dot(offset, offset);
}

static lwi_near_plate view_plate(const lwi_plate *plate, lwi_vec3 place, double rounding)
{
    lwi_near_plate near = {plate, squared_distance(place, plate->lobes[0]), plate->lobes[0]};
    double slope = 0.5 / rounding;
    for (int lobe = 1; lobe < LWI_PLATE_LOBES; lobe++) {
        double gain = near.distance - squared_distance(place, plate->lobes[lobe]);
        double pull = lwi_clamp(0.5 + slope * gain, 0, 1);
        near.distance -= pull * (gain + rounding * (1 - pull));
        near.centre =
            lwi_add(near.centre, lwi_scale(lwi_sub(plate->lobes[lobe], near.centre), pull));
    }
    near.distance -= plate->power;
    return near;
}

static double nearest_lobe(const lwi_plate *plate, lwi_vec3 place)
{
    double least = INFINITY;
    for (int lobe = 0; lobe < LWI_PLATE_LOBES; lobe++)
        least = LWI_MIN(least, squared_distance(place, plate->lobes[lobe]));
    return sqrt(least);
}

/* Lists the plates that may have a share at any of some places, and returns how many they are. */
static uint32_t shortlist(const lwi_plates *plates, const lwi_vec3 *places, uint32_t count,
                          uint16_t *list)
{
    lwi_vec3 middle = places[count / 2];
    double spread = 0, first = INFINITY, second = INFINITY;
    for (uint32_t i = 0; i < count; i++)
        spread = LWI_MAX(spread, squared_distance(places[i], middle));
    spread = sqrt(spread);
    for (uint32_t i = 0; i < plates->images; i++) {
        double far = nearest_lobe(&plates->plate[i], middle) + spread;
        double most = far * far - plates->plate[i].power;
        second = LWI_MIN(second, LWI_MAX(first, most));
        first = LWI_MIN(first, most);
    }
    double limit = second + (FADING + 0.5 * ROUNDING) * plates->spacing * plates->spacing;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < plates->images; i++) {
        double near = nearest_lobe(&plates->plate[i], middle) - spread;
        if (near < 0 || near * near - plates->plate[i].power <= limit)
            list[listed++] = (uint16_t)i;
    }
    return listed;
}

/* Finds the nearest plates, in order, and returns how many they are. */
static uint32_t rank_plates(const lwi_plates *plates, const uint16_t *list, uint32_t listed,
                            lwi_vec3 place, lwi_near_plate near[MOST_NEAR + 1])
{
    double area = plates->spacing * plates->spacing;
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed; i++) {
        lwi_near_plate seen = view_plate(&plates->plate[list[i]], place, ROUNDING * area);
        uint32_t at = count;
        for (; at > 0 && near[at - 1].distance > seen.distance; at--)
            near[at] = near[at - 1];
        near[at] = seen;
        count += count < MOST_NEAR;
    }
    while (count > 2 && near[count - 1].distance >= near[1].distance + FADING * area)
        count--;
    return count;
}

static void blend_borders(const lwi_plates *plates, const lwi_near_plate *near, uint32_t count,
                          const lwi_land_batch *batch, uint32_t i, lwi_tectonics *out)
{
    double fading = FADING * plates->spacing * plates->spacing;
    double shares[MOST_NEAR][MOST_NEAR], total = 0;
    for (uint32_t b = 1; b < count; b++) {
        for (uint32_t a = 0; a < b; a++) {
            uint32_t third = a > 0 ? 0 : b > 1 ? 1 : 2;
            shares[a][b] = third < count ? lwi_smoothstep(fading, -fading,
                                                          near[b].distance - near[third].distance)
                                         : 1;
            total += shares[a][b];
        }
    }
    for (uint32_t b = 1; b < count; b++) {
        for (uint32_t a = 0; a < b; a++) {
            if (shares[a][b] > 0)
                lwi_add_border(plates, &near[a], &near[b], batch, i, shares[a][b] / total, out);
        }
    }
}

void lwi_find_tectonics(const lwi_plates *plates, const lwi_land_batch *batch, lwi_tectonics *out)
{
    uint16_t list[9 * LW_MAX_PLATES];
    uint32_t listed = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (i % GROUP == 0)
            listed = shortlist(plates, batch->warped + i, LWI_MIN(GROUP, batch->count - i), list);
        lwi_near_plate near[MOST_NEAR + 1];
        uint32_t count = rank_plates(plates, list, listed, batch->warped[i], near);
        if (count < 2) {
            out[i] = (lwi_tectonics){.plate = plates->plate, .floor_age = 0.4 * LWI_OLDEST_FLOOR};
            continue;
        }
        out[i] = (lwi_tectonics){.plate = near[0].plate};
        blend_borders(plates, near, count, batch, i, &out[i]);
    }
}

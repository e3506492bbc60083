/* Which plate a place is on, and which borders reach it.
 *
 * The plates are a power diagram of their lobes, rounded by a smooth minimum and looked up at a
 * warped position. Every pair of near plates has a share that fades as a third comes nearer, so
 * nothing jumps at a triple junction or in the middle of a plate. Pairs are added in a fixed order
 * and those left out would add 0, so the result does not depend on which places share a vector. */
#include "planet/plate_borders.h"

/* As shares of the plates' squared spacing: over what difference in squared distance lobes merge,
 * and a border fades out. */
#define ROUNDING 0.2f
#define FADING 0.2f

typedef struct vectors {
    vf x, y, z;
} vectors;

/* A plate as it is seen from some places. */
typedef struct view {
    const lwi_plate *plate;
    vf distance;    /* Squared, less its power. */
    vectors centre; /* Of the lobes that are near, from the place. */
} view;

/* A vector of places. */
typedef struct site {
    const lwi_plates *plates;
    float area; /* The plates' squared spacing. */
    vectors place;
    vf vigour, scallop;
    vf first, second, third; /* The least distances to plates. */
} site;

LWI_INLINE vectors repeated(lwi_vec3 a)
{
    return (vectors){vf_set((float)a.x), vf_set((float)a.y), vf_set((float)a.z)};
}

LWI_INLINE vectors minus(vectors a, vectors b)
{
    return (vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

LWI_INLINE vf dot(vectors a, vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LWI_INLINE vectors cross(vectors a, vectors b)
{
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LWI_INLINE view view_plate(const site *here, uint32_t image)
{
    const lwi_plate *plate = &here->plates->plate[image];
    float rounding = ROUNDING * here->area, slope = 0.5f / rounding;
    vectors centre = minus(repeated(plate->lobes[0]), here->place);
    vf distance = dot(centre, centre);
    for (int i = 1; i < LWI_PLATE_LOBES; i++) {
        vectors lobe = minus(repeated(plate->lobes[i]), here->place), step = minus(lobe, centre);
        vf gain = distance - dot(lobe, lobe), pull = within(0.5f + slope * gain, 0, 1);
        distance -= pull * (gain + rounding * (1.0f - pull));
        centre =
            (vectors){centre.x + pull * step.x, centre.y + pull * step.y, centre.z + pull * step.z};
    }
    return (view){plate, distance - (float)plate->power, centre};
}

static double nearest_lobe(const lwi_plate *plate, lwi_vec3 place)
{
    double least = INFINITY;
    for (int lobe = 0; lobe < LWI_PLATE_LOBES; lobe++) {
        lwi_vec3 offset = lwi_sub(place, plate->lobes[lobe]);
        least = LWI_MIN(least, lwi_dot(offset, offset));
    }
    return sqrt(least);
}

/* Lists the plates that may have a share at any place of a batch, and returns how many they are. */
static uint32_t shortlist(const lwi_plates *plates, const lwi_land_batch *batch, uint16_t *list)
{
    lwi_vec3 middle = batch->warped[batch->count / 2];
    double spread = lwi_land_spread(batch->warped, batch->count);
    double first = INFINITY, second = INFINITY;
    for (uint32_t i = 0; i < plates->images; i++) {
        double farthest = nearest_lobe(&plates->plate[i], middle) + spread;
        double most = farthest * farthest - plates->plate[i].power;
        second = LWI_MIN(second, LWI_MAX(first, most));
        first = LWI_MIN(first, most);
    }
    double limit = second + (FADING + ROUNDING) * plates->spacing * plates->spacing;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < plates->images; i++) {
        double least = nearest_lobe(&plates->plate[i], middle) - spread;
        if (least < 0 || least * least - plates->plate[i].power <= limit)
            list[listed++] = (uint16_t)i;
    }
    return listed;
}

/* Finds the three least distances, and returns the nearest image. */
LWI_INLINE vi rank_plates(site *here, const uint16_t *list, uint32_t listed)
{
    vi nearest = vi_set(0);
    here->first = here->second = here->third = vf_set(1e20f);
    for (uint32_t i = 0; i < listed; i++) {
        vf distance = view_plate(here, list[i]).distance;
        nearest = vi_select(vf_less(distance, here->first), vi_set(list[i]), nearest);
        here->third = vf_min(here->third, vf_max(here->second, distance));
        here->second = vf_min(here->second, vf_max(here->first, distance));
        here->first = vf_min(here->first, distance);
    }
    return nearest;
}

/* How far the two are nearer than every other plate: 1 if clearly, and 0 if clearly not. */
LWI_INLINE vf share_of(const site *here, vf a, vf b)
{
    vf farther = vf_max(a, b),
       other = vf_select(vf_less(here->second, farther), here->second, here->third);
    other = vf_select(vf_less(here->first, vf_min(a, b)), here->first, other);
    return ease(FADING * here->area, -FADING * here->area, farther - other);
}

/* As lwi_plate_velocity(), along a direction. */
LWI_INLINE vf speed_along(const site *here, const lwi_plate *plate, vectors direction)
{
    vectors arm = minus(here->place, repeated(plate->lobes[0]));
    return dot(repeated(plate->drift), direction) +
           dot(cross(repeated(plate->spin), arm), direction);
}

LWI_INLINE border border_between(const site *here, const view *lower, const view *upper)
{
    const lwi_plates *plates = here->plates;
    const lwi_plate *low = lower->plate, *high = upper->plate;
    vectors normal = minus(upper->centre, lower->centre);
    vf shortness = 1.0f / vf_sqrt(dot(normal, normal) + 0.02f * here->area);
    vf closing = speed_along(here, low, normal) - speed_along(here, high, normal);
    lwi_vec3 strike = lwi_cross(lwi_sub(high->lobes[0], low->lobes[0]),
                                lwi_land_up(plates->space, low->lobes[0]));
    strike = lwi_scale(strike, 1 / (plates->breadth * (lwi_length(strike) + 1e-9)));
    return (border){
        .lower = low,
        .upper = high,
        .key = lwi_draw(~plates->key, low->index * LW_PLANET_MAX_PLATES + high->index),
        .across = (float)(0.5 / plates->breadth) * (lower->distance - upper->distance) * shortness,
        .along = dot(minus(here->place, repeated(low->lobes[0])), repeated(strike)),
        /* Where a plate wraps round to meet itself there is no border. */
        .closing = low->index == high->index ? vf_set(0) : closing * shortness,
        .vigour = here->vigour,
        .scallop = here->scallop,
    };
}

LWI_INLINE bool has_a_share(const site *here, const view *plate)
{
    return vi_mask_bits(vf_less(plate->distance, here->second + 1.1f * FADING * here->area)) != 0;
}

/* Returns the sum of the shares. */
LWI_INLINE vf add_borders(const site *here, const uint16_t *list, uint32_t listed, vf *sum)
{
    vf total = vf_set(0);
    for (uint32_t i = 1; i < listed; i++) {
        view a = view_plate(here, list[i]);
        if (!has_a_share(here, &a))
            continue;
        for (uint32_t j = 0; j < i; j++) {
            view b = view_plate(here, list[j]);
            vf share = share_of(here, a.distance, b.distance);
            if (!vi_mask_bits(vf_less(vf_set(0), share)))
                continue;
            bool rides = a.plate->buoyancy > b.plate->buoyancy;
            border at = border_between(here, rides ? &b : &a, rides ? &a : &b);
            add_border(&at, share, sum);
            total += share;
        }
    }
    return total;
}

/* Lanes past the batch's end repeat its last place. */
LWI_INLINE site load_site(const lwi_plates *plates, const lwi_land_batch *batch, uint32_t first)
{
    float lanes[5][LWI_LANES];
    for (uint32_t lane = 0; lane < LWI_LANES; lane++) {
        uint32_t i = LWI_MIN(first + lane, batch->count - 1);
        lanes[0][lane] = (float)batch->warped[i].x;
        lanes[1][lane] = (float)batch->warped[i].y;
        lanes[2][lane] = (float)batch->warped[i].z;
        lanes[3][lane] = batch->field[LWI_FIELD_VIGOUR][i];
        lanes[4][lane] = batch->field[LWI_FIELD_SCALLOP][i];
    }
    return (site){
        .plates = plates,
        .area = (float)(plates->spacing * plates->spacing),
        .place = {vf_load(lanes[0]), vf_load(lanes[1]), vf_load(lanes[2])},
        .vigour = vf_load(lanes[3]),
        .scallop = vf_load(lanes[4]),
    };
}

static void find_tectonics(const lwi_plates *plates, lwi_land_batch *batch)
{
    uint16_t list[9 * LW_PLANET_MAX_PLATES];
    uint32_t listed = shortlist(plates, batch, list);
    for (uint32_t first = 0; first < batch->count; first += LWI_LANES) {
        site here = load_site(plates, batch, first);
        vi_store(batch->image + first, rank_plates(&here, list, listed));
        vf sum[LWI_EFFECTS], scale = vf_set(1);
        for (int effect = 0; effect < LWI_EFFECTS; effect++)
            sum[effect] = vf_set(0);
        if (listed > 1)
            scale /= add_borders(&here, list, listed, sum);
        else
            sum[LWI_FLOOR_AGE] = vf_set(0.4f * LWI_OLDEST_FLOOR);
        for (int effect = 0; effect < LWI_EFFECTS; effect++)
            vf_store(batch->effect[effect] + first, sum[effect] * scale);
    }
}

const lwi_plate_kernels LWI_KERNEL(lwi_plate_kernels) = {find_tectonics};
